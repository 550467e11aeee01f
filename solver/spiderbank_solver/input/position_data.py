"""Positions from users' data. Whatever passes here is safe for compiled code."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import combinations_with_replacement
from typing import Any

from spiderbank_solver.errors import InputError, naming, quote
from spiderbank_solver.game.catalog import GAMES, check_game, check_suits, pack
from spiderbank_solver.game.notation import RANKS, SUITS, UNKNOWN, parse_card, parse_suit
from spiderbank_solver.game.position import Column, Position, require_position
from spiderbank_solver.game.rules import settle
from spiderbank_solver.input.json_text import parse_json
from spiderbank_solver.input.text import MAX_POSITION_BYTES, PathLike, read_text
from spiderbank_solver.input.values import check_flag, check_path

_MOST_CARDS = 104
_MOST_NAMED = 6


def parse_position(data: str | Mapping[str, Any]) -> Position:
    """Check and read a position, given as JSON text or as the data in it."""
    data = parse_json(data) if isinstance(data, str) else data
    if not isinstance(data, Mapping):
        raise InputError(f"a position must be a JSON object, not {quote(data)}")
    if "columns" not in data and isinstance(data.get("position"), Mapping):
        data = data["position"]  # as in a picked deal, or an entry of a bank
    for key in ("game", "suits", "columns", "stock"):
        if key not in data:
            raise InputError(f'the position has no "{key}"')
    game, suits = check_game(data["game"]), check_suits(data["suits"])
    layout = GAMES[game]
    if not isinstance(data["columns"], list | tuple):
        raise InputError(f"columns must be a list, not {quote(data['columns'])}")
    if len(data["columns"]) != len(layout.heights):
        raise InputError(f"{game} has {len(layout.heights)} columns, not {len(data['columns'])}")
    columns = [_parse_column(number, column) for number, column in enumerate(data["columns"], 1)]
    stock = _parse_cards("the stock", data["stock"])
    if len(stock) not in layout.stock_lengths:
        lengths = ", ".join(map(str, layout.stock_lengths))
        raise InputError(f"the stock has {len(stock)} cards, but dealing leaves one of {lengths}")

    cards = Counter([*stock, *(card for down, up in columns for card in down + up)])
    cleared = _cleared_suits(cards, Counter(pack(game, suits)), _parse_cleared(data.get("cleared")))
    return Position(
        game=game,
        suits=suits,
        columns=tuple(settle(down, up, cleared) for down, up in columns),
        stock=stock,
        relaxed=check_flag("relaxed", data.get("relaxed", False)),
        cleared=tuple(sorted(cleared)),
    )


def read_position(path: PathLike) -> Position:
    """Check and read a position file."""
    path = check_path("path", path)
    text = read_text(path, MAX_POSITION_BYTES)
    with naming(path):
        return parse_position(text)


def check_position(position: object) -> Position:
    """A `Position` can be built or altered by hand, so it is checked like any other input."""
    position = require_position(position)
    try:
        data = position.to_dict()
    except (TypeError, ValueError, KeyError):
        raise InputError("the Position is malformed: build it with parse_position") from None
    return parse_position(data)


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


def _parse_cards(place: str, cards: object) -> tuple[str, ...]:
    if isinstance(cards, str):
        cards = cards.replace(",", " ").split()
    if not isinstance(cards, list | tuple):
        raise InputError(f"{place} must be a list of cards, not {quote(cards)}")
    if len(cards) > _MOST_CARDS:
        raise InputError(f"{place} has {len(cards)} cards, more than any game")
    with naming(place):
        return tuple(map(parse_card, cards))


def _parse_column(number: int, column: object) -> Column:
    if not isinstance(column, Mapping):
        raise InputError(f'column {number} must be an object with "down" and "up" cards')
    down = _parse_cards(f"column {number}", column.get("down", ()))
    up = _parse_cards(f"column {number}", column.get("up", ()))
    if down and not up:
        raise InputError(f"column {number} has a face-down top card, {down[-1]}: turn it up")
    if UNKNOWN in up:
        raise InputError(f"column {number} has ?? face up: only hidden cards can be unknown")
    return Column(down, up)


def _parse_cleared(cleared: object) -> list[str] | None:
    if cleared is None:
        return None
    if not isinstance(cleared, list | tuple) or len(cleared) > 8:
        raise InputError(f"cleared must be a list of at most 8 suits, not {quote(cleared)}")
    with naming("cleared"):
        return [parse_suit(suit) for suit in cleared]


def _cleared_suits(cards: Counter[str], full: Counter[str], stated: list[str] | None) -> list[str]:
    """The runs that must have left for these cards to remain. Raises if no choice of runs fits."""
    unknown = cards.pop(UNKNOWN, 0)
    in_game = [suit for suit in SUITS if full["A" + suit]]
    if stated is None:
        runs = max(round((full.total() - cards.total() - unknown) / len(RANKS)), 0)
        options: Iterable[Iterable[str]] = combinations_with_replacement(in_game, runs)
    else:
        options = [stated]
    possible = [Counter(option) for option in options]
    possible = [gone for gone in possible if all(gone[suit] <= full["A" + suit] for suit in gone)]
    if not possible:
        raise InputError(f"cleared names more runs than the game has: {' '.join(stated or ())}")

    fitting, faults = [], []
    for gone in possible:
        expected = full - Counter({rank + suit: gone[suit] for suit in gone for rank in RANKS})
        extra, missing = cards - expected, expected - cards
        if not extra and missing.total() == unknown:
            fitting.append(gone)
        faults.append((extra.total() + abs(missing.total() - unknown), extra, missing))
    if not fitting:
        _, extra, missing = min(faults, key=lambda fault: fault[0])
        raise InputError(_describe_mismatch(extra, missing, unknown))
    return [suit for suit in in_game for _ in range(min(gone[suit] for gone in fitting))]


def _describe_mismatch(extra: Counter[str], missing: Counter[str], unknown: int) -> str:
    def named(cards: Counter[str]) -> str:
        names = list(cards.elements())
        rest = len(names) - _MOST_NAMED
        return " ".join(names[:_MOST_NAMED]) + (f" and {rest} more" if rest > 0 else "")

    faults = [f"extra {named(extra)}"] if extra else []
    if missing and not unknown:
        faults.append(f"missing {named(missing)}")
    elif unknown and missing.total() - extra.total() != unknown:
        faults.append(f"{unknown} cards are ??, but {missing.total()} are unaccounted for")
    return "the cards are not this game's: " + "; ".join(faults)
