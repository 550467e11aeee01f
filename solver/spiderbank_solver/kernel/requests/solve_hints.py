"""Hints backed by the solver."""

from spiderbank_solver.interface.shapes import NONE
from spiderbank_solver.interface.structs import SENTENCE
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.memory import copy_record
from spiderbank_solver.kernel.requests.bisection import (
    advance_bisection,
    begin_bisection,
    position_at,
)
from spiderbank_solver.kernel.requests.circles import advance_circles, begin_circles
from spiderbank_solver.kernel.requests.judge import cannot_deal_again, play, wins
from spiderbank_solver.kernel.requests.lines import (
    copy_line,
    drop_loops,
    learn_solution,
    recall_win,
)
from spiderbank_solver.kernel.requests.ranking import count_losing, look, mark_all, rank
from spiderbank_solver.kernel.requests.searches import (
    require_win,
    start_plan,
    start_proof,
    start_solve,
)
from spiderbank_solver.kernel.requests.structs import (
    IS_LOST,
    IS_WON,
    LOST,
    PEEK,
    PLAYING,
    SOLVE_MODE,
    UNKNOWN,
    WON,
)
from spiderbank_solver.limits import HINT_BUDGET

_BEGUN, _SOLVED, _CIRCLING, _FOUND_WIN, _MARKING, _PLANNED, _UNDOING = range(7)
LOSS_PROOF_NODES = 60_000
"""Shared among a position's moves."""
_CAN_BE_WON, _CANNOT_BE_WON, _RAN_OUT = (
    SENTENCE[key] for key in ("can_be_won", "cannot_be_won", "ran_out")
)


@routine
def _advance_marking(engine: Record) -> bool:
    """Try to prove each move a loss, but for the first of a win."""
    legal, has_win = engine.legal, engine.plan.count > 0
    if engine.cursor:
        engine.loses[engine.cursor - 1] = engine.verdict == LOST
    if (
        has_win
        and engine.cursor < legal.count
        and legal.items[engine.cursor] == engine.plan.items[0]
    ):
        engine.cursor += 1
    if engine.cursor == legal.count:
        return True
    copy_record(engine.after, engine.seen)
    play(engine.request.rules, engine.after, legal.items[engine.cursor])
    engine.cursor += 1
    nodes = min(LOSS_PROOF_NODES, engine.request.budget) // (legal.count - has_win)
    return start_proof(engine, engine.after, nodes)


@inline
def _begin(engine: Record) -> bool:
    request, position = engine.request, engine.seen
    look(engine, engine.reply.position, SOLVE_MODE)
    learn_solution(engine)
    engine.phase = _FOUND_WIN
    if request.line.count and wins(request.rules, position, request.line, engine.after):
        copy_line(engine.plan, request.line, 0)
    elif not recall_win(engine, position, engine.plan):
        engine.phase = _SOLVED
        start_solve(engine, position, request.budget, 1)
    return False


@inline
def _rank_without_win(engine: Record) -> bool:
    hints = engine.reply.hints
    if count_losing(engine) == engine.legal.count:
        engine.plan.count = 0
        hints.status, hints.verdict, hints.message = IS_LOST, LOST, _CANNOT_BE_WON
    else:
        for index in range(engine.legal.count):
            is_first = engine.plan.count > 0 and engine.legal.items[index] == engine.plan.items[0]
            if is_first and engine.loses[index]:
                engine.plan.count = NONE
        hints.status, hints.verdict, hints.message, hints.mode = PLAYING, UNKNOWN, _RAN_OUT, PEEK
    rank(engine, True)
    if engine.request.moves.count:
        engine.phase = _UNDOING
        begin_bisection(engine, engine.request.budget, hints.verdict == LOST)
    return bool(engine.request.moves.count == 0)


@routine
def advance_solve_hints(engine: Record) -> bool:
    request, hints, position = engine.request, engine.reply.hints, engine.seen
    if engine.reply.status == IS_WON:
        hints.status, hints.verdict, hints.line.count = IS_WON, WON, 0
        return True
    if engine.phase == _BEGUN:
        return _begin(engine)
    if engine.phase == _SOLVED:
        copy_line(engine.plan, engine.found, 0)
        if engine.verdict == WON:
            engine.phase = _CIRCLING
            begin_circles(engine)
        elif engine.verdict == LOST or cannot_deal_again(request.rules, position):
            engine.phase = _PLANNED
            mark_all(engine, True)
        else:
            engine.phase = _MARKING
    if engine.phase == _CIRCLING and advance_circles(engine):
        engine.phase = _FOUND_WIN
    if engine.phase == _FOUND_WIN:
        engine.phase = _MARKING
        drop_loops(engine, position, engine.plan)
        require_win(engine, position, engine.plan)
        return False
    if engine.phase == _MARKING and _advance_marking(engine):
        if engine.plan.count > 0:
            rank(engine, True)
            copy_line(hints.line, engine.plan, 0)
            hints.status, hints.verdict, hints.message = PLAYING, WON, _CAN_BE_WON
            return True
        engine.phase = _PLANNED
        if request.budget and count_losing(engine) < engine.legal.count:
            return start_plan(engine, position, True, HINT_BUDGET)
    if engine.phase == _PLANNED:
        return _rank_without_win(engine)
    if engine.phase == _UNDOING and advance_bisection(engine):
        if engine.bisection.winnable >= 0:
            hints.undo = request.moves.count - engine.bisection.winnable
            hints.message += min(hints.undo, 2)  # its two sentences with an undo come next
            copy_line(hints.undo_line, engine.found, 0)
            require_win(engine, position_at(engine, engine.bisection.winnable), hints.undo_line)
        return True
    return False
