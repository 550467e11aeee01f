"""A column as one number. A stack is a run on top of another stack; equal ones share a number.

A face-down card is a run of its own, which is all that the rules make of it. Beside each stack is
the same stack with its lowest layer left open, so that the tops of a column are stacks too:

    stack 9   table, 9C, 8D 7D     its `top_part` is
    stack 8     ..., 9C, 8D 7D     whose `top_part` is
    stack 7         ..., 8D 7D     whose `top_part` is ANYTHING
"""

import numpy as np

from spiderbank_solver.kernel.bits import FULL_RUN, mix
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.memory import array_at
from spiderbank_solver.kernel.proof import index
from spiderbank_solver.kernel.proof.index import indexed
from spiderbank_solver.kernel.states import GAVE_UP
from spiderbank_solver.kernel.table import UNSEEN

ANYTHING, EMPTY = 0, 1

STACK = indexed(
    below="u4",
    top_part="u4",
    flood="u4",  # the latest to have a member with it,
    uses="u2",  # and how many of its members do, up to a few
    in_patterns="u2",  # one bit for each column in which a pattern has it
    head="i1",
    end="i1",
    length="i1",
    layers="i1",  # its runs, and one for the table
    cards="i1",
)


@inline
def stack_at(space: Record, number: int) -> Record:
    return array_at(space.stacks.records, (space.stacks.capacity,), STACK)[np.uint64(number)]


@inline
def _fill(stack: Record, below: int, head: int, length: int, layers: int, cards: int) -> None:
    stack.below, stack.top_part, stack.in_patterns = below, ANYTHING, 0
    stack.head, stack.end, stack.length = head, head - length + 1 if length else 0, length
    stack.layers, stack.cards, stack.flood = layers, cards, 0


@routine
def stack_number(space: Record, below: int, head: int, length: int) -> int:
    """The one number of a run on top of stack `below`. If there is no room, the proof gives up."""
    wanted, last_made = ANYTHING, ANYTHING
    while True:
        short_hash = index.shorten(mix(np.uint64(0), below << 16 | head << 8 | length))
        number = index.newest(space.stacks, short_hash)
        while number:
            stack = stack_at(space, number)
            if stack.below == below and stack.head == head and stack.length == length:
                break
            number = stack.older
        is_known, under = number != 0, stack_at(space, below)
        if not is_known:
            if index.room(space.stacks) < 1:
                space.state = GAVE_UP
                return EMPTY
            number = index.append(space.stacks, short_hash)
            layers, cards = under.layers + 1, under.cards + length
            _fill(stack_at(space, number), below, head, length, layers, cards)
        if last_made:
            stack_at(space, last_made).top_part = number
        else:
            wanted = number
        if is_known or below == ANYTHING:
            return wanted
        last_made, below = number, under.top_part


@inline
def joined(space: Record, number: int, head: int, length: int) -> int:
    stack = stack_at(space, number)
    if stack.end == head + 1:
        return stack_number(space, stack.below, stack.head, stack.length + length)
    return stack_number(space, number, head, length)


@inline
def settled(space: Record, number: int) -> int:
    """A stack less the finished runs on top of it, where those leave by themselves."""
    while stack_at(space, number).length == FULL_RUN and not space.table.runs_stay:
        number = stack_at(space, number).below
    return number


@inline
def lay_out(space: Record) -> None:
    """Forget all stacks, and put those of `space.table` in `space.child`."""
    index.empty(space.stacks)
    _fill(stack_at(space, ANYTHING), ANYTHING, 0, 0, 0, 0)
    _fill(stack_at(space, index.append(space.stacks, 0)), ANYTHING, 0, 0, 1, 0)
    table = space.table
    for column in range(table.columns):
        number = EMPTY
        for height in range(table.heights[column]):
            card = table.cards[column, height]
            if card == UNSEEN and height >= table.hidden[column]:
                space.state = GAVE_UP  # it might be part of the run above it
            if height <= table.hidden[column]:
                number = stack_number(space, number, card, 1)
            else:
                number = joined(space, number, card, 1)
        space.child[column] = number
    space.child_row = 0
