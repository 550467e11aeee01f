"""The plain exhaustive pass: a second opinion on the proof, with which it shares no search code.

It visits every reachable position, the most promising first. Every distinct stack (a run on top of
another stack) gets one number, and 0 is the empty column.
A position's key is its stack numbers, 21 bits each, followed by the number of deals made:

    word 0   | column 3 | column 2 | column 1 |
    word 1   | column 6 | column 5 | column 4 |
    word 2   |          |  deals   | column 7 |     Spider takes a fourth word

Hashes only say where to look: whole keys are compared.
"""

import numpy as np
from training.encoding import decode_finding, encode_position

from spiderbank_solver.kernel.bits import (
    DEAL,
    FULL_RUN,
    MAX_COLUMNS,
    OUT,
    mix,
    pack_move,
    rank_of,
    slot_of,
    unpack_move,
)
from spiderbank_solver.kernel.jit import allocate, entry, inline, record, routine
from spiderbank_solver.kernel.memory import array_at
from spiderbank_solver.kernel.states import GAVE_UP, LOST, PAUSED, WON
from spiderbank_solver.kernel.table import RELAXED, SHORT, STRICT, TABLE, stock_card

MAX_STACKS = 1 << 20
MAX_WIN = 1 << 13
"""A longer win than this is given up."""
FIELDS_PER_WORD = 3
_FIELD_BITS = 21
_PRIORITIES = 1 << 13
_STACK_SLOTS = 2 * MAX_STACKS
_FIELDS = MAX_COLUMNS + 2

