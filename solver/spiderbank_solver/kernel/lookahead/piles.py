"""The lookahead's piles. Unless it may peek, a face-down card enters as UNSEEN and stays so."""

import numpy as np

from spiderbank_solver.kernel.bits import (
    FULL_RUN,
    KING,
    mix,
    pack_move,
    rank_of,
    slot_of,
    unpack_move,
)
from spiderbank_solver.kernel.jit import Array, Hash, Record, inline, routine
from spiderbank_solver.kernel.lookahead.features import (
    ON_FIT,
    ON_HIDDEN,
    ON_MISFIT,
    ON_TABLE,
    ranks_in,
)
from spiderbank_solver.kernel.lookahead.workspace import PILE_SLOTS
from spiderbank_solver.kernel.table import NO_MOVE, UNSEEN, stock_card

EMPTY_PILES = 2
"""Pile 0 is an empty column, and pile 1 an empty column that the short deal passes by."""


@inline
def _plan_fill(pile: Record) -> None:
    """How gladly this pile would give cards to an empty column, and how many."""
    pile.fill_count, pile.fill_merit = pile.length, 0
    if pile.length and pile.link != ON_TABLE:
        pile.fill_merit = (3 if pile.link == ON_HIDDEN else 1 + (pile.link == ON_MISFIT)) << 8
        pile.fill_merit += 16 * rank_of(pile.head) + pile.length
    elif pile.length > 1:
        pile.fill_count, pile.fill_merit = 1, 16 - pile.length


@inline
def _describe(pile: Record, under: Record) -> None:
    """Work out once what the features and the steps ask of a pile."""
    run, is_up = ((1 << pile.length) - 1) << pile.top, pile.length > 0
    pile.top_bit, pile.head_bit = is_up << pile.top, is_up << pile.head
    pile.lifts[0], pile.lifts[1] = ranks_in(pile.head_bit), ranks_in(run ^ pile.head_bit)
    pile.visible, pile.breaks = under.visible | run, under.breaks + (pile.link == ON_MISFIT)
    if pile.link == ON_FIT:
        pile.loose_bit, pile.near = 0, under.near | run
        pile.near_heads = under.near_heads | pile.head_bit
        pile.near_tops = under.near_tops | pile.top_bit
        pile.near_head, pile.near_runs = under.near_head, min(under.near_runs + 1, 2)
        pile.base, pile.next_top = under.base, under.next_top
    else:
        pile.loose_bit, pile.near = pile.head_bit, run
        pile.near_heads, pile.near_tops = pile.head_bit, pile.top_bit
        pile.near_head, pile.near_runs, pile.base = pile.head * is_up, 0, min(pile.link, 2)
        pile.next_top = rank_of(under.top) * (under.length > 0)
    depth = 2 * min(pile.breaks, 3) + (pile.hidden > 0) if pile.base == 2 else pile.base
    pile.kind = 3 + 3 * depth + pile.near_runs
    if not is_up or rank_of(pile.near_head) == KING:
        pile.kind = is_up


@inline
def _stacked(space: Record, below: int, head: int, length: int) -> int:
    """The one number of a run on pile `below`, or of a face-down card if `length` is 0."""
    key = mix(space.piles[below].key, head | length << 8)
    slot = slot_of(key, PILE_SLOTS - 1)
    while space.pile_slots[slot]:
        if space.piles[space.pile_slots[slot]].key == key:
            return np.int64(space.pile_slots[slot])  # type: ignore[return-value]
        slot = (slot + 1) & (PILE_SLOTS - 1)
    return _new_pile(space, below, head, length, key, slot)


@routine
def _new_pile(space: Record, below: int, head: int, length: int, key: Hash, slot: int) -> int:
    under = space.piles[below]
    number: int = space.pile_count
    space.pile_count += 1
    space.pile_slots[slot] = number
    pile = space.piles[number]
    pile.key, pile.slot, pile.below, pile.is_rated = key, slot, below, False
    pile.head, pile.length, pile.top = head, length, head - length + 1 if length else UNSEEN
    pile.cards, pile.hidden = under.cards + max(length, 1), under.hidden + (length == 0)
    pile.spared = under.spared
    if under.length:
        pile.link = ON_FIT if rank_of(under.top) == rank_of(head) + 1 else ON_MISFIT
    else:
        pile.link = ON_HIDDEN if under.cards else ON_TABLE
    _describe(pile, under)
    _plan_fill(pile)
    return number


@inline
def _joined(space: Record, below: int, head: int, length: int) -> int:
    under = space.piles[below]
    if under.top == head + 1:
        return _stacked(space, under.below, under.head, under.length + length)
    return _stacked(space, below, head, length)


@inline
def _settled(space: Record, number: int) -> int:
    while space.piles[number].length == FULL_RUN:
        number = space.piles[number].below
    pile = space.piles[number]
    if pile.top == UNSEEN and pile.head != UNSEEN:
        return _stacked(space, pile.below, pile.head, 1)
    return number


@inline
def move_cards(space: Record, piles: Array, move: int) -> None:
    source, target, count = unpack_move(move)
    pile = space.piles[piles[source]]
    if count == pile.length:
        piles[source] = _settled(space, np.int64(pile.below))  # type: ignore[arg-type]
    else:
        piles[source] = _stacked(space, pile.below, pile.head, pile.length - count)
    piles[target] = _settled(space, _joined(space, piles[target], pile.top + count - 1, count))


@inline
def plain_fill(space: Record, piles: Array) -> int:
    """A fair move into an empty column, or NO_MOVE. It does not depend on the columns' order."""
    source, target = -1, -1
    for column in range(space.table.columns):
        pile = space.piles[piles[column]]
        if pile.top == UNSEEN:
            return NO_MOVE
        if pile.cards == 0 and (target < 0 or piles[column] < piles[target]):
            target = column
        elif pile.fill_merit:
            rival = space.piles[piles[max(source, 0)]]
            if source < 0 or (pile.fill_merit, pile.key) > (rival.fill_merit, rival.key):
                source = column
    if source < 0 or target < 0:
        return NO_MOVE
    return pack_move(source, target, space.piles[piles[source]].fill_count)


@routine
def lay_out(space: Record, piles: Array) -> None:
    table = space.table
    for number in range(EMPTY_PILES, space.pile_count):
        space.pile_slots[space.piles[number].slot] = 0
    space.pile_count, space.sees_all = EMPTY_PILES, space.peek
    for number in range(EMPTY_PILES):
        empty = space.piles[number]
        empty.key, empty.spared, empty.is_rated = mix(np.uint64(1), number), number, False
    for rank in range(1, FULL_RUN + 1):
        space.unseen[rank] = table.runs
    for column in range(table.columns):
        number = int(table.stock_rows > 0 and stock_card(table, 0, column) == 0)
        for height in range(table.heights[column]):
            card = table.cards[column, height]
            if height < table.hidden[column]:
                number = _stacked(space, number, card if space.peek else UNSEEN, 0)
                space.sees_all &= card != UNSEEN
            else:
                number = _joined(space, number, card, 1)
                space.unseen[rank_of(card)] -= 1
        piles[column] = number
    space.unseen_total = 0
    for rank in range(1, FULL_RUN + 1):
        space.unseen_total += space.unseen[rank]
    for rank in range(1, FULL_RUN + 1):
        thirds = 3 * FULL_RUN * space.unseen[rank] // max(space.unseen_total, 1)
        space.plenty[rank] = min(thirds // 2, 2)
