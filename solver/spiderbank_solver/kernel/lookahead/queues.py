"""The moves still to try: a list of edges for each distance, and none beyond the budget's reach.

So the queues never hold more than an edge for each node. The first place in a block leads to the
block before it, and a tip of 0 is an empty list.
"""

import numpy as np

from spiderbank_solver.kernel.jit import Hash, Record, inline, routine
from spiderbank_solver.kernel.lookahead.storage import (
    BLOCK,
    LEVEL_RING,
    MOVE_BITS,
    edge_at,
    position_at,
    seen_at,
)
from spiderbank_solver.kernel.memory import prefetch

_AHEAD = 12
"""How many edges early their memory is fetched."""


@inline
def clear_queues(space: Record, horizon: int) -> None:
    for level in range(LEVEL_RING):
        space.tips[level], space.waiting[level] = 0, 0
    space.horizon, space.promised, space.untaken = horizon, 0, 0
    space.block_count, space.free_block = 1, 0


@inline
def slot_and_mark(key: Hash) -> tuple[int, int]:
    """Where the search for a key begins among those seen, and what is kept of it: never 0."""
    return int(np.int64(key >> np.uint64(32))), int(np.int64(key) & 0xFFFFFFFF | 1)


@inline
def push(space: Record, distance: int, edge: int, key: Hash, nodes: int) -> None:
    """Queue an edge that will cost that many nodes, short of the horizon."""
    level = distance & LEVEL_RING - 1
    tip = space.tips[level] + 0
    if tip & BLOCK - 1 == 0:
        block = space.free_block
        if block:
            space.free_block = edge_at(space, block).edge
        else:
            block, space.block_count = BLOCK * space.block_count, space.block_count + 1
        edge_at(space, block).edge, tip = tip, block + 1
    queued, space.tips[level] = edge_at(space, tip), tip + 1
    queued.edge, (queued.slot, queued.mark) = edge, slot_and_mark(key)
    space.waiting[level] += nodes
    space.promised += nodes
    space.untaken += 1


@inline
def _release_block(space: Record, level: int) -> None:
    block = space.tips[level] - 1 & -BLOCK
    link = edge_at(space, block)
    space.tips[level], link.edge, space.free_block = link.edge, space.free_block, block


@inline
def pop(space: Record, level: int) -> Record:
    """The newest edge, which lasts until the next push."""
    tip = space.tips[level] - 1
    space.tips[level] = tip
    space.untaken -= 1
    if tip & BLOCK - 1 == 1:
        _release_block(space, level)
    # What lies before a block's start is no edge, but a prefetch reads nothing.
    soon = edge_at(space, tip - _AHEAD)
    prefetch(seen_at(space, soon.slot))
    prefetch(position_at(space, soon.edge + 0 >> MOVE_BITS))
    return edge_at(space, tip)


@routine
def draw_horizon(space: Record) -> None:
    """Drop the furthest distances, until what is left fits the budget."""
    while space.promised > space.budget and space.horizon > space.distance:
        space.horizon = min(space.horizon, space.distance + LEVEL_RING) - 1
        level = space.horizon & LEVEL_RING - 1
        space.promised -= space.waiting[level]
        space.waiting[level] = 0
        while space.tips[level]:
            _release_block(space, level)
