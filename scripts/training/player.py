"""The lookahead with any network, driven without the rest of the engine."""

import numpy as np

from spiderbank_solver.game.notation import Move
from spiderbank_solver.game.position import Position
from spiderbank_solver.kernel.jit import Array, Record
from spiderbank_solver.kernel.lookahead.entries import begin_plan, lookahead_bytes, step_plan
from spiderbank_solver.kernel.lookahead.workspace import LOOKAHEAD
from spiderbank_solver.kernel.states import PAUSED
from spiderbank_solver.limits import SLICE_NODES
from training.encoding import decode_moves, encode_position


def aligned(size: int) -> Array:
    """Bytes that start on a line of the processor's cache."""
    memory = np.zeros(size + 63, np.uint8)
    return memory[-memory.ctypes.data % 64 :][:size]


def aligned_record(kind: np.dtype[np.void]) -> Record:
    return aligned(kind.itemsize).view(kind)[0]


class Player:
    """For one thread."""

    def __init__(self, network: Record, budget: int) -> None:
        self.budget, self.memory = budget, aligned(lookahead_bytes(budget))
        self.space = aligned_record(LOOKAHEAD)
        self.space["network"] = network

    def begin(self, position: Position, *, peek: bool = False, number: int = 0) -> None:
        """A plan, or a whole game."""
        space, memory = self.space, self.memory
        space["table"], space["peek"], space["player"] = encode_position(position), peek, number
        begin_plan(space, self.budget, memory.ctypes.data, len(memory))

    def plan(self, position: Position, *, peek: bool = False) -> tuple[list[Move], float]:
        """With the chance. There are no moves if the game is stuck."""
        self.begin(position, peek=peek)
        while step_plan(self.space, SLICE_NODES) == PAUSED:
            pass
        moves = self.space["plan"][: self.space["plan_length"]].tolist()
        return decode_moves(moves), int(self.space["chance"]) / 1000
