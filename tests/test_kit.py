"""The browser kit, held equal to Python. Needs Node."""

import json
import random

import pytest
from kit_support import kit
from support import (
    CASES,
    RULE_CASES,
    VARIANTS,
    case_position,
    program,
    sample_positions,
    serving,
    small_endgame,
)

import spiderbank as sb
from spiderbank_solver.host.hints import masked


@pytest.fixture(scope="module")
def positions():
    sampled = [position for variant in VARIANTS for position in sample_positions(*variant, 25)]
    return [
        *sampled,
        *map(case_position, RULE_CASES),
        *(small_endgame(n, n % 2 == 0) for n in range(300)),
    ]


def test_what_it_exports_stays():
    promised = """Client ServiceError bestDestination cardName dailyDeal deal dealsLeft findDeal
        formatMove hint isWon legalMoves listDeals parseMove pickDeal play refusal replay runLength
        runsCleared score EngineError InputError loadEngine
        dailyKey findPar levelDeal listLevels weekdayTier rulesOf"""
    assert kit([["exports"]]) == [sorted(promised.split())]


def test_deals_are_equal():
    seeds = [*range(250), 2**31, 2**32 - 1, *random.Random(1).sample(range(2**32), 250)]
    cases = [(*variant, seed) for variant in VARIANTS for seed in seeds]
    assert kit([["deal", *case] for case in cases]) == [sb.deal(*case).to_dict() for case in cases]
    bad = [["spider", 5, 1], ["spider", 1, -1], ["spider", 1, 1.5], ["constructor", 1, 1]]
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
    plays, reasons = (
        kit([[name, c["position"], c["move"]] for c in cases]) for name in ("play", "refusal")
    )
    assert plays == [{"thrown": reason, "name": "InputError"} for reason in reasons]


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("1-8", "there is no column 8"),
        ("1-1", "cards must move to another column"),
        ("2-1x2", "face-down cards cannot move"),
        (
            "1-2",
            "the queen of spades cannot go on the three of spades, which is not one rank higher",
        ),
        ("deal 1-2x2", "only a descending run of one suit can move together"),
        ("deal deal deal deal deal", "the stock is empty"),
        ("1to2", '"1to2" is not a move: write it like 3-7, 3-7x4, 3-out or deal'),
        (12, "moves must be text or a list, not 12"),
    ],
)
def test_a_refusal_names_its_cause(moves, message):
    (result,) = kit([["replay", sb.deal("spiderette", 1, 1).to_dict(), moves]])
    assert result == {"thrown": message, "name": "InputError"}


def test_every_function_reads_cards_as_people_spell_them():
    position = sb.deal("spider", 2, 3)
    clean = position.to_dict()
    spelled = json.loads(
        json.dumps(clean).replace('"T', '"10').replace('H"', '♥"').replace('S"', 's"')
    )
    calls = [("legalMoves",), ("hint",), ("play", "deal"), ("replay", "deal"), ("refusal", "1-2")]
    calls += [("bestDestination", column) for column in range(1, 11)]
    results = [kit([[name, data, *rest] for name, *rest in calls]) for data in (clean, spelled)]
    assert results[0] == results[1]
    assert results[1][0] == list(map(str, sb.legal_moves(position)))
    assert kit([["runLength", ["JH", "10h"]], ["cardName", "10H"]]) == [2, "ten of hearts"]


def test_every_function_refuses_a_card_that_is_none():
    position = sb.deal("spiderette", 1, 1).to_dict()
    position["stock"][0] = "1X"
    names = "legalMoves refusal play replay isWon dealsLeft runsCleared score hint bestDestination"
    results = kit([[name, position] for name in names.split()])
    assert all(result["thrown"].startswith('the stock: "1X" is not a card') for result in results)


def test_a_turned_unknown_card_fits_nothing():
    deals = [masked(sb.deal("spider", 1, seed)) for seed in range(20)]
    cases = [(position, str(sb.legal_moves(position)[0])) for position in deals]
    afters = [sb.play(*case) for case in cases]
    assert any({"AS", "??"} <= {up[-1] for _, up in after.columns} for after in afters)
    assert kit([["afterPlaying", "legalMoves", p.to_dict(), move] for p, move in cases]) == [
        list(map(str, sb.legal_moves(after))) for after in afters
    ]


