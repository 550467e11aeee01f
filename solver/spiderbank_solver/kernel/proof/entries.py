"""The compiled functions that a host calls, for a proof on its own."""

from spiderbank_solver.kernel.jit import Record, entry
from spiderbank_solver.kernel.proof.search import advance, begin
from spiderbank_solver.kernel.states import GAVE_UP, PAUSED


@entry
def begin_proof(space: Record, store: int, store_bytes: int) -> int:
    """`store` is the address of memory for the positions, which need not be zeroed."""
    space.store, space.store_bytes = store, store_bytes
    begin(space)
    return PAUSED


@entry
def step_proof(space: Record, budget: int, nodes: int) -> int:
    """Work for about that many nodes at most, and never past `budget` in all."""
    if advance(space, budget, nodes):
        return PAUSED
    return GAVE_UP if space.state == PAUSED else int(space.state)
