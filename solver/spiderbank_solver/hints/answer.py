"""Answering a request for hints. Numba is loaded only once the request has passed its checks."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from spiderbank_solver.checks import check_choice, check_integer
from spiderbank_solver.errors import InputError
from spiderbank_solver.game.notation import UNKNOWN, Move
from spiderbank_solver.game.position import Column, Position
from spiderbank_solver.hints.destinations import best_destination
from spiderbank_solver.hints.result import MODES, HintResult
from spiderbank_solver.input.position_data import check_position, require_known_cards
from spiderbank_solver.input.requests import Request, check_moves, parse_request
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
    return answer(request, mode, budget, memory)


def check_hint_budget(mode: str, budget: int | None) -> int:
    if budget is None:
        return SOLVE_HINT_BUDGET if mode == "solve" else HINT_BUDGET
    return check_integer("budget", budget, 0, MAX_BUDGET)


def answer(
    request: Request, mode: str, budget: int | None, memory: int, pause: Pause = never_stop
) -> HintResult:
    mode = check_choice("mode", mode, MODES)
    budget = check_hint_budget(mode, budget)
    limits, position = check_limits(max(budget, 1), memory), request.position
    if mode == "solve":
        require_known_cards(position, "solve mode")
        from spiderbank_solver.hints.solve_mode import solve_mode_hints

        return solve_mode_hints(request, replace(limits, budget=budget), pause)
    from spiderbank_solver.hints.fair_and_peek import fair_or_peek_hints

    return fair_or_peek_hints(as_seen(position, mode), mode, budget)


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
    return answer(request, mode, budget, memory, pause).to_dict() | best | request.noted()
