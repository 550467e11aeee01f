"""A position from JSON data. Whatever passes here is safe for compiled code."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from operator import and_
from typing import Any, NamedTuple

from spiderbank_solver.checks import check_flag, check_integer
from spiderbank_solver.errors import InputError, naming, quote
from spiderbank_solver.game.catalog import GAMES, SUIT_COUNTS, check_game, check_suits
from spiderbank_solver.game.notation import UNKNOWN
from spiderbank_solver.game.position import Column, Position, require_position
from spiderbank_solver.game.rules import settle
from spiderbank_solver.input import solvitaire
from spiderbank_solver.input.cards import MOST_CARDS, CardCodes, give_suits, parse_card, parse_suit
from spiderbank_solver.input.json_text import plain_keys
from spiderbank_solver.input.packs import accounts, possible_suits
from spiderbank_solver.input.piles import parse_cards, parse_pile, part_columns, shows_suits
from spiderbank_solver.input.titles import rules_of

_FORM = '{"columns": [{"down": 5, "up": "7H 6H"}, ...], "deals_left": 5}'
_RUN_NOTE = (
    "a finished run was cleared on reading, as these rules demand. Where a run may stay on the "
    "table, as in PySolFC and Aisleriot, a game that is lost here may still be won"
)


class Reading(NamedTuple):
    position: Position
    notes: tuple[str, ...]
    """What the caller should know of how it was read."""


def position_from(data: object, codes: CardCodes | None = None) -> Reading:
    fields, notes = _fields(data)
    if not isinstance(fields["columns"], list | tuple):
        raise InputError(f"columns must be a list, not {quote(fields['columns'])}")
    game = _game(fields)
    stock = _stock(game, fields, codes)
    columns = _columns(game, fields["columns"], stock, codes, notes)
    *piles, stock = give_suits([*(pile for column in columns for pile in column), stock])
    cards, stated = [card for pile in (*piles, stock) for card in pile], _cleared(fields)
    suits = _suits(game, fields, cards, stated, notes)
    fitting = accounts(game, suits, cards, stated)
    certain = reduce(and_, (Counter(account.cleared) for account in fitting))
    position = Position(
        game=game,
        suits=suits,
        columns=tuple(map(Column, piles[::2], piles[1::2])),
        stock=stock,
        relaxed=check_flag("relaxed", fields.get("relaxed", False)),
        cleared=tuple(sorted(certain.elements())),
    )
    if len({card for account in fitting for card in account.unseen}) == 1:
        position = filled(position, fitting[0].unseen)
    return Reading(_without_finished_runs(position, notes), tuple(notes))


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
    except (TypeError, ValueError, KeyError):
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


def unwrapped(data: Mapping[str, Any]) -> dict[str, Any]:
    """The position's own keys, where it is wrapped as in a picked deal or an entry of a bank."""
    beside = plain_keys(data)
    beside |= rules_of(beside)
    if "columns" in beside or not isinstance(beside.get("position"), Mapping):
        return beside
    fields = plain_keys(beside["position"])
    fields |= rules_of(fields)
    if "relaxed" in beside:
        relaxed = check_flag("relaxed", beside["relaxed"])
        if fields.setdefault("relaxed", relaxed) != relaxed:
            raise InputError('"relaxed" is one thing in the position and another beside it')
    if beside.get("suits") in SUIT_COUNTS:
        fields.setdefault("suits", beside["suits"])
    return fields


def _fields(data: object) -> tuple[dict[str, Any], list[str]]:
    if not isinstance(data, Mapping):
        raise InputError(f"a position must be a JSON object, not {quote(data)}")
    fields = unwrapped(data)
    if solvitaire.KEY in fields:
        return solvitaire.from_solvitaire(fields)
    if "columns" not in fields:
        raise InputError(f'the position has no "columns": write it like {_FORM}')
    return fields, []


def _game(fields: dict[str, Any]) -> str:
    width = len(fields["columns"])
    if "game" in fields:
        game = check_game(fields["game"])
        if width != len(GAMES[game].heights):
            raise InputError(f"{game} has {len(GAMES[game].heights)} columns, not {width}")
        return game
    games = {len(spec.heights): game for game, spec in GAMES.items()}
    if width not in games:
        widths = " and ".join(f"{game} has {number}" for number, game in games.items())
        raise InputError(f"it has {width} columns, but {widths}")
    return games[width]


