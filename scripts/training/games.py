"""Whole games by the top hint with any network, for comparing, calibrating and measuring."""

import json
import threading
import zlib
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from spiderbank_solver.game.numbering import our_deal
from spiderbank_solver.game.record import Rules
from spiderbank_solver.kernel.jit import Array, Record, entry
from spiderbank_solver.kernel.lookahead.entries import step_plan
from spiderbank_solver.kernel.table import make_move
from training.player import Player

KEPT = Path(__file__).parent.parent.parent / "build" / "games"


@dataclass(frozen=True)
class Game:
    """Its result, and what the player made of each position that was neither won nor stuck."""

    won: bool
    stock_rows: Array
    ratings: Array


@entry
def _follow_hint(space: Record) -> int:
    """Says whether the game goes on."""
    step_plan(space, 1 << 40)
    if space.plan_length:
        make_move(space.table, space.plan[0])
    return int(space.plan_length > 0 and space.chance < 1000)


def play_game(player: Player, rules: Rules, seed: int) -> Game:
    """It stops once a win is in sight, since the hints never lose sight of one."""
    space, stock_rows, ratings = player.space, [], []
    table = space["table"]
    player.begin(our_deal(rules, seed))
    rows = table["stock_rows"]
    while _follow_hint(space):
        stock_rows.append(rows)
        ratings.append(space["rating"])
        rows = table["stock_rows"]
    return Game(bool(space["chance"] == 1000), np.array(stock_rows, int), np.array(ratings, int))


def play_games(
    network: Record, rules: Rules, seeds: Iterable[int], budget: int, jobs: int
) -> Iterator[Game]:
    own = threading.local()

    def sit_down() -> None:
        own.player = Player(network, budget)

    with ThreadPoolExecutor(jobs, initializer=sit_down) as pool:
        yield from pool.map(lambda seed: play_game(own.player, rules, seed), seeds)


def kept_games(
    network: Record, rules: Rules, seeds: Sequence[int], budget: int, jobs: int
) -> list[Game]:
    """They take long, so none is played twice. Delete KEPT after a change to the search's logic."""
    weights = zlib.crc32(network.tobytes()[: network.dtype.fields["chances"][1]])
    KEPT.mkdir(parents=True, exist_ok=True)
    with (KEPT / f"{rules.key}-{budget}-{weights:08x}.jsonl").open("a+", encoding="utf-8") as file:
        file.seek(0)
        rows = map(json.loads, file)
        games = {seed: Game(won, *map(np.array, moves)) for seed, won, *moves in rows}
        new = [seed for seed in seeds if seed not in games]
        for seed, game in zip(new, play_games(network, rules, new, budget, jobs), strict=True):
            games[seed] = game
            row = [seed, game.won, game.stock_rows.tolist(), game.ratings.tolist()]
            print(json.dumps(row), file=file, flush=True)
    return [games[seed] for seed in seeds]
