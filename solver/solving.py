"""Solving a position, and the replay that every win must pass before anyone sees it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from solver.errors import SolverError
from solver.limits import DEFAULT_BUDGET, DEFAULT_MEMORY, Limits, check_limits
from solver.notation import Move, format_moves
from solver.parsing import check_position, require_known_cards
from solver.position import Position
from solver.rules import why_no_win

Verdict = Literal["won", "lost", "unknown"]
Pause = Callable[[], None]
"""Called between slices of compiled search. It stops the search by raising."""


def never_stop() -> None:
    return None


@dataclass(frozen=True)
class SolveResult:
    verdict: Verdict
    """`won` was replayed by the reference rules, `lost` is proved, `unknown` is neither."""
    solution: str | None
    """The winning moves joined by spaces, or None unless won."""
    nodes: int
    """What reaching the verdict cost. Shortening is not counted."""

    def to_dict(self) -> dict[str, object]:
        return {"verdict": self.verdict, "solution": self.solution, "nodes": self.nodes}


def solve(
    position: Position,
    *,
    budget: int = DEFAULT_BUDGET,
    memory: int = DEFAULT_MEMORY,
    shorten: int = 0,
) -> SolveResult:
    """Search for a win or a proof of loss, within `budget` nodes and `memory` megabytes.

    `shorten`, from 0 to 3, is how hard to work at making a win short.
    """
    limits = check_limits(budget, memory, shorten)
    return solve_checked(check_position(position), limits)


def solve_checked(
    position: Position,
    limits: Limits,
    *,
    line: Sequence[Move] | None = None,
    pause: Pause = never_stop,
) -> SolveResult:
    """Solve a position that came from a deal or the parser. `line` is used if it still wins."""
    require_known_cards(position, "solving")
    if position.is_won:
        return SolveResult("won", "", 0)
    if line and why_no_win(position, line) is None:
        return SolveResult("won", format_moves(line), 0)

    from solver import search  # only now, because it loads Numba

    found = search.find_verdict(position, limits, pause)
    if found.line is None:
        return SolveResult("lost" if found.is_lost else "unknown", None, found.nodes)
    require_win(position, found.line)
    return SolveResult("won", format_moves(found.line), found.nodes)


def require_win(position: Position, line: Sequence[Move]) -> None:
    if fault := why_no_win(position, line):
        raise SolverError(
            f"the search claimed a win that does not replay ({fault}). "
            f"Please report this position: {position.to_dict()}"
        )
