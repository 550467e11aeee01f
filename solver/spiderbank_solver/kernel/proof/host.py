"""Python's side of a proof on its own, and the memory that it shares with a solve."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from spiderbank_solver.game.numbering import deal
from spiderbank_solver.game.position import Position
from spiderbank_solver.host.solving import Finding
from spiderbank_solver.kernel import states
from spiderbank_solver.kernel.encoding import decode_finding, encode_position
from spiderbank_solver.kernel.jit import allocate
from spiderbank_solver.kernel.proof.entries import begin_proof, step_proof
from spiderbank_solver.kernel.proof.workspace import PROOF
from spiderbank_solver.kernel.warm_up import warms_up
from spiderbank_solver.limits import SLICE_NODES

BRIEF_STORE_BYTES = 20 * 10**6
_MOST_BYTES_A_NODE = 100


class _Workspace(threading.local):
    def __init__(self) -> None:
        self.space = allocate(PROOF)
        self.store = np.empty(0, np.uint8)


_workspace = _Workspace()


@contextmanager
def proof_store(size: int, budget: int) -> Iterator[tuple[int, int]]:
    """The address and size of memory for a proof. More than the usual is given back afterwards."""
    usual = 170 * 10**6
    size = min(size, max(usual, _MOST_BYTES_A_NODE * budget))
    if len(_workspace.store) < size:
        _workspace.store = np.empty(size, np.uint8)
    try:
        yield _workspace.store.ctypes.data, size
    finally:
        if size > usual:
            _workspace.store = np.empty(0, np.uint8)


@warms_up("the proof")
def warm_up() -> None:
    _run(deal("spiderette", 1, 0), 100, BRIEF_STORE_BYTES)


def prove(position: Position, budget: int, store_bytes: int = BRIEF_STORE_BYTES) -> Finding:
    """A win that it comes across has not been replayed."""
    warm_up()
    return _run(position, budget, store_bytes)


def is_proved_lost(position: Position, budget: int) -> bool:
    return prove(position, budget).verdict == "lost"


def _run(position: Position, budget: int, store_bytes: int) -> Finding:
    space = _workspace.space
    space["table"] = encode_position(position)
    with proof_store(store_bytes, budget) as (store, size):
        state = begin_proof(space, store, size)
        while state == states.PAUSED:
            state = step_proof(space, budget, SLICE_NODES)
    return decode_finding(space, state)
