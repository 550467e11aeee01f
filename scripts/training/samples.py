"""A position as the network was told of it, and what it should have said."""

import numpy as np

from spiderbank_solver.kernel.bits import MAX_COLUMNS
from spiderbank_solver.kernel.jit import Array, Record, inline, record, routine
from spiderbank_solver.kernel.lookahead.features import TABLE_FEATURES_AT_ONCE, column_features
from spiderbank_solver.kernel.lookahead.links import link_features, supply_features
from spiderbank_solver.kernel.lookahead.storage import LINKS
from spiderbank_solver.kernel.lookahead.workspace import SCALE_BITS

MOST_RIVALS = 4
RATING_UNIT = 1 << 2 * SCALE_BITS
"""The rating that stands for log-odds of 1."""
_STUCK = 0.02

SAMPLE = record(
    target="f4",
    rivals="u1",  # how many samples, from this one on, are learned together; 0 for the later ones
    table_count="u1",
    link_count="u2",
    column_counts=("u1", MAX_COLUMNS),
    supply=("u1", (LINKS, 4)),
    table=("u2", TABLE_FEATURES_AT_ONCE),
    columns=("u2", 240),
    links=("u2", 330),
)
"""The few positions that have more features lose the last of them."""


@inline
def as_chance(rating: int) -> float:
    return float(1 / (1 + np.exp(-rating / RATING_UNIT)))


@inline
def planned_chance(space: Record) -> float:
    """After a search, by the network alone."""
    if space.plan_length == 0:
        return _STUCK
    return 1.0 if space.chance == 1000 else as_chance(space.rating)


@inline
def _keep(space: Record, count: int, kept: Array, first: int) -> int:
    count = min(count, len(kept) - first)
    for index in range(count):
        kept[first + index] = space.features[index]
    return count


@routine
def remember(space: Record, sample: Record) -> None:
    """Describe the position that the plan heads for."""
    sample.rivals, sample.link_count, kept = 1, 0, 0
    sample.table_count = TABLE_FEATURES_AT_ONCE - MAX_COLUMNS + space.table.columns
    for index in range(TABLE_FEATURES_AT_ONCE):
        sample.table[index] = space.table_features[index]
    for link in range(LINKS):
        for index, feature in enumerate(supply_features(space, link)):
            sample.supply[link, index] = feature
    for column in range(space.table.columns):
        stack = space.rated.stacks[column]
        sample.column_counts[column] = _keep(
            space, column_features(space, stack), sample.columns, kept
        )
        kept += sample.column_counts[column]
        sample.link_count += _keep(
            space, link_features(space, stack), sample.links, sample.link_count
        )
