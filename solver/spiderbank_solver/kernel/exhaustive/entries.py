"""The compiled function that the host calls."""

from spiderbank_solver.kernel.exhaustive.search import begin, search
from spiderbank_solver.kernel.jit import Record, entry


@entry
def exhaust(space: Record, budget: int, store: int, store_bytes: int) -> int:
    space.store, space.store_bytes = store, store_bytes
    begin(space)
    search(space, budget)
    return int(space.state)
