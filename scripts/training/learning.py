"""The network in floating point, and how it learns from samples: TD(lambda), with Adam."""

import numpy as np

from spiderbank_solver.kernel.bits import MAX_COLUMNS
from spiderbank_solver.kernel.jit import Array, Record, entry, inline, record, routine
from spiderbank_solver.kernel.lookahead.storage import TABLE_UNITS
from spiderbank_solver.kernel.lookahead.workspace import COLUMN_UNITS, NETWORK
from training.self_play import GOES_ON, SAMPLE

LAYERS = ("column_in", "column_out", "table_in", "heads", "head_bias")
WEIGHTS = record(**{name: ("f4", NETWORK[name].shape) for name in LAYERS})
MEMORY = 1 << 20
"""How many of the latest samples are kept."""
BATCH = 256
_BLEND = 0.4
"""The lambda: how much of a target is the next target, and not the next rating."""
_DISCOUNT = 0.0003
"""For each move, so that a game which is as good as won still has a way to go."""
_DECAY = 0.05

LEARNER = record(
    weights=WEIGHTS,
    slope=WEIGHTS,
    mean=WEIGHTS,  # of the slope
    square=WEIGHTS,
    average=WEIGHTS,  # of the weights. It plays, since a search would exploit their noise.
    column_back=("f4", (TABLE_UNITS, COLUMN_UNITS)),  # `column_out`, transposed
    levels=("f4", (MAX_COLUMNS, COLUMN_UNITS)),
    total=("f4", COLUMN_UNITS),
    sums=("f4", TABLE_UNITS),
    columns="i8",
    written="i8",
    picks=("i8", BATCH),
    samples=(SAMPLE, MEMORY),
)


@inline
def _add(row: Array, other: Array, factor: float) -> None:
    for unit in range(len(row)):
        row[unit] += np.float32(factor) * other[unit]


@inline
def _clear(row: Array) -> None:
    for unit in range(len(row)):
        row[unit] = 0


@routine
def _rate(learner: Record, net: Record, sample: Record) -> float:
    """As a chance. It leaves each layer's output in the learner."""
    total, sums, head, first = learner.total, learner.sums, sample.table[0], 0
    _clear(total)
    _clear(sums)
    for column in range(learner.columns):
        levels = learner.levels[column]
        _clear(levels)
        for index in range(first, first + sample.column_counts[column]):
            _add(levels, net.column_in[sample.columns[index]], 1.0)
        first += sample.column_counts[column]
        for unit in range(COLUMN_UNITS):
            total[unit] += max(levels[unit], np.float32(0))
    for index in range(sample.table_count):
        _add(sums, net.table_in[sample.table[index]], 1.0)
    for unit in range(COLUMN_UNITS):
        _add(sums, net.column_out[unit], total[unit])
    odds = net.head_bias[head]
    for unit in range(TABLE_UNITS):
        sums[unit] = max(sums[unit], np.float32(0))
        odds += sums[unit] * net.heads[head, unit]
    return float(1 / (1 + np.exp(-odds)))


@routine
def _add_slope(learner: Record, sample: Record) -> None:
    net, slope, head = learner.weights, learner.slope, sample.table[0]
    error = np.float32(_rate(learner, net, sample) - sample.target)
    total, sums, first = learner.total, learner.sums, 0
    slope.head_bias[head] += error
    _add(slope.heads[head], sums, float(error))
    for unit in range(TABLE_UNITS):
        sums[unit] = error * net.heads[head, unit] if sums[unit] > 0 else np.float32(0)
    for index in range(sample.table_count):
        _add(slope.table_in[sample.table[index]], sums, 1.0)
    for unit in range(COLUMN_UNITS):
        _add(slope.column_out[unit], sums, total[unit])
    _clear(total)
    for unit in range(TABLE_UNITS):
        _add(total, learner.column_back[unit], sums[unit])
    for column in range(learner.columns):
        levels = learner.levels[column]
        for unit in range(COLUMN_UNITS):
            levels[unit] = total[unit] if levels[unit] > 0 else np.float32(0)
        for index in range(first, first + sample.column_counts[column]):
            _add(slope.column_in[sample.columns[index]], levels, 1.0)
        first += sample.column_counts[column]


@entry
def add_slopes(learner: Record) -> None:
    """Of the cross-entropy, over the samples in `picks`."""
    for row in range(COLUMN_UNITS):
        for unit in range(TABLE_UNITS):
            learner.column_back[unit, row] = learner.weights.column_out[row, unit]
    for pick in learner.picks:
        _add_slope(learner, learner.samples[pick % MEMORY])


@entry
def set_targets(learner: Record, first: int, last: int, rate_again: int) -> None:
    """Teach each sample what came of it: a blend of the game's result and the later ratings."""
    value = learner.samples[(last - 1) % MEMORY].target + 0.0
    for index in range(last - 1, first - 1, -1):
        sample = learner.samples[index % MEMORY]
        if rate_again:
            sample.rating = _rate(learner, learner.average, sample)
        sample.target = value if sample.result == GOES_ON else sample.result
        value = _BLEND * sample.target + (1 - _BLEND) * sample.rating
        value *= 1 - _DISCOUNT * sample.moves


def flat(learner: Record, field: str) -> Array:
    """A field of WEIGHTS as one row of numbers, in place."""
    return learner.base[field].view(np.float32)


def learn(learner: Record, batches: Array, rate: float) -> None:
    weights, slope, mean, square, average = (
        flat(learner, field) for field in ("weights", "slope", "mean", "square", "average")
    )
    for picks in batches:
        learner["picks"], slope[:] = picks, 1e-12  # keeps the moments from going denormal
        add_slopes(learner)
        mean += 0.1 * (slope - mean)
        square += 0.002 * (slope * slope - square)
        weights -= rate * (mean / (np.sqrt(square) + 0.02) + _DECAY * weights)
    average += (1 - 0.997 ** len(batches)) * (weights - average)
