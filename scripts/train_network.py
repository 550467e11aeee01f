"""Train the lookahead's network by self-play, on seeds from 1,000,000 up.

    scripts/python scripts/train_network.py spider 4 --minutes 10

The fair player plays game after game. Each position that it chose to head for is then taught what
came of it: a blend of the game's result and the later ratings, which is TD(lambda).
"""

import time
from pathlib import Path
from typing import Any

import click
import numba
import numpy as np

from spiderbank_solver.game.catalog import GAMES
from spiderbank_solver.game.numbering import deal
from spiderbank_solver.kernel.bits import DEAL, MAX_COLUMNS
from spiderbank_solver.kernel.encoding import encode_position
from spiderbank_solver.kernel.jit import Array, Record, record
from spiderbank_solver.kernel.lookahead.features import TABLE_FEATURES_AT_ONCE, column_features
from spiderbank_solver.kernel.lookahead.network import rate
from spiderbank_solver.kernel.lookahead.search import look_ahead, worth
from spiderbank_solver.kernel.lookahead.weights import network_path, read_network, write_network
from spiderbank_solver.kernel.lookahead.workspace import (
    COLUMN_UNITS,
    LOOKAHEAD,
    NETWORK,
    SCALE_BITS,
    TABLE_UNITS,
)
from spiderbank_solver.kernel.table import is_won, make_move, progress

FIRST_SEED = 1_000_000
_FEATURES_KEPT = 64
_MEMORY = 400_000
_BATCH = 128
_GAMES_PER_STEP = 20
_PEEKING_SHARE = 0.12
_DISCOUNT = 0.001
"""For each move, so that a game which is as good as won still has a way to go."""

SAMPLE = record(
    target="f4",
    rating="f4",
    moves="i2",
    counts=("u1", MAX_COLUMNS),
    table=("u2", TABLE_FEATURES_AT_ONCE),
    columns=("u2", (MAX_COLUMNS, _FEATURES_KEPT)),
)
FLOAT_NETWORK = record(**{name: ("f4", NETWORK[name].shape) for name in NETWORK.names or ()})

_compile: Any = numba.njit(_nrt=False, fastmath=True, error_model="numpy")


@_compile  # type: ignore[untyped-decorator]
def _remember(space: Record, sample: Record) -> None:
    worth(space, space.best)
    sample.rating = 1 / (1 + np.exp(-rate(space) / (1 << 2 * SCALE_BITS)))
    for index in range(TABLE_FEATURES_AT_ONCE):
        sample.table[index] = space.table_features[index]
    for column in range(space.table.columns):
        sample.counts[column] = min(column_features(space, space.rated[column]), _FEATURES_KEPT)
        for index in range(sample.counts[column]):
            sample.columns[column, index] = space.features[index]


@_compile  # type: ignore[untyped-decorator]
def _play(
    space: Record,
    plan: Array,
    start: Record,
    samples: Array,
    first: int,
    budget: int,
    consolation: float,
    blend: float,
) -> int:
    """Play a game into the ring of samples. To save time, plans are followed, not remade."""
    space.table, last = start, first
    while not is_won(space.table):
        look_ahead(space, budget)
        if space.plan_length == 0:
            break
        sample = samples[last % len(samples)]
        for index in range(space.plan_length):
            plan[index] = space.plan[index]
        _remember(space, sample)
        sample.moves, last = 0, last + 1
        for index in range(space.plan_length):
            if plan[index] == DEAL and space.best:  # a second look, first
                break
            sample.moves += 1
            if make_move(space.table, plan[index]):
                break
    value = 1.0 if is_won(space.table) else consolation * (progress(space.table, start) / 1000) ** 2
    for index in range(last - 1, first - 1, -1):
        sample = samples[index % len(samples)]
        sample.target = value
        value = (blend * value + (1 - blend) * sample.rating) * (1 - _DISCOUNT * sample.moves)
    return last


@_compile  # type: ignore[untyped-decorator]
def _add_gradient(net: Record, slope: Record, sample: Record, hidden: Array, sums: Array) -> None:
    """`hidden` has a row for each column, and then one for their total and one for its slope."""
    total, total_slope, head = hidden[-2], hidden[-1], sample.table[0]
    for unit in range(COLUMN_UNITS):
        total[unit] = 0
    for column in range(len(hidden) - 2):
        levels = hidden[column]
        for unit in range(COLUMN_UNITS):
            levels[unit] = 0
        for index in range(sample.counts[column]):
            row = net.column_in[sample.columns[column, index]]
            for unit in range(COLUMN_UNITS):
                levels[unit] += row[unit]
        for unit in range(COLUMN_UNITS):
            total[unit] += max(levels[unit], np.float32(0))
    for unit in range(TABLE_UNITS):
        sums[unit] = 0
    for feature in sample.table:
        for unit in range(TABLE_UNITS):
            sums[unit] += net.table_in[feature, unit]
    for source in range(COLUMN_UNITS):
        for unit in range(TABLE_UNITS):
            sums[unit] += total[source] * net.column_out[source, unit]
    logit = net.head_bias[head]
    for unit in range(TABLE_UNITS):
        logit += max(sums[unit], np.float32(0)) * net.heads[head, unit]

    error = np.float32(1 / (1 + np.exp(-logit)) - sample.target)
    slope.head_bias[head] += error
    for unit in range(TABLE_UNITS):
        slope.heads[head, unit] += error * max(sums[unit], np.float32(0))
        sums[unit] = error * net.heads[head, unit] * (sums[unit] > 0)
    for feature in sample.table:
        for unit in range(TABLE_UNITS):
            slope.table_in[feature, unit] += sums[unit]
    for source in range(COLUMN_UNITS):
        back = np.float32(0)
        for unit in range(TABLE_UNITS):
            slope.column_out[source, unit] += total[source] * sums[unit]
            back += net.column_out[source, unit] * sums[unit]
        total_slope[source] = back
    for column in range(len(hidden) - 2):
        levels = hidden[column]
        for unit in range(COLUMN_UNITS):
            levels[unit] = total_slope[unit] * (levels[unit] > 0)
        for index in range(sample.counts[column]):
            row = slope.column_in[sample.columns[column, index]]
            for unit in range(COLUMN_UNITS):
                row[unit] += levels[unit]


