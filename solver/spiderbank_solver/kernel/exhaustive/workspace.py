"""The exhaustive pass's memory. Identity is exact, so a false table hit cannot happen.

Every distinct pile (a run on top of another pile) gets one number, and 0 is the empty column.
A position's key is its pile numbers, 21 bits each, followed by the number of deals made:

    word 0   | column 3 | column 2 | column 1 |
    word 1   | column 6 | column 5 | column 4 |
    word 2   |          |  deals   | column 7 |     Spider takes a fourth word

Hashes only say where to look: whole keys are compared.
"""

import numpy as np

from spiderbank_solver.kernel.bits import MAX_COLUMNS, mix, rank_of, slot_of
from spiderbank_solver.kernel.frontier import FRONTIER
from spiderbank_solver.kernel.jit import Array, Record, inline, record, routine
from spiderbank_solver.kernel.memory import array_at
from spiderbank_solver.kernel.table import TABLE, stock_card

MAX_PROOF_PILES = 1 << 19
MAX_WIN = 1 << 13
"""A longer win than this is given up."""
FIELDS_PER_WORD = 3
_FIELD_BITS = 21
_PILE_SLOTS = 2 * MAX_PROOF_PILES
_FIELDS = MAX_COLUMNS + 2

PROOF_PILE = record(
    identity="i8",
    below="u4",
    slot="u4",
    cost="i2",  # only orders the search
    head="i1",
    top="i1",
    length="i1",
    on_hidden="i1",
    cards="i1",
)

EXHAUSTIVE = record(
    nodes="i8",
    state="i8",
    store="i8",  # the address of the keys, parents, links and index
    store_bytes="i8",
    capacity="i8",
    slots="i8",
    count="i8",
    line_length="i8",
    winner="i8",
    pile_count="i8",
    table=TABLE,
    current=("u4", _FIELDS),
    child=("u4", _FIELDS),
    ordered=("u4", _FIELDS),
    key=("i8", _FIELDS // FIELDS_PER_WORD),
    moves=("i2", 2048),
    path=("i4", MAX_WIN),
    line=("i2", MAX_WIN),
    frontier=FRONTIER,
    pile_slots=("u4", _PILE_SLOTS),
    piles=(PROOF_PILE, MAX_PROOF_PILES),
)


@inline
def divide_store(space: Record) -> None:
    """Each position takes a key, a parent, a link, and one and a half slots of the index."""
    words = space.table.columns // FIELDS_PER_WORD + 1
    space.capacity = min((space.store_bytes - 4) // (8 * words + 4 + 4 + 6), 1 << 30)


@inline
def store_parts(space: Record) -> tuple[Array, Array, Array, Array]:
    """The keys, the parents, the frontier's links, and the index."""
    words, capacity = space.table.columns // FIELDS_PER_WORD + 1, space.capacity
    after_keys = space.store + 8 * words * capacity
    return (
        array_at(space.store, (capacity, words), np.int64),
        array_at(after_keys, (capacity,), np.int32),
        array_at(after_keys + 4 * capacity, (capacity,), np.int32),
        array_at(after_keys + 8 * capacity, (space.slots,), np.int32),
    )


@inline
def forget_piles(space: Record) -> None:
    for number in range(1, space.pile_count):
        space.pile_slots[space.piles[number].slot] = 0
    space.pile_count = 1


@routine
def pile_number(space: Record, below: int, head: int, length: int, on_hidden: int) -> int:
    """The one number of a run on top of pile `below`."""
    identity = below << 16 | head << 8 | length << 1 | on_hidden
    slot = slot_of(mix(np.uint64(0), identity), _PILE_SLOTS - 1)
    while space.pile_slots[slot]:
        if space.piles[space.pile_slots[slot]].identity == identity:
            return np.int64(space.pile_slots[slot])  # type: ignore[return-value]
        slot = (slot + 1) & (_PILE_SLOTS - 1)
    number: int = space.pile_count
    space.pile_count += 1
    space.pile_slots[slot] = number
    pile, under = space.piles[number], space.piles[below]
    pile.identity, pile.slot, pile.below, pile.on_hidden = identity, slot, below, on_hidden
    pile.head, pile.length, pile.top = head, length, head - length + 1
    pile.cards = under.cards + length
    fits = rank_of(under.top) == rank_of(head) + 1
    pile.cost = under.cost + (0 if below == 0 else 20 if fits else 32) + 8 * on_hidden
    pile.cost -= length * (length - 1) // 2 + 6 * (length - 1) - 6
    return number


@inline
def pack_key(space: Record, fields: Array) -> None:
    """Put the key of a position's fields in `space.key`.

    Safe reduction: columns that will never be dealt another card are interchangeable, so they are
    sorted. Swapping two of them maps every line of play to one that is just as legal.
    """
    columns, ordered = space.table.columns, space.ordered
    dealt_to = 0
    while dealt_to < columns and stock_card(space.table, fields[columns], dealt_to):
        dealt_to += 1
    for column in range(columns):
        place = column
        while place > dealt_to and ordered[place - 1] > fields[column]:
            ordered[place] = ordered[place - 1]
            place -= 1
        ordered[place] = fields[column]
    ordered[columns], ordered[columns + 1] = fields[columns], 0
    for word in range(columns // FIELDS_PER_WORD + 1):
        low, middle, high = ordered[3 * word], ordered[3 * word + 1], ordered[3 * word + 2]
        space.key[word] = np.int64(low) | np.int64(middle) << 21 | np.int64(high) << 42


@inline
def unpack_key(keys: Array, number: int, fields: Array) -> None:
    for word in range(keys.shape[1]):
        for part in range(FIELDS_PER_WORD):
            field = keys[number, word] >> part * _FIELD_BITS & (1 << _FIELD_BITS) - 1
            fields[FIELDS_PER_WORD * word + part] = field


@inline
def has_key(space: Record, keys: Array, number: int) -> bool:
    for word in range(keys.shape[1]):  # noqa: SIM110 - Numba has no generator expressions
        if keys[number, word] != space.key[word]:
            return False
    return True


@inline
def find_slot(space: Record, keys: Array, index: Array) -> int:
    """Where `space.key` is in the index, or else the free slot, holding -1, where it belongs."""
    digest = np.uint64(0)
    for word in range(keys.shape[1]):
        digest = mix(digest, space.key[word])
    slot: int = np.int64(digest >> np.uint64(32)) * len(index) >> 32  # type: ignore[assignment]
    while index[slot] >= 0 and not has_key(space, keys, index[slot]):
        slot = slot + 1 if slot + 1 < len(index) else 0
    return slot
