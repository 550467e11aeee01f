"""Logs of played games."""

import itertools
import json

import pytest

import spiderbank as sb
from spiderbank_solver.input.game_logs import played_moves

PLAYED = tuple(map(sb.parse_move, ["3-7", "deal", "10-1x4", "2-out"]))
WORDS = "5-6 restart 3-7 1-2 4-5x2 undo undo deal undo redo hint 10-1x4 2-out"
EVENTS = [
    {"type": "start"},
    {"type": "move", "from": 5, "to": 6},
    {"type": "restart"},
    {"type": "move", "from": 3, "to": 7, "count": 1},
    {"type": "move", "from": 4, "to": 5, "count": 2},
    {"type": "undo", "from": 5, "to": 4, "count": 2},
    {"type": "deal"},
    {"type": "move", "from": 10, "to": 1, "count": 4},
    {"type": "move", "from": 2, "to": "foundation"},
]
TIMES = [
    "2027-03-01T10:15:{:02}.250Z",
    "2027-03-01 10:15:{:02}",
    "[00:{:02}]",
    "1/3/2027 9:15:{:02} PM",
    "18000000{:02}123",
    "{}.5",
    "{}s",
    "t={}",
]


def sheet(mark):
    rows = [
        [f"10:15:{n:02}", *map(event.get, ("type", "from", "to", "count"))]
        for n, event in enumerate(EVENTS)
    ]
    rows.insert(0, ["Time", "Action", "From", "To", "Count"])
    return "\n".join(mark.join(str(cell or "") for cell in row) for row in rows)


@pytest.mark.parametrize(
    "log",
    [
        WORDS,
        WORDS.upper().split(),
        WORDS.replace("undo undo", "undo x2").replace("-", " -> "),
        "\n".join(f"{n} {word}" for n, word in enumerate(WORDS.split())),
        "time,move\n" + "\n".join(f"{n},{word}" for n, word in enumerate(WORDS.split())),
        [{"t": n, "move": word} for n, word in enumerate(WORDS.split())],
        [[3, 7], "deal", {"from": 10, "to": 1, "cards": ["5S", "4S", "3S", "2S"]}, PLAYED[3]],
        EVENTS,
        json.dumps({"seed": 1, "events": EVENTS}, indent=1),
        "\n".join(json.dumps({"at": 1800000000} | event) for event in EVENTS),
        sheet(","),
        "Game 17\n\n" + sheet(";"),
    ],
    ids=itertools.count(),
)
def test_a_log_gives_the_moves_that_stand(log):
    assert played_moves(log) == PLAYED


@pytest.mark.parametrize("time", TIMES)
@pytest.mark.parametrize("line", ["{0} {1}", "{1} {0}", "{0},{1}", "{1}\t{0}"])
def test_timestamps_are_passed_over(time, line):
    lines = (line.format(time.format(n), word) for n, word in enumerate(WORDS.split()))
    assert played_moves("\n".join(lines)) == PLAYED


NAMING = ["move 3-7", "1-2", "undo 1-2", "deal", "undo deal", "redo deal", "hint 4-5x2", "10-1x4"]


@pytest.mark.parametrize(
    "log",
    [
        NAMING,
        "\n".join(f"2027-03-01 10:15:00,250 INFO {event}" for event in NAMING),
        "time,action\n" + "\n".join(f"1,{event}" for event in NAMING),
        "3-7 1-2\nundo deal\n10-1x4",
        ["3-7", {"from": 1, "to": 2, "undone": True}, {"type": "deal", "undone": False}, "10-1x4"],
        ["3-7", "1-2", {"from": 2, "to": 1, "isUndo": True}, "deal", "10-1x4"],
    ],
    ids=itertools.count(),
)
def test_a_move_that_was_taken_back_or_only_hinted_is_not_played(log):
    assert played_moves(log) == PLAYED[:3]


@pytest.mark.parametrize("moves", ["3-7 deal", ["3-7", "deal"]])
def test_a_solution_beside_the_moves_is_not_taken_for_the_game(moves):
    saved = json.dumps({"solution": "2-out", "moves": moves})
    assert played_moves(saved) == PLAYED[:2]
    assert played_moves(saved, solution_first=True) == PLAYED[3:]


def test_columns_may_be_counted_from_0():
    assert played_moves("2-6 deal 9-0x4 1-out", 0) == PLAYED
    assert played_moves([{"from": 9, "to": 0, "count": 4}], 0) == PLAYED[2:3]


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        ("3-7\n9-0", "line 2: .*--first-column 0"),
        ("3-7 4", "'4' is not a move"),
        ("3-7 shuffle", "'shuffle' is not a move"),
        ("3-7\nnew game\n1-2", "another game"),
        ([{"from": 3, "to": 7, "cardIndex": 4}], "how many cards"),
        ([{"type": "move", "from": 3}], "move 1: a move must have columns"),
        (sheet(",") + "\nTotal,,24,26,7", "line 11: a move must have columns"),
        ("3-7 undo " * 50_001, "over the limit"),
        ("3-7 " * 10_001, "over the limit"),
        (7, "text or a list"),
    ],
    ids=itertools.count(),
)
def test_what_is_unclear_is_refused(log, cause):
    with pytest.raises(sb.InputError, match=cause):
        played_moves(log)


def test_an_undo_that_may_count_cards_or_moves_is_refused():
    deals = [{"action": "deal"}] * 3
    assert len(played_moves([*deals, {"action": "undo", "steps": 2}])) == 1
    with pytest.raises(sb.InputError, match="may count cards or moves"):
        played_moves([*deals, {"action": "undo", "count": 7}])
