"""A request: a position with an optional history and an optional winning line."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from spiderbank_solver.capacities import MAX_MOVES
from spiderbank_solver.errors import InputError, naming
from spiderbank_solver.game.notation import UNKNOWN, Move, parse_moves
from spiderbank_solver.game.position import Position
from spiderbank_solver.game.rules import replay
from spiderbank_solver.input.door import read_data

_MAX_ID_CHARACTERS = 1000


@dataclass(frozen=True)
class Request:
    start: Position
    moves: tuple[Move, ...]
    line: tuple[Move, ...] | None
    solution: tuple[Move, ...] | None = None
    """What is said to be a win from `start`."""
    notes: tuple[str, ...] = ()
    """What the caller should know of how the position was read."""

    def noted(self) -> dict[str, list[str]]:
        """The notes, if there are any, as the end of a reply."""
        return {"notes": list(self.notes)} if self.notes else {}

    @cached_property
    def position(self) -> Position:
        with naming("moves"):
            position = replay(self.start, self.moves)
            if any(UNKNOWN in column.up for column in position.columns):
                raise InputError(
                    "they turn up a ?? card: give that card, or the position after them"
                )
        return position


def parse_request(data: Any) -> Request:
    start, notes = read_data(data)
    line, solution = data.get("line"), None
    with suppress(InputError):  # the key may be the caller's own, and mean something else
        solution = check_moves("solution", data["solution"]) if data.get("solution") else None
    is_count = type(data.get("moves")) is int and "columns" not in data  # as saved games keep
    moves = check_moves("moves", () if is_count else data.get("moves") or ())
    line = None if line is None else check_moves("line", line)
    return Request(start, moves, line, solution, notes)


def check_moves(name: str, moves: str | Iterable[Move | str]) -> tuple[Move, ...]:
    with naming(name):
        if isinstance(moves, str):
            moves = moves.replace(",", " ").split()
        if isinstance(moves, list | tuple):
            check_move_count(len(moves))
        return tuple(parse_moves(moves))


def check_move_count(count: int) -> None:
    if count > MAX_MOVES:
        raise InputError(f"{count:,} moves are over the limit of {MAX_MOVES:,}")


def echoed_id(data: object) -> dict[str, object]:
    """The request's `id`, if it has one, as the start of its reply."""
    if not isinstance(data, Mapping) or "id" not in data:
        return {}
    try:
        text = data["id"]
        if not isinstance(text, str):
            text = json.dumps(text, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
        fits = len(text) <= _MAX_ID_CHARACTERS
    except (ValueError, RecursionError):
        fits = False
    if not fits:
        raise InputError(
            f"id must be text, or other JSON, of at most {_MAX_ID_CHARACTERS} characters"
        )
    return {"id": data["id"]}
