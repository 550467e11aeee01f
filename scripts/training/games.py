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
from spiderbank_solver.kernel.jit import Array, Record, allocate, entry, record
from spiderbank_solver.kernel.lookahead.entries import step_plan
from spiderbank_solver.kernel.table import make_move
from training.dice import DICE
from training.luck import JUDGE_BUDGET, luck_of
from training.player import Player

KEPT = Path(__file__).parent.parent.parent / "build" / "games"
_WATCH = record(dice=DICE, luck="f8")


@dataclass(frozen=True)
class Game:
    """Its result, and what the player made of each position that was neither won nor stuck."""

    won: bool
    stock_rows: Array
    ratings: Array
    luck: Array
    """Of the move made there, in thousandths."""

    @property
    def results_less_luck(self) -> Array:
        """For each position: the result, less the luck that was still to come."""
        return self.won - self.luck[::-1].cumsum()[::-1] / 1000


@entry
def _follow_hint(space: Record, judge: Record, watch: Record) -> int:
    """Says whether the game goes on."""
    step_plan(space, 1 << 40)
    if space.plan_length == 0 or space.chance == 1000:
        return 0
    watch.luck = luck_of(judge, watch.dice, space.table, space.plan[0])
    make_move(space.table, space.plan[0])
    return 1


def play_game(player: Player, judge: Player, rules: Rules, seed: int) -> Game:
    """It stops once a win is in sight, since the hints never lose sight of one."""
    space, start, watch, moves = player.space, our_deal(rules, seed), allocate(_WATCH), []
    player.begin(start)
    judge.begin(start)
    judge.space["keeps_stacks"], watch["dice"]["state"] = True, seed << 32
    rows = space["table"]["stock_rows"]
    while _follow_hint(space, judge.space, watch):
        moves.append((rows, space["rating"], round(1000 * watch["luck"])))
        rows = space["table"]["stock_rows"]
    return Game(bool(space["chance"] == 1000), *np.array(moves, int).reshape(-1, 3).T)


def play_games(
    network: Record, rules: Rules, seeds: Iterable[int], budget: int, jobs: int
) -> Iterator[Game]:
    own = threading.local()

    def sit_down() -> None:
        own.player, own.judge = Player(network, budget), Player(network, JUDGE_BUDGET)

    with ThreadPoolExecutor(jobs, initializer=sit_down) as pool:
        yield from pool.map(lambda seed: play_game(own.player, own.judge, rules, seed), seeds)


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
            row = [seed, game.won, *np.stack([game.stock_rows, game.ratings, game.luck]).tolist()]
            print(json.dumps(row), file=file, flush=True)
    return [games[seed] for seed in seeds]
