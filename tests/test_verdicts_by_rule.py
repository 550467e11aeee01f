"""No false `lost` under any rule, by a brute force that knows only the reference rules."""

import json
import runpy
from collections import Counter
from functools import cache

import pytest
from cramped import RULE_PAIRS, cramped_endgame, tiny_game, under
from exhaustive import second_opinion
from searches import prove, solve
from support import CASES, brute_force

from spiderbank_solver.game.position import Column, Position
from spiderbank_solver.kernel import bits, capacities

FLIPS = json.loads((CASES / "rule-flips.json").read_text(encoding="utf-8"))


@cache
def settled_by_brute_force(game, count, deal, runs):
    positions = (game(seed, deal, runs) for seed in range(count))
    return [(position, truth) for position in positions if (truth := brute_force(position, 300))]


@pytest.mark.parametrize(("deal", "runs"), RULE_PAIRS)
@pytest.mark.parametrize(
    ("game", "count"),
    [
        (tiny_game, 200),
        pytest.param(tiny_game, 1000, marks=pytest.mark.slow),
        pytest.param(cramped_endgame, 120, marks=pytest.mark.slow),
    ],
)
def test_verdicts_match_brute_force(game, count, deal, runs):
    tally = Counter()
    for position, truth in settled_by_brute_force(game, count, deal, runs):
        if not position.is_won:
            assert prove(position).verdict == truth, position
            assert prove(position, two_rows=True).verdict == truth, position
            assert solve(position, shorten=1).verdict == truth, position
            assert second_opinion(position, 10**6).verdict == truth, position
            tally[truth] += 1
    assert min(tally["won"], tally["lost"]) >= 10, tally


@pytest.mark.parametrize(
    ("deal", "runs", "ignoring"),
    [
        ("short", "leave", {"deal": "strict"}),
        ("short", "stay", {"deal": "strict"}),
        ("strict", "stay", {"runs": "leave"}),
    ],
)
def test_those_games_catch_a_proof_that_ignores_a_rule(deal, runs, ignoring):
    games = settled_by_brute_force(tiny_game, 200, deal, runs)
    wins = [under(position, **ignoring) for position, truth in games if truth == "won"]
    assert sum(prove(position).verdict == "lost" for position in wins) >= 3


@pytest.mark.parametrize("case", FLIPS)
def test_positions_that_flip_with_the_rules(case):
    data = case["position"]
    columns = tuple(Column(tuple(pile["down"]), tuple(pile["up"])) for pile in data["columns"])
    start = Position(game="spiderette", suits=2, columns=columns, stock=tuple(data["stock"]))
    for pair, verdict in case["verdicts"].items():
        position = under(start, **dict(zip(("deal", "runs"), pair.split(), strict=True)))
        assert solve(position, 10**5, shorten=1).verdict == verdict, pair
        assert prove(position, 20_000, two_rows=True).verdict in (verdict, "unknown"), pair


def test_a_key_has_room_for_every_card():
    assert 3 << 4 | bits.KING < 1 << capacities.CARD_BITS


@pytest.mark.parametrize(("limit", "value"), [("MAX_COLUMNS", 13), ("MAX_CARDS", 130)])
def test_a_limit_that_the_keys_have_no_room_for_is_refused(monkeypatch, limit, value):
    monkeypatch.setattr(bits, limit, value)
    with pytest.raises(AssertionError):
        runpy.run_path(capacities.__file__)
