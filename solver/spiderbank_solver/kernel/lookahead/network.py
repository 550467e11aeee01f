"""A small network that rates a position: each column alone, and then their sum."""

from typing import Any

from spiderbank_solver.kernel import simd
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.lookahead.features import (
    BY_COLUMN,
    column_features,
    rated_rows,
    table_features,
)
from spiderbank_solver.kernel.lookahead.storage import UNRATED, column_count, stack_at
from spiderbank_solver.kernel.lookahead.workspace import (
    CHANCE_KNOTS,
    COLUMN_UNITS,
    EVEN_KNOT,
    KNOT_BITS,
    SCALE_BITS,
)


@inline
def _share(space: Record, unit: int) -> Any:
    weights = simd.widened(simd.row(space.network.column_out, unit))
    return simd.times(weights, space.column_levels[unit])


@routine
def _rate_stack(space: Record, number: int) -> None:
    network, count, stack = space.network, column_features(space, number), stack_at(space, number)
    sums = simd.row(network.column_in, space.features[0])
    for index in range(1, count):
        sums = simd.add(sums, simd.row(network.column_in, space.features[index]))
    simd.store(space.column_levels, simd.rectified(sums))
    vector = _share(space, 0)
    for unit in range(1, COLUMN_UNITS):
        vector = simd.add(vector, _share(space, unit))
    simd.store(stack.vector, simd.narrowed(simd.shifted(vector, SCALE_BITS)))
    stack.sets.ranks &= ~UNRATED


@inline
def rate(space: Record, position: Record) -> int:
    """The log-odds of winning from a position that is summed up, in units of 2^-20."""
    network, stacks = space.network, position.stacks
    if space.sets.ranks & UNRATED:
        for column in range(column_count(space)):
            if stack_at(space, stacks[column]).sets.ranks & UNRATED:
                _rate_stack(space, stacks[column])
    table_features(space, position)
    head = space.table_features[0]
    sums = simd.row(network.table_in, head)
    for index in range(1, BY_COLUMN):
        sums = simd.add(sums, simd.row(network.table_in, space.table_features[index]))
    for column in range(column_count(space)):
        own = simd.row(network.table_in, space.table_features[BY_COLUMN + column])
        sums = simd.add(sums, simd.add(own, simd.load(stack_at(space, stacks[column]).vector)))
    levels, weights = simd.rectified(sums), simd.row(network.heads, head)
    total = simd.dot(simd.widened(levels), simd.widened(weights))
    return int(total + (network.head_bias[head] << SCALE_BITS))


@inline
def chance_of(space: Record, rating: int) -> int:
    """In thousandths, how often the fair player wins after heading for a position so rated."""
    place = min(max(rating + (EVEN_KNOT << KNOT_BITS), 0), (CHANCE_KNOTS - 1 << KNOT_BITS) - 1)
    knots, knot = space.network.chances[rated_rows(space)], place >> KNOT_BITS
    rise = (knots[knot + 1] - knots[knot]) * (place - (knot << KNOT_BITS))
    return int(min(max(knots[knot] + (rise >> KNOT_BITS), 1), 999))
