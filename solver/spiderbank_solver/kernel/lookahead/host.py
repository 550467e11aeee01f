"""Drives the lookahead: for one position, and for a whole game."""

import threading

from spiderbank_solver.game.notation import Move
from spiderbank_solver.game.numbering import deal
from spiderbank_solver.game.position import Position
from spiderbank_solver.kernel import states
from spiderbank_solver.kernel.encoding import decode_moves, encode_position
from spiderbank_solver.kernel.jit import Record, allocate
from spiderbank_solver.kernel.lookahead import entries
from spiderbank_solver.kernel.lookahead.weights import load_network
from spiderbank_solver.kernel.lookahead.workspace import LOOKAHEAD
from spiderbank_solver.kernel.warm_up import warms_up
from spiderbank_solver.limits import SLICE_NODES, Pause


class _Workspace(threading.local):
    def __init__(self) -> None:
        self.space = allocate(LOOKAHEAD)


_workspace = _Workspace()


@warms_up("the hint search")
def warm_up() -> None:
    space = _load(deal("spiderette", 1, 0), False)
    entries.plan_moves(space, 1)
    entries.play_by_lookahead(space, 1, 1)


def _load(position: Position, peek: bool) -> Record:
    space = _workspace.space
    space["network"] = load_network(position.game, position.suits)
    space["table"], space["peek"] = encode_position(position), peek
    return space


def plan(position: Position, *, peek: bool, budget: int) -> list[Move]:
    """The moves that lead to the best position in sight. There are none if the game is stuck."""
    warm_up()
    space = _load(position, peek)
    entries.plan_moves(space, budget)
    return decode_moves(space["plan"][: space["plan_length"]].tolist())


def wins(position: Position, *, peek: bool, budget: int, pause: Pause) -> bool:
    """Whether following the top hint, with no undo, wins."""
    warm_up()
    space = _load(position, peek)
    while (state := entries.play_by_lookahead(space, budget, SLICE_NODES)) == states.PAUSED:
        pause()
    return state == states.WON
