"""Whole games by the top hint with any network, for comparing, calibrating and measuring."""

import threading
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from spiderbank_solver.game.numbering import our_deal
from spiderbank_solver.game.record import Rules
from spiderbank_solver.kernel.jit import Array, Record, entry
from spiderbank_solver.kernel.lookahead.entries import step_plan
from spiderbank_solver.kernel.table import make_move
from training.player import Player


@dataclass(frozen=True)
class Game:
    """Its result, and for each move what the player made of the position before it."""

    won: bool
    stock_rows: Array
    ratings: Array
    chances: Array


@entry
def _follow_hint(space: Record) -> int:
    """Says whether the game goes on."""
    step_plan(space, 1 << 40)
    if space.plan_length:
        make_move(space.table, space.plan[0])
    return int(space.plan_length > 0 and space.chance < 1000)


def play_game(player: Player, rules: Rules, seed: int) -> Game:
    """It stops once a win is in sight, since the hints never lose sight of one."""
    space, moves, goes_on = player.space, [], 1
    player.begin(our_deal(rules, seed))
    while goes_on:
        stock_rows = space["table"]["stock_rows"]
        goes_on = _follow_hint(space)
        moves.append((stock_rows, space["rating"], space["chance"]))
    return Game(bool(space["chance"] == 1000), *np.array(moves).T)


def play_games(
    network: Record, rules: Rules, seeds: Iterable[int], budget: int, jobs: int
) -> list[Game]:
    own = threading.local()

    def sit_down() -> None:
        own.player = Player(network, budget)

    with ThreadPoolExecutor(jobs, initializer=sit_down) as pool:
        return list(pool.map(lambda seed: play_game(own.player, rules, seed), seeds))
