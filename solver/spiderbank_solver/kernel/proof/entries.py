"""The compiled functions that a request calls, for a proof on its own."""

from spiderbank_solver.kernel.jit import Record, entry
from spiderbank_solver.kernel.proof.search import advance, begin
from spiderbank_solver.kernel.states import GAVE_UP, PAUSED

_BYTES_A_NODE = 24
_BYTES_TO_LAY_OUT = 700_000


@entry
def proof_bytes(budget: int) -> int:
    """Memory that a proof of that many nodes hardly ever fills."""
    return _BYTES_TO_LAY_OUT + _BYTES_A_NODE * budget


@entry
def begin_proof(space: Record, address: int, size: int) -> int:
    """Neither the memory nor the workspace, apart from its table, need be zeroed."""
    begin(space, address, size)
    return PAUSED


@entry
def step_proof(space: Record, budget: int, nodes: int) -> int:
    """Work for about that many nodes at most, and never past `budget` in all."""
    if advance(space, budget, nodes):
        return PAUSED
    return GAVE_UP if space.state == PAUSED else int(space.state)
