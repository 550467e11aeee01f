"""The ratings' part of the network in floating point, and the slope of its loss over samples."""

from typing import Any

import numpy as np

from spiderbank_solver.kernel import simd
from spiderbank_solver.kernel.bits import MAX_COLUMNS
from spiderbank_solver.kernel.jit import Array, Record, entry, inline, record, routine
from spiderbank_solver.kernel.lookahead.links import unpack_link
from spiderbank_solver.kernel.lookahead.storage import LINKS, RANK_UNITS, SUIT_UNITS, TABLE_UNITS
from spiderbank_solver.kernel.lookahead.workspace import COLUMN_UNITS, NETWORK, WHOLE_SUIT_UNITS
from spiderbank_solver.kernel.memory import prefetch
from training.pacing import STEP_LAYERS
from training.samples import MOST_RIVALS, SAMPLE

LAYERS = tuple(name for name in NETWORK.names or () if name not in (*STEP_LAYERS, "chances"))
WEIGHTS = record(**{name: ("f4", NETWORK[name].shape) for name in LAYERS})
MEMORY = 1 << 20
"""How many of the latest samples are kept."""
BATCH = 512
_APART, _TOGETHER = 5, 0.3
"""How much it matters that rivals differ as they should, and that their mean is right."""

_LEVELS = record(
    columns=("f4", (MAX_COLUMNS, COLUMN_UNITS)),
    column_total=("f4", COLUMN_UNITS),
    ranks=("f4", (LINKS, RANK_UNITS)),
    rank_total=("f4", RANK_UNITS),
    suits=("f4", (4 * LINKS, SUIT_UNITS)),
    suit_totals=("f4", (4, SUIT_UNITS)),
    whole_suits=("f4", (4, WHOLE_SUIT_UNITS)),
    whole_suit_total=("f4", WHOLE_SUIT_UNITS),
    table=("f4", TABLE_UNITS),
)
"""Each layer's sums for one sample. The way back replaces each total with its slope."""
LEARNER = record(
    levels=(_LEVELS, MOST_RIVALS),
    weights=WEIGHTS,
    padding=("u1", -WEIGHTS.itemsize % 64),
    slope=WEIGHTS,
    errors=("f4", MOST_RIVALS),
    columns="i8",
    picks=("i8", BATCH),
    samples=(SAMPLE, MEMORY),
)


@inline
def _layer(sums: Any, weights: Array, levels: Array) -> Any:
    for unit in range(len(levels)):
        sums = simd.add(sums, simd.times(simd.row(weights, unit), levels[unit]))
    return sums


@inline
def _back_through(slope: Any, weights: Array, slopes: Array, levels: Array) -> None:
    for unit in range(len(levels)):
        simd.add_to_row(slopes, unit, simd.times(slope, levels[unit]))
        levels[unit] = simd.dot(slope, simd.row(weights, unit))


@inline
def _clear(place: Array) -> None:
    simd.store(place, simd.zeros(place))


@routine
def rate_sample(net: Record, sample: Record, columns: int, levels: Record) -> float:
    """In log-odds."""
    total, first = simd.zeros(levels.column_total), 0
    _clear(levels.columns)
    for column in range(columns):
        own = simd.zeros(levels.column_total)
        for index in range(first, first + sample.column_counts[column]):
            own = simd.add(own, simd.row(net.column_in, sample.columns[index]))
        simd.add_to_row(levels.columns, column, own)
        total, first = simd.add(total, simd.rectified(own)), first + sample.column_counts[column]
    simd.store(levels.column_total, total)
    _clear(levels.ranks)
    _clear(levels.suits)
    for link in range(LINKS):
        for place in range(4):
            simd.add_to_row(levels.ranks, link, simd.row(net.supply_in, sample.supply[link, place]))
            simd.add_to_row(levels.suits, 4 * link + place, simd.row(net.suit_bias, link))
    for index in range(sample.link_count):
        feature, link, in_suit = unpack_link(sample.links[index])
        simd.add_to_row(levels.ranks, link, simd.row(net.rank_in, feature))
        simd.add_to_row(levels.suits, in_suit, simd.row(net.suit_in, feature))
    simd.fold_into(levels.rank_total, simd.rectified(simd.load(levels.ranks)))
    simd.fold_into(levels.suit_totals, simd.rectified(simd.load(levels.suits)))
    _clear(levels.whole_suits)
    for suit in range(4):
        bias = simd.row(net.whole_suit, SUIT_UNITS)
        simd.add_to_row(
            levels.whole_suits, suit, _layer(bias, net.whole_suit, levels.suit_totals[suit])
        )
    simd.fold_into(levels.whole_suit_total, simd.rectified(simd.load(levels.whole_suits)))
    sums = _layer(simd.zeros(levels.table), net.column_out, levels.column_total)
    sums = _layer(sums, net.rank_out, levels.rank_total)
    sums = _layer(sums, net.suit_out, levels.whole_suit_total)
    for index in range(sample.table_count):
        sums = simd.add(sums, simd.row(net.table_in, sample.table[index]))
    simd.store(levels.table, simd.rectified(sums))
    head = sample.table[0]
    return float(net.head_bias[head] + simd.dot(simd.rectified(sums), simd.row(net.heads, head)))


