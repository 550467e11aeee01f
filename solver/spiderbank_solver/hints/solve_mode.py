"""Hints backed by the solver."""

from dataclasses import replace
from itertools import accumulate

from spiderbank_solver.game.notation import Move, format_moves
from spiderbank_solver.game.position import Position
from spiderbank_solver.game.rules import legal_moves, play
from spiderbank_solver.hints.circles import without_circles
from spiderbank_solver.hints.explaining import cannot_deal_again
from spiderbank_solver.hints.loops import drop_loops
from spiderbank_solver.hints.ranking import rank
from spiderbank_solver.hints.result import HintResult
from spiderbank_solver.input.requests import Request
from spiderbank_solver.kernel.lookahead import host as lookahead
from spiderbank_solver.kernel.proof import host as proof
from spiderbank_solver.limits import HINT_BUDGET, Limits, Pause
from spiderbank_solver.search.solve import require_win, solve_checked

_LOSS_PROOF_NODES = 60_000
"""Shared among a position's moves."""


def solve_mode_hints(
    request: Request, position: Position, limits: Limits, pause: Pause
) -> HintResult:
    if position.is_won:
        return HintResult(status="won", mode="solve", hints=(), verdict="won", line="")
    moves = legal_moves(position)
    limits = replace(limits, shorten=1)
    found = solve_checked(position, limits, line=request.line, pause=pause)
    if (line := found.line) is not None:
        if found.nodes:  # not the caller's own line
            line = without_circles(position, line, limits, pause)
        line = drop_loops(position, line)
        if line != found.line:
            require_win(position, line)
        losing = _losing_moves(position, [move for move in moves if move != line[0]], limits)
        return HintResult(
            status="playing",
            mode="solve",
            hints=rank(position, peek=True, plan=line, losing=losing),
            verdict="won",
            line=format_moves(line),
            message="This game can still be won.",
        )

    is_lost = found.verdict == "lost" or cannot_deal_again(position)
    losing = moves if is_lost else _losing_moves(position, moves, limits)
    if len(losing) == len(moves):
        hints = rank(position, peek=True, plan=[], losing=moves)
        message = "This game can no longer be won."
        result = HintResult(status="lost", mode="solve", hints=hints, verdict="lost")
    else:
        plan = lookahead.plan(position, peek=True, budget=HINT_BUDGET) if limits.budget else None
        if plan and plan[0] in losing:
            plan = None
        hints = rank(position, peek=True, plan=plan, losing=losing)
        message = "The search ran out before it found a win or ruled one out."
        result = HintResult(status="playing", mode="peek", hints=hints, verdict="unknown")
    undo, undo_line = _last_winnable(request, limits, pause)
    if undo:
        message += f" Undo {undo} move{'s' * (undo > 1)} to get back to a game that can be won."
    return replace(result, message=message, undo=undo, undo_line=undo_line)


def _losing_moves(position: Position, moves: list[Move], limits: Limits) -> list[Move]:
    nodes = min(_LOSS_PROOF_NODES, limits.budget) // max(len(moves), 1)
    return [move for move in moves if proof.is_proved_lost(play(position, move), nodes)]


def _last_winnable(request: Request, limits: Limits, pause: Pause) -> tuple[int | None, str | None]:
    """A game that is lost stays lost, so bisect its history. That spends the budget once more."""
    if request.start.has_unknown_cards:
        return None, None
    history = list(accumulate(request.moves, play, initial=request.start))[:-1]
    limits = replace(limits, budget=limits.budget // max(len(history).bit_length(), 1), shorten=0)
    winnable, doubtful = -1, len(history)
    while doubtful - winnable > 1:
        middle = (winnable + doubtful) // 2
        if solve_checked(history[middle], limits, pause=pause).verdict == "won":
            winnable = middle
        else:
            doubtful = middle
    if winnable < 0:
        return None, None
    found = solve_checked(history[winnable], replace(limits, shorten=1), pause=pause)
    return len(history) - winnable, found.result().solution
