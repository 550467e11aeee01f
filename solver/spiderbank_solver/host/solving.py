"""Solving a position, and the replay that every win must pass before anyone sees it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, cast

from spiderbank_solver.errors import SolverError
from spiderbank_solver.game.notation import Move, format_moves
from spiderbank_solver.game.position import Position
from spiderbank_solver.game.rules import why_no_win
from spiderbank_solver.host.engine import ask
from spiderbank_solver.host.marshalling import moves_in
from spiderbank_solver.input.position_data import check_position, require_known_cards
from spiderbank_solver.input.requests import check_moves
from spiderbank_solver.interface.structs import VERDICT
from spiderbank_solver.limits import (
    DEFAULT_BUDGET,
    DEFAULT_MEMORY,
    Limits,
    Pause,
    check_limits,
    never_stop,
)

Verdict = Literal["won", "lost", "unknown"]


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


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    line: list[Move] | None
    nodes: int

    def result(self) -> SolveResult:
        solution = None if self.line is None else format_moves(self.line)
        return SolveResult(self.verdict, solution, self.nodes)


def solve(
    position: Position,
    *,
    budget: int = DEFAULT_BUDGET,
    memory: int = DEFAULT_MEMORY,
    shorten: int = 0,
    line: str | Iterable[Move | str] | None = None,
) -> SolveResult:
    """Search for a win or a proof of loss, within `budget` nodes and `memory` megabytes.

    `shorten`, from 0 to 4, is how hard to work at making a win short. If `line` wins, it is the
    answer and nothing is searched.
    """
    limits = check_limits(budget, memory, shorten)
    known = None if line is None else check_moves("line", line)
    return solve_checked(check_position(position), limits, line=known).result()


def solve_checked(
    position: Position,
    limits: Limits,
    *,
    line: Sequence[Move] | None = None,
    pause: Pause = never_stop,
) -> Finding:
    """Solve a position that came from a deal or the parser. `line` is used if it still wins."""
    require_known_cards(position, "solving")
    solved = ask("solve", position, line=line, pause=pause, **vars(limits)).solved
    verdict = cast(Verdict, VERDICT.values[solved.verdict])
    found = Finding(verdict, moves_in(solved, "solution"), solved.nodes)
    if found.line is not None:
        require_win(position, found.line)
    return found


def require_win(position: Position, line: str | Sequence[Move]) -> None:
    if fault := why_no_win(position, line):
        raise SolverError(
            f"the search claimed a win that does not replay ({fault}). "
            f"Please report this position: {position.to_dict()}"
        )
