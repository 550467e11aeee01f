"""The columns and the stock in JSON data, under the names and in the orders that games use."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from spiderbank_solver.capacities import MAX_CARDS
from spiderbank_solver.checks import check_choice, check_integer
from spiderbank_solver.errors import InputError, naming, quote
from spiderbank_solver.game.notation import RANKS, SUITS, UNKNOWN
from spiderbank_solver.game.position import Column
from spiderbank_solver.input.cards import CardCodes, has_suit, parse_card
from spiderbank_solver.input.games import USUAL, agreed, inherited
from spiderbank_solver.input.json_text import plain_keys
from spiderbank_solver.input.piles import parse_pile, part_columns, words_of
from spiderbank_solver.input.titles import with_rules

_T = TypeVar("_T")
SOLVITAIRE = "tableaupiles"
"""There a lower-case suit is face down, and the stock's last card is dealt first."""
COLUMN_KEYS = ("columns", "tableau", "tableaus", "piles", SOLVITAIRE)
WRAPPERS = ("position", "state", "gamestate", "board")
STOCK_KEYS = ("stock", "talon", "stockpile")
DRAW_KEYS = ("drawpile", "draw", "deck")
"""Games draw from either end of these."""
STOCK_ORDERS = ("forward", "backward", "last-row-first")
_STANDARD = {UNKNOWN, *(rank + suit for rank in RANKS for suit in SUITS)}
_FORM = '{"columns": [{"down": 5, "up": "7H 6H"}, ...], "deals_left": 5}'
_ORDER_CURE = 'give --stock-order forward, or backward for its last card (in JSON, "stock_order")'


class Listing(NamedTuple):
    """What the caller knows of how the cards are listed."""

    codes: CardCodes | None = None
    top_first: bool = False
    is_opening: bool = False
    """Whether columns of any heights beside a full stock are as dealt."""


def unwrapped(data: object) -> dict[str, Any]:
    """The position's own keys, where it is wrapped as in a picked deal or a saved game."""
    if not isinstance(data, Mapping):
        raise InputError(f"a position must be a JSON object, not {quote(data)}")
    beside = with_rules(data)
    inner = [beside[key] for key in WRAPPERS if isinstance(beside.get(key), Mapping)]
    if not inner or not beside.keys().isdisjoint(COLUMN_KEYS):
        return beside
    stated = inherited(beside) | {key: beside[key] for key in beside.keys() & {"stockorder"}}
    for key, values in (("suits", (1, 2, 3, 4)), ("game", USUAL)):  # else they are the caller's own
        stated |= {key: beside[key]} if beside.get(key) in values else {}
    return agreed(with_rules(inner[0]), stated, "beside it")


def columns_in(fields: Mapping[str, Any], listing: Listing) -> tuple[list[Column], bool]:
    """The columns, and whether anything says which cards are face down. If not, all are up."""
    key = next((key for key in COLUMN_KEYS if key in fields), None)
    if key is None:
        raise InputError(f'the position has no "columns": write it like {_FORM}')
    if not isinstance(fields[key], list | tuple):
        raise InputError(f"columns must be a list, not {quote(fields[key])}")
    check_integer("the number of columns", len(fields[key]), 0, MAX_CARDS)
    given = [_held(column) for column in fields[key]]
    if not all(isinstance(column, str | list | tuple) for column in given):
        return [_parted(n, column, listing.codes) for n, column in enumerate(given, 1)], True
    words = (word for pile in given if isinstance(pile, str) for word in words_of(pile))
    counts = not listing.is_opening and any(map(has_suit, words))
    piles = []
    for number, pile in enumerate(given, 1):
        with naming(f"column {number}"):
            cards = parse_pile(pile, listing.codes, counts=counts)
        if key == SOLVITAIRE:
            cards = [card._replace(is_down=card.is_down or card.is_lower_case) for card in cards]
        piles.append(cards[::-1] if listing.top_first else cards)
    return part_columns(piles)


def _held(pile: object) -> object:
    fields = plain_keys(pile) if isinstance(pile, Mapping) and "up" not in pile else {}
    return fields.get("cards", pile)


def _parted(number: int, column: object, codes: CardCodes | None) -> Column:
    fields = plain_keys(column) if isinstance(column, Mapping) else {"": None}
    if fields and not fields.keys() & {"down", "up", "facedown", "faceup"}:
        raise InputError(f'column {number} must be an object with "down" and "up" cards')
    down, up = (fields.get(key, fields.get("face" + key, ())) for key in ("down", "up"))
    return Column(_cards(f"column {number}", down, codes), _cards(f"column {number}", up, codes))


def _cards(place: str, cards: Any, codes: CardCodes | None) -> tuple[str, ...]:
    """A list of cards, text, or a count of unknown ones."""
    if type(cards) is int:
        return (UNKNOWN,) * check_integer(f"the count for {place}", cards, 0, MAX_CARDS)
    is_list = isinstance(cards, list | tuple) and len(cards) <= MAX_CARDS
    if is_list and all(type(card) is str and card in _STANDARD for card in cards):
        return tuple(cards)  # as we write them, and most requests have them
    with naming(place):
        if is_list:
            return tuple([parse_card(card, codes) for card in cards])
        return tuple(marked.card for marked in parse_pile(cards, codes, counts=False))


def stock_in(
    fields: Mapping[str, Any], width: int, codes: CardCodes | None, notes: list[str]
) -> tuple[str, ...] | None:
    """The stock in dealing order, if there is one."""
    key = next((key for key in (*STOCK_KEYS, *DRAW_KEYS) if key in fields), None)
    if key is None or fields[key] is None or (key in DRAW_KEYS and "dealsleft" in fields):
        return () if SOLVITAIRE in fields else None
    given, order = _held(fields[key]), fields.get("stockorder")
    order = None if order is None else check_choice("stock order", order, STOCK_ORDERS)
    if isinstance(given, list | tuple) and given and isinstance(given[0], list | tuple):
        rows = [row for cards in given[:MAX_CARDS] if (row := _cards("the stock", cards, codes))]
        if order is None and rows[1:] and len(rows[0]) == len(rows[-1]):
            notes.append("the stock's first row is dealt first, unless --stock-order is backward")
        elif order != "forward" if order else rows and len(rows[0]) < len(rows[-1]):
            rows.reverse()  # a short row can only be dealt last
        if any(len(row) != width for row in rows[:-1]):
            raise InputError(f"each row of the stock but the last dealt must have {width} cards")
        return tuple(card for row in rows for card in row)
    stock = _cards("the stock", given, codes)
    if SOLVITAIRE in fields:
        order = order or "backward"
    elif order is None and len(set(stock)) > 1:
        if key in DRAW_KEYS:
            raise InputError(f"its draw pile may be dealt from either end: {_ORDER_CURE}")
        if "columns" not in fields:
            notes.append(f"the stock was dealt from its first card: to be sure, {_ORDER_CURE}")
    return in_dealing_order(stock, order, width)


def in_dealing_order(stock: Sequence[_T], order: str | None, width: int) -> tuple[_T, ...]:
    if order == "last-row-first":
        ends = range(len(stock), 0, -width)
        return tuple(card for end in ends for card in stock[max(end - width, 0) : end])
    return tuple(stock[::-1] if order == "backward" else stock)