def altered(position, chance):
    """The position's data with a change or two, which may or may not spoil it."""
    data = position.to_dict()
    piles = [data["stock"], *(pile for column in data["columns"] for pile in column.values())]
    for _ in range(chance.choice((1, 1, 2))):
        pile, other = chance.choice([pile for pile in piles if pile]), chance.choice(piles)
        place = chance.randrange(len(pile))
        card = chance.choice(("??", "??", "KS", "AH", "5C", "td", "ZZ"))
        match chance.randrange(9):
            case 0 | 1 | 2:
                pile[place] = card
            case 3:
                other.append(pile.pop(place))
            case 4:
                pile.append(card) if chance.random() < 0.5 else pile.pop()
            case 5:
                data["suits"] = chance.choice((1, 2, 3, 4, 5, "2", True))
            case 6:
                data["cleared"] = chance.choices("SSHDC", k=position.runs_cleared)
            case 7:
                data["relaxed"] = chance.choice((True, False, "yes", 1))
            case 8:
                letters = dict(zip("SHDC?", [*chance.sample("SHDC", 4), "?"], strict=True))
                for cards in piles:
                    cards[:] = [c[0] + letters.get(c[1], c[1]) for c in cards]
    return data


@pytest.mark.slow
def test_positions_are_checked_as_in_python(positions):
    chance = random.Random(1)
    chosen = [p for p in positions if p.runs_cleared < 3 or chance.random() < 0.5]
    cases = [altered(chance.choice((p, masked(p))), chance) for p in chosen if not p.is_won]
    refused = 0
    for data, reply in zip(cases, kit([["hint", d, {"mode": "peek"}] for d in cases]), strict=True):
        try:
            position = sb.parse_position(data)
        except sb.InputError:
            assert reply.get("name") == "InputError", data
            refused += 1
        else:
            assert reply == sb.hint(position, mode="peek", budget=0).to_dict(), data
    assert len(cases) / 4 < refused < len(cases) * 3 / 4


@pytest.mark.parametrize("mode", ["fair", "peek"])
@pytest.mark.slow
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


def test_a_retired_deal_is_not_listed_or_repeated_but_can_be_dealt():
    bank, calendar = (
        json.loads((CASES / "format-1" / f"spiderette-1suit.{name}.json").read_text())
        for name in ("seeds", "daily")
    )
    bank |= {"seeds": [2, 3], "tiers": "em", "retired": [{"seed": 1, "tier": "hard"}]}
    calendar["replacements"] = [{"from": "2027-01-02", "old": 1, "new": 3}]
    days = [["dailyDeal", bank, calendar, date] for date in ("2027-01-01", "2027-01-04")]
    listed, past, repeated = kit([["listDeals", bank], *days])
    assert listed == [{"key": 2, "tier": "easy"}, {"key": 3, "tier": "medium"}]
    assert past == {"key": 1, "tier": "hard", "position": sb.deal("spiderette", 1, 1).to_dict()}
    assert repeated["key"] == 3


def test_the_client_passes_the_line_back_and_reports_refusals():
    program("node")
    position = sb.deal("spiderette", 4, 1).to_dict()
    solution = sb.solve(sb.deal("spiderette", 4, 1)).solution
    known = {"mode": "solve", "budget": 1, "moves": ["deal"] * 4, "solution": solution}
    with serving("serve") as (_, url):
        followed, dealt, refusal, undone, aborted, own, review = kit(
            [
                ["follow", position, url],
                ["client", url, "deal", "spiderette", 4, 1],
                ["client", url, "solve", position, {"budget": 10**9}],
                ["client", url, "hint", position, known],
                ["abortedClient", url, sb.deal("spider", 4, 1).to_dict()],
                ["client", url, "deal", "wisp", 3, 1, {"rules": {"runs": "stay"}}],
                ["client", url, "review", position, {"moves": "deal", "budget": 0}],
            ]
        )
    assert own == sb.deal("wisp", 3, 1, rules={"runs": "stay"}).to_dict()
    assert review == sb.review(sb.deal("spiderette", 4, 1), "deal", budget=0).to_dict()
    assert (followed, dealt, refusal["status"]) == ("won", position, 422)
    assert (undone["undo"], aborted["name"]) == (4, "AbortError")
    assert "budget must be" in refusal["thrown"]
    assert kit([["client", url, "health"]])[0]["status"] == 0
