"""The browser kit under every game and rule, held equal to Python. Needs Node."""

import random

import pytest
from kit_support import BOTH_RULES, assert_equal_to_python, kit, nearly_cleared, own_game
from support import wander

import spiderbank as sb
from spiderbank_solver.game.catalog import NAMED_GAMES
from spiderbank_solver.game.numbering import our_deal
from spiderbank_solver.game.stated_rules import check_rules, rules_from_json, rules_to_json
from spiderbank_solver.host.engine import nearest_game

GAMES = [
    *(check_rules(g, n, rules=r) for g in NAMED_GAMES for n in (1, 2, 3, 4) for r in BOTH_RULES),
    *(check_rules(rules=own_game(seed)) for seed in range(200)),
]
OWN = {"name": "narrow", "heights": [4, 0, 3], "face_down": [1, 0, 2], "pack": "SSH"}


def without_cleared(position):
    return {key: value for key, value in position.to_dict().items() if key != "cleared"}


def count_moves(position, depth):
    moves = sb.legal_moves(position)
    if depth == 1:
        return len(moves)
    return sum(count_moves(sb.play(position, move), depth - 1) for move in moves)


def test_every_game_is_dealt_alike():
    stated = [rules_to_json(rules) for rules in GAMES]
    calls = [["deal", keys["game"], keys["suits"], n, keys] for n, keys in enumerate(stated)]
    assert kit(calls) == [our_deal(rules, n).to_dict() for n, rules in enumerate(GAMES)]


def test_every_game_borrows_the_same_weights():
    found = kit([["nearest", rules_to_json(rules)] for rules in GAMES])
    assert found == [nearest_game(rules) for rules in GAMES]


@pytest.mark.slow
def test_move_counts_are_equal_for_each_combination_of_rules():
    totals = set()
    for rules in BOTH_RULES:
        starts = [nearly_cleared(seed, rules) for seed in range(4)]
        starts += [our_deal(check_rules(game, 3, rules=rules), 1) for game in NAMED_GAMES]
        counts = [count_moves(start, 3) for start in starts]
        assert kit([["countMoves", start.to_dict(), 3] for start in starts]) == counts
        totals.add(sum(counts))
    assert len(totals) == len(BOTH_RULES)


def test_every_move_has_the_same_result():
    chance = random.Random(1)
    positions = [wander(our_deal(rules, 1), chance, 30) for rules in GAMES[::4]]
    positions += [
        wander(nearly_cleared(n, r), chance, n % 4) for n in range(12) for r in BOTH_RULES
    ]
    legal = [list(map(str, sb.legal_moves(position))) for position in positions]
    assert kit([["legalMoves", position.to_dict()] for position in positions]) == legal
    plays = [(p, move) for p, moves in zip(positions, legal, strict=True) for move in moves[-3:]]
    assert any(move.endswith("-out") for _, move in plays)
    results = kit([["play", p.to_dict(), move] for p, move in plays])
    assert results == [without_cleared(sb.play(*play)) for play in plays]


@pytest.fixture(scope="module")
def positions():
    chance = random.Random(2)
    found = [wander(our_deal(rules, 1), chance, 12) for rules in GAMES[::7]]
    return found + [
        wander(nearly_cleared(n, r), chance, n % 4) for n in range(12) for r in BOTH_RULES
    ]


def test_instant_hints_and_destinations_are_equal(positions):
    for mode in ("fair", "peek"):
        replies = kit([["hint", p.to_dict(), {"mode": mode}] for p in positions])
        for position, reply in zip(positions, replies, strict=True):
            assert reply == sb.hint(position, mode=mode, budget=0).to_dict(), position.to_dict()
    cases = [(position, column) for position in positions for column in (1, 2)]
    expected = [(move := sb.best_destination(*case)) and str(move) for case in cases]
    assert kit([["bestDestination", p.to_dict(), column] for p, column in cases]) == expected
    assert "1-out" in expected


def test_the_engine_gives_pythons_replies(positions):
    calibrated = own_game(1) | {"chances": [*range(0, 501, 50)]}
    calls = [("hint", our_deal(check_rules(rules=calibrated), 1), {"budget": 500})]
    for number, position in enumerate(positions):
        calls.append(
            ("hint", position, {"mode": ("fair", "peek", "solve")[number % 3], "budget": 2000})
        )
        calls.append(("solve", position, {"budget": 2000}))
    replies = assert_equal_to_python(calls)
    assert any("-out" in (reply.get("solution") or "") for reply in replies)


