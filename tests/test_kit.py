"""The browser kit, held equal to Python. Needs Node."""

import json
import os
import random
import subprocess

import pytest
from support import (
    CASES,
    ROOT,
    RULE_CASES,
    VARIANTS,
    case_position,
    program,
    sample_positions,
    serving,
    small_endgame,
)

import spiderbank as sb
from spiderbank_solver.hints.answer import masked


def kit(calls, zone="UTC"):
    arguments = [program("node"), ROOT / "tests" / "kit_driver.js"]
    output = subprocess.check_output(
        arguments, input=json.dumps(calls), text=True, env=os.environ | {"TZ": zone}
    )
    return json.loads(output)


@pytest.fixture(scope="module")
def positions():
    sampled = [position for variant in VARIANTS for position in sample_positions(*variant, 25)]
    return [
        *sampled,
        *map(case_position, RULE_CASES),
        *(small_endgame(n, n % 2 == 0) for n in range(300)),
    ]


def test_it_has_the_weights_that_python_reads():
    assert kit([["weights"]]) == [
        json.loads((ROOT / "solver" / "spiderbank_solver" / "data" / "scorer.json").read_text())
    ]


def test_what_it_exports_stays():
    promised = """Client ServiceError bestDestination cardName dailyDeal deal dealsLeft findDeal
        formatMove hint isWon legalMoves listDeals parseMove pickDeal play refusal replay runLength
        runsCleared score"""
    assert kit([["exports"]]) == [promised.split()]


def test_deals_are_equal():
    seeds = [*range(250), 2**31, 2**32 - 1, *random.Random(1).sample(range(2**32), 250)]
    cases = [(*variant, seed) for variant in VARIANTS for seed in seeds]
    assert kit([["deal", *case] for case in cases]) == [sb.deal(*case).to_dict() for case in cases]
    bad = [["spider", 3, 1], ["spider", 1, -1], ["spider", 1, 1.5], ["constructor", 1, 1]]
    assert all("must be" in result["thrown"] for result in kit([["deal", *case] for case in bad]))


def test_legal_moves_and_their_results_are_equal(positions):
    assert len(positions) > 2000
    legal = [list(map(str, sb.legal_moves(position))) for position in positions]
    assert kit([["legalMoves", position.to_dict()] for position in positions]) == legal
    plays = [
        (p, move)
        for p, moves in zip(positions, legal, strict=True)
        for move in moves[-1:] + moves[:1]
    ]
    assert kit([["play", p.to_dict(), m] for p, m in plays]) == [
        sb.play(p, m).to_dict() for p, m in plays
    ]


def test_illegal_moves_are_refused():
    cases = [case for case in RULE_CASES.values() if case.get("illegal")]
    assert all(
        "thrown" in result for result in kit([["play", c["position"], c["move"]] for c in cases])
    )


@pytest.mark.parametrize("mode", ["fair", "peek"])
def test_hints_are_equal(positions, mode):
    shown = [masked(p) if mode == "fair" and n % 2 else p for n, p in enumerate(positions)]
    replies = kit([["hint", position.to_dict(), {"mode": mode}] for position in shown])
    for position, reply in zip(positions, replies, strict=True):
        assert reply == sb.hint(position, mode=mode, budget=0).to_dict()


def test_best_destinations_are_equal(positions):
    cases = [(position, column) for position in positions[::5] for column in range(1, 8)]
    expected = [(move := sb.best_destination(*case)) and str(move) for case in cases]
    assert kit([["bestDestination", p.to_dict(), column] for p, column in cases]) == expected


def test_every_shipped_solution_wins():
    calls = [["wins", *v, e.seed, e.solution] for v in VARIANTS for e in sb.shipped_bank(*v).deals]
    assert kit(calls) == [True] * 6000


@pytest.mark.parametrize("kind", ["seeds", "cards"])
def test_picking_from_the_first_format_by_tier_and_local_date(kind):
    bank, calendar = (
        json.loads((CASES / "format-1" / f"spiderette-1suit.{name}.json").read_text())
        for name in (kind, "daily")
    )
    entries = sb.read_bank(CASES / "format-1" / "spiderette-1suit.json").deals
    dates = ["2027-01-01", "2027-01-03", "2027-01-04", "2026-12-31", "2027-02-30"]
    *found, bad = kit([["dailyDeal", bank, calendar, date] for date in dates])
    assert [deal["key"] for deal in found] == [1, 3, 1, 3]
    assert found[1]["position"] == sb.deal("spiderette", 1, 3).to_dict()
    assert "not a date" in bad["thrown"]
    moment = [["dailyAt", bank, calendar, "2027-01-02T03:00:00Z"]]
    assert [kit(moment, zone)[0]["key"] for zone in ("America/Los_Angeles", "Asia/Tokyo")] == [1, 2]
    (picked,) = kit([["pickAt", bank, entries[-1].tier, 0.999]])
    assert (picked["key"], picked["tier"]) == (entries[-1].seed, entries[-1].tier)


def test_the_client_passes_the_line_back_and_reports_refusals():
    program("node")
    position = sb.deal("spiderette", 4, 1).to_dict()
    with serving("serve") as (_, url):
        followed, dealt, refusal = kit(
            [
                ["followClient", url, position],
                ["client", url, "deal", "spiderette", 4, 1],
                ["client", url, "solve", position, {"budget": 10**9}],
            ]
        )
    assert (followed, dealt, refusal["status"]) == ("won", position, 422)
    assert "budget must be" in refusal["thrown"]
    assert kit([["client", url, "health"]])[0]["status"] == 0
