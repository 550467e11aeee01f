"""Tune one file of search weights by evolution strategies, on seeds from 100,000 up.

    scripts/python scripts/tune_search.py spider 4 win --allowance 8000 --steps 200

Each step plays every deal twice, with a random change to the weights added and taken away, and
moves the weights toward whichever did better.
"""

import os
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click
import numpy as np

from spiderbank_solver.game.catalog import GAMES
from spiderbank_solver.game.numbering import deal
from spiderbank_solver.game.position import Position
from spiderbank_solver.kernel.encoding import encode_position
from spiderbank_solver.kernel.jit import Record, allocate, entry, record
from spiderbank_solver.kernel.solve.host import find_verdict, load_tuning
from spiderbank_solver.kernel.solve.workspace import SHORT
from spiderbank_solver.kernel.staged.plan import make_plan
from spiderbank_solver.kernel.staged.rounds import FIRST_WIN, advance_round, begin_round
from spiderbank_solver.kernel.staged.weights import (
    TERMS,
    Weights,
    read_weights,
    weights_path,
    write_weights,
)
from spiderbank_solver.kernel.staged.workspace import LARGEST_WEIGHT, SEARCH_TERMS, STAGED
from spiderbank_solver.limits import Limits, never_stop

FIRST_SEED = 100_000
_BATCHES = 8
_NEVER_NEGATIVE = [term in SEARCH_TERMS or term.endswith(".move") for term in TERMS]
_space = allocate(record(weights=("i2", (len(TERMS), 3)), staged=STAGED))


@entry
def play_round(space: Record, allowance: int, breadth: int, ordered: int) -> int:
    """One round on a new deal. Returns the length of its win, or -1."""
    staged = space.staged
    make_plan(staged, space.weights, staged.table.stock_rows, 0, 0, breadth, ordered)
    begin_round(staged, allowance, 2 * allowance, FIRST_WIN)
    advance_round(staged, 2 * allowance)
    return int(staged.line_length)


def bounded(weights: Weights) -> Weights:
    least = np.where(_NEVER_NEGATIVE, 0, -LARGEST_WEIGHT)[:, None]
    return np.asarray(np.clip(weights, least, LARGEST_WEIGHT))


@dataclass(frozen=True)
class Trial:
    game: str
    suits: int
    aim: str
    allowance: int
    breadth: int
    ordered: bool

    def reward(self, position: Position, weights: Weights) -> tuple[float, int]:
        """How well these weights do on a deal, and the length of their win, or 0."""
        weights = np.rint(bounded(weights))
        if self.aim == "short":  # as `generate` uses them, on the wins that come quickly
            load_tuning(self.game, self.suits)["weights"][SHORT] = weights
            line = find_verdict(position, Limits(4 * self.allowance, shorten=1), never_stop).line
            return (-len(line) / 50, len(line)) if line else (0.0, 0)
        _space["weights"], _space["staged"]["table"] = weights, encode_position(position)
        length = play_round(_space, self.allowance, self.breadth, int(self.ordered))
        if length < 0:
            return 0.0, 0
        # Long wins cost time to replay and to shorten.
        return 1.5 - 0.5 * _space["staged"]["nodes"] / self.allowance - length / 1500, length


def spread(weights: Weights) -> Weights:
    floor = np.array([[3.0 if term.endswith(".move") else 14.0] for term in TERMS])
    return np.asarray(floor + 0.16 * np.abs(weights))


def run_batch(
    trial: Trial, weights: Weights, seeds: list[int], key: int
) -> tuple[Weights, list[int]]:
    generator = np.random.default_rng(key)
    gradient, lengths, scale = np.zeros_like(weights), [], spread(weights)
    for seed in seeds:
        position = deal(trial.game, trial.suits, seed)
        # A term's three values mostly move together, which takes fewer games to learn.
        noise = 0.8 * generator.normal(size=(len(TERMS), 1)) + 0.6 * generator.normal(
            size=weights.shape
        )
        (up, first), (down, second) = (
            trial.reward(position, weights + s * scale * noise) for s in (1, -1)
        )
        gradient += (up - down) * noise
        lengths += [first, second]
    return gradient, lengths


@click.command(help=__doc__)
@click.argument("game", type=click.Choice(list(GAMES)))
@click.argument("suits", type=int)
@click.argument("aim", type=click.Choice(["win", "hard", "short"]))
@click.option(
    "--allowance", default=8000, help="Nodes for a round; `short` gets four to find its win."
)
@click.option("--steps", default=100)
@click.option("--deals", default=400, help="Deals a step.")
@click.option("--rate", default=0.3, help="The first step's size, in spreads. It falls to a fifth.")
@click.option("--breadth", default=0)
@click.option("--ordered", is_flag=True)
@click.option("--start", type=Path, help="Begin from this weights file.")
@click.option("--seeds", "seed_file", type=Path, help="Draw deals from the seeds in this file.")
@click.option("--out", type=Path, help="Write here, not over the shipped weights.")
@click.option("--jobs", default=os.cpu_count())
def main(
    steps: int, deals: int, rate: float, start: Path | None, seed_file: Path | None, jobs: int,
    out: Path | None, **settings: object,
) -> None:  # fmt: skip
    trial = Trial(**settings)  # type: ignore[arg-type]
    path = weights_path(trial.game, trial.suits, trial.aim)
    weights = read_weights(start or path)
    pool = np.loadtxt(seed_file, dtype=int) if seed_file else np.arange(FIRST_SEED, 10 * FIRST_SEED)
    if pool.min() < FIRST_SEED:
        raise click.UsageError(f"seeds below {FIRST_SEED} are kept for reporting")
    generator = np.random.default_rng(int(np.abs(weights).sum()))
    run_batch(trial, weights, [FIRST_SEED], 0)  # compile once, before the workers start
    lengths: list[int] = []
    with ProcessPoolExecutor(jobs) as workers:
        for step in range(steps):
            seeds = generator.choice(pool, (_BATCHES, deals // _BATCHES)).tolist()
            keys = generator.integers(2**62, size=_BATCHES).tolist()
            results = list(workers.map(partial(run_batch, trial, weights), seeds, keys))
            gradient = np.sum([gradient for gradient, _ in results], axis=0)
            size = rate * (1 - 0.8 * step / steps) / (gradient.std() + 1e-9)
            weights = bounded(weights + size * spread(weights) * gradient)
            lengths += [length for _, batch in results for length in batch]
            if (step + 1) % max(steps // 10, 1) == 0:
                wins = [length for length in lengths if length]
                click.echo(
                    f"{step + 1}: won {len(wins) / len(lengths):.3f} in {np.mean(wins):.1f} moves"
                )
                write_weights(out or path, weights)
                lengths = []
    write_weights(out or path, weights)


if __name__ == "__main__":
    main()
