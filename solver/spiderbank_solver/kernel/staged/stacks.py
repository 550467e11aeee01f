"""Building stacks, and the positions that moves and deals make of them."""

import numpy as np

from spiderbank_solver.kernel.bits import DEAL, FULL_RUN, MAX_COLUMNS, mix, rank_of, unpack_move
from spiderbank_solver.kernel.jit import Hash, Record, inline, routine
from spiderbank_solver.kernel.memory import array_at, copy_record
from spiderbank_solver.kernel.staged.costs import dealt_cost, stacked_cost
from spiderbank_solver.kernel.staged.tables import (
    STACK_BYTES,
    position_at,
    stack_at,
)
from spiderbank_solver.kernel.staged.workspace import GUIDE, JUDGE
from spiderbank_solver.kernel.table import stock_card


@inline
def is_empty(stack_number: int) -> bool:
    return stack_number < MAX_COLUMNS


@inline
def _key(under: Record, head: int, length: int, on_hidden: int) -> Hash:
    return mix(under.key, head | length << 8 | on_hidden << 16)


@inline
def _price(space: Record, stack: Record, column: int) -> None:
    under = stack_at(space, stack.below)
    stack.stage = space.stage
    stack.cost[GUIDE] = stacked_cost(space, GUIDE, under, stack.head, stack.length, stack.on_hidden)
    if space.stage < space.table.stock_rows:
        stack.cost[JUDGE] = stacked_cost(
            space, JUDGE, under, stack.head, stack.length, stack.on_hidden
        )
        stack.dealt_cost = dealt_cost(space, stack, column)


@routine
def _new_stack(
    space: Record, column: int, below: int, head: int, length: int, on_hidden: int
) -> int:
    """A new stack: a run on top of stack `below`."""
    number: int = space.stack_count
    space.stack_count += 1
    stack, under = stack_at(space, number), stack_at(space, below)
    stack.below, stack.head, stack.length, stack.on_hidden = below, head, length, on_hidden
    stack.top = head - length + 1
    stack.key = _key(under, head, length, on_hidden)
    stack.beneath = under.beneath | ((1 << under.length) - 1) << under.top
    stack.hidden = under.hidden + on_hidden
    stack.runs = under.runs + 1
    misfit = (under.top != 0) & (rank_of(under.top) != rank_of(head) + 1)
    stack.misfits = under.misfits + misfit
    stack.anchor = np.int32(mix(under.key, head)) if misfit | on_hidden else under.anchor
    _price(space, stack, column)
    return number


@inline
def _count_in(position: Record, stack: Record, sign: int) -> None:
    position.key += stack.key * np.uint64(sign)
    position.cost += stack.cost[GUIDE] * sign
    position.dealt_cost += stack.dealt_cost * sign
    position.family += stack.anchor * sign
    position.runs += stack.runs * sign
    position.empties += (stack.top == 0) * sign


@inline
def _put(space: Record, position: Record, column: int, number: int) -> None:
    _count_in(position, stack_at(space, position.stacks[column]), -1)
    position.stacks[column] = number
    _count_in(position, stack_at(space, position.stacks[column]), 1)


@routine
def add_up(space: Record, position: Record) -> None:
    """Bring a position's stacks to the present stage's weights, and sum them afresh."""
    position.key = position.cost = position.dealt_cost = position.family = 0
    position.runs = position.empties = 0
    for column in range(space.table.columns):
        number, stale = position.stacks[column], 0
        while stack_at(space, number).stage != space.stage:
            space.chain[stale] = number
            stale += 1
            number = stack_at(space, number).below
        for index in range(stale - 1, -1, -1):
            _price(space, stack_at(space, space.chain[index]), column)
        _count_in(position, stack_at(space, position.stacks[column]), 1)


@inline
def _joined(space: Record, column: int, below: int, head: int, length: int) -> int:
    """A new stack: a face-up run on stack `below`, one with its top run if the two fit."""
    stack, on_hidden = stack_at(space, below), 0
    if stack.top == head + 1:
        below, on_hidden, head, length = (
            stack.below,
            stack.on_hidden,
            stack.head,
            stack.length + length,
        )
    return _new_stack(space, column, below, head, length, on_hidden)


