"""A small network that rates a position: each column alone, and then their sum."""

from typing import Any

from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.lookahead import lanes
from spiderbank_solver.kernel.lookahead.features import (
    column_features,
    table_features,
)
from spiderbank_solver.kernel.lookahead.workspace import (
    CHANCE_KNOTS,
    COLUMN_UNITS,
    EVEN_KNOT,
    KNOT_BITS,
    SCALE_BITS,
)


@inline
def _share(space: Record, unit: int) -> Any:
    row = lanes.widened(lanes.load(space.network.column_out, unit))
    return lanes.times(row, space.column_levels[0, unit])


@routine
def _rate_pile(space: Record, number: int) -> None:
    network, count = space.network, column_features(space, number)
    sums = lanes.load(network.column_in, space.features[0])
    for index in range(1, count):
        sums = lanes.add(sums, lanes.load(network.column_in, space.features[index]))
    lanes.store(space.column_levels, 0, lanes.rectified(sums))
    vector = _share(space, 0)
    for unit in range(1, COLUMN_UNITS):
        vector = lanes.add(vector, _share(space, unit))
    lanes.store(space.pile_vectors, number, lanes.narrowed(lanes.shifted(vector, SCALE_BITS)))
    space.piles[number].is_rated = True


@routine
def rate(space: Record) -> int:
    """The log-odds of winning from `space.rated`, in units of 2^-20."""
    network = space.network
    for column in range(space.table.columns):
        if not space.piles[space.rated[column]].is_rated:
            _rate_pile(space, space.rated[column])
    count = table_features(space)
    head = space.table_features[0]
    sums = lanes.load(network.table_in, head)
    for index in range(1, count):
        sums = lanes.add(sums, lanes.load(network.table_in, space.table_features[index]))
    for column in range(space.table.columns):
        sums = lanes.add(sums, lanes.load(space.pile_vectors, space.rated[column]))
    levels, weights = lanes.rectified(sums), lanes.load(network.heads, head)
    total = lanes.dot(lanes.widened(levels), lanes.widened(weights))
    return int(total + (network.head_bias[head] << SCALE_BITS))


@inline
def chance_of(space: Record, rating: int) -> int:
    """In thousandths, how often the fair player wins after heading for a position so rated."""
    place = min(max(rating + (EVEN_KNOT << KNOT_BITS), 0), (CHANCE_KNOTS - 1 << KNOT_BITS) - 1)
    knots, knot = space.network.chances[space.table.stock_rows], place >> KNOT_BITS
    rise = (knots[knot + 1] - knots[knot]) * (place - (knot << KNOT_BITS))
    return int(knots[knot] + (rise >> KNOT_BITS))
