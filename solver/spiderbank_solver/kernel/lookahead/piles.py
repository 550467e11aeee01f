"""Making and moving piles. Unless it may peek, a face-down card enters as UNSEEN and stays so.

Where runs stay, each is removed as soon as it is finished, unless that would leave too few cards
to deal onto. So the network meets the positions that it was trained on.
"""

import numpy as np

from spiderbank_solver.kernel.bits import FULL_RUN, KING, mix, pack_move, rank_of, unpack_move
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.lookahead.features import ranks_in
from spiderbank_solver.kernel.lookahead.storage import (
    ON_FIT,
    ON_HIDDEN,
    ON_MISFIT,
    ON_TABLE,
    PILE,
    pile_at,
    word_at,
)
from spiderbank_solver.kernel.lookahead.workspace import PILE_SLOTS
from spiderbank_solver.kernel.table import NO_MOVE, UNSEEN, stock_card, too_few_cards

EMPTY_PILES = 2
"""Pile 0 is an empty column, and pile 1 an empty column that the short deal passes over."""
_EMPTY_WORDS = EMPTY_PILES * PILE.itemsize // 4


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
    run, is_up, sets = ((1 << pile.length) - 1) << pile.top, pile.length > 0, pile.sets
    sets.tops, sets.heads = is_up << pile.top, is_up << pile.head
    pile.lifts[0], pile.lifts[1] = ranks_in(sets.heads), ranks_in(run ^ sets.heads)
    sets.visible, pile.breaks = under.sets.visible | run, under.breaks + (pile.link == ON_MISFIT)
    if pile.link == ON_FIT:
        sets.loose_heads, sets.near = 0, under.sets.near | run
        sets.near_heads = under.sets.near_heads | sets.heads
        sets.near_tops = under.sets.near_tops | sets.tops
        pile.near_head, pile.near_runs = under.near_head, min(under.near_runs + 1, 2)
        pile.base, pile.next_top = under.base, under.next_top
    else:
        sets.loose_heads, sets.near = sets.heads, run
        sets.near_heads, sets.near_tops = sets.heads, sets.tops
        pile.near_head, pile.near_runs, pile.base = pile.head * is_up, 0, min(pile.link, 2)
        pile.next_top = rank_of(under.top) * (under.length > 0)
    depth = 2 * min(pile.breaks, 3) + (pile.hidden > 0) if pile.base == 2 else pile.base
    pile.kind = 3 + 3 * depth + pile.near_runs
    if not is_up or rank_of(pile.near_head) == KING:
        pile.kind = is_up
    sets.ranks = 1 << rank_of(pile.near_head) | 1 << 16 + pile.next_top
    pile.tallies.top_ranks = is_up << 4 * rank_of(pile.top)
    pile.tallies.near_head_ranks = 1 << 4 * rank_of(pile.near_head)
    pile.tallies.cards = pile.cards
    pile.tallies.states = (not is_up) << 8 | pile.hidden - (not is_up) << 16


@inline
def _stacked(space: Record, below: int, head: int, length: int) -> int:
    """The one number of a run on pile `below`, or of a face-down card if `length` is 0."""
    slot = (below << 10 | head << 4 | length) * 0x9E3779B1 >> 18
    while True:
        number: int = space.pile_slots[slot & PILE_SLOTS - 1] + 0
        pile = pile_at(space, number)
        if (pile.below ^ below | pile.head ^ head | pile.length ^ length) == 0:
            return number
        if number == 0:
            space.pile_slots[slot & PILE_SLOTS - 1] = space.pile_count
            return _new_pile(space, below, head, length)
        slot += 1


@routine
def _new_pile(space: Record, below: int, head: int, length: int) -> int:
    number: int = space.pile_count
    space.pile_count += 1
    pile, under = pile_at(space, number), pile_at(space, below)
    pile.key, pile.below, pile.is_rated = mix(under.key, head | length << 8), below, False
    pile.head, pile.length, pile.top = head, length, head - length + 1 if length else UNSEEN
    pile.cards, pile.hidden = under.cards + max(length, 1), under.hidden + (length == 0)
    pile.passed_over = under.passed_over
    pile.is_unsettled = length == FULL_RUN or (length == 0 and head != UNSEEN)
    if under.length:
        pile.link = ON_FIT if rank_of(under.top) == rank_of(head) + 1 else ON_MISFIT
    else:
        pile.link = ON_HIDDEN if under.cards else ON_TABLE
    _describe(pile, under)
    _plan_fill(pile)
    return number


