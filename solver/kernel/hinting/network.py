"""A small network that rates a position: each column alone, and then their sum."""

from solver.kernel.hinting import lanes
from solver.kernel.hinting.features import TABLE_FEATURES_AT_ONCE, column_features, table_features
from solver.kernel.hinting.outlook import COLUMN_UNITS, SCALE_BITS
from solver.kernel.jit import Record, routine


@routine
def _rate_pile(outlook: Record, number: int) -> None:
    network, count = outlook.network, column_features(outlook, number)
    sums = lanes.load(network.column_in, outlook.features[0])
    for index in range(1, count):
        sums = lanes.add(sums, lanes.load(network.column_in, outlook.features[index]))
    lanes.store(outlook.column_levels, 0, lanes.rectified(sums))
    vector = lanes.times(lanes.load(network.column_out, 0), outlook.column_levels[0, 0])
    for unit in range(1, COLUMN_UNITS):
        row = lanes.load(network.column_out, unit)
        vector = lanes.add(vector, lanes.times(row, outlook.column_levels[0, unit]))
    lanes.store(outlook.pile_vectors, number, lanes.shifted(vector, SCALE_BITS))
    outlook.piles[number].is_rated = True


@routine
def rate(outlook: Record) -> int:
    """The log-odds of winning from `outlook.rated`, in units of 2^-20."""
    network = outlook.network
    for column in range(outlook.table.columns):
        if not outlook.piles[outlook.rated[column]].is_rated:
            _rate_pile(outlook, outlook.rated[column])
    table_features(outlook)
    sums = lanes.load(network.table_in, outlook.table_features[0])
    for index in range(1, TABLE_FEATURES_AT_ONCE):
        sums = lanes.add(sums, lanes.load(network.table_in, outlook.table_features[index]))
    for column in range(outlook.table.columns):
        sums = lanes.add(sums, lanes.load(outlook.pile_vectors, outlook.rated[column]))
    total = lanes.dot(lanes.rectified(sums), lanes.load(network.heads, outlook.head))
    return int(total + (network.head_bias[outlook.head] << SCALE_BITS))