def _cards(place: str, cards: object, codes: CardCodes | None) -> tuple[str, ...]:
    """A list of cards, text, or a count of unknown ones."""
    if type(cards) is int:
        return (UNKNOWN,) * check_integer(f"the count for {place}", cards, 0, MOST_CARDS)
    if not isinstance(cards, str | list | tuple):
        raise InputError(f"{place} must be a list of cards, not {quote(cards)}")
    if not isinstance(cards, str) and len(cards) > MOST_CARDS:
        raise InputError(f"{place} has {len(cards)} cards, more than any game")
    with naming(place):
        if isinstance(cards, str):
            return tuple(marked.card for marked in parse_cards(cards, codes, counts=False))
        return tuple([parse_card(card, codes) for card in cards])


def _stock(game: str, fields: dict[str, Any], codes: CardCodes | None) -> tuple[str, ...]:
    lengths = GAMES[game].stock_lengths
    stock = _cards("the stock", fields["stock"], codes) if "stock" in fields else None
    if "dealsleft" in fields:
        deals = check_integer("deals left", fields["dealsleft"], 0, len(lengths) - 1)
        length = lengths[-1 - deals]
        if stock is not None and len(stock) != length:
            raise InputError(f"the stock has {len(stock)} cards, but {deals} deals are {length}")
        return (UNKNOWN,) * length if stock is None else stock
    if stock is None:
        raise InputError('the position has no "stock", and no "deals_left"')
    if len(stock) not in lengths:
        listed = ", ".join(map(str, lengths))
        raise InputError(f"the stock has {len(stock)} cards, but dealing leaves one of {listed}")
    return stock


def _columns(
    game: str, given: Sequence[Any], stock: Sequence[str], codes: CardCodes | None, notes: list[str]
) -> list[Column]:
    if all(isinstance(column, str | list | tuple) for column in given):
        columns = _columns_of_piles(game, given, stock, codes, notes)
    else:
        columns = [_column(number, column, codes) for number, column in enumerate(given, 1)]
    for number, (down, up) in enumerate(columns, 1):
        if down and not up:
            raise InputError(f"column {number} has a face-down top card, {down[-1]}: turn it up")
        if UNKNOWN in up:
            raise InputError(f"column {number} has ?? face up: only hidden cards can be unknown")
    return columns


def _column(number: int, column: object, codes: CardCodes | None) -> Column:
    fields = plain_keys(column) if isinstance(column, Mapping) else None
    if fields is None or (fields and not fields.keys() & {"down", "up"}):
        raise InputError(f'column {number} must be an object with "down" and "up" cards')
    return Column(*(_cards(f"column {number}", fields.get(k, ()), codes) for k in ("down", "up")))


def _columns_of_piles(
    game: str, given: Sequence[Any], stock: Sequence[str], codes: CardCodes | None, notes: list[str]
) -> list[Column]:
    """Columns that are each one pile, in which only marks tell what is face down."""
    counts = any(isinstance(pile, str) and shows_suits(pile) for pile in given)
    piles = []
    for number, pile in enumerate(given, 1):
        with naming(f"column {number}"):
            piles.append(parse_pile(pile, codes, counts=counts))
    if columns := part_columns(piles):
        return columns
    cards = [tuple(marked.card for marked in pile) for pile in piles]
    if len(stock) < GAMES[game].stock_lengths[0]:
        notes.append("no card is marked face down, so all were read as face up")
        return [Column((), pile) for pile in cards]
    if tuple(map(len, cards)) != GAMES[game].heights:
        raise InputError("no card is marked face down: put those that are in brackets, as [7H]")
    notes.append("no card is marked face down, so it was read as dealt, with only the top ones up")
    return [Column(pile[:-1], pile[-1:]) for pile in cards]


def _cleared(fields: dict[str, Any]) -> list[str] | None:
    if (cleared := fields.get("cleared")) is None:
        return None
    if not isinstance(cleared, list | tuple) or len(cleared) > 8:
        raise InputError(f"cleared must be a list of at most 8 suits, not {quote(cleared)}")
    with naming("cleared"):
        return [parse_suit(suit) for suit in cleared]


def _suits(
    game: str, fields: dict[str, Any], cards: list[str], cleared: list[str] | None, notes: list[str]
) -> int:
    if "suits" in fields:
        return check_suits(fields["suits"])
    fewest, *more = possible_suits(game, cards, cleared)
    if more:
        notes.append(
            f"it was read as a {fewest}-suit game, from the cards that show. If it has more, add "
            f'a line "{more[-1]} suits", or in JSON "suits": {more[-1]}'
        )
    return fewest


def _without_finished_runs(position: Position, notes: list[str]) -> Position:
    cleared = list(position.cleared)
    columns = tuple(settle(down, up, cleared) for down, up in position.columns)
    if len(cleared) == len(position.cleared):
        return position
    if any(UNKNOWN in column.up for column in columns):
        raise InputError("a finished run lies on a ?? card: clear it, and give the card beneath")
    notes.append(_RUN_NOTE)
    return replace(position, columns=columns, cleared=tuple(sorted(cleared)))
