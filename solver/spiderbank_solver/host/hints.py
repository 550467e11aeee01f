"""Asking for hints. The engine is loaded only once the request has passed its checks."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from spiderbank_solver.capacities import MAX_CARDS
from spiderbank_solver.checks import check_choice, check_integer
from spiderbank_solver.errors import InputError
from spiderbank_solver.game.notation import UNKNOWN, Move
from spiderbank_solver.game.position import Column, Position
from spiderbank_solver.game.rules import replay
from spiderbank_solver.host.engine import ask
from spiderbank_solver.host.hint_results import HintResult
from spiderbank_solver.host.marshalling import move_of, to_json
from spiderbank_solver.host.solving import require_win
from spiderbank_solver.input.position_data import check_position, require_known_cards
from spiderbank_solver.input.requests import Request, check_moves, parse_request
from spiderbank_solver.interface.shapes import NONE
from spiderbank_solver.interface.structs import HINTS, MODE
from spiderbank_solver.limits import (
    DEFAULT_MEMORY,
    HINT_BUDGET,
    MAX_BUDGET,
    SOLVE_HINT_BUDGET,
    Pause,
    check_limits,
    never_stop,
)


def hint(
    position: Position,
    *,
    mode: str = "fair",
    budget: int | None = None,
    memory: int = DEFAULT_MEMORY,
    moves: str | Iterable[Move | str] = (),
    line: str | Iterable[Move | str] | None = None,
    solution: str | Iterable[Move | str] | None = None,
) -> HintResult:
    """Rank every legal move, after playing `moves`. `budget=0` gives the bare scorer.

    In `solve` mode, pass the rest of the last reply's `line` back after following its top hint.
    With a `solution`, a known win for `position`, a game with no win in sight always gets an undo.
    """
    line = None if line is None else check_moves("line", line)
    solution = None if solution is None else check_moves("solution", solution)
    request = Request(
        check_position(position), check_moves("moves", moves), line, solution=solution
    )
    return HintResult._from_json(_answer(request, mode, budget, memory))


def check_hint_budget(mode: str, budget: int | None) -> int:
    if budget is None:
        return SOLVE_HINT_BUDGET if mode == "solve" else HINT_BUDGET
    return check_integer("budget", budget, 0, MAX_BUDGET)


def _answer(
    request: Request, mode: str, budget: int | None, memory: int, pause: Pause = never_stop
) -> dict[str, Any]:
    mode = check_choice("mode", mode, MODE.values)
    budget = check_hint_budget(mode, budget)
    memory, position = check_limits(1, memory).memory, request.position
    settings: dict[str, Any] = {"mode": mode, "budget": budget, "memory": memory, "pause": pause}
    if mode != "solve":
        return to_json(ask("hint", position, **settings).hints, HINTS)
    require_known_cards(position, "solve mode")
    settings |= {"moves": request.moves, "line": request.line, "solution": request.solution}
    reply = to_json(ask("hint", request.start, **settings).hints, HINTS)
    if "line" in reply:
        require_win(position, reply["line"])
    if "undo" in reply:
        require_win(replay(request.start, request.moves[: -reply["undo"]]), reply["undo_line"])
    return reply


def best_destination(position: Position, column: int, count: int | None = None) -> Move | None:
    """The best move for the top `count` cards of a column, or for its top run. None if it has none.

    It looks at no hidden card: own suit first, then the shortest run of another, then a gap.
    """
    position = check_position(position)
    column = check_integer("column", column, 1, len(position.columns))
    count = NONE if count is None else check_integer("count", count, 1, MAX_CARDS)
    best = ask("destination", position, column=column, count=count).best
    return None if best == NONE else move_of(best)


def as_seen(position: Position, mode: str) -> Position:
    """What a mode may look at. Peeking is at the table only, never at the stock."""
    if mode == "solve":
        return position
    seen = masked(position)
    return replace(seen, columns=position.columns) if mode == "peek" else seen


def masked(position: Position) -> Position:
    """The position as the player sees it."""
    columns = tuple(Column((UNKNOWN,) * len(down), up) for down, up in position.columns)
    return replace(position, columns=columns, stock=(UNKNOWN,) * len(position.stock), cleared=())


def reply_to(
    data: object, mode: str, budget: int | None, memory: int, pause: Pause = never_stop
) -> dict[str, Any]:
    """The JSON reply to a JSON request, which may `select` cards to find a place for."""
    request, best = parse_request(data), {}
    if isinstance(data, dict) and (chosen := data.get("select")) is not None:
        if not isinstance(chosen, dict) or "from" not in chosen:
            raise InputError('select must look like {"from": 3, "count": 2}')
        move = best_destination(request.position, chosen["from"], chosen.get("count"))
        best = {"best": move and str(move)}
    return _answer(request, mode, budget, memory, pause) | best | request.noted()
