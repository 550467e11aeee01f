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
    entries.plan_moves(_load(deal("spiderette", 1, 0)), 1)


def _load(position: Position, *, peek: bool = False, player: int = 0) -> Record:
    space = _workspace.space
    space["network"] = load_network(position.game, position.suits)
    space["table"], space["peek"], space["player"] = encode_position(position), peek, player
    space["stops_at_turn"], space["line_length"] = player > 0, 0
    return space


def plan_with_chance(position: Position, *, peek: bool, budget: int) -> tuple[list[Move], float]:
    """The moves to the best position in sight, and how often the fair player wins from here.

    There are no moves if the game is stuck. The chance means nothing with `peek`.
    """
    warm_up()
    space = _load(position, peek=peek)
    entries.plan_moves(space, budget)
    return decode_moves(space["plan"][: space["plan_length"]].tolist()), int(space["chance"]) / 1000


def plan(position: Position, *, peek: bool, budget: int) -> list[Move]:
    return plan_with_chance(position, peek=peek, budget=budget)[0]


def _play_out(space: Record, budget: int, pause: Pause) -> bool:
    while (state := entries.play_by_lookahead(space, budget, SLICE_NODES)) == states.PAUSED:
        pause()
    return state == states.WON


@warms_up("the fair player")
def warm_up_games() -> None:
    entries.play_by_lookahead(_load(deal("spiderette", 1, 0)), 1, 1)


def wins(position: Position, *, peek: bool, budget: int, pause: Pause) -> bool:
    """Whether following the top hint, with no undo, wins."""
    warm_up_games()
    return _play_out(_load(position, peek=peek), budget, pause)


def play_varied(position: Position, player: int, *, budget: int, pause: Pause) -> list[Move] | None:
    """The moves by which fair player number `player`, from 0, wins with no undo. None if it loses.

    Each player has fixed tastes of its own about which card to turn next.
    """
    warm_up_games()
    space = _load(position, player=player + 1)
    if not _play_out(space, budget, pause):
        return None
    return decode_moves(space["line"][: space["line_length"]].tolist())
