"""A small network that rates a position: each column alone, and then their sum."""

from spiderbank_solver.kernel.jit import Record, routine
from spiderbank_solver.kernel.lookahead import lanes
from spiderbank_solver.kernel.lookahead.features import (
    TABLE_FEATURES_AT_ONCE,
    column_features,
    table_features,
)
from spiderbank_solver.kernel.lookahead.workspace import COLUMN_UNITS, SCALE_BITS


@routine
def _rate_pile(space: Record, number: int) -> None:
    network, count = space.network, column_features(space, number)
    sums = lanes.load(network.column_in, space.features[0])
    for index in range(1, count):
        sums = lanes.add(sums, lanes.load(network.column_in, space.features[index]))
    lanes.store(space.column_levels, 0, lanes.rectified(sums))
    vector = lanes.times(lanes.load(network.column_out, 0), space.column_levels[0, 0])
    for unit in range(1, COLUMN_UNITS):
        row = lanes.load(network.column_out, unit)
        vector = lanes.add(vector, lanes.times(row, space.column_levels[0, unit]))
    lanes.store(space.pile_vectors, number, lanes.shifted(vector, SCALE_BITS))
    space.piles[number].is_rated = True


@routine
def rate(space: Record) -> int:
    """The log-odds of winning from `space.rated`, in units of 2^-20."""
    network = space.network
    for column in range(space.table.columns):
        if not space.piles[space.rated[column]].is_rated:
            _rate_pile(space, space.rated[column])
    table_features(space)
    sums = lanes.load(network.table_in, space.table_features[0])
    for index in range(1, TABLE_FEATURES_AT_ONCE):
        sums = lanes.add(sums, lanes.load(network.table_in, space.table_features[index]))
    for column in range(space.table.columns):
        sums = lanes.add(sums, lanes.load(space.pile_vectors, space.rated[column]))
    total = lanes.dot(lanes.rectified(sums), lanes.load(network.heads, space.head))
    return int(total + (network.head_bias[space.head] << SCALE_BITS))
