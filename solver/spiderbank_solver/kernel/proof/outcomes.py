"""What the counting and pinning games share: the columns that they dig, and the states settled.

Both go depth first, and no step of either can be undone. So a state whose children are all lost is
lost for the rest of the proof, wherever the runs that it dug into are the same.
"""

import numpy as np

from spiderbank_solver.kernel.bits import MAX_COLUMNS, mix
from spiderbank_solver.kernel.capacities import MAX_FLOODS, MAX_LAYERS
from spiderbank_solver.kernel.jit import Array, Record, inline, record
from spiderbank_solver.kernel.memory import array_at, record_at
from spiderbank_solver.kernel.proof import index
from spiderbank_solver.kernel.proof.index import indexed
from spiderbank_solver.kernel.proof.stacks import stack_at
from spiderbank_solver.kernel.states import GAVE_UP, LOST, PAUSED

_LONGEST_KEY = 12
_MOST_RIVALS = 8  # of one key, only the newest are compared

DIGGING = record(
    # Layer 0 of a column is the table, and its runs follow.
    runs=("i1", MAX_COLUMNS),
    heads=("i1", (MAX_COLUMNS, MAX_LAYERS)),
    ends=("i1", (MAX_COLUMNS, MAX_LAYERS)),
    beneath=("u4", (MAX_COLUMNS, MAX_LAYERS)),  # as a stack
    steps="i8",
    is_stopped="i8",  # at an unseen card, or for want of room
    pending_count="i8",
    key=("i8", _LONGEST_KEY),  # all of a state, but for what lies beneath its fixed heads
    # For each state that is being tried, the layers at the foot of each column that have played
    # no part. Depth 0 only receives those of the first.
    depth="u4",
    unread=("u1", (MAX_FLOODS, MAX_COLUMNS)),
)

_OUTCOME = indexed(beneath=("u4", MAX_COLUMNS), read=("i1", MAX_COLUMNS), is_lost="i1")
OUTCOME_BYTES = _OUTCOME.itemsize + 7 & ~7
"""The words of its key follow."""


@inline
def begin_digging(space: Record) -> None:
    """At `space.child`."""
    digging = space.counting.digging
    digging.steps, digging.is_stopped, digging.pending_count, digging.depth = 0, False, 0, 0
    for column in range(space.table.columns):
        stack = stack_at(space, space.child[column])
        digging.runs[column] = digging.unread[0, column] = stack.layers - 1
        for layer in range(stack.layers - 1, -1, -1):
            digging.heads[column, layer], digging.ends[column, layer] = stack.head, stack.end
            digging.beneath[column, layer] = stack.below
            stack = stack_at(space, stack.below)


@inline
def begin_key(space: Record, heads: int, kind: int, by_suit: Array) -> None:
    """Fill in the first five words. `heads` has a card for each column, and `kind` two bits."""
    digging = space.counting.digging
    digging.key[0] = heads << 2 | kind
    for suit in range(4):
        digging.key[1 + suit] = by_suit[suit]


@inline
def hash_key(space: Record, words: int) -> int:
    key, digest = space.counting.digging.key, np.uint64(0)
    for word in range(words):
        digest = (digest ^ digest >> np.uint64(32)) * np.uint64(0x9E3779B97F4A7C15)
        digest += np.uint64(key[word])
    return index.shorten(mix(digest, 0))


@inline
def _fits(space: Record, outcome: Record, layers: Array) -> bool:
    for column in range(space.table.columns):
        theirs, ours = (
            outcome.beneath[column],
            space.counting.digging.beneath[column, layers[column]],
        )
        for _ in range(outcome.read[column] if theirs != ours else 0):
            first, second = stack_at(space, theirs), stack_at(space, ours)
            if first.head != second.head or first.length != second.length:
                return False
            theirs, ours = first.below, second.below
    return True


@inline
def recall(space: Record, outcomes: Record, short_hash: int, words: int, layers: Array) -> int:
    """LOST, with what that read counted as read; GAVE_UP; or PAUSED if the key is not settled."""
    digging, rivals = space.counting.digging, 0
    number = index.newest(outcomes, short_hash)
    while number and rivals < _MOST_RIVALS:
        address = outcomes.records + number * outcomes.record_bytes
        outcome = record_at(address, _OUTCOME)
        number = outcome.older
        if outcome.hash != short_hash:
            continue
        key, difference = array_at(address + OUTCOME_BYTES, (words,), np.int64), 0
        for word in range(words):
            difference |= key[word] ^ digging.key[word]
        rivals += difference == 0
        if difference == 0 and _fits(space, outcome, layers):
            if not outcome.is_lost:
                return GAVE_UP
            unread = digging.unread[digging.depth]
            for column in range(space.table.columns):
                unread[column] = min(unread[column], layers[column] - outcome.read[column])
            return LOST
    return PAUSED


@inline
def read_down_to(space: Record, layers: Array) -> None:
    unread = space.counting.digging.unread[space.counting.digging.depth]
    for column in range(space.table.columns):
        unread[column] = min(unread[column], layers[column])


@inline
def open_state(space: Record, layers: Array) -> None:
    """Its children come next."""
    digging = space.counting.digging
    digging.depth += 1
    for column in range(MAX_COLUMNS):
        digging.unread[digging.depth, column] = layers[column]


@inline
def settle(
    space: Record, outcomes: Record, short_hash: int, words: int, layers: Array, is_lost: bool
) -> None:
    """Close the newest open state, whose key is filled in. One that is not lost read everything."""
    digging = space.counting.digging
    if index.room(outcomes) < 1:
        index.empty(outcomes)  # they only save work
    number = index.append(outcomes, short_hash)
    address = outcomes.records + number * outcomes.record_bytes
    outcome = record_at(address, _OUTCOME)
    key = array_at(address + OUTCOME_BYTES, (words,), np.int64)
    for word in range(words):
        key[word] = digging.key[word]
    digging.depth -= 1
    unread, parents = digging.unread[digging.depth + 1], digging.unread[digging.depth]
    for column in range(space.table.columns):
        outcome.beneath[column] = digging.beneath[column, layers[column]]
        outcome.read[column] = layers[column] - unread[column] * is_lost
        if is_lost:
            parents[column] = min(parents[column], unread[column])
    outcome.is_lost = is_lost
