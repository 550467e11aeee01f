"""Whole games by the top hint with any network, for comparing, calibrating and measuring."""

import threading
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from spiderbank_solver.game.numbering import deal
from spiderbank_solver.kernel import states
from spiderbank_solver.kernel.encoding import encode_position
from spiderbank_solver.kernel.jit import Array, Record, allocate
from spiderbank_solver.kernel.lookahead.entries import play_by_lookahead
from spiderbank_solver.kernel.lookahead.workspace import LOOKAHEAD


@dataclass(frozen=True)
class Game:
    """Its result, and for each move what the player made of the position before it."""

    won: bool
    stock_rows: Array
    ratings: Array
    chances: Array


class _Workspace(threading.local):
    def __init__(self) -> None:
        self.space = allocate(LOOKAHEAD)


def play_games(
    network: Record, game: str, suits: int, seeds: Iterable[int], budget: int, jobs: int
) -> list[Game]:
    workspace = _Workspace()

    def play(seed: int) -> Game:
        space, moves, state = workspace.space, [], states.PAUSED
        space["network"], space["table"] = network, encode_position(deal(game, suits, seed))
        while state == states.PAUSED:
            stock_rows = space["table"]["stock_rows"]
            state = play_by_lookahead(space, budget, 1)
            moves.append((stock_rows, space["rating"], space["chance"]))
        return Game(state == states.WON, *np.array(moves).T)

    with ThreadPoolExecutor(jobs) as pool:
        return list(pool.map(play, seeds))