STACK = record(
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
    stack_count="i8",
    table=TABLE,
    current=("u4", _FIELDS),
    child=("u4", _FIELDS),
    ordered=("u4", _FIELDS),
    key=("i8", _FIELDS // FIELDS_PER_WORD),
    moves=("i2", 2048),
    path=("i4", MAX_WIN),
    line=("i2", MAX_WIN),
    lowest="i8",
    newest=("i4", _PRIORITIES),
    stack_slots=("u4", _STACK_SLOTS),
    stacks=(STACK, MAX_STACKS),
)


@inline
def divide_store(space):
    """Each position takes a key, a parent, a link, and one and a half slots of the index."""
    words = space.table.columns // FIELDS_PER_WORD + 1
    space.capacity = min((space.store_bytes - 4) // (8 * words + 4 + 4 + 6), 1 << 30)


@inline
def store_parts(space):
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
def forget_stacks(space):
    for number in range(1, space.stack_count):
        space.stack_slots[space.stacks[number].slot] = 0
    space.stack_count = 1


@routine
def stack_number(space, below, head, length, on_hidden):
    """The one number of a run on top of stack `below`."""
    identity = below << 16 | head << 8 | length << 1 | on_hidden
    slot = slot_of(mix(np.uint64(0), identity), _STACK_SLOTS - 1)
    while space.stack_slots[slot]:
        if space.stacks[space.stack_slots[slot]].identity == identity:
            return np.int64(space.stack_slots[slot])
        slot = (slot + 1) & (_STACK_SLOTS - 1)
    number = space.stack_count
    space.stack_count += 1
    space.stack_slots[slot] = number
    stack, under = space.stacks[number], space.stacks[below]
    stack.identity, stack.slot, stack.below, stack.on_hidden = identity, slot, below, on_hidden
    stack.head, stack.length, stack.top = head, length, head - length + 1
    stack.cards = under.cards + length
    fits = rank_of(under.top) == rank_of(head) + 1
    stack.cost = under.cost + (0 if below == 0 else 20 if fits else 32) + 8 * on_hidden
    stack.cost -= length * (length - 1) // 2 + 6 * (length - 1) - 6
    return number


@inline
def pack_key(space, fields):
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
def unpack_key(keys, number, fields):
    for word in range(keys.shape[1]):
        for part in range(FIELDS_PER_WORD):
            field = keys[number, word] >> part * _FIELD_BITS & (1 << _FIELD_BITS) - 1
            fields[FIELDS_PER_WORD * word + part] = field


@inline
def has_key(space, keys, number):
    for word in range(keys.shape[1]):  # noqa: SIM110 - Numba has no generator expressions
        if keys[number, word] != space.key[word]:
            return False
    return True


@inline
def find_slot(space, keys, index):
    """Where `space.key` is in the index, or else the free slot, holding -1, where it belongs."""
    digest = np.uint64(0)
    for word in range(keys.shape[1]):
        digest = mix(digest, space.key[word])
    slot = np.int64(digest >> np.uint64(32)) * len(index) >> 32
    while index[slot] >= 0 and not has_key(space, keys, index[slot]):
        slot = slot + 1 if slot + 1 < len(index) else 0
    return slot


@inline
def _joined(space, number, head, length):
    stack = space.stacks[number]
    if stack.top != head + 1:
        return stack_number(space, number, head, length, 0)
    return stack_number(space, stack.below, stack.head, stack.length + length, stack.on_hidden)


@inline
def _settled(space, number):
    """A stack less the finished runs on top of it."""
    while space.stacks[number].length == FULL_RUN and not space.table.runs_stay:
        number = space.stacks[number].below
    return number


@inline
def _landed(space, number, head, length):
    return _settled(space, _joined(space, number, head, length))


@inline
def lay_out_fields(space, fields):
    table = space.table
    for column in range(table.columns):
        fields[column] = 0
        for height in range(table.heights[column]):
            card = table.cards[column, height]
            if height <= table.hidden[column]:
                fields[column] = stack_number(space, fields[column], card, 1, min(height, 1))
            else:
                fields[column] = _joined(space, fields[column], card, 1)
    fields[table.columns] = 0


@routine
def list_moves(space):
    """Put the legal moves of `space.current` in `space.moves`, and count them."""
    fields, columns, total = space.current, space.table.columns, 0
    can_deal = fields[columns] < space.table.stock_rows
    cards = 0
    for column in range(columns):
        cards += space.stacks[fields[column]].cards
    rule = space.table.deal_rule
    for source in range(columns):
        stack = space.stacks[fields[source]]
        if stack.length == 0:
            can_deal = can_deal and (rule == RELAXED or (rule == SHORT and cards < columns))
            continue
        if stack.length == FULL_RUN:
            space.moves[total] = pack_move(source, OUT, FULL_RUN)
            total += 1
        for target in range(columns):
            if target == source:
                continue
            if fields[target] == 0:
                for count in range(1, stack.length + 1):
                    space.moves[total] = pack_move(source, target, count)
                    total += 1
            else:
                count = rank_of(space.stacks[fields[target]].top) - rank_of(stack.top)
                if 1 <= count <= stack.length:
                    space.moves[total] = pack_move(source, target, count)
                    total += 1
    if can_deal:
        space.moves[total] = DEAL
        total += 1
    return total


@routine
def make_child(space, move):
    """Put `space.current`, after a legal move, in `space.child`."""
    fields, child, columns = space.current, space.child, space.table.columns
    for field in range(len(fields)):
        child[field] = fields[field]
    if move == DEAL:
        for column in range(columns):
            card = stock_card(space.table, fields[columns], column)
            if card:
                child[column] = _landed(space, fields[column], card, 1)
        child[columns] += 1
        return
    source, target, count = unpack_move(move)
    stack = space.stacks[fields[source]]
    if count == stack.length:
        child[source] = _settled(space, stack.below)
    else:
        left = stack.length - count
        child[source] = stack_number(space, stack.below, stack.head, left, stack.on_hidden)
    if target != OUT:
        child[target] = _landed(space, fields[target], stack.top + count - 1, count)


_FINISHED, _DEAD = -(1 << 30), 1 << 30
_CLEARED_COST = -(13 * 12 // 2 + 6 * 12)
_DEAL_COST = 22
_FIRST_SLOTS = 4096
_INDEX_GROWTH = 4


@inline
def _priority(space):
    """How promising `space.child` looks. Any order would be as complete."""
    columns, cost, cards = space.table.columns, 0, 0
    for column in range(columns):
        stack = space.stacks[space.child[column]]
        cost, cards = cost + stack.cost, cards + stack.cards
    deals_left = space.table.stock_rows - space.child[columns]
    if cards == 0 and deals_left == 0:
        return _FINISHED
    # Safe reduction: only a deal adds cards, so a table too bare to fill is never dealt to again.
    if cards < columns and deals_left and space.table.deal_rule == STRICT:
        return _DEAD
    cleared = (space.table.runs * 13 - cards - deals_left * columns + 6) // 13
    return int(4096 + cost + cleared * _CLEARED_COST + deals_left * columns * _DEAL_COST)


@routine
def _admit(space, keys, parents, links, index, parent):
    """Store and queue `space.child`, unless it has been seen."""
    pack_key(space, space.child)
    slot = find_slot(space, keys, index)
    if index[slot] >= 0:
        return
    number = space.count
    space.count = number + 1
    index[slot], parents[number] = number, parent
    for word in range(keys.shape[1]):
        keys[number, word] = space.key[word]
    priority = _priority(space)
    if priority == _FINISHED:
        space.winner = number
    elif priority != _DEAD:
        priority = min(max(priority, 0), _PRIORITIES - 1)
        links[number], space.newest[priority] = space.newest[priority], number
        space.lowest = min(space.lowest, priority)


@routine
def begin(space):
    """Start on `space.table`. Every card must be known."""
    space.state, space.nodes, space.count, space.winner = PAUSED, 0, 0, -1
    divide_store(space)
    space.slots = 0
    _grow_index(space, _FIRST_SLOTS)
    keys, parents, links, index = store_parts(space)
    forget_stacks(space)
    for priority in range(_PRIORITIES):
        space.newest[priority] = -1
    space.lowest = _PRIORITIES
    lay_out_fields(space, space.child)
    _admit(space, keys, parents, links, index, -1)


@routine
def _grow_index(space, slots):
    """The index starts small, so that small passes are quick."""
    space.slots = min(max(_INDEX_GROWTH * space.slots, slots), space.capacity * 3 // 2 + 1)
    keys, _, _, index = store_parts(space)
    for slot in range(space.slots):
        index[slot] = -1
    for number in range(space.count):
        for word in range(keys.shape[1]):
            space.key[word] = keys[number, word]
        index[find_slot(space, keys, index)] = number


@routine
def search(space, budget):
    """A state of LOST means that every move of every position was tried."""
    keys, parents, links, index = store_parts(space)
    while space.state == PAUSED:
        if space.winner >= 0:
            _trace(space, keys, parents)
            break
        while space.lowest < _PRIORITIES and space.newest[space.lowest] < 0:
            space.lowest += 1
        if space.lowest == _PRIORITIES:
            space.state = LOST
            break
        number = space.newest[space.lowest]
        space.newest[space.lowest] = links[number]
        unpack_key(keys, number, space.current)
        moves = list_moves(space)
        stacks_needed = 2 * moves + MAX_COLUMNS
        is_full = space.count + moves > len(keys)
        is_full |= space.stack_count + stacks_needed > MAX_STACKS
        if is_full or space.nodes + moves > budget:
            space.state = GAVE_UP
            break
        slots_needed = (space.count + moves) * 3 // 2 + 1
        if slots_needed > len(index):
            _grow_index(space, slots_needed)
            keys, parents, links, index = store_parts(space)
        space.nodes += moves
        for choice in range(moves):
            make_child(space, space.moves[choice])
            _admit(space, keys, parents, links, index, number)


@routine
def _trace(space, keys, parents):
    """Write out the winner's line. Keys forget column order, so each move is found again."""
    length, number = 0, space.winner
    while number > 0 and length < MAX_WIN:
        space.path[length], number = number, parents[number]
        length += 1
    if number > 0:
        space.state = GAVE_UP
        return
    space.state, space.line_length = WON, length
    lay_out_fields(space, space.current)
    for step in range(length):
        for choice in range(list_moves(space)):
            make_child(space, space.moves[choice])
            pack_key(space, space.child)
            if has_key(space, keys, space.path[length - 1 - step]):
                space.line[step] = space.moves[choice]
                break
        for field in range(len(space.current)):
            space.current[field] = space.child[field]


@entry
def exhaust(space, budget, store, store_bytes):
    space.store, space.store_bytes = store, store_bytes
    begin(space)
    search(space, budget)
    return int(space.state)


_space = allocate(EXHAUSTIVE)


def second_opinion(position, budget, store_bytes=10**8):
    """A win that it comes across has not been replayed."""
    store = np.empty(store_bytes, np.uint8)
    _space["table"] = encode_position(position)
    return decode_finding(_space, exhaust(_space, budget, store.ctypes.data, store_bytes))


def positions_visited():
    """By the last pass."""
    return int(_space["count"])
