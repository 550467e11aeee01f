"""The compiled function that the host calls."""

from spiderbank_solver.kernel.exhaustive.search import advance, begin
from spiderbank_solver.kernel.jit import Record, entry


@entry
def exhaust(space: Record, budget: int, store: int, store_bytes: int) -> int:
    space.store, space.store_bytes = store, store_bytes
    begin(space)
    while advance(space, budget, budget):
        pass
    return int(space.state)