@inline
def _add_link_slopes(net: Record, slope: Record, sample: Record, levels: Record) -> None:
    for suit in range(4):
        own = simd.row(levels.whole_suits, suit)
        own = simd.where_positive(own, simd.load(levels.whole_suit_total))
        simd.add_to_row(slope.whole_suit, SUIT_UNITS, own)
        _back_through(own, net.whole_suit, slope.whole_suit, levels.suit_totals[suit])
    by_rank = simd.load(levels.rank_total)
    for link in range(LINKS):
        own = simd.where_positive(simd.row(levels.ranks, link), by_rank)
        for place in range(4):
            simd.add_to_row(slope.supply_in, sample.supply[link, place], own)
            gate, by_suit = (
                simd.row(levels.suits, 4 * link + place),
                simd.row(levels.suit_totals, place),
            )
            simd.add_to_row(slope.suit_bias, link, simd.where_positive(gate, by_suit))
    for index in range(sample.link_count):
        feature, link, in_suit = unpack_link(sample.links[index])
        own = simd.where_positive(simd.row(levels.ranks, link), by_rank)
        simd.add_to_row(slope.rank_in, feature, own)
        gate, by_suit = simd.row(levels.suits, in_suit), simd.row(levels.suit_totals, in_suit & 3)
        simd.add_to_row(slope.suit_in, feature, simd.where_positive(gate, by_suit))


@routine
def _add_slope(learner: Record, sample: Record, levels: Record, error: float) -> None:
    net, slope, head, first = learner.weights, learner.slope, sample.table[0], 0
    slope.head_bias[head] += error
    table = simd.load(levels.table)
    simd.add_to_row(slope.heads, head, simd.times(table, error))
    table = simd.where_positive(table, simd.times(simd.row(net.heads, head), error))
    for index in range(sample.table_count):
        simd.add_to_row(slope.table_in, sample.table[index], table)
    _back_through(table, net.column_out, slope.column_out, levels.column_total)
    _back_through(table, net.rank_out, slope.rank_out, levels.rank_total)
    _back_through(table, net.suit_out, slope.suit_out, levels.whole_suit_total)
    for column in range(learner.columns):
        own = simd.where_positive(simd.row(levels.columns, column), simd.load(levels.column_total))
        for index in range(first, first + sample.column_counts[column]):
            simd.add_to_row(slope.column_in, sample.columns[index], own)
        first += sample.column_counts[column]
    _add_link_slopes(net, slope, sample, levels)


@entry
def add_slopes(learner: Record) -> None:
    """Of the cross-entropy, over the samples in `picks` and their rivals."""
    samples, errors = learner.samples, learner.errors
    for number, pick in enumerate(learner.picks):
        prefetch(samples[learner.picks[(number + 4) % BATCH] % MEMORY])
        count, mean = samples[pick % MEMORY].rivals, 0.0
        for index in range(count):
            sample = samples[(pick + index) % MEMORY]
            odds = rate_sample(learner.weights, sample, learner.columns, learner.levels[index])
            errors[index] = 1 / (1 + np.exp(-odds)) - sample.target
            mean += errors[index] / count
        for index in range(count):
            error = _APART * (errors[index] - mean) + (_TOGETHER if count > 1 else 1) * mean
            _add_slope(learner, samples[(pick + index) % MEMORY], learner.levels[index], error)
