"""Boards as text and as other programs write them, and cards that are not known."""

import dataclasses
import itertools
import json

import click
import pytest
from reading_support import INPUTS, SPIDER, THREE, in_suits, invoke
from support import sample_positions

import spiderbank as sb
from spiderbank._cli.display import board
from spiderbank_solver.host.hints import as_seen
from spiderbank_solver.host.samples import arrangements

DEAL = THREE[0]
SEEN = as_seen(DEAL, "fair")


def solved(name, *more):
    return json.loads(invoke("solve --json", INPUTS / name, *more).stdout)


@pytest.mark.parametrize("name", ["own-printout.txt", "grid.txt", "tableau-piles.json"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_board_in_another_form_is_the_same_deal(tmp_path, name, encoding):
    (tmp_path / name).write_text((INPUTS / name).read_text(), encoding, newline="\r\n")
    assert sb.read_position(tmp_path / name) == SPIDER


@pytest.mark.parametrize(
    "name",
    [
        "column-lines.game",
        "clubs-and-hearts.json",
        "one-unknown.json",
        "relaxed-beside-position.json",
    ],
)
def test_a_board_that_can_be_won_is_won(name):
    reply = solved(name)
    assert sb.replay(sb.read_position(INPUTS / name), reply["solution"]).is_won
    assert "notes" not in reply


def test_what_those_boards_hold():
    position = sb.read_position(INPUTS / "column-lines.game")
    assert (position.suits, position.cleared, len(position.stock)) == (2, ("S",), 40)
    assert position.columns[5] == (("KS", "9H", "AS"), ("4H", "3H"))
    assert sb.read_position(INPUTS / "one-unknown.json").columns[0].down[0] == "2S"
    reply = json.loads(invoke("hint --json --budget 0", INPUTS / "clubs-and-hearts.json").stdout)
    assert {card[1] for hint in reply["hints"] for card in hint["cards"]} <= {"C", "H"}


def test_a_run_that_is_cleared_on_reading_is_told(caplog):
    reply = solved("finished-run.json")
    assert reply["verdict"] == "lost"
    assert "finished run was cleared" in reply["notes"][0]
    for command in ("solve", "hint --budget 0"):
        assert "Note: a finished run" in invoke(command, INPUTS / "finished-run.json").stdout
    sb.read_position(INPUTS / "finished-run.json")
    assert "finished run was cleared" in caplog.text


def column_lines(position, label="{}: "):
    lines = [
        label.format(number) + (" ".join([*(f"[{card}]" for card in down), *up]) or "-")
        for number, (down, up) in enumerate(position.columns, 1)
    ]
    return "\n".join([*lines, "Stock: " + " ".join(position.stock)])


def spreadsheet(position, delimiter):
    piles = [[*(f"({card})" for card in down), *up] for down, up in position.columns]
    rows = [range(1, len(piles) + 1), *itertools.zip_longest(*piles, fillvalue="")]
    rows += [[""] * len(piles), ["stock", *position.stock]]
    return "\n".join(delimiter.join(map(str, row)) for row in rows)


@pytest.mark.parametrize(("game", "suits"), [("spider", 2), ("spiderette", 1), ("spiderette", 4)])
def test_any_position_is_read_back_from_each_form(game, suits):
    for position in sample_positions(game, suits, 2):
        shown = dataclasses.replace(position, relaxed=True)
        assert sb.parse_position(click.unstyle(board(shown))).to_dict() == shown.to_dict()
        seen = as_seen(position, "fair")
        assert sb.parse_position(click.unstyle(board(seen))).stock == seen.stock
        for text in (column_lines(position), *(spreadsheet(position, mark) for mark in ",\t")):
            found = sb.parse_position(text)
            assert (found.columns, found.stock) == (position.columns, position.stock)


@pytest.mark.parametrize("command", ["solve", "hint --mode peek --budget 0"])
def test_all_that_a_command_prints_is_read_as_its_table(command):
    assert (
        sb.parse_position(invoke(f"{command} --game spiderette --suits 4 --seed 1").stdout).columns
        == DEAL.columns
    )


TOPS = [up[0] for _, up in DEAL.columns]


def typed(template):
    return "\n".join(template.format(n + 1, n, top) for n, top in enumerate(TOPS))


@pytest.mark.parametrize(
    "text",
    [
        typed("{}: {} down, {}") + "\n4 deals left",
        "My game\ndeals left: 4\n" + typed("Column {} {} {}").lower(),
        typed("{}: {} face-down card(s), {}") + "\nStock: 24 cards",
        typed("({1}) {2}") + "\nStock: 24",
        typed("{}. {}? {}  # so far") + "\nstock: four deals",
        "0  1  2  3  4  5  6\n" + " ".join(TOPS) + "\n4 deals left",
        "\n".join(f"Play{n}: {'|XX ' * n}{top}" for n, top in enumerate(TOPS))
        + "\nDeal0: "
        + "XX " * 24,
        json.dumps(
            {"columns": [{"down": n, "up": c} for n, c in enumerate(TOPS)], "deals_left": 4}
        ),
        json.dumps({"Columns": [["??"] * n + [c] for n, c in enumerate(TOPS)], "Stock": 24}),
    ],
    ids=itertools.count(),
)
def test_a_player_types_only_what_shows(text):
    assert sb.parse_position(text) == SEEN


def test_card_objects_say_which_way_they_face():
    columns = [
        [{"rank": c[0], "suit": c[1], "faceUp": c in up} for c in down + up]
        for down, up in DEAL.columns
    ]
    assert sb.parse_position({"columns": columns, "stock": DEAL.stock}) == DEAL


def test_a_guess_is_told(caplog):
    few_suits = typed("{}: {} down {}").replace("C", "S").replace("D", "H") + "\n4 deals left"
    assert sb.parse_position(few_suits).suits == 2
    assert 'add a line "4 suits"' in caplog.text
    assert sb.parse_position("4 suits\n" + few_suits).suits == 4
    assert sb.parse_position(column_lines(DEAL).replace("[", "").replace("]", "")) == DEAL
    assert "only the top ones up" in caplog.text
    sb.read_position(INPUTS / "tableau-piles.json")
    assert "Solvitaire deals onto empty columns" in caplog.text


PRINTOUT = (INPUTS / "own-printout.txt").read_text()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Dear Sir", "it holds no board"),
        (PRINTOUT.replace("[QC]", "[QX]"), "line 4: 'QX' is not a card"),
        (PRINTOUT.replace(" 5D   5S   8D   JC", "5D 5S 8D JC"), "line 9: '5S' stands under no one"),
        (PRINTOUT.replace("[QH] [4S] [8C]", "[QH]      [8C]"), "column 2 has a gap"),
        (PRINTOUT.replace("[2C] [8S]", " 2C  [8S]"), "column 2 has a face-down card on top"),
        (PRINTOUT.replace(" QS\nDeal 2:", "\nDeal 2: QS"), "does not have 10 cards"),
        (PRINTOUT.replace("4 suits", "5 suits"), "suits must be 1, 2, 3 or 4"),
        ((INPUTS / "grid.txt").read_text().replace(" 5D ", " 5d ", 1), "face-down top card"),
        (column_lines(DEAL).replace("3:", "2:"), "numbered 1 2 2 4"),
        (column_lines(DEAL).replace("QH", "QH..KH"), "not a descending run"),
        (typed("{}: {} down {}"), "with no stock given"),
        (
            "KS QS - - - - -\n"
            + "\n".join(f"{a}S {b}S" for a, b in ["JT", "98", "76", "54", "32"])
            + "\nAS",
            "columns or rows",
        ),
        ("AS\n" * 100_000, "too long"),
    ],
    ids=itertools.count(),
)
def test_what_cannot_be_read_names_its_fault_and_shows_a_form(text, cause):
    with pytest.raises(sb.InputError, match=f"{cause}.*1: 5 down, 7H 6H"):
        sb.parse_position(text)


