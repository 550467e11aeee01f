"""A position from JSON data. Whatever passes here is safe for compiled code."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from operator import and_
from typing import Any, NamedTuple

from spiderbank_solver.checks import check_integer
from spiderbank_solver.errors import InputError, naming, quote
from spiderbank_solver.game.notation import UNKNOWN
from spiderbank_solver.game.position import Column, Position, require_position
from spiderbank_solver.game.record import Rules
from spiderbank_solver.game.rules import settle
from spiderbank_solver.input.cards import give_suits, parse_suit
from spiderbank_solver.input.games import face_down_in, game_of, named_game
from spiderbank_solver.input.packs import accounts, possible_suits
from spiderbank_solver.input.tableau import SOLVITAIRE, Listing, columns_in, stock_in, unwrapped

_RUN_NOTE = (
    "a finished run was cleared on reading, as these rules demand. Where it may stay on the table, "
    'as in PySolFC and Aisleriot, give --runs stay, or in JSON "rules": {"runs": "stay"}'
)
_SOLVITAIRE_NOTE = (
    "Solvitaire deals onto empty columns, so a loss here may be none there: "
    'add "relaxed": true for its rule'
)


class Reading(NamedTuple):
    position: Position
    notes: tuple[str, ...]
    """What the caller should know of how it was read."""


def position_from(data: object, listing: Listing | None = None) -> Reading:
    fields, listing, notes = unwrapped(data), listing or Listing(), list[str]()
    columns, is_marked = columns_in(fields, listing)
    game = game_of(fields, width=len(columns))
    stock = _checked_stock(game, fields, stock_in(fields, len(columns), listing.codes, notes))
    if not is_marked:
        columns = _as_dealt(game, columns, stock, listing, notes)
    for number, (down, up) in enumerate(columns, 1):
        if down and not up:
            raise InputError(f"column {number} has a face-down top card, {down[-1]}: turn it up")
        if UNKNOWN in up:
            raise InputError(f"column {number} has ?? face up: only hidden cards can be unknown")
    if SOLVITAIRE in fields and stock and "dealrule" not in fields:
        notes.append(_SOLVITAIRE_NOTE)
    *piles, stock = give_suits([*(pile for column in columns for pile in column), stock])
    cards, stated = [card for pile in (*piles, stock) for card in pile], _cleared(fields)

    def at(suits: object) -> Rules:
        return named_game(fields | {"game": fields.get("game", game.name)}, suits) or game

    is_told = "suits" in fields or "pack" in fields.get("rules", ())
    suits, *more = [fields.get("suits")] if is_told else possible_suits(at, cards, stated)
    if more:
        cure = f'If it has more, add a line "{more[-1]} suits", or in JSON "suits": {more[-1]}'
        notes.append(f"it was read as a {suits}-suit game, from the cards that show. {cure}")
    fitting = accounts(rules := at(suits), cards, stated)
    certain = reduce(and_, (Counter(account.cleared) for account in fitting))
    position = Position(
        rules=rules,
        columns=tuple(map(Column, piles[::2], piles[1::2])),
        stock=stock,
        cleared=tuple(sorted(certain.elements())),
    )
    if len({card for account in fitting for card in account.unseen}) == 1:
        position = filled(position, fitting[0].unseen)
    position = position if rules.runs == "stay" else _without_finished_runs(position, notes)
    return Reading(position, tuple(notes))


def filled(position: Position, unseen: Iterable[str]) -> Position:
    """The position with these cards in place of its `??`."""
    supply = iter(unseen)

    def known(cards: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(next(supply) if card == UNKNOWN else card for card in cards)

    columns = tuple(Column(known(down), up) for down, up in position.columns)
    return replace(position, columns=columns, stock=known(position.stock))


def check_position(position: object) -> Position:
    """A `Position` can be built or altered by hand, so it is checked like any other input."""
    position = require_position(position)
    try:
        data = position.to_dict()
    except (TypeError, ValueError, KeyError, AttributeError):
        raise InputError("the Position is malformed: build it with parse_position") from None
    return position_from(data).position


def require_known_cards(position: Position, purpose: str) -> None:
    lacking = [
        f"{column.down.count(UNKNOWN)} face down in column {number}"
        for number, column in enumerate(position.columns, 1)
        if UNKNOWN in column.down
    ]
    if UNKNOWN in position.stock:
        lacking.append(f"{position.stock.count(UNKNOWN)} in the stock")
    if lacking:
        raise InputError(f"{purpose} needs cards that are given as ??: {', '.join(lacking)}")


def _checked_stock(
    game: Rules, fields: dict[str, Any], stock: tuple[str, ...] | None
) -> tuple[str, ...]:
    lengths = game.stock_lengths
    if "dealsleft" in fields:
        deals = check_integer("deals left", fields["dealsleft"], 0, len(lengths) - 1)
        length = lengths[-1 - deals]
        if stock is not None and len(stock) != length:
            raise InputError(f"the stock has {len(stock)} cards, but {deals} deals are {length}")
        return (UNKNOWN,) * length if stock is None else stock
    if stock is None and lengths[0]:
        raise InputError('the position has no "stock", and no "deals_left"')
    if len(stock := stock or ()) not in lengths:
        listed = ", ".join(map(str, lengths))
        raise InputError(f"the stock has {len(stock)} cards, but dealing leaves one of {listed}")
    return stock


def _as_dealt(
    game: Rules, columns: list[Column], stock: tuple[str, ...], listing: Listing, notes: list[str]
) -> list[Column]:
    """Columns in which nothing says what is face down."""
    heights, full = tuple(len(up) for _, up in columns), game.stock_lengths[0]
    if not any(game.face_down):
        return columns
    if len(stock) < full or (not full and heights != game.heights):
        notes.append("no card is marked face down, so all were read as face up")
        return columns
    if not listing.is_opening:
        if heights != game.heights:
            raise InputError("no card is marked face down: put those that are in brackets, as [7H]")
        notes.append("no card is marked face down, so it was read with only the top ones up")
    hidden = face_down_in(game, heights)
    return [Column(up[:down], up[down:]) for (_, up), down in zip(columns, hidden, strict=True)]


def _cleared(fields: dict[str, Any]) -> list[str] | None:
    if (cleared := fields.get("cleared")) is None:
        return None
    if not isinstance(cleared, list | tuple) or len(cleared) > 8:
        raise InputError(f"cleared must be a list of at most 8 suits, not {quote(cleared)}")
    with naming("cleared"):
        return [parse_suit(suit) for suit in cleared]


def _without_finished_runs(position: Position, notes: list[str]) -> Position:
    cleared = list(position.cleared)
    columns = tuple(settle(down, up, cleared) for down, up in position.columns)
    if len(cleared) == len(position.cleared):
        return position
    if any(UNKNOWN in column.up for column in columns):
        raise InputError("a finished run lies on a ?? card: clear it, and give the card beneath")
    notes.append(_RUN_NOTE)
    return replace(position, columns=columns, cleared=tuple(sorted(cleared)))
