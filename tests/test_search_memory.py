"""The solve and the proof, for any game, in any memory, and in slices of any length."""

import os
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from searches import MEMORY, PROVING, SOLVING, prove, solve, start_solve
from support import ROOT
from training.encoding import decode_moves

from spiderbank_solver.game.catalog import READY
from spiderbank_solver.game.numbering import our_deal
from spiderbank_solver.game.record import Rules
from spiderbank_solver.game.rules import why_no_win
from spiderbank_solver.kernel.proof.entries import proof_bytes
from spiderbank_solver.kernel.solve.entries import drop_detours_from, solve_bytes, step_solve
from spiderbank_solver.kernel.states import GAVE_UP, PAUSED


def own_game(heights, pack, *, hidden=False, deal="strict", runs="leave"):
    face_down = tuple(max(height - 1, 0) * hidden for height in heights)
    return Rules(name="own", heights=heights, face_down=face_down, pack=pack, deal=deal, runs=runs)


ODD_GAMES = {
    "52 rows on two columns": (own_game((1, 0), "S" * 8, deal="short"), "lost"),
    "two columns of 52": (own_game((52, 52), "SHDC" * 2, hidden=True), "lost"),
    "one column of 104": (own_game((104, *[0] * 9), "S" * 8, runs="stay"), "lost"),
    "one row": (own_game((4,) * 10, "SSSH", hidden=True, runs="stay"), "won"),
    "a single card of stock": (own_game((2,) * 6, "S"), "won"),
    "eleven rows": (own_game((1, *[0] * 9), "SHSHSHSH", deal="relaxed"), "won"),
    "nothing to deal onto": (own_game((1, 0, 0, 0, 0, 0), "SH"), "lost"),
    "three unequal suits": (own_game((2,) * 9, "SSSHD", hidden=True, deal="short"), "won"),
}
SAMPLES = [
    *(our_deal(rules, 1) for rules, _ in ODD_GAMES.values()),
    *(our_deal(replace(rules, runs="stay"), 1) for rules in READY.values()),
    *(our_deal(READY["spiderette-4suit"], seed) for seed in (6, 29, 85)),
]


def spoil(size, byte):
    for memory in (MEMORY[:size], PROVING.base.view(np.uint8), SOLVING.base.view(np.uint8)):
        memory[:] = byte


@pytest.mark.parametrize("name", ODD_GAMES)
def test_games_of_any_shape_are_settled(name):
    rules, usual = ODD_GAMES[name]
    verdicts = [solve(our_deal(rules, seed), 300_000, shorten=1).verdict for seed in range(1, 6)]
    assert verdicts.count(usual) >= 2, verdicts


def test_slices_and_dirty_memory_change_nothing():
    size = solve_bytes(30_000, 1)
    for position in SAMPLES:
        spoil(size, 0)
        clean = solve(position, 30_000, size, shorten=1), prove(position, 5000)
        for byte, nodes in ((0xFF, 13), (0x5A, 1000)):
            spoil(size, byte)
            assert solve(position, 30_000, size, shorten=1, slice_nodes=nodes) == clean[0]
            assert prove(position, 5000, slice_nodes=nodes) == clean[1]


@pytest.mark.parametrize("budget", [300, 60_000])
def test_more_memory_than_a_solve_asks_for_changes_nothing(budget):
    for position in SAMPLES:
        assert solve(position, budget, solve_bytes(budget, 1), shorten=1) == solve(
            position, budget, shorten=1
        )


@pytest.mark.parametrize("size", [0, 9_999, 10_000, 50_001, 580_000, 2 * 10**6])
def test_little_memory_is_never_overrun_and_changes_no_verdict(size):
    beyond = MEMORY[size : size + 10**6]
    for position in SAMPLES:
        truth = solve(position, 300_000).verdict
        beyond[:] = 0xA5
        for found in (solve(position, 50_000, size, shorten=1), prove(position, 20_000, size)):
            assert "unknown" in (found.verdict, truth) or found.verdict == truth
        assert (beyond == 0xA5).all()


def test_a_solve_that_has_ended_stays_so():
    start_solve(our_deal(READY["spider-4suit"], 1), 100, 10**7)
    while step_solve(SOLVING, 1000) == PAUSED:
        pass
    assert [step_solve(SOLVING, 1000) for _ in range(3)] == [GAVE_UP] * 3
    assert SOLVING["nodes"] == 100


@pytest.mark.parametrize("runs", ["leave", "stay"])
@pytest.mark.parametrize("deal", ["strict", "relaxed", "short"])
def test_detours_are_dropped_from_any_win(runs, deal):
    lengths = Counter()
    for (key, rules), seed in product(READY.items(), range(1, 9)):
        position = our_deal(replace(rules, runs=runs, deal=deal), seed)
        if long_line := solve(position, 30_000).line:
            drop_detours_from(SOLVING)
            line = decode_moves(SOLVING["line"][: SOLVING["line_length"]].tolist())
            assert why_no_win(position, line) is None
            assert len(line) <= len(long_line)
            lengths.update({(key, "before"): len(long_line), (key, "after"): len(line)})
    # If no move could wait for another, about half as much would go.
    assert lengths["spider-4suit", "after"] < 0.92 * lengths["spider-4suit", "before"]


def test_the_records_and_a_hints_proof_are_small():
    assert SOLVING.nbytes < 750_000
    assert PROVING.nbytes + proof_bytes(400_000) < 11 * 10**6


@pytest.mark.slow
def test_no_index_leaves_a_table_in_the_callers_memory():
    """Each index of the proof is then cut short behind its back, to show that this would tell."""
    code = """
import sys, pytest
sys.path.append("../scripts")
from searches import *
from test_search_memory import READY, SAMPLES, our_deal
for size in (10_000, 60_000, 580_000, 2 * 10**6, 10**8):
    for position in SAMPLES:
        solve(position, 100_000, size, shorten=1)
        prove(position, 30_000, size, two_rows=True)
for name in ("stacks", "members", "patterns"):
    start_proof(our_deal(READY["spiderette-4suit"], 145))
    step_proof(PROVING, 10**5, 1000)
    PROVING[name]["capacity"] = 1
    with pytest.raises(IndexError):
        step_proof(PROVING, 10**5, 10**5)
"""
    checking = os.environ | {"NUMBA_BOUNDSCHECK": "1"}
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT / "tests", env=checking, capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()
