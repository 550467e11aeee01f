import itertools
import json

import pytest
from reading_support import invoke

import spiderbank as sb

BANK = sb.shipped_bank("spiderette", 1)
ENTRY = BANK.deals[0]
START, MOVES = BANK.position(ENTRY), ENTRY.solution.split()
DEAL = f"--game spiderette --seed {ENTRY.seed}"


def in_words(move):
    if move.is_deal:
        return "Draw another talon"
    return f"Move {move.count} cards from {move.source} to {move.target} - 5S->6S"


@pytest.mark.parametrize(
    "text",
    [
        ENTRY.solution,
        "# a win\r\n" + "\r\n".join(MOVES).upper(),
        " ".join(f"{n}. {move.replace('-', ' -> ')}" for n, move in enumerate(MOVES, 1)),
        json.dumps(MOVES, indent=1),
        json.dumps({"verdict": "won", "solution": ENTRY.solution}),
        "\n".join(f"{n} {in_words(sb.parse_move(move))}" for n, move in enumerate(MOVES, 1)),
        invoke(f"replay {DEAL} --moves", ENTRY.solution).stdout,
    ],
    ids=itertools.count(),
)
def test_a_win_is_a_win_however_it_is_written(tmp_path, text):
    (tmp_path / "moves.txt").write_bytes(text.encode("utf-16"))
    reply = json.loads(invoke(f"replay {DEAL} --json --moves-from", tmp_path / "moves.txt").stdout)
    assert (reply["won"], reply["played"], reply["illegal"]) == (True, len(MOVES), None)


def test_a_printed_win_is_its_own_board(tmp_path):
    printed = invoke(f"replay {DEAL} --moves", ENTRY.solution).stdout
    (tmp_path / "win.txt").write_text(printed)
    assert invoke("replay", tmp_path / "win.txt").stdout == printed


def test_the_first_illegal_move_is_named():
    line = " ".join([*MOVES[:2], "1-1", "9-1"])
    done = invoke(f"replay {DEAL} --moves", line, code=1)
    assert "Move 3 (1-1) is illegal: cards must move to another column." in done.stdout
    reply = json.loads(invoke(f"replay {DEAL} --json --moves", line, code=1).stdout)
    assert (reply["illegal"]["number"], reply["won"]) == (3, False)
    assert reply["position"] == sb.replay(START, MOVES[:2]).to_dict()


def test_the_table_is_shown_after_each_move():
    text = invoke(f"replay {DEAL} --show --moves", " ".join(MOVES[:3])).stdout
    tables = ["Spiderette" + table for table in text.split("Spiderette")[1:]]
    assert list(map(sb.parse_position, tables)) == [sb.replay(START, MOVES[:n]) for n in range(4)]
    assert text.endswith("Legal, but not won after 3 moves.\n")


def test_a_filter_checks_each_line_s_own_solution():
    requests = [{"id": 1, "position": START.to_dict(), "solution": MOVES}, START.to_dict()]
    output = invoke("replay -", stdin="\n".join(map(json.dumps, requests))).stdout
    won, bare = map(json.loads, output.splitlines())
    assert (won["id"], won["won"]) == (1, True)
    assert "--moves" in bare["error"]


@pytest.mark.parametrize(
    ("moves", "cause"),
    [("6-4 6-3", r"move 1 turns up a \?\? card"), ("6-4\n6 3", "line 2: '6' is not a move")],
)
def test_what_cannot_be_checked_is_refused(tmp_path, moves, cause):
    data = sb.deal("spiderette", 1, 1).to_dict()
    data["columns"][5]["down"] = 5
    (tmp_path / "seen.json").write_text(json.dumps(data))
    with pytest.raises(sb.InputError, match=cause):
        invoke("replay", tmp_path / "seen.json", "--moves", moves)
