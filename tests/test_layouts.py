"""Dealing orders, alphabets, and the boards of other games."""

import itertools
import json

import pytest
from reading_support import INPUTS, THREE, by_rows, deals_of, invoke, read

import spiderbank as sb

DEAL = sb.deal("spider", 2, 4242)
ALPHABET = "ABCDEFGHIJKLMabcdefghijklm"
PILES = [list(range(column, 54, 10)) for column in range(10)]
ROWS = [list(range(start, start + 10)) for start in range(94, 53, -10)]
SAVED = json.loads((INPUTS / "faceup-flags-save.json").read_text())


def text(rows, label="", first=0, mark="{}"):
    marked = [[*(mark.format(n + first) for n in row[:-1]), row[-1] + first] for row in rows]
    return "".join(f"{label.format(n)}{' '.join(map(str, x))}\n" for n, x in enumerate(marked, 1))


@pytest.mark.parametrize(
    "layout",
    [
        text(PILES, "{}: ") + text(ROWS, "Deal {}: "),
        text(PILES, mark="[{}]") + "\n" + text(ROWS),
        text(PILES, "Column {}: ", 1, "-{}") + text(ROWS, "Stock: ", 1),
        "".join(f"{n:4}" + "\n" * (n % 10 == 9) for n in range(54)) + "\n\n" + text(ROWS),
        "".join(f"{n + 1:4}" + "\n" * (n % 10 == 9) for n in range(54))
        + "\n\n"
        + text(ROWS, "", 1),
        json.dumps({"tableau": PILES, "stock": ROWS}),
        json.dumps(
            {
                "columns": [[{"card": n, "faceUp": n == x[-1]} for n in x] for x in PILES],
                "stock": [*itertools.chain(*ROWS)],
            }
        ),
    ],
    ids=itertools.count(),
)
def test_a_layout_is_a_board_of_places(tmp_path, layout):
    (tmp_path / "layout").write_text(layout)
    found = sb.read_deals(INPUTS / "stock-last-ten.txt", layout=tmp_path / "layout")
    assert deals_of(found) == [("level-1", DEAL)]


def test_a_layout_carries_its_heights_and_is_checked(tmp_path):
    layout, source = tmp_path / "layout", INPUTS / "stock-last-ten.txt"
    layout.write_text(json.dumps({"columns": PILES[::-1], "stock": ROWS}))
    assert sb.read_deals(source, layout=layout).first[1].columns == DEAL.columns[::-1]
    for options, cause in (
        ({"deal_by": "rows"}, "leave out --deal-by"),
        ({"opening": opening(DEAL)}, "not under that --layout"),
    ):
        with pytest.raises(sb.InputError, match=cause):
            sb.read_deals(source, layout=layout, **options)
    with pytest.raises(sb.InputError, match="52 cards, but the layout has 104"):
        sb.read_deals(INPUTS / "id-second.csv", layout=layout)
    layout.write_text(json.dumps({"columns": PILES, "stock": ROWS}).replace("17", "16"))
    with pytest.raises(sb.InputError, match="lacks 17"):
        invoke("rates --from", source, "--layout", layout)


def opening(position):
    return " ".join([*(up[-1] for _, up in position.columns), *position.stock[:10]])


def test_an_opening_finds_rows_taken_from_the_end():
    found = sb.read_deals(INPUTS / "stock-last-ten.txt", opening=opening(DEAL))
    assert (found.first[1], "--stock-order last-row-first" in found.notes[0]) == (DEAL, True)


def letters(cards):
    return [ALPHABET["SH".index(suit) * 13 + "A23456789TJQK".index(rank)] for rank, suit in cards]


def test_an_alphabet_of_cards(tmp_path):
    found = sb.read_deals(INPUTS / "one-letter-cards.txt", card_codes=ALPHABET)
    assert deals_of(found) == [("day-1", DEAL)]
    cards, piles = letters(by_rows(DEAL)), ["".join(letters(a + b)) for a, b in DEAL.columns]
    for content in (
        "id,cards\nBad," + "".join(cards),
        "Bad: " + " ".join(cards),
        "Bad:\n" + "\n".join(cards),
        json.dumps({"id": "Bad", "cards": cards}),
        json.dumps({"id": "Bad", "deck": "".join(cards)}),
        json.dumps({"id": "Bad", "tableau": piles, "stock": "".join(letters(DEAL.stock))}),
    ):
        assert deals_of(read(tmp_path, content, card_codes=ALPHABET)) == [("Bad", DEAL)]
    swapped = read(tmp_path, "".join(cards).swapcase(), card_codes=f"HS,{ALPHABET}")
    assert swapped.first[1] == DEAL
    with pytest.raises(sb.InputError, match="13 different letters"):
        read(tmp_path, "".join(cards), card_codes=ALPHABET[:-1] + "A")


def without_false_flags(pile):
    return [{key: value for key, value in card.items() if value is not False} for card in pile]


@pytest.mark.parametrize(
    ("data", "order"),
    [
        (SAVED, None),
        ({"version": 3, "state": SAVED}, None),
        (SAVED | {"tableau": [{"cards": pile} for pile in SAVED["tableau"]], "moves": 7}, None),
        (SAVED | {"tableau": [*map(without_false_flags, SAVED["tableau"])]}, None),
        (SAVED | {"stock": SAVED["stock"][::-1]}, "backward"),
        (SAVED | {"stock": DEAL.stock[::-1], "stockOrder": "backward"}, None),
        ({"piles": SAVED["tableau"], "drawPile": DEAL.stock[::-1]}, "backward"),
    ],
    ids=itertools.count(),
)
def test_a_saved_game_is_a_board_and_a_deal_alike(tmp_path, data, order):
    assert sb.parse_position(json.dumps(data), stock_order=order) == DEAL
    for content in (data, [data]):
        found = read(tmp_path, json.dumps(content), **({"stock_order": order} if order else {}))
        assert deals_of(found) == [(1, DEAL)]


def test_a_short_row_of_stock_is_dealt_last():
    rows = [THREE[0].stock[start : start + 7] for start in range(0, 24, 7)]
    for stock in (rows, rows[::-1]):
        assert sb.parse_position(THREE[0].to_dict() | {"stock": stock}) == THREE[0]


def test_typed_boards_of_other_games():
    assert sb.read_position(INPUTS / "dash-zero-board.txt") == DEAL
    indexed = INPUTS / "indexed-columns-board.txt"
    assert sb.read_position(indexed, stock_order="backward") == DEAL
    reply = invoke("replay --json --moves deal --stock-order backward", indexed).stdout
    assert json.loads(reply)["position"] == sb.play(DEAL, "deal").to_dict()


def test_a_stock_whose_order_cannot_be_told_is_asked_about(tmp_path, caplog):
    with pytest.raises(sb.InputError, match="--stock-order"):
        invoke("solve", INPUTS / "indexed-columns-board.txt")
    with pytest.raises(sb.InputError, match="--stock-order"):
        read(tmp_path, json.dumps({"tableau": SAVED["tableau"], "drawPile": DEAL.stock}))
    assert sb.parse_position(SAVED | {"stock": DEAL.stock}) == DEAL
    assert "--stock-order" in caplog.text


@pytest.mark.parametrize("name", ["grid.txt", "coolo.txt", "solvitaire.json"])
def test_a_spiderette_board_in_another_form(name):
    assert sb.read_position(INPUTS / f"spiderette-{name}") == THREE[0]
