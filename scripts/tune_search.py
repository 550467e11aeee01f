"""Tune one file of search weights by evolution strategies, on seeds from 100,000 up.

    scripts/python scripts/tune_search.py spider-4suit win --allowance 8000 --steps 200

Each step plays every deal twice, with a random change to the weights added and taken away, and
moves the weights toward whichever did better.
"""

import json
import os
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray
from training.encoding import encode_position

from spiderbank_solver.data_files import DATA, data_file
from spiderbank_solver.game.catalog import READY
from spiderbank_solver.game.numbering import our_deal
from spiderbank_solver.host.weights import weights_blob
from spiderbank_solver.kernel.jit import Record, allocate
from spiderbank_solver.kernel.requests.workspace import WEIGHTS
from spiderbank_solver.kernel.solve.entries import begin_solve, step_solve
from spiderbank_solver.kernel.solve.workspace import AIMS, SHORT, SOLVE, WIN
from spiderbank_solver.kernel.staged.workspace import COST_TERMS, LARGEST_WEIGHT, SEARCH_TERMS
from spiderbank_solver.kernel.states import PAUSED, WON

FIRST_SEED = 100_000
TERMS = (*(f"{view}.{term}" for view in ("guide", "judge") for term in COST_TERMS), *SEARCH_TERMS)
_BATCHES = 8
_NODES_WORTH_A_MOVE = 6000
_NEVER_NEGATIVE = [term in SEARCH_TERMS or term.endswith(".move") for term in TERMS]
_space, _memory = allocate(SOLVE), np.empty(300 * 10**6, np.uint8)
_ADDRESS = _memory.ctypes.data + 63 & ~63

Weights = NDArray[np.float64]
"""A row for each term: its value in the first stage, before the last deal, and after it."""


def read_weights(path: Path) -> Weights:
    data = json.loads(path.read_text(encoding="utf-8"))
    return np.array([data[term] for term in TERMS], dtype=np.float64)


def write_weights(path: Path, weights: Weights) -> None:
    rows = np.rint(weights).astype(int).tolist()
    lines = [f' "{term}": {row}' for term, row in zip(TERMS, rows, strict=True)]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def bounded(weights: Weights) -> Weights:
    least = np.where(_NEVER_NEGATIVE, 0, -LARGEST_WEIGHT)[:, None]
    return np.asarray(np.clip(weights, least, LARGEST_WEIGHT))


@dataclass(frozen=True)
class Trial:
    game: str
    aim: str
    allowance: int
    breadth: int = 0
    ordered: bool = False

    def reward(self, table: Record, weights: Weights) -> tuple[float, int]:
        """How well these weights do on a deal, and the length of their win, or 0."""
        _space["table"] = table
        _space["tuning"] = np.frombuffer(weights_blob(self.game), WEIGHTS, 1)[0]["tuning"]
        tuning, is_short = _space["tuning"], self.aim == "short"
        tuning["weights"][SHORT if is_short else WIN] = np.rint(bounded(weights))
        if not is_short:  # one round, in the style that they are for
            tuning["first_allowance"], tuning["opening_rounds"] = self.allowance, 0
            tuning["styles"][0] = (WIN, self.breadth, self.ordered)
        budget = self.allowance * (4 if is_short else 1)
        state = begin_solve(_space, budget, int(is_short), _ADDRESS, len(_memory) - 64)
        while state == PAUSED:
            state = step_solve(_space, 10**6)
        if state != WON:
            return 0.0, 0
        length = int(_space["line_length"])
        if is_short:  # as `generate` uses them, on the wins that come quickly
            return -(length + _space["spent"] / _NODES_WORTH_A_MOVE) / 50, length
        # Long wins cost time to replay and to shorten.
        return 1.5 - 0.5 * _space["nodes"] / self.allowance - length / 1500, length

    def table(self, seed: int) -> Record:
        return encode_position(our_deal(READY[self.game], seed))


def spread(weights: Weights) -> Weights:
    floor = np.array([[3.0 if term.endswith(".move") else 14.0] for term in TERMS])
    return np.asarray(floor + 0.16 * np.abs(weights))


def joint_directions(weights: Weights) -> Weights:
    """Few ways to change many terms together, each apart for the endgame.

    A win's length hangs on the price of a run against that of a move, which no one term sets.
    """
    directions = []
    for view in ("guide", "judge"):
        rows = {term: np.eye(len(TERMS))[:, [TERMS.index(f"{view}.{term}")]] for term in COST_TERMS}
        unit = 20 + 0.15 * np.abs(weights * (rows["misfit"] + rows["move"])).sum(axis=0)
        run = rows["misfit"] + rows["off_suit"] + rows["footing"] + rows["footing_king"]
        run -= rows["cleared"]
        empties = rows["one_empty"], rows["two_empty"] + rows["more_empty"]
        directions += [unit * terms for terms in (run, run + rows["move"], *empties)]
        directions += [0.25 * weights * terms for terms in (rows["move"], sum(rows.values()))]
    for term in SEARCH_TERMS:
        directions.append((20 + 0.35 * weights) * np.eye(len(TERMS))[:, [TERMS.index(term)]])
    return np.array([each * stages for each in directions for stages in ([1, 1, 0], [0, 0, 1])])


def run_batch(
    trial: Trial, weights: Weights, seeds: list[int], key: int
) -> tuple[Weights, list[int]]:
    generator = np.random.default_rng(key)
    gradient, lengths, scale = np.zeros_like(weights), [], spread(weights)
    joint = joint_directions(weights) / scale
    for seed in seeds:
        table = trial.table(seed)
        if trial.aim == "short":
            noise = np.tensordot(generator.normal(size=len(joint)), joint, 1)
        else:  # a term's three values mostly move together, which takes fewer games to learn
            noise = 0.8 * generator.normal(size=(len(TERMS), 1))
            noise = noise + 0.6 * generator.normal(size=weights.shape)
        (up, first), (down, second) = (
            trial.reward(table, weights + s * scale * noise) for s in (1, -1)
        )
        gradient += (up - down) * noise
        lengths += [first, second]
    return gradient, lengths


@click.command(help=__doc__)
@click.argument("game", type=click.Choice(list(READY)))
@click.argument("aim", type=click.Choice(AIMS))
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
    path = DATA / f"{trial.game}-{trial.aim}.json"
    weights = read_weights(start or data_file(trial.game, trial.aim))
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
