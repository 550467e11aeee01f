"""Making and moving stacks. Unless it may peek, a face-down card enters as UNSEEN and stays so.

Where runs stay, each is removed as soon as it is finished, unless that would leave too few cards
to deal onto. So the network meets the positions that it was trained on.
"""

import numpy as np

from spiderbank_solver.kernel.bits import FULL_RUN, KING, mix, pack_move, rank_of, unpack_move
from spiderbank_solver.kernel.jit import Hash, Record, inline, routine
from spiderbank_solver.kernel.lookahead.features import ranks_in
from spiderbank_solver.kernel.lookahead.storage import (
    NO_HEAD,
    ON_FIT,
    ON_HIDDEN,
    ON_MISFIT,
    ON_TABLE,
    PASSED_OVER,
    STACK,
    UNRATED,
    clear,
    column_count,
    stack_at,
)
from spiderbank_solver.kernel.lookahead.workspace import STACK_SLOTS
from spiderbank_solver.kernel.table import NO_MOVE, UNSEEN, stock_card, too_few_cards

EMPTY_STACKS = 2
"""Stack 0 is an empty column, and stack 1 an empty column that the short deal passes over."""
_EMPTY_BYTES = EMPTY_STACKS * STACK.itemsize


@inline
def _plan_fill(stack: Record) -> None:
    """How gladly this stack would give cards to an empty column, and how many."""
    stack.fill_count, stack.fill_merit = stack.length, 0
    if stack.length and stack.link != ON_TABLE:
        stack.fill_merit = (3 if stack.link == ON_HIDDEN else 1 + (stack.link == ON_MISFIT)) << 8
        stack.fill_merit += 16 * rank_of(stack.head) + stack.length
    elif stack.length > 1:
        stack.fill_count, stack.fill_merit = 1, 16 - stack.length


@inline
def _describe(stack: Record, under: Record) -> None:
    """Work out once what the features and the steps ask of a stack."""
    run, is_up, sets = ((1 << stack.length) - 1) << stack.top, stack.length > 0, stack.sets
    sets.tops, sets.heads = is_up << stack.top, is_up << stack.head
    stack.lifts[0], stack.lifts[1] = ranks_in(sets.heads), ranks_in(run ^ sets.heads)
    sets.visible, stack.breaks = under.sets.visible | run, under.breaks + (stack.link == ON_MISFIT)
    if stack.link == ON_FIT:
        sets.loose_heads, sets.near = 0, under.sets.near | run
        sets.near_heads = under.sets.near_heads | sets.heads
        sets.near_tops = under.sets.near_tops | sets.tops
        stack.near_head, stack.near_runs = under.near_head, min(under.near_runs + 1, 2)
        stack.base, stack.next_top = under.base, under.next_top
    else:
        sets.loose_heads, sets.near = sets.heads, run
        sets.near_heads, sets.near_tops = sets.heads, sets.tops
        stack.near_head, stack.near_runs, stack.base = stack.head * is_up, 0, min(stack.link, 2)
        stack.next_top = rank_of(under.top) * (under.length > 0)
    depth = 2 * min(stack.breaks, 3) + (stack.hidden > 0) if stack.base == 2 else stack.base
    stack.kind = 3 + 3 * depth + stack.near_runs
    if not is_up or rank_of(stack.near_head) == KING:
        stack.kind = is_up
    sets.ranks = 1 << rank_of(stack.near_head) | 1 << 16 + stack.next_top | UNRATED
    stack.tallies.top_ranks = is_up << 4 * rank_of(stack.top)
    stack.tallies.near_head_ranks = 1 << 4 * rank_of(stack.near_head)
    stack.tallies.counts = (not is_up) << 8 | stack.hidden - (not is_up) << 16 | stack.cards << 24
    stack.tallies.key, stack.below_key = stack.key, under.key
    stack.below_head = under.head if under.length else NO_HEAD
    stack.below_top, stack.below_link = under.top, under.link
    for rank in range(len(stack.top_rank)):
        stack.top_rank[rank] = rank == rank_of(stack.top)


@inline
def stack_key(below_key: Hash, head: int, length: int) -> Hash:
    return mix(below_key, head | length << 8)


@inline
def _stacked(space: Record, below: int, head: int, length: int) -> int:
    """The one number of a run on stack `below`, or of a face-down card if `length` is 0."""
    slot = (below << 10 | head << 4 | length) * 0x9E3779B1 >> 18
    while True:
        number: int = space.stack_slots[slot & STACK_SLOTS - 1] + 0
        stack = stack_at(space, number)
        if (stack.below ^ below | stack.head ^ head | stack.length ^ length) == 0:
            return number
        if number == 0:
            space.stack_slots[slot & STACK_SLOTS - 1] = space.stack_count
            return _new_stack(space, below, head, length)
        slot += 1


@routine
def _new_stack(space: Record, below: int, head: int, length: int) -> int:
    number: int = space.stack_count
    space.stack_count += 1
    stack, under = stack_at(space, number), stack_at(space, below)
    stack.key, stack.below = stack_key(under.key, head, length), below
    stack.head, stack.length, stack.top = head, length, head - length + 1 if length else UNSEEN
    stack.cards, stack.hidden = under.cards + max(length, 1), under.hidden + (length == 0)
    stack.passed_over = under.passed_over
    stack.is_unsettled = length == FULL_RUN or (length == 0 and head != UNSEEN)
    if under.length:
        stack.link = ON_FIT if rank_of(under.top) == rank_of(head) + 1 else ON_MISFIT
    else:
        stack.link = ON_HIDDEN if under.cards else ON_TABLE
    _describe(stack, under)
    _plan_fill(stack)
    return number


