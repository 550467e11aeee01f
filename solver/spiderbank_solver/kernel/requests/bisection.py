"""How far back a played game could still be won: a hint's undo, and a review's turning point.

A game that is lost stays lost, so this bisects its history.
"""

from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.requests.judge import replay
from spiderbank_solver.kernel.requests.lines import last_place, list_keys, recall_win
from spiderbank_solver.kernel.requests.searches import start_solve
from spiderbank_solver.kernel.requests.structs import LOST, WON

_BEGUN, _PROBED, _SOLVED = range(3)


@routine
def position_at(engine: Record, point: int) -> Record:
    """After that many of the request's moves. It lasts until `engine.ahead` is next used."""
    request = engine.request
    replay(request.rules, request.position, request.moves, point, engine.ahead)
    return engine.ahead


@inline
def halvings(points: int) -> int:
    """How many probes settle that many points, and at least one."""
    count = 1
    while points >> count > 0:
        count += 1
    return count


@routine
def begin_bisection(engine: Record, budget: int, is_lost: bool) -> None:
    """There is at least one move, and no win is known after the last."""
    state, request, end = engine.bisection, engine.request, engine.request.moves.count
    list_keys(engine, request.position, request.moves, engine.keys)
    point = end - 1
    while point >= 0 and last_place(engine.known, engine.known_count, engine.keys[point]) < 0:
        point -= 1
    state.phase, state.winnable, state.doubtful, state.lost = _BEGUN, point, end, end + 1 - is_lost
    state.budget, state.share = budget, budget // halvings(end - point - 1)


@routine
def advance_bisection(engine: Record) -> bool:
    """Once it is done, `found` is a win from the point `winnable`, unless that is -1."""
    state = engine.bisection
    if state.phase == _PROBED:
        if engine.verdict == WON:
            state.winnable = state.probe
        else:
            state.doubtful = state.probe
    elif state.phase == _SOLVED:
        state.winnable = state.probe if engine.verdict == WON else -1
    if state.phase != _BEGUN and engine.verdict == LOST:
        state.lost = state.probe
    if state.phase == _SOLVED:
        return True
    if state.doubtful - state.winnable > 1:
        state.phase, state.probe = _PROBED, (state.winnable + state.doubtful) // 2
        return start_solve(engine, position_at(engine, state.probe), state.share, 0)
    state.phase, state.probe = _SOLVED, max(state.winnable, 0)
    position = position_at(engine, state.probe)
    if recall_win(engine, position, engine.found):
        return True
    # With nothing else to offer, the opening is worth the whole budget.
    return start_solve(engine, position, state.share if state.winnable >= 0 else state.budget, 1)
