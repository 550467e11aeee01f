"""The moves still to try: a stack of edges for each distance, and none beyond the budget's reach.

So the queues never hold more than a word for each node. The first word of a block leads to the
block before it, and a tip of 0 is an empty stack.
"""

from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.lookahead.storage import BLOCK, LEVEL_RING, word_at


@inline
def clear_queues(space: Record, horizon: int) -> None:
    for level in range(LEVEL_RING):
        space.tips[level], space.waiting[level] = 0, 0
    space.horizon, space.promised, space.untaken = horizon, 0, 0
    space.block_count, space.free_block = 1, 0


@inline
def push(space: Record, edge: int, distance: int, nodes: int) -> None:
    """Queue an edge that will cost that many nodes."""
    if distance >= space.horizon:
        return
    level = distance & LEVEL_RING - 1
    tip = space.tips[level] + 0
    if tip & BLOCK - 1 == 0:
        block = space.free_block
        if block:
            space.free_block = word_at(space.queues_address, block).value
        else:
            block, space.block_count = BLOCK * space.block_count, space.block_count + 1
        word_at(space.queues_address, block).value, tip = tip, block + 1
    word_at(space.queues_address, tip).value, space.tips[level] = edge, tip + 1
    space.waiting[level] += nodes
    space.promised += nodes
    space.untaken += 1


@inline
def _release_block(space: Record, level: int) -> None:
    block = space.tips[level] - 1 & -BLOCK
    link = word_at(space.queues_address, block)
    space.tips[level], link.value, space.free_block = link.value, space.free_block, block


@inline
def pop(space: Record, level: int) -> int:
    tip = space.tips[level] - 1
    edge: int = word_at(space.queues_address, tip).value + 0
    space.tips[level] = tip
    space.untaken -= 1
    if tip & BLOCK - 1 == 1:
        _release_block(space, level)
    return edge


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
