"""The compiled functions that a request calls."""

from spiderbank_solver.kernel.jit import Record, entry, inline
from spiderbank_solver.kernel.solve.detours import begin_dropping_detours, drop_detours
from spiderbank_solver.kernel.solve.schedule import begin_next_round
from spiderbank_solver.kernel.solve.shortening import (
    begin_pass,
    end_pass,
    largest_usual_round,
    shortening_step,
)
from spiderbank_solver.kernel.solve.verdict import proof_step, search_step
from spiderbank_solver.kernel.solve.workspace import (
    DROPPING_DETOURS,
    ENDED,
    PROVING,
    SHORTENING,
)
from spiderbank_solver.kernel.staged.tables import LEAST_BYTES, place_tables, staged_bytes
from spiderbank_solver.kernel.states import GAVE_UP, PAUSED, WON

_SEARCH_PERCENT = 45
_LEAN_BYTES, _LEAN_BYTES_A_NODE = 16 * 10**6, 13


@inline
def _ample_for_a_proof(budget: int) -> int:
    return 10**6 + 64 * budget


@entry
def solve_bytes(budget: int, shorten: int) -> int:
    """With this much, more memory would change nothing. Far less settles nearly as many deals."""
    verdict = staged_bytes(budget) + _ample_for_a_proof(budget)
    return max(verdict, staged_bytes(largest_usual_round(shorten)))


@entry
def lean_solve_bytes(budget: int) -> int:
    """Enough for a solve whose player is waiting. A few in a thousand end otherwise."""
    return min(_LEAN_BYTES + _LEAN_BYTES_A_NODE * budget, solve_bytes(budget, 1))


@entry
def begin_solve(space: Record, budget: int, shorten: int, address: int, size: int) -> int:
    """Neither the memory nor the workspace, apart from its table and tuning, need be zeroed."""
    space.budget, space.shorten, space.memory, space.memory_bytes = budget, shorten, address, size
    space.nodes = space.line_length = space.spent = space.allowance = 0
    space.round = -1
    offered = max(size * _SEARCH_PERCENT // 100, size - _ample_for_a_proof(budget))
    space.search_bytes = min(offered & ~63, staged_bytes(budget))
    if space.search_bytes < LEAST_BYTES:
        space.phase, space.outcome = ENDED, GAVE_UP
        return PAUSED
    place_tables(space.staged, address, space.search_bytes)
    space.largest_allowance = space.tuning.largest_allowance
    if space.search_bytes < staged_bytes(budget):  # or the first stages would take all the room
        space.largest_allowance = min(space.largest_allowance, 2 * space.staged.capacity)
    begin_next_round(space)
    return PAUSED


@entry
def step_solve(space: Record, nodes: int) -> int:
    """Work for about that many nodes at most. Once it is WON, the caller replays `line`."""
    if space.phase == SHORTENING:
        shortening_step(space, nodes)
    elif space.phase == DROPPING_DETOURS:
        if drop_detours(space, nodes):
            end_pass(space)
    elif space.phase != ENDED:
        is_proving = space.phase == PROVING
        space.outcome = proof_step(space, nodes) if is_proving else search_step(space, nodes)
        if space.outcome == WON and space.shorten:
            place_tables(space.staged, space.memory, space.memory_bytes)
            begin_pass(space, 0)
        elif space.outcome != PAUSED:
            space.phase = ENDED
    return int(space.outcome) if space.phase == ENDED else PAUSED


@entry
def drop_detours_from(space: Record) -> None:
    """Shorten `line`, a win from `table`, in place and with no search."""
    begin_dropping_detours(space)
    drop_detours(space, 1 << 40)