def test_a_pile_of_any_length_is_refused_by_its_length():
    with pytest.raises(sb.InputError, match="800,000 characters"):
        sb.parse_position({"columns": [" |" * 400_000 + "|", *[""] * 6], "stock": []})


def test_rules_may_stand_one_level_down():
    assert sb.parse_position(DEAL.to_dict() | {"Options": {"Relaxed": True}}).relaxed


def test_a_filter_says_where_a_board_goes():
    assert "typed board as FILE" in invoke("solve -", stdin=PRINTOUT).stdout


def test_rules_that_disagree_are_refused():
    with pytest.raises(sb.InputError, match="beside it"):
        sb.parse_position({"position": DEAL.to_dict() | {"relaxed": True}, "relaxed": False})


@pytest.mark.parametrize("letters", ["D", "CH", "SC"])
@pytest.mark.parametrize("mode", ["fair", "peek"])
def test_hints_do_not_depend_on_which_suits_they_are(letters, mode):
    for position in sample_positions("spiderette", len(letters), 1, every=11):
        other = in_suits(position, letters)
        usual, own = (
            [
                (hint.move, hint.score, hint.reason)
                for hint in sb.hint(one, mode=mode, budget=2000).hints
            ]
            for one in (position, other)
        )
        assert own == usual
        assert sb.parse_position(other.to_dict()) == other


def test_samples_are_whole_deals_that_keep_what_is_known():
    late = next(p for p in sample_positions("spider", 2, 1) if p.runs_cleared and p.stock)
    for position in (DEAL, late):
        seen = as_seen(position, "fair")
        drawn = list(itertools.islice(arrangements(seen, 1), 20))
        assert len(set(drawn)) == 20
        assert drawn[0] == next(arrangements(seen, 1)) != next(arrangements(seen, 2))
        for sample in drawn:
            assert as_seen(sample, "fair") == seen
            assert sb.parse_position(sample.to_dict()) == sample
            assert not sample.has_unknown_cards


def test_samples_are_counted_and_are_never_a_verdict(tmp_path):
    seen = as_seen(sb.deal("spiderette", 1, 1), "fair")
    drawn = itertools.islice(arrangements(seen, 3), 12)
    verdicts = [sb.solve(sample, budget=20_000).verdict for sample in drawn]
    counts = {"count": 12} | {name: verdicts.count(name) for name in ("won", "lost", "unknown")}
    (tmp_path / "seen.txt").write_text(click.unstyle(board(seen)))
    words = "solve --samples 12 --sample-seed 3 --budget 20000"
    reply = json.loads(invoke(f"{words} --json", tmp_path / "seen.txt").stdout)
    assert (reply["verdict"], reply["solution"], reply["samples"]) == ("unknown", None, counts)
    assert sb.solve_samples(seen, 12, seed=3, budget=20_000).to_dict() == reply
    assert "every card in sight" in invoke(words, tmp_path / "seen.txt").stdout
    with pytest.raises(sb.InputError, match="--samples N"):
        invoke("solve", tmp_path / "seen.txt")
