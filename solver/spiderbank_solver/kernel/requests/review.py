"""Reviewing a played game: its fair half, and then its turning point or how short its win was."""

from spiderbank_solver.capacities import FULL_RUN
from spiderbank_solver.interface.shapes import NONE
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.memory import copy_record
from spiderbank_solver.kernel.requests.bisection import (
    advance_bisection,
    begin_bisection,
    position_at,
)
from spiderbank_solver.kernel.requests.checking import count_card
from spiderbank_solver.kernel.requests.judge import UNKNOWN_CARD, tally
from spiderbank_solver.kernel.requests.lines import (
    copy_line,
    drop_loops,
    learn_solution,
    recall_win,
)
from spiderbank_solver.kernel.requests.mistakes import advance_chances, advance_mistakes
from spiderbank_solver.kernel.requests.searches import (
    drop_detours,
    require_win,
    start_game,
    start_solve,
)
from spiderbank_solver.kernel.requests.structs import IS_LOST, IS_WON, LOST, WON
from spiderbank_solver.limits import PLAYTEST_BUDGET, PLAYTEST_GAMES

_CHANCES, _MISTAKES, _END_SOLVED, _BISECTING, _NARROWING, _PLAYTESTING = range(6)
_OPENING_SCORE, _RUN_SCORE = 500, 100
_NARROWING_PROBES = 3


@inline
def _winning_score(start: Record, moves: int) -> int:
    runs = (tally(start)[0] + start.stock.count) // FULL_RUN
    return int(_OPENING_SCORE - moves + _RUN_SCORE * runs)


@routine
def _advance_win(engine: Record) -> bool:
    """Par is a playtest's: the median of the fair players' wins."""
    request, win, lengths = engine.request, engine.reply.review.win, engine.reviewing.worths
    if engine.cursor == 0:
        lengths.count = 0
    elif engine.verdict == WON:
        place = lengths.count
        while place > 0 and lengths.items[place - 1] > engine.found.count:
            lengths.items[place] = lengths.items[place - 1]
            place -= 1
        lengths.items[place] = engine.found.count
        lengths.count += 1
    if engine.cursor < PLAYTEST_GAMES:
        engine.cursor += 1
        engine.progress = 500 + 499 * engine.cursor // PLAYTEST_GAMES
        return start_game(engine, request.position, False, PLAYTEST_BUDGET, engine.cursor)
    win.score, win.par, win.par_moves = (
        _winning_score(request.position, request.moves.count), NONE, NONE
    )  # fmt: skip
    if lengths.count:
        win.par_moves = lengths.items[lengths.count // 2]
        win.par = _winning_score(request.position, win.par_moves)
    copy_line(win.shortened, request.moves, 0)
    drop_loops(engine, request.position, win.shortened)
    drop_detours(engine, request.position, win.shortened)
    require_win(engine, request.position, win.shortened)
    engine.reply.review.has_win = True
    return True


@inline
def _keep_win(engine: Record, point: int) -> None:
    turning_point = engine.reply.review.turning_point
    turning_point.earliest = point + 1
    copy_record(turning_point.position, position_at(engine, point))
    copy_line(turning_point.line, engine.found, 0)
    require_win(engine, turning_point.position, turning_point.line)


@routine
def _advance_narrowing(engine: Record) -> bool:
    """Between the last win and the first proof there may be doubt, so seek an earlier proof."""
    state, review, moves = engine.bisection, engine.reply.review, engine.request.moves
    if engine.cursor:
        if engine.verdict == WON:
            _keep_win(engine, state.probe)
        if engine.verdict == LOST:
            state.lost = state.probe
        else:
            state.doubtful = state.probe
    if state.doubtful + 1 < state.lost <= moves.count and engine.cursor < _NARROWING_PROBES:
        engine.cursor += 1
        state.probe = (state.doubtful + state.lost) // 2
        return start_solve(engine, position_at(engine, state.probe), state.share, 0)
    turning_point, review.has_turning_point = review.turning_point, True
    turning_point.latest = state.lost if state.lost <= moves.count else NONE
    is_exact = turning_point.latest == turning_point.earliest
    turning_point.move = moves.items[state.lost - 1] if is_exact else NONE
    return True


@inline
def _enter(engine: Record, phase: int, progress: int) -> bool:
    engine.phase, engine.cursor, engine.progress = phase, 0, progress
    return False


@routine
def advance_review(engine: Record) -> bool:
    request, review, end = engine.request, engine.reply.review, engine.reply.position
    if engine.phase == _CHANCES:
        review.status, review.length = engine.reply.status, request.moves.count
        engine.progress = 300 * engine.cursor // (request.moves.count + 1)
        return advance_chances(engine) and _enter(engine, _MISTAKES, 300)
    if engine.phase == _MISTAKES:
        if not advance_mistakes(engine):
            return False
        if review.status == IS_WON:
            review.opening = review.verdict = WON
            return _enter(engine, _PLAYTESTING, 500)
        engine.verdict = review.verdict = LOST if review.status == IS_LOST else review.verdict
        if count_card(request.position, UNKNOWN_CARD):
            return True
        learn_solution(engine)
        _enter(engine, _END_SOLVED, 500)
        if recall_win(engine, end, engine.found):
            engine.verdict = WON
        elif review.verdict != LOST:
            start_solve(engine, end, request.budget // 4, 0)
        return False
    if engine.phase == _END_SOLVED:
        review.verdict = engine.verdict
        review.status = IS_LOST if review.verdict == LOST else review.status
        if review.verdict == WON or request.moves.count == 0:
            review.opening = review.verdict
            return True
        begin_bisection(engine, request.budget, review.verdict == LOST)
        return _enter(engine, _BISECTING, 600)
    if engine.phase == _BISECTING:
        state = engine.bisection
        engine.progress = 900 - 300 * (state.doubtful - state.winnable) // (review.length + 1)
        if not advance_bisection(engine):
            return False
        if state.lost <= review.length:
            review.status, review.verdict = IS_LOST, LOST
        if state.winnable < 0:
            review.opening = LOST if state.lost == 0 else review.opening
            return True
        review.opening, state.doubtful = WON, state.winnable + 1
        _keep_win(engine, state.winnable)
        return _enter(engine, _NARROWING, 900)
    return _advance_narrowing(engine) if engine.phase == _NARROWING else _advance_win(engine)