@inline
def _joined(space: Record, below: int, head: int, length: int) -> int:
    under = pile_at(space, below)
    joins = -(under.top == head + 1)  # as a mask, since a branch here is seldom foreseen
    below += (under.below - below) & joins
    return _stacked(space, below, head + (under.length & joins), length + (under.length & joins))


@inline
def _put(space: Record, position: Record, column: int, number: int) -> None:
    position.key += pile_at(space, number).key - pile_at(space, position.piles[column]).key
    position.piles[column] = number


@routine
def settle(space: Record, position: Record, column: int) -> None:
    """Take finished runs off a column, and turn its top card if that is known."""
    table, cards, pile = space.table, 0, pile_at(space, position.piles[column])
    for other in range(table.columns):
        cards += pile_at(space, position.piles[other]).cards
    while pile.length == FULL_RUN:
        cards -= FULL_RUN
        if table.runs_stay and too_few_cards(table, cards, table.stock_rows):
            return
        _put(space, position, column, pile.below)
        pile = pile_at(space, pile.below)
    if pile.is_unsettled:
        _put(space, position, column, _stacked(space, pile.below, pile.head, 1))


@inline
def move_cards(space: Record, position: Record, move: int) -> None:
    source, target, count = unpack_move(move)
    pile = pile_at(space, position.piles[source])
    left = pile.below + 0
    if count < pile.length:
        left = _stacked(space, left, pile.head, pile.length - count)
    grown = _joined(space, position.piles[target], pile.top + count - 1, count)
    _put(space, position, source, left)
    _put(space, position, target, grown)
    if pile_at(space, left).is_unsettled | pile_at(space, grown).is_unsettled:
        settle(space, position, source)
        settle(space, position, target)


@inline
def plain_fill(space: Record, position: Record) -> int:
    """A fair move into an empty column, or NO_MOVE. It does not depend on the columns' order."""
    giver, taker, turned = 0, EMPTY_PILES << 4, False
    for column in range(space.table.columns):
        pile = pile_at(space, position.piles[column])
        turned |= pile.top == UNSEEN
        tie_break = np.int64(pile.key >> np.uint64(16)) << 4 | 15 - column
        giver = max(giver, pile.fill_merit << 52 | tie_break)
        taker = min(taker, 16 * position.piles[column] + column)
    if turned or giver >> 52 == 0 or taker >> 4 == EMPTY_PILES:
        return NO_MOVE
    source = ~giver & 15
    return pack_move(source, taker & 15, pile_at(space, position.piles[source]).fill_count)


@inline
def _forget_piles(space: Record) -> None:
    for slot in range(PILE_SLOTS):
        space.pile_slots[slot] = 0
    for index in range(_EMPTY_WORDS):
        word_at(space.piles_address, index).value = 0
    for number in range(EMPTY_PILES):
        empty = pile_at(space, number)
        empty.key, empty.passed_over, empty.tallies.states = mix(np.uint64(1), number), number, 1
    space.pile_count = EMPTY_PILES


@routine
def lay_out(space: Record, position: Record) -> None:
    """Make a position of `space.table`. A whole game keeps its piles while they are few."""
    table = space.table
    if not 0 < space.pile_count < space.most_piles // 4:
        _forget_piles(space)
    space.sees_all, position.key = space.peek, 0
    for rank in range(len(space.unseen)):
        space.unseen[rank] = table.runs * (0 < rank <= KING)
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
        position.piles[column] = number
        position.key += pile_at(space, number).key
    space.unseen_total = 0
    for rank in range(1, KING + 1):
        space.unseen_total += space.unseen[rank]
    for rank in range(len(space.plenty)):
        thirds = 3 * FULL_RUN * space.unseen[rank] // max(space.unseen_total, 1)
        space.plenty[rank] = min(thirds // 2, 2)