@inline
def _joined(space: Record, below: int, head: int, length: int) -> int:
    under = stack_at(space, below)
    joins = -(under.top == head + 1)  # as a mask, since a branch here is seldom foreseen
    below += (under.below - below) & joins
    return _stacked(space, below, head + (under.length & joins), length + (under.length & joins))


@routine
def settle(space: Record, position: Record, column: int) -> None:
    """Take finished runs off a column, and turn its top card if that is known."""
    table, cards, stack = space.table, 0, stack_at(space, position.stacks[column])
    for other in range(column_count(space)):
        cards += stack_at(space, position.stacks[other]).cards
    while stack.length == FULL_RUN:
        cards -= FULL_RUN
        if table.runs_stay and too_few_cards(table, cards, table.stock_rows):
            return
        position.stacks[column] = stack.below
        stack = stack_at(space, stack.below)
    if stack.is_unsettled:
        position.stacks[column] = _stacked(space, stack.below, stack.head, 1)


@inline
def move_cards(space: Record, position: Record, move: int) -> bool:
    """Says whether it may have done more than move them."""
    source, target, count = unpack_move(move)
    stack = stack_at(space, position.stacks[source])
    left = stack.below + 0
    if count < stack.length:
        left = _stacked(space, left, stack.head, stack.length - count)
    grown = _joined(space, position.stacks[target], stack.top + count - 1, count)
    position.stacks[source], position.stacks[target] = left, grown
    settles = bool(stack_at(space, left).is_unsettled | stack_at(space, grown).is_unsettled)
    if settles:
        settle(space, position, source)
        settle(space, position, target)
    return settles


@inline
def key_after(space: Record, position: Record, key: Hash, move: int) -> Hash:
    """A position's key once cards have moved, and before anything settles."""
    source, target, count = unpack_move(move)
    stack, onto = stack_at(space, position.stacks[source]), stack_at(space, position.stacks[target])
    head, left = stack.top + count - 1, stack.below_key
    if count < stack.length:
        left = stack_key(left, stack.head, stack.length - count)
    joined = onto.length * (onto.top == head + 1)
    grown = stack_key(onto.below_key if joined else onto.key, head + joined, count + joined)
    return key - stack.key - onto.key + left + grown


@inline
def plain_fill(space: Record, position: Record) -> int:
    """A fair move into an empty column, or NO_MOVE. It does not depend on the columns' order."""
    giver, taker, turned = 0, EMPTY_STACKS << 4, False
    for column in range(column_count(space)):
        stack = stack_at(space, position.stacks[column])
        turned |= stack.top == UNSEEN
        tie_break = np.int64(stack.key >> np.uint64(16)) << 4 | 15 - column
        giver = max(giver, stack.fill_merit << 52 | tie_break)
        taker = min(taker, 16 * position.stacks[column] + column)
    if turned or giver >> 52 == 0 or taker >> 4 == EMPTY_STACKS:
        return NO_MOVE
    source = ~giver & 15
    return pack_move(source, taker & 15, stack_at(space, position.stacks[source]).fill_count)


@inline
def _forget_stacks(space: Record) -> None:
    for slot in range(STACK_SLOTS):
        space.stack_slots[slot] = 0
    clear(space.stacks_address, _EMPTY_BYTES)
    for number in range(EMPTY_STACKS):
        empty = stack_at(space, number)
        empty.key = empty.tallies.key = mix(np.uint64(1), number)
        empty.passed_over = empty.top_rank[PASSED_OVER] = number
        empty.sets.ranks = UNRATED
        empty.tallies.counts = empty.top_rank[0] = 1
    space.stack_count = EMPTY_STACKS


@routine
def lay_out(space: Record, position: Record) -> None:
    """Make a position of `space.table`. A brisk player keeps its stacks while they are few."""
    table = space.table
    if not (space.keeps_stacks and 0 < space.stack_count < space.most_stacks // 4):
        _forget_stacks(space)
    space.sees_all = space.peek
    for rank in range(len(space.unseen)):
        space.unseen[rank] = table.runs * (0 < rank <= KING)
    for column in range(column_count(space)):
        number = int(table.stock_rows > 0 and stock_card(table, 0, column) == 0)
        for height in range(table.heights[column]):
            card = table.cards[column, height]
            if height < table.hidden[column]:
                number = _stacked(space, number, card if space.peek else UNSEEN, 0)
                space.sees_all &= card != UNSEEN
            else:
                number = _joined(space, number, card, 1)
                space.unseen[rank_of(card)] -= 1
        position.stacks[column] = number
    space.unseen_total = 0
    for rank in range(1, KING + 1):
        space.unseen_total += space.unseen[rank]
    for rank in range(len(space.plenty)):
        thirds = 3 * FULL_RUN * space.unseen[rank] // max(space.unseen_total, 1)
        space.plenty[rank] = min(thirds // 2, 2)
