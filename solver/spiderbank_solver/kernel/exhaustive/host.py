"""Python's side of the exhaustive pass. Only tests and benchmarks ask it, on one thread."""

import numpy as np

from spiderbank_solver.game.position import Position
from spiderbank_solver.host.solving import Finding
from spiderbank_solver.kernel.encoding import decode_finding, encode_position
from spiderbank_solver.kernel.exhaustive.entries import exhaust
from spiderbank_solver.kernel.exhaustive.workspace import EXHAUSTIVE
from spiderbank_solver.kernel.jit import allocate

_space = allocate(EXHAUSTIVE)


def second_opinion(position: Position, budget: int, store_bytes: int = 10**8) -> Finding:
    """A win that it comes across has not been replayed."""
    store = np.empty(store_bytes, np.uint8)
    _space["table"] = encode_position(position)
    return decode_finding(_space, exhaust(_space, budget, store.ctypes.data, store_bytes))


def positions_visited() -> int:
    """By the last pass."""
    return int(_space["count"])