def test_a_winnable_deal_is_of_the_rules_asked_for():
    rules, hopeless = (
        {"runs": "stay", "deal": "short"},
        OWN | {"heights": [20, 19], "face_down": None},
    )
    found, none = kit(
        [
            ["engine", "winnableDeal", "wisp", 3, {"seed": 1, "rules": rules}],
            ["engine", "winnableDeal", None, None, {"seed": 1, "rules": hopeless}],
        ]
    )
    position = sb.deal("wisp", 3, found["seed"], rules=rules)
    assert found["position"] == position.to_dict()
    assert sb.replay(position, found["solution"]).is_won
    assert none["thrown"] == "none of the 1000 deals of this game from seed 1 on was won"


def test_a_removal_is_written_read_and_refused():
    leaves, stays = (nearly_cleared(1, {"runs": runs}).to_dict() for runs in ("leave", "stay"))
    removal = {"from": 3, "to": 0, "count": 13}
    assert kit(
        [
            ["parseMove", "3-OUT"],
            ["formatMove", removal],
            ["refusal", leaves, "1-out"],
            ["refusal", stays, "1-out"],
            ["refusal", stays, "5-out"],
        ]
    ) == [
        removal,
        "3-out",
        "a finished run leaves by itself",
        "column 1 has no finished run on top",
        "there is no column 5",
    ]


def test_stated_rules_are_read_or_refused_as_in_python():
    changes = [{}, {"redeals": 1}, {"deal": "always"}, {"deal": "Short"}, {"runs": True}]
    changes += [{"heights": h} for h in ([1] * 11, [5], [30] * 3, "444", [1, -1, 1], [0] * 3, None)]
    changes += [{"pack": pack} for pack in ("S" * 9, "SX", ["s", "H"], "S, H", "", 3, None)]
    changes += [{"face_down": down} for down in ([4, 0, 0], [0, 1, 0], [0, 0], None)]
    changes += [
        {"name": name} for name in ("spider", "../up", "A-1", "a" * 41, "constructor", None)
    ]
    changes += [
        {"chances": [1, 2]},
        {"chances": [5] * 11},
        {"tiers": [3, 2, 1]},
        {"tiers": [1, 2, 3]},
    ]
    cases = [{"rules": OWN | change} for change in changes]
    cases += [{"rules": OWN} | keys for keys in ({"game": "wide"}, {"suits": 2}, {"suits": 3})]
    cases += [
        {"game": "wisp", "suits": 2, "relaxed": relaxed, "rules": rules}
        for relaxed in (False, True, "yes")
        for rules in (
            None,
            "short",
            {"pack": "SHSH"},
            {"pack": "SSHH"},
            {"name": "wisp"},
            *BOTH_RULES,
        )
    ]
    cases += [{"game": "klondike", "suits": 4}, {"game": "wisp"}, {"game": " Wisp", "suits": "3"}]
    for case, record in zip(cases, kit([["rulesOf", case] for case in cases]), strict=True):
        if "thrown" in record:
            assert record["name"] == "InputError"
            with pytest.raises(sb.InputError):
                rules_from_json(case)
        else:
            assert check_rules(rules=record) == rules_from_json(case), case


def test_a_rule_beside_a_position_is_never_passed_over():
    stuck = sb.play(nearly_cleared(1, {"deal": "relaxed"}), "deal").to_dict()
    plain, short = sb.deal("spider", 1, 1).to_dict(), {"deal": "short", "runs": "leave"}
    wrapped, *refused = kit(
        [
            ["replay", {"position": plain, "rules": short}, ""],
            ["replay", {"position": stuck, "rules": short}, ""],
            ["replay", plain | {"settings": {"rules": short}}, ""],
            ["replay", plain | short, ""],
        ]
    )
    assert wrapped == plain | {"rules": short}
    assert [result["thrown"] for result in refused] == [
        '"rules" is one thing in the position and another beside it',
        '"rules" is inside "settings": put it in the position itself',
        '"deal" is a rule: put it inside "rules"',
    ]


def test_an_uneven_pack_may_use_other_suits_but_not_other_counts():
    def with_suits(pack):
        return our_deal(check_rules(rules=OWN | {"pack": pack}), 1).to_dict() | {"rules": OWN}

    other, even = with_suits("CDD"), with_suits("SHSH")
    even["rules"] = OWN | {"pack": "SSSH"}
    won, refusal = kit([["isWon", other], ["isWon", even]])
    assert (won, refusal["thrown"].split(": ")[1][:8]) == (False, "extra AH")


def test_a_bank_of_seeds_deals_by_its_own_rules():
    rules = check_rules(rules=OWN | {"runs": "stay"})
    keys = {"version": 1, "relaxed": False} | rules_to_json(rules)
    bank = {"format": "spiderbank-seeds", "seeds": [7]} | keys
    levels = {"format": "spiderbank-levels", "version": 1}
    levels["levels"] = [keys | {"numbering": "spiderbank", "seed": 7}]
    found = kit([["findDeal", bank, 7], ["levelDeal", levels, 1]])
    assert [deal["position"] for deal in found] == [our_deal(rules, 7).to_dict()] * 2