@_compile  # type: ignore[untyped-decorator]
def _learn(
    nets: Array, flat: Array, samples: Array, picks: Array, hidden: Array, sums: Array, rate: float
) -> None:
    """Adam. The rows of `nets` and `flat` are the weights, their slope, and its two moments."""
    weights, slope, mean, square = flat[0], flat[1], flat[2], flat[3]
    step = np.float32(rate)
    for batch in picks:
        for pick in batch:
            _add_gradient(nets[0], nets[1], samples[pick], hidden, sums)
        for index in range(len(weights)):
            gradient = slope[index] + np.float32(1e-12)  # keeps the moments from going denormal
            mean[index] += np.float32(0.1) * (gradient - mean[index])
            square[index] += np.float32(0.002) * (gradient * gradient - square[index])
            change = mean[index] / (np.sqrt(square[index]) + np.float32(1e-3))
            weights[index] -= step * (change + np.float32(0.05) * weights[index])
            slope[index] = 0


def _first_weights(start: Path | None, generator: np.random.Generator) -> Array:
    if start:
        return np.frombuffer(read_network(start).tobytes(), np.int32) / 2**SCALE_BITS
    net = np.zeros(1, FLOAT_NETWORK)
    for layer, spread in (("column_in", 0.05), ("column_out", 0.1), ("table_in", 0.05)):
        net[layer] = generator.normal(0, spread, net[layer].shape)
    net["heads"] = generator.normal(0, 0.1, TABLE_UNITS)
    return net.view(np.float32)


@click.command(help=__doc__)
@click.argument("game", type=click.Choice(list(GAMES)))
@click.argument("suits", type=int)
@click.option("--minutes", default=10.0)
@click.option("--budget", default=1000, help="Nodes for each plan.")
@click.option("--rate", "first_rate", default=4e-4, help="Adam's step. It falls to a tenth.")
@click.option("--consolation", default=0.2, help="The most that a lost game earns.")
@click.option("--blend", default=0.4, help="The lambda of TD(lambda).")
@click.option("--reuse", default=2, help="How often a sample is learned from.")
@click.option("--start", type=Path, help="Begin from this network, not a random one.")
@click.option("--out", type=Path, help="Write here, not over the shipped one.")
def main(
    game: str, suits: int, minutes: float, budget: int, first_rate: float, consolation: float,
    blend: float, reuse: int, start: Path | None, out: Path | None,
) -> None:  # fmt: skip
    generator = np.random.default_rng()
    nets, samples = np.zeros(4, FLOAT_NETWORK), np.zeros(_MEMORY, SAMPLE)
    flat, space = nets.view(np.float32).reshape(4, -1), np.zeros(1, LOOKAHEAD)[0]
    # Moves planned past a turned card are never played, and learning from them weakens the player.
    space["stops_at_turn"] = True
    flat[0], flat[3] = _first_weights(start, generator), 1
    hidden = np.zeros((len(GAMES[game].heights) + 2, COLUMN_UNITS), np.float32)
    sums, average = np.zeros(TABLE_UNITS, np.float32), flat[0].copy()
    plan = space["plan"].copy()
    wins: tuple[list[bool], list[bool]] = ([], [])
    written, began, reports, share = 0, 0.0, 0, 0.0
    while share < 1:
        # The player uses a running average of the weights: a search would exploit their noise.
        average += 0.05 * (flat[0] - average)
        space["network"] = np.rint(average * 2**SCALE_BITS).astype(np.int32).view(NETWORK)[0]
        before = written
        for seed in generator.integers(FIRST_SEED, 2**32, _GAMES_PER_STEP):
            space["peek"] = generator.random() < _PEEKING_SHARE
            table = encode_position(deal(game, suits, int(seed)))
            written = _play(space, plan, table, samples, written, budget, consolation, blend)
            wins[space["peek"]].append(space["table"]["runs"] == 0)
        batches = reuse * (written - before) // _BATCH + 1
        picks = generator.integers(
            written - min(written // 2 + 1, _MEMORY), written, (batches, _BATCH)
        )
        _learn(nets, flat, samples, picks % _MEMORY, hidden, sums, first_rate * (1 - 0.9 * share))
        began = began or time.monotonic()  # after the compiling
        share = (time.monotonic() - began) / (60 * minutes)
        if int(10 * share) > reports:
            click.echo(
                f"{share:4.0%}: fair won {np.mean(wins[0]):.3f}, and peek {np.mean(wins[1]):.3f}"
            )
            write_network(out or network_path(game, suits), space["network"])
            reports, wins = int(10 * share), ([], [])


if __name__ == "__main__":
    main()
