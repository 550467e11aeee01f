"""Drives the lookahead: for one position, and for a whole game."""

import threading

import numpy as np

from solver.compiling import warms_up
from solver.deals import deal
from solver.encoding import decode_moves, encode_position
from solver.hints.weights import load_network
from solver.kernel.hinting import entries
from solver.kernel.hinting.outlook import OUTLOOK
from solver.kernel.jit import Array
from solver.notation import Move
from solver.position import Position
from solver.solving import Pause
from solver.staged import SLICE_NODES


class _Workspace(threading.local):
    def __init__(self) -> None:
        self.outlooks = np.zeros(1, OUTLOOK)


_workspace = _Workspace()


@warms_up("the hint search")
def warm_up() -> None:
    outlooks = _load(deal("spiderette", 1, 0), False)
    entries.plan_moves(outlooks, 1)
    entries.play_by_lookahead(outlooks, 1, 1)


def _load(position: Position, peek: bool) -> Array:
    outlook = _workspace.outlooks[0]
    outlook["network"] = load_network(position.game, position.suits)
    outlook["table"], outlook["peek"] = encode_position(position), peek
    return _workspace.outlooks


def plan(position: Position, *, peek: bool, budget: int) -> list[Move]:
    """The moves that lead to the best position in sight. There are none if the game is stuck."""
    warm_up()
    outlooks = _load(position, peek)
    entries.plan_moves(outlooks, budget)
    return decode_moves(outlooks[0]["plan"][: outlooks[0]["plan_length"]].tolist())


def wins(position: Position, *, peek: bool, budget: int, pause: Pause) -> bool:
    """Whether following the top hint, with no undo, wins."""
    warm_up()
    outlooks = _load(position, peek)
    while (state := entries.play_by_lookahead(outlooks, budget, SLICE_NODES)) == entries.PLAYING:
        pause()
    return state == entries.WON
