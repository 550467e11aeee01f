"""What a table's header says of its columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from spiderbank_bank.own_deals.records import (
    MANY_CARDS,
    PACK_SIZES,
    SETTINGS,
    Notes,
    card_words,
    count_cards,
    is_likely_id,
    some_of,
    unused_id_note,
)
from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.game.catalog import GAMES
from spiderbank_solver.input.cards import has_suit
from spiderbank_solver.input.json_text import plain_name

NO_CARDS = "no column of the header holds a deal"
_CARD_NAMES = ("cards", "deck")
_STOCK_NAMES = ("stock", "talon")
_PILE_NAMES = ("column", "col", "pile", "tableau", "stack", "play", "c", "t", "p", "")
_NO_ID_NAMES = ("difficulty", "tier", "grade", "note", "notes", "comment", "comments", "author")
_NUMBERED = re.compile(r"(\D*)([0-9]{1,3})")
_WIDTHS = [len(spec.heights) for spec in GAMES.values()]


@dataclass(frozen=True)
class Header:
    """Which cell of a row holds what. Its cards are in `cards`, or in `piles` and `stock`."""

    names: list[str]
    id: int | None
    cards: list[int]
    piles: list[int]
    stock: list[int]
    settings: dict[str, int]


def names_cards(names: Sequence[str]) -> bool:
    plain = [plain_name(name) for name in names]
    if _card_series(plain) or _pile_series(plain):
        return True
    return bool(set(plain) & set(_CARD_NAMES)) and count_cards(" ".join(names)) < MANY_CARDS


def names_id(names: Sequence[str], id_column: str | None) -> bool:
    wanted = plain_name(id_column or "id")
    return len(names) > 1 and any(plain_name(x) == wanted or is_likely_id(x) for x in names)


def read_header(
    names: list[str], rows: Sequence[list[str]], id_column: str | None, notes: Notes
) -> Header:
    """`rows` are the first few that hold deals. They settle what the names leave open."""
    plain = [plain_name(name) for name in names]
    example = [*(rows[0] if rows else []), *[""] * len(names)]
    settings = {
        name: index
        for index, name in enumerate(plain)
        if name == "relaxed"
        or (name == "rules" and example[index].strip().lower() in ("relaxed", "strict"))
        or (name == "game" and example[index].strip().lower() in GAMES)
        or (name == "suits" and example[index].strip().isdecimal())
    }
    stock = _series(plain).get("deal") or _series(plain).get("stock") or []
    stock = [index for index, name in enumerate(plain) if name in _STOCK_NAMES][:1] or stock
    piles = _pile_series(plain)
    cards = [] if piles else _card_series(plain) or _card_cells(names, example, stock, id_column)
    taken = {*cards, *piles, *(stock if piles else ()), *settings.values()}
    free = [index for index in range(len(names)) if index not in taken]
    chosen = _id_column(names, free, min(cards or piles), rows, id_column, notes)
    return Header(names, chosen, cards, piles, stock, settings)


def _series(plain: Sequence[str]) -> dict[str, list[int]]:
    """The columns named like `card1`, `card2` and so on, by their word, in order of number."""
    found: dict[str, list[tuple[int, int]]] = {}
    for index, name in enumerate(plain):
        if match := _NUMBERED.fullmatch(name):
            found.setdefault(match[1], []).append((int(match[2]), index))
    series = {}
    for word, columns in found.items():
        # Bare numbers in any other order are a deal of card codes.
        numbers, places = zip(*(sorted(columns) if word else columns), strict=True)
        if numbers[0] <= 1 and numbers == tuple(range(numbers[0], numbers[0] + len(numbers))):
            series[word] = list(places)
    return series


def _card_series(plain: Sequence[str]) -> list[int]:
    series = _series(plain).values()
    return next((places for places in series if len(places) in PACK_SIZES), [])


def _pile_series(plain: Sequence[str]) -> list[int]:
    series = _series(plain)
    if not set(plain) & set(_STOCK_NAMES) and not series.keys() & {"deal", "stock"}:
        return []
    return next((series[word] for word in _PILE_NAMES if len(series.get(word, ())) in _WIDTHS), [])


def _card_cells(
    names: list[str], example: list[str], stock: list[int], id_column: str | None
) -> list[int]:
    plain = [plain_name(name) for name in names]
    sizes = [count_cards(cell) for cell in example]
    for name in _CARD_NAMES:
        if plain.count(name) > 1:
            raise InputError(f"the header has two columns named {name}")
        index = plain.index(name) if name in plain else None
        # A column of that name may only count the cards, or name their design.
        if index is not None and (sizes[index] > 1 or max(sizes) < MANY_CARDS):
            is_whole = sizes[index] in PACK_SIZES
            return [index] if is_whole else [index, *stock]
    others = {*SETTINGS, plain_name(id_column or "id")}
    whole = [n for n, name in enumerate(plain) if sizes[n] in PACK_SIZES and name not in others]
    if len(whole) > 1:
        listed = some_of([quote(names[index]) for index in whole])
        raise InputError(f"the columns {listed} each hold a deal: name the right one cards")
    suited = [index for index, cell in enumerate(example) if all(map(has_suit, card_words(cell)))]
    cells = [
        index
        for index, name in enumerate(plain)
        if sizes[index] and name not in others and (index in suited or sizes[index] > 1)
    ]
    if len(suited) - len(names) > MANY_CARDS and sum(sizes[: len(names)]) < MANY_CARDS:
        cells = cells[-1:]  # the cards run on past the header, from its last column of them
    cells = whole or [index for index in cells if index not in stock] + stock
    if not cells:
        raise InputError(NO_CARDS)
    return cells


def _id_column(
    names: list[str],
    free: list[int],
    first_card: int,
    rows: Sequence[list[str]],
    id_column: str | None,
    notes: Notes,
) -> int | None:
    wanted = plain_name(id_column or "id")
    named = [index for index in free if names[index].strip() == id_column]
    named = named or [index for index in free if plain_name(names[index]) == wanted]
    if len(named) > 1:
        raise InputError(f"the header has two columns named {quote(names[named[0]])}")
    if named:
        return named[0]
    if id_column is not None:
        listed = some_of([quote(names[index]) for index in free]) or "only cards"
        raise InputError(f"the header has no column {quote(id_column)}: it has {listed}")

    def tells_apart(index: int) -> bool:
        return len({tuple(row[index : index + 1]) for row in rows}) == len(rows)

    likely = [index for index in free if is_likely_id(names[index])]
    leading = [
        index
        for index in free[:1]
        if index < first_card and plain_name(names[index]) not in _NO_ID_NAMES
    ]
    chosen = next(filter(tells_apart, likely + leading), None)
    unused = [names[index] for index in likely if index != chosen]
    if unused or (chosen is not None and plain_name(names[chosen]) != "name"):
        notes.add(unused_id_note(None if chosen is None else names[chosen], unused))
    return chosen
