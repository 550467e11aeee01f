import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import CASES, RULE_CASES, VARIANTS, case_position

import spiderbank as sb


@pytest.mark.parametrize("case", json.loads((CASES / "deals.json").read_text()))
def test_a_seed_deals_the_same_cards_for_ever(case):
    position = case["position"]
    dealt = sb.deal(position["game"], position["suits"], case["seed"], numbering=case["numbering"])
    stays = {"rules": {"deal": "strict", "runs": "stay"}} if "pysol" in case["numbering"] else {}
    assert dealt.to_dict() == position | stays


@pytest.mark.parametrize("name", RULE_CASES)
def test_rule_cases(name):
    case, position = RULE_CASES[name], case_position(name)
    if case.get("illegal"):
        assert sb.parse_move(case["move"]) not in sb.legal_moves(position)
        with pytest.raises(sb.IllegalMoveError):
            sb.play(position, case["move"])
    if "after" in case:
        assert sb.play(position, case["move"]) == sb.parse_position(case["after"])
    if "a_solution" in case:
        assert sb.replay(position, case["a_solution"]).is_won
    if "verdict" in case:
        assert sb.solve(position).verdict == case["verdict"]


@pytest.mark.parametrize(
    ("name", "move", "why"),
    [
        (
            "short-deal-needs-every-column",
            "deal",
            "column 7 is empty, so the stock cannot be dealt",
        ),
        ("mixed-run-cannot-move", "1-3x12", "not a descending run of one suit"),
        ("face-down-card-does-not-travel", "1-2x8", "has 7 face up, so 8 cannot move"),
        ("nothing-on-an-ace", "2-1", "not one rank higher"),
        ("nothing-on-an-ace", "1-1", "another column"),
        ("nothing-on-an-ace", "1-11", "no column 11"),
    ],
)
def test_a_refused_move_says_why(name, move, why):
    with pytest.raises(sb.IllegalMoveError, match=why):
        sb.play(case_position(name), move)


def test_a_move_costs_one_and_a_run_earns_a_hundred():
    game = sb.Game(case_position("deal-completes-two-runs"))
    game.play("deal")
    assert game.score == 500 - 1 + 200
    game.undo()
    assert game.score == 500
    with pytest.raises(sb.IllegalMoveError, match="no move to undo"):
        game.undo()


@settings(max_examples=25)
@given(st.sampled_from(VARIANTS), st.integers(0, 2**32 - 1), st.booleans(), st.randoms())
def test_undo_restores_position_and_score(variant, seed, relaxed, chance):
    game, passed = sb.Game(sb.deal(*variant, seed, relaxed=relaxed)), []
    while len(passed) < 70 and (moves := sb.legal_moves(game.position)):
        passed.append((game.position, game.score))
        game.play(chance.choice(moves))
    for earlier in reversed(passed):
        game.undo()
        assert (game.position, game.score) == earlier


def test_a_count_of_one_is_read_but_never_written():
    assert [str(sb.parse_move(text)) for text in ("3-7x1", "3-7X4", " Deal")] == [
        "3-7",
        "3-7x4",
        "deal",
    ]
