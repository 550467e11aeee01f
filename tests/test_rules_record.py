"""Games as data: the record, and the reference rules under each of its values."""

from dataclasses import replace

import pytest

import spiderbank as sb
from spiderbank_solver.game.numbering import our_deal
from spiderbank_solver.game.stated_rules import check_rules, rules_from_json, rules_to_json

RUN = tuple(rank + "S" for rank in "KQJT98765432A")
OWN = {"name": "narrow", "heights": [4, 0, 3], "face_down": [1, 0, 2], "pack": "SSH"}


def position(columns, stock=(), **rules):
    stated = {"name": "small", "heights": [1] * len(columns), "pack": "SS"} | rules
    columns = tuple(sb.Column((), up) for up in columns)
    return sb.Position(rules=stated, columns=columns, stock=stock)


@pytest.mark.parametrize(
    ("deal", "cards", "is_legal"),
    [
        ("strict", 2, False),
        ("relaxed", 3, True),
        ("short", 2, True),
        ("short", 3, False),
    ],
)
def test_a_deal_onto_an_empty_column(deal, cards, is_legal):
    table = position([RUN[:cards], (), ()], RUN[cards:], deal=deal)
    assert ("deal" in map(str, sb.legal_moves(table))) == is_legal


def test_a_run_that_stays_can_move_be_split_or_be_removed():
    start = position([RUN[:12], RUN[12:], ()], runs="stay")
    finished = sb.play(start, "2-1")
    assert finished.columns[0].up == RUN
    assert {"1-3x13", "1-3x5", "1-out"} <= set(map(str, sb.legal_moves(finished)))
    with pytest.raises(sb.IllegalMoveError, match="column 1 has no finished run"):
        sb.play(start, "1-out")
    game = sb.Game(start)
    for move in ("2-1", "1-3x13", "3-OUT"):
        game.play(move)
    assert (game.position.is_won, game.position.cleared, game.score) == (True, ("S",), 597)


def test_a_run_that_leaves_cannot_be_removed():
    start = position([RUN[:12], RUN[12:], ()])
    assert sb.play(start, "2-1").is_won
    with pytest.raises(sb.IllegalMoveError, match="leaves by itself"):
        sb.play(start, "1-out")


@pytest.mark.parametrize("stated", [OWN, OWN | {"deal": "relaxed", "tiers": [1, 2.5, 3]}])
def test_a_game_of_ones_own_is_dealt_and_written_whole(stated):
    rules = check_rules(rules=stated)
    dealt = our_deal(rules, 1)
    assert [tuple(map(len, column)) for column in dealt.columns] == [(1, 3), (0, 0), (2, 1)]
    assert sorted(sum((down + up for down, up in dealt.columns), dealt.stock)) == sorted(
        rules.cards
    )
    assert rules_from_json(dealt.to_dict()) == rules


def test_only_what_the_name_leaves_unsaid_is_written():
    assert rules_to_json(check_rules("wisp", 4, True)) == {
        "game": "wisp",
        "suits": 4,
        "relaxed": True,
    }
    stays = check_rules("spider", 3, rules={"runs": "stay"})
    assert rules_to_json(stays)["rules"] == {"deal": "strict", "runs": "stay"}


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"redeals": 1}, "'redeals' is not a rule that we know"),
        ({"deal": "always"}, "strict or relaxed or short, not 'always'"),
        ({"heights": [1] * 11}, "11 columns, but the limits are 2 and 10"),
        ({"pack": "S" * 12}, "156 cards, over the limit of 104"),
        ({"pack": "SX"}, "pack must be"),
        ({"heights": [30, 30, 30]}, "hold 90 cards, but the pack has 39"),
        ({"face_down": [4, 0, 0]}, "column 1 has 4 cards, so 4 cannot be face down"),
        ({"name": "spider"}, "spider has another opening or pack"),
        ({"name": "../up"}, "a game's name is"),
        ({"chances": [1, 2]}, "chances must be 11 numbers"),
    ],
)
def test_rules_that_cannot_be_played_are_refused(change, why):
    with pytest.raises(sb.InputError, match=why):
        check_rules(rules=OWN | change)


def test_a_rule_that_is_stated_twice_must_agree():
    with pytest.raises(sb.InputError, match="both as relaxed and as short"):
        check_rules("spider", 1, True, {"deal": "short"})


def test_a_position_can_be_altered_by_the_names_that_it_shows():
    dealt = sb.deal("spider", 2, 1)
    assert replace(dealt, relaxed=True) == sb.deal("spider", 2, 1, relaxed=True)
    assert replace(replace(dealt, relaxed=True), relaxed=False) == dealt
    assert sb.Position(game="spider", suits=2, columns=dealt.columns, stock=dealt.stock) == dealt
