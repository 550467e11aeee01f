"""The lookahead's tables, which lie in memory that the caller gives and need not clear.

A stack is all that one column holds: a run, or a face-down card, on top of another stack. Equal
stacks share one number, so that the network looks at each only once. A position is a stack number
for each column. A search meets a few hundred stacks, however many positions.
"""

import numpy as np

from spiderbank_solver.kernel.bits import MAX_COLUMNS
from spiderbank_solver.kernel.jit import Record, inline, record
from spiderbank_solver.kernel.memory import array_at, record_at

TABLE_UNITS, RANK_UNITS, SUIT_UNITS = 64, 16, 4
LINKS = 12
MAX_STACKS = 1 << 11
MAX_NODES = (1 << 18) - 3
LEAST_NODES = 100
MAX_POSITIONS = 1 << 17
"""Most nodes lead to a position already seen."""
MOST_MOVES = 512
"""More than any position has."""
LEVEL_RING = 128
"""Longer than any step, so that distances can share this many queues."""
BLOCK = 128
"""Each queue is a chain of blocks of this many edges."""

ON_TABLE, ON_HIDDEN, ON_FIT, ON_MISFIT = range(4)
"""What a run rests on: a stack's `link`."""

# A run is of one suit. A sequence descends whatever its suits, and a break parts two sequences.
# A set of cards has bit `card` for each. Take this column, from the table up:
#
#     ?? 4D | 9S 8H 7H    head 8H, top 7H, length 2, link ON_FIT, below "?? 4D 9S"
#                         near {9S 8H 7H}, near_head 9S, near_heads {9S 8H}, near_tops {9S 7H}
#                         next_top 4, breaks 1, hidden 1
SETS = record(
    tops="i8",
    heads="i8",
    loose_heads="i8",  # a head, unless it rests on a card that it fits
    visible="i8",
    near="i8",
    near_heads="i8",
    near_tops="i8",
    ranks="i8",  # of `near_head`; and from bit 16, `next_top`; and UNRATED
)
"""Those of a position are the union of its stacks'."""
TALLIES = record(
    top_ranks="i8",  # four bits for each rank
    near_head_ranks="i8",
    counts="i8",  # a byte each: empty columns, cards just turned, cards face down, all cards
    key="u8",
)
"""Those of a position are the sum of its stacks'."""

LINK_SUMS = record(ranks=("i2", (LINKS, RANK_UNITS)), suits=("i2", (4 * LINKS, SUIT_UNITS)))
"""A row for each link, and one for each link in each suit."""

STACK = record(
    vector=("i2", TABLE_UNITS),  # what the network makes of it
    links=LINK_SUMS,
    sets=SETS,
    tallies=TALLIES,
    top_rank=("i2", 16),  # 1 at that rank, which is 0 for an empty column; and at PASSED_OVER
    key="u8",
    below_key="u8",
    below="u2",
    lifts=("i2", 2),  # as sets of ranks: the head, and the rest of the run
    fill_merit="i2",
    head="i1",
    length="i1",  # 0 for a face-down card, which `head` holds
    top="i1",  # UNSEEN for a card that was just turned and is not known
    link="i1",
    near_head="i1",
    near_runs="i1",  # 0, 1 or 2 for one run in the top sequence, two, or more
    base="i1",  # what the top sequence rests on: 0 the table, 1 a face-down card, 2 a break
    kind="i1",  # `base` and `near_runs`, and how much lies beneath
    next_top="i1",
    breaks="i1",
    cards="i1",
    hidden="i1",
    below_head="i1",  # NO_HEAD unless there is a run beneath
    below_top="i1",
    below_link="i1",
    passed_over="i1",  # the next deal is the short one, and brings this column no card
    fill_count="i1",
    is_unsettled="i1",  # its top is a finished run, or a known card that is still face down
    unused=("i1", 22),  # an odd number of cache lines spreads the stacks over the whole cache
)
NO_HEAD, PASSED_OVER, UNRATED = 63, 14, 1 << 40
POSITION = record(stacks=("u2", MAX_COLUMNS), edge="u4")
"""Its `edge` is how it was reached: the number of its parent, and the move in the low bits."""
MOVE_BITS = 12
EDGE = record(edge="u4", slot="u4", mark="u4")
"""With the key of where it leads, so that one which leads nowhere new is never played."""
_WORD = record(value="u4")
_STACK_BYTES, _POSITION_BYTES, _EDGE_BYTES = STACK.itemsize, POSITION.itemsize, EDGE.itemsize
assert MAX_POSITIONS << MOVE_BITS <= 1 << 32
assert _STACK_BYTES % 128 == 64


@inline
def stack_at(space: Record, number: int) -> Record:
    return record_at(space.stacks_address + _STACK_BYTES * number, STACK)


@inline
def position_at(space: Record, number: int) -> Record:
    return record_at(space.positions_address + _POSITION_BYTES * number, POSITION)


@inline
def edge_at(space: Record, number: int) -> Record:
    return record_at(space.queues_address + _EDGE_BYTES * number, EDGE)


@inline
def seen_at(space: Record, slot: int) -> Record:
    return record_at(space.seen_address + 4 * (slot & space.seen_mask), _WORD)


@inline
def clear(address: int, size: int) -> None:
    memory = array_at(address, (size,), np.uint8)
    for place in range(size):
        memory[place] = 0


@inline
def column_count(space: Record) -> int:
    """The bound stops LLVM from making vector loops, which are slow for so few columns."""
    return int(min(space.table.columns, MAX_COLUMNS))


@inline
def seen_slots(nodes: int) -> int:
    slots, positions = 256, min(nodes, MAX_POSITIONS)
    while slots < positions + positions // 4:
        slots *= 2
    return slots


@inline
def most_stacks(nodes: int) -> int:
    return min(512 + nodes // 2, MAX_STACKS)


@inline
def _offsets(nodes: int) -> tuple[int, int, int, int]:
    """Where the positions, the seen keys and the queues start, after the stacks; and the end."""
    positions = _STACK_BYTES * most_stacks(nodes)
    seen = positions + _POSITION_BYTES * (min(nodes, MAX_POSITIONS) + 2)
    queues = seen + 4 * seen_slots(nodes)
    blocks = (nodes + 2 * MOST_MOVES) // (BLOCK - 1) + LEVEL_RING + 2
    return positions, seen, queues, queues + _EDGE_BYTES * BLOCK * blocks


@inline
def bytes_for(nodes: int) -> int:
    return _offsets(nodes)[3]


@inline
def take_memory(space: Record, nodes: int, address: int, size: int) -> None:
    """Lay out the tables for that many nodes, or as many as fit. Under LEAST_NODES, none did."""
    while nodes >= LEAST_NODES and bytes_for(nodes) > size:
        nodes = max(nodes - nodes // 16, LEAST_NODES) if nodes > LEAST_NODES else 0
    positions, seen, queues, _ = _offsets(nodes)
    space.most_nodes, space.most_stacks, space.stack_count = nodes, most_stacks(nodes), 0
    space.stacks_address, space.positions_address = address, address + positions
    space.seen_address, space.queues_address = address + seen, address + queues
