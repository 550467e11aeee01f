"""Hints backed by the solver."""

from dataclasses import replace

from spiderbank_solver.game.notation import Move, format_moves
from spiderbank_solver.game.position import Position
from spiderbank_solver.game.rules import legal_moves, play, why_no_win
from spiderbank_solver.hints.circles import without_circles
from spiderbank_solver.hints.explaining import cannot_deal_again
from spiderbank_solver.hints.loops import drop_loops
from spiderbank_solver.hints.ranking import rank
from spiderbank_solver.hints.result import HintResult
from spiderbank_solver.hints.undo import known_wins, last_winnable
from spiderbank_solver.input.requests import Request
from spiderbank_solver.kernel.lookahead import host as lookahead
from spiderbank_solver.kernel.proof import host as proof
from spiderbank_solver.limits import HINT_BUDGET, Limits, Pause
from spiderbank_solver.search.solve import require_win, solve_checked

_LOSS_PROOF_NODES = 60_000
"""Shared among a position's moves."""


def solve_mode_hints(request: Request, limits: Limits, pause: Pause) -> HintResult:
    position, limits = request.position, replace(limits, shorten=1)
    if position.is_won:
        return HintResult(status="won", mode="solve", hints=(), verdict="won", line="")
    if request.line and why_no_win(position, request.line) is None:
        return _winning_hints(position, list(request.line), limits)
    known = known_wins(request)
    if position in known:
        return _winning_hints(position, known[position], limits)
    found = solve_checked(position, limits, pause=pause)
    if found.line:
        line = without_circles(position, found.line, limits, pause)
        return _winning_hints(position, line, limits)
    result = _hints_without_win(position, found.verdict == "lost", limits)
    if (way := last_winnable(request, known, limits, pause)) is None:
        return result
    undo, line = way
    moves = f"{undo} move{'s' * (undo > 1)}"
    message = f"{result.message} Undo {moves} to get back to a game that can be won."
    return replace(result, message=message, undo=undo, undo_line=format_moves(line))


def _winning_hints(position: Position, win: list[Move], limits: Limits) -> HintResult:
    line = drop_loops(position, win)
    require_win(position, line)
    others = [move for move in legal_moves(position) if move != line[0]]
    return HintResult(
        status="playing",
        mode="solve",
        hints=rank(position, peek=True, plan=line, losing=_losing_moves(position, others, limits)),
        verdict="won",
        line=format_moves(line),
        message="This game can still be won.",
    )


def _hints_without_win(position: Position, is_lost: bool, limits: Limits) -> HintResult:
    moves = legal_moves(position)
    is_lost = is_lost or cannot_deal_again(position)
    losing = moves if is_lost else _losing_moves(position, moves, limits)
    if len(losing) == len(moves):
        hints = rank(position, peek=True, plan=[], losing=moves)
        message = "This game can no longer be won."
        return HintResult(status="lost", mode="solve", hints=hints, verdict="lost", message=message)
    plan = lookahead.plan(position, peek=True, budget=HINT_BUDGET) if limits.budget else None
    if plan and plan[0] in losing:
        plan = None
    hints = rank(position, peek=True, plan=plan, losing=losing)
    message = "The search ran out before it found a win or ruled one out."
    return HintResult(
        status="playing", mode="peek", hints=hints, verdict="unknown", message=message
    )


def _losing_moves(position: Position, moves: list[Move], limits: Limits) -> list[Move]:
    nodes = min(_LOSS_PROOF_NODES, limits.budget) // max(len(moves), 1)
    return [move for move in moves if proof.is_proved_lost(play(position, move), nodes)]
