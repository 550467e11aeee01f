"""A column as one number. A pile is a run on top of another pile, and equal piles share a number.

A face-down card is a run of its own, which is all that the rules make of it. Beside each pile is
the same pile with its lowest layer left open, so that the tops of a column are piles too:

    pile 9   table, 9C, 8D 7D     its `top_part` is
    pile 8     ..., 9C, 8D 7D     whose `top_part` is
    pile 7         ..., 8D 7D     whose `top_part` is ANYTHING
"""

import numpy as np

from spiderbank_solver.kernel.bits import FULL_RUN, mix
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.memory import record_at
from spiderbank_solver.kernel.proof import index
from spiderbank_solver.kernel.proof.index import indexed
from spiderbank_solver.kernel.states import GAVE_UP
from spiderbank_solver.kernel.table import UNSEEN

ANYTHING, GAP = 0, 1

PILE = indexed(
    below="u4",
    top_part="u4",
    in_patterns="u2",  # one bit for each column in which a pattern has it
    head="i1",
    end="i1",
    length="i1",
    layers="i1",  # its runs, and one for the table
    cards="i1",
)
_PILE_BYTES = PILE.itemsize


@inline
def pile_at(space: Record, number: int) -> Record:
    return record_at(space.piles.records + number * _PILE_BYTES, PILE)


@inline
def _fill(pile: Record, below: int, head: int, length: int, layers: int, cards: int) -> None:
    pile.below, pile.top_part, pile.in_patterns = below, ANYTHING, 0
    pile.head, pile.end, pile.length = head, head - length + 1 if length else 0, length
    pile.layers, pile.cards = layers, cards


@routine
def pile_number(space: Record, below: int, head: int, length: int) -> int:
    """The one number of a run on top of pile `below`. If there is no room, the proof gives up."""
    wanted, last_made = ANYTHING, ANYTHING
    while True:
        short_hash = index.shorten(mix(np.uint64(0), below << 16 | head << 8 | length))
        number = index.newest(space.piles, short_hash)
        while number:
            pile = pile_at(space, number)
            if pile.below == below and pile.head == head and pile.length == length:
                break
            number = pile.older
        is_known, under = number != 0, pile_at(space, below)
        if not is_known:
            if index.room(space.piles) < 1:
                space.state = GAVE_UP
                return GAP
            number = index.append(space.piles, short_hash)
            layers, cards = under.layers + 1, under.cards + length
            _fill(pile_at(space, number), below, head, length, layers, cards)
        if last_made:
            pile_at(space, last_made).top_part = number
        else:
            wanted = number
        if is_known or below == ANYTHING:
            return wanted
        last_made, below = number, under.top_part


@inline
def joined(space: Record, number: int, head: int, length: int) -> int:
    pile = pile_at(space, number)
    if pile.end == head + 1:
        return pile_number(space, pile.below, pile.head, pile.length + length)
    return pile_number(space, number, head, length)


@inline
def settled(space: Record, number: int) -> int:
    """A pile less the finished runs on top of it."""
    while pile_at(space, number).length == FULL_RUN:
        number = pile_at(space, number).below
    return number


@inline
def lay_out(space: Record) -> None:
    """Forget all piles, and put those of `space.table` in `space.child`."""
    index.empty(space.piles)
    _fill(pile_at(space, ANYTHING), ANYTHING, 0, 0, 0, 0)
    _fill(pile_at(space, index.append(space.piles, 0)), ANYTHING, 0, 0, 1, 0)
    table = space.table
    for column in range(table.columns):
        number = GAP
        for height in range(table.heights[column]):
            card = table.cards[column, height]
            if card == UNSEEN and height >= table.hidden[column]:
                space.state = GAVE_UP  # it might be part of the run above it
            if height <= table.hidden[column]:
                number = pile_number(space, number, card, 1)
            else:
                number = joined(space, number, card, 1)
        space.child[column] = number
    space.child_row = 0