@inline
def _settle(space: Record, position: Record, column: int, number: int) -> None:
    """Put a stack in a column, less the finished runs on top of it.

    Where runs stay, they are removed at once too, unless the next deal needs their cards.
    """
    while stack_at(space, number).length == FULL_RUN and position.cleared < space.most_removed:
        position.cleared += 1
        number = stack_at(space, number).below
    _put(space, position, column, number)


@inline
def _land(space: Record, position: Record, column: int, head: int, length: int) -> None:
    _settle(space, position, column, _joined(space, column, position.stacks[column], head, length))


@inline
def _uncovered_key(space: Record, number: int) -> Hash:
    while stack_at(space, number).length == FULL_RUN:
        number = stack_at(space, number).below
    return stack_at(space, number).key


@inline
def key_after(space: Record, position: Record, move: int) -> Hash:
    """The key that `play` would give, without building anything, if finished runs leave."""
    source, target, count = unpack_move(move)
    stack, onto = stack_at(space, position.stacks[source]), stack_at(space, position.stacks[target])
    key = position.key - stack.key - onto.key
    under, head = stack_at(space, stack.below), stack.top + count - 1
    if count == stack.length:
        key += _uncovered_key(space, stack.below)
    else:
        key += _key(under, stack.head, stack.length - count, stack.on_hidden)
    if onto.top != head + 1:
        return key + _key(onto, head, count, 0)
    if onto.length + count == FULL_RUN:
        return key + _uncovered_key(space, onto.below)
    return key + _key(stack_at(space, onto.below), onto.head, onto.length + count, onto.on_hidden)


@inline
def _child(space: Record, parent: int, move: int) -> int:
    number: int = space.position_count
    space.position_count += 1
    position = position_at(space, number)
    copy_record(position, position_at(space, parent))
    position.parent, position.move = parent, move
    position.moves += 1
    return number


@routine
def play(space: Record, parent: int, move: int) -> int:
    """A new position: `parent` after a legal move of cards."""
    number = _child(space, parent, move)
    position = position_at(space, number)
    source, target, count = unpack_move(move)
    stack = stack_at(space, position.stacks[source])
    if count == stack.length:
        _settle(space, position, source, stack.below)
    else:
        rest = _new_stack(
            space, source, stack.below, stack.head, stack.length - count, stack.on_hidden
        )
        _put(space, position, source, rest)
    _land(space, position, target, stack.top + count - 1, count)
    return number


@routine
def deal_row(space: Record, parent: int) -> int:
    """A new position: `parent` after the deal that opens the present stage."""
    number = _child(space, parent, DEAL)
    position = position_at(space, number)
    add_up(space, position)
    for column in range(space.table.columns):
        card = stock_card(space.table, space.stage - 1, column)
        if card:
            _land(space, position, column, card, 1)
        else:
            _settle(space, position, column, position.stacks[column])
    return number


@inline
def make_empty_stacks(space: Record) -> None:
    for byte in range(MAX_COLUMNS * STACK_BYTES):
        array_at(space.stacks, (MAX_COLUMNS * STACK_BYTES,), np.uint8)[byte] = 0


@routine
def lay_out(space: Record, ordered: int) -> None:
    """Make position 0. Unless `ordered`, positions that differ only in column order share a key."""
    cards, root = space.table, position_at(space, 0)
    space.stack_count, space.position_count = MAX_COLUMNS, 1
    root.move = root.moves = root.cleared = root.standing = 0
    for column in range(cards.columns):
        root.stacks[column] = column
        stack_at(space, column).key = mix(np.uint64(ordered), column * ordered)
        for height in range(cards.heights[column]):
            card = cards.cards[column, height]
            if height <= cards.hidden[column]:
                root.stacks[column] = _new_stack(
                    space, column, root.stacks[column], card, 1, min(height, 1)
                )
            else:
                root.stacks[column] = _joined(space, column, root.stacks[column], card, 1)
    add_up(space, root)
    for column in range(cards.columns):
        _settle(space, root, column, root.stacks[column])
