"""The compiled functions that a host calls."""

from spiderbank_solver.kernel.jit import Record, entry
from spiderbank_solver.kernel.solve.schedule import begin_next_round
from spiderbank_solver.kernel.solve.shortening import begin_pass, shortening_step
from spiderbank_solver.kernel.solve.verdict import proof_step, search_step
from spiderbank_solver.kernel.solve.workspace import PROVING, SEARCHING
from spiderbank_solver.kernel.states import PAUSED, WON


@entry
def begin_solve(space: Record, budget: int, shorten: int, store: int, store_bytes: int) -> int:
    """`store` is the address of memory for the proof, which need not be zeroed."""
    space.budget, space.shorten, space.nodes, space.round = budget, shorten, 0, -1
    space.proof.store, space.proof.store_bytes = store, store_bytes
    begin_next_round(space)
    return PAUSED


@entry
def step_solve(space: Record, nodes: int) -> int:
    """Work for about that many nodes at most. Once it is WON, the host replays `line`."""
    if space.phase == SEARCHING:
        state = search_step(space, nodes)
    elif space.phase == PROVING:
        state = proof_step(space, nodes)
    else:
        return shortening_step(space, nodes)
    if state == WON and space.shorten:
        begin_pass(space, 0)
        return PAUSED
    return state
