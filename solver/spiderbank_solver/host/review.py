"""Asking for the review of a played game."""

from collections.abc import Callable, Iterable
from copy import copy, deepcopy
from dataclasses import dataclass, field, replace
from typing import Any

from spiderbank_solver.checks import check_integer
from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.game.notation import Move, parse_move
from spiderbank_solver.game.position import Position
from spiderbank_solver.game.rules import replay
from spiderbank_solver.host import engine
from spiderbank_solver.host.hint_results import Hint, Status
from spiderbank_solver.host.marshalling import to_json
from spiderbank_solver.host.solving import Verdict, require_win
from spiderbank_solver.input.game_logs import played_moves
from spiderbank_solver.input.position_data import check_position
from spiderbank_solver.input.requests import Request, check_moves, parse_request
from spiderbank_solver.interface.structs import REVIEW
from spiderbank_solver.limits import (
    DEFAULT_MEMORY,
    MAX_BUDGET,
    SOLVE_HINT_BUDGET,
    Pause,
    check_limits,
)


@dataclass(frozen=True, kw_only=True)
class TurningPoint:
    """The game was lost by one of the moves from `earliest` to `latest`, counted from 1."""

    earliest: int
    latest: int | None
    """None if no loss was proved."""
    move: Move | None
    """The move proved to have lost it, if `earliest` is `latest`."""
    position: Position
    """The last position known to be winnable."""
    line: str
    """A replayed win from there."""


@dataclass(frozen=True, kw_only=True)
class Remark:
    """A mistake, or a piece of bad luck."""

    number: int
    move: Move
    cost: float | None
    """The fall in the chance, if the game is calibrated."""
    better: Hint | None = None
    """Of a mistake: the better move, and its reason."""


@dataclass(frozen=True, kw_only=True)
class Win:
    score: int
    par: int | None
    par_moves: int | None
    shortened: str


@dataclass(frozen=True, kw_only=True)
class Review:
    status: Status
    length: int
    opening: Verdict
    verdict: Verdict
    turning_point: TurningPoint | None
    chances: tuple[float, ...] | None
    """At the opening, and after each move."""
    mistakes: tuple[Remark, ...]
    bad_luck: tuple[Remark, ...]
    win: Win | None
    _json: dict[str, Any] = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        return deepcopy(self._json)


def review(
    position: Position,
    moves: str | Iterable[Any] | None,
    *,
    solution: str | Iterable[Move | str] | None = None,
    first_column: int = 1,
    budget: int = SOLVE_HINT_BUDGET,
    memory: int = DEFAULT_MEMORY,
    progress: Callable[[float], object] | None = None,
) -> Review:
    """Where the game that played `moves` from `position` went wrong.

    `moves` may be a log with undos, restarts and times. `budget` is for the turning point, which a
    known `solution` helps to find. `progress` is given the share done, and may raise to cancel.
    """
    if not (progress is None or callable(progress)):
        raise InputError(f"progress must be a function, not {quote(progress)}")
    known = None if solution is None else check_moves("solution", solution)
    played = played_moves(moves, check_integer("first column", first_column, 0, 1))
    request = Request(check_position(position), played, None, known)

    def pause() -> None:
        if progress:
            progress(engine.progress())

    data = review_data(request, budget, memory, pause)

    def remarks(key: str) -> tuple[Remark, ...]:
        return tuple(Remark(**_with_objects(remark)) for remark in data[key])

    objects: dict[str, Any] = {key: remarks(key) for key in ("mistakes", "bad_luck")} | {
        "chances": data["chances"] and tuple(data["chances"]),
        "win": data["win"] and Win(**data["win"]),
    }
    if point := data["turning_point"]:
        before: dict[str, Any] = {
            "position": replay(request.start, request.moves[: point["earliest"] - 1])
        }
        objects["turning_point"] = TurningPoint(**_with_objects(point) | before)
    return Review(**data | objects, _json=data)


def _with_objects(data: dict[str, Any]) -> dict[str, Any]:
    better = {"better": Hint._from_json(data["better"])} if "better" in data else {}
    return data | better | {"move": data["move"] and parse_move(data["move"])}


def logged_request(data: Any, first_column: object, log: object = None) -> Request:
    """A JSON request whose `moves` may be a log, unless `log` is given in their place."""
    if not isinstance(data, dict):
        return parse_request(data)
    own, first_column = data.get("moves"), data.get("first_column", first_column)
    if own is None and log is None:
        raise InputError("give the moves that were played")
    if own is not None and log is not None:
        raise InputError('give the moves of the game once: as its "moves", or beside it')
    opening = copy(data)  # a copy keeps the notes on how it was read
    opening.pop("moves", None)
    moves = played_moves(
        own if log is None else log, check_integer("first column", first_column, 0, 1)
    )
    return replace(parse_request(opening), moves=moves)


def review_data(request: Request, budget: int, memory: int, pause: Pause) -> dict[str, Any]:
    """The JSON reply."""
    settings: dict[str, Any] = {
        "budget": check_integer("budget", budget, 0, MAX_BUDGET),
        "memory": check_limits(1, memory).memory,
    }
    start, _ = request.start, request.position  # which has the reference rules check the moves
    settings |= {"moves": request.moves, "solution": request.solution, "pause": pause}
    data = to_json(engine.ask("review", start, **settings).review, REVIEW)
    if point := data["turning_point"]:
        position = replay(start, request.moves[: point["earliest"] - 1])
        require_win(position, point["line"])
        point["position"] = position.to_dict()
    if data["win"]:
        require_win(start, data["win"]["shortened"])
    return data
