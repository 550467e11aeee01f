"""Each compiled copy of the rules against the reference, and the compile cache."""

import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT, RULE_CASES, VARIANTS, case_position, small_endgame
from training.encoding import encode_moves
from training.networks import load_network
from training.player import Player
from training.scorer import scores

import spiderbank as sb
from spiderbank_solver.kernel import table
from spiderbank_solver.kernel.jit import entry
from spiderbank_solver.kernel.lookahead import stacks as hint_stacks
from spiderbank_solver.kernel.lookahead.storage import MAX_STACKS, STACK

PLAYER = Player(load_network("spider-1suit"), 10**6)
HINTS, STACKS = PLAYER.space, PLAYER.memory[: MAX_STACKS * STACK.itemsize].view(STACK)


@entry
def hint_step(space, move):
    space.peek = True
    hint_stacks.lay_out(space, space.rated)
    if move:
        hint_stacks.move_cards(space, space.rated, move)
    table.make_move(space.table, move)


def name(code):
    return "?A23456789TJQK"[code & 15] + "SHDC"[code >> 4]


def column_of(all_stacks, number):
    down, up = [], []
    while all_stacks[number]["head"]:
        stack = all_stacks[number]
        cards = [name(int(stack["head"]) - step) for step in range(max(stack["length"], 1))]
        (up if stack["length"] else down)[:0] = cards
        number = stack["below"]
    return sb.Column(tuple(down), tuple(up))


def check_move(position, move):
    legal, expected = sb.legal_moves(position), sb.play(position, move).columns
    (code,), width = encode_moves([move]), len(expected)
    PLAYER.begin(position)

    assert list(scores(position, peek=False)[0]) == [move for move in legal if not move.is_deal]
    hint_step(HINTS, code)
    if code:
        assert tuple(column_of(STACKS, n) for n in HINTS["rated"]["stacks"][:width]) == expected
    for index, (down, up) in enumerate(expected):
        cards = HINTS["table"]["cards"][index][: HINTS["table"]["heights"][index]].tolist()
        assert (tuple(map(name, cards)), HINTS["table"]["hidden"][index]) == (down + up, len(down))


def check_game(position, chance, length):
    for _ in range(length):
        if not (moves := sb.legal_moves(position)):
            return
        move = chance.choice(moves)
        check_move(position, move)
        position = sb.play(position, move)


@settings(max_examples=30)
@given(st.sampled_from(VARIANTS), st.integers(0, 2**32 - 1), st.booleans(), st.randoms())
def test_kernels_agree_with_the_rules_from_a_new_deal(variant, seed, relaxed, chance):
    check_game(sb.deal(*variant, seed, relaxed=relaxed), chance, 60)


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.booleans(), st.randoms())
def test_kernels_agree_with_the_rules_in_endgames(seed, relaxed, chance):
    check_game(small_endgame(seed, relaxed), chance, 25)


@pytest.mark.parametrize("case", RULE_CASES)
def test_kernels_agree_with_the_rules_on_every_move_of_the_rule_cases(case):
    position = case_position(case)
    for move in sb.legal_moves(position):
        check_move(position, move)


def test_a_finished_run_leaves_when_it_is_uncovered():
    spades, hearts = ([rank + suit for rank in "KQJT98765432A"] for suit in "SH")
    columns = [{"down": ["KH"], "up": [*spades, "AH"]}, {"up": hearts[1:-1]}, *[{}] * 5]
    position = sb.parse_position(
        {"game": "spiderette", "suits": 2, "columns": columns, "stock": []}
    )
    assert sb.play(position, "1-2").columns[0] == ((), ("KH",))
    check_move(position, sb.parse_move("1-2"))


def python(code, **options):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done


@pytest.mark.slow
def test_no_index_goes_out_of_bounds(tmp_path):
    code = """
import spiderbank as sb
from spiderbank_solver.host.playing import grade_position
from support import *
positions = [sb.deal(*variant, seed) for variant in VARIANTS for seed in (1, 6, 85)]
positions += [*map(case_position, RULE_CASES), *(small_endgame(n, n % 2 == 0) for n in range(40))]
positions += sample_positions("spider", 4, 1)
for position in positions:
    sb.solve(position, budget=300_000, shorten=1)
    grade_position(position)
    for mode in ("fair", "peek"):
        sb.hint(position, mode=mode, budget=5000)
sb.hint(case_position("split-runs-to-deal"), budget=10**7)
sb.solve(sb.deal("spider", 4, 14934, numbering="pysol"), budget=10**7, memory=350)
"""
    checking = {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    done = python(code, cwd=ROOT / "tests", env=os.environ | checking)
    assert "Compiling the engine" in done.stderr
