"""What the network is told of a column and of the table. It is never told a hidden card."""

from itertools import accumulate

from spiderbank_solver.kernel import simd
from spiderbank_solver.kernel.bits import (
    EACH_SUIT,
    FULL_RUN,
    MAX_CARDS,
    MAX_COLUMNS,
    count_bits,
    rank_of,
)
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.lookahead.storage import ON_MISFIT, column_count, stack_at
from spiderbank_solver.kernel.table import UNSEEN

EVERY_RANK = 0x3FFE
_EACH_RANK = 0x0111111111111111
"""With four bits for each rank, the lowest of each."""

# Where each group of features starts. A break is a card that does not fit the one beneath it.
(
    _HEAD_BY_BREAKS_AND_LINK, _LENGTH_BY_DEPTH, _TOP_BY_COVER, _MISFIT_BY, _LENGTH_BY_LINK,
    _BURIES, _HIDDEN, _RUNS, _BREAKS, _PASSED_OVER, COLUMN_FEATURES,
) = accumulate((0, 3 * 4 * 13, 4 * 13, 4 * 13, 2 * 25, 4 * 13, 3, 2 * 8, 13, 9, 1))  # fmt: skip
COLUMN_FEATURES_AT_ONCE = 8 * MAX_CARDS + 4

RATED_ROWS = 5
"""More deals left than this count as this many."""
HEADS = 3 * (RATED_ROWS + 1)
"""One output for each number of deals left, in each case: plain, a card just turned, peeking."""
(
    _CARDS_LEFT, _EMPTIES, _SUITED_MOVES, _FREEING_MOVES, _TOP_RANKS, _MOVABLE_SEQUENCES,
    _NEAR_SUIT, _VISIBLE_SUIT, _NEAR_JOINS, _FIT_CHANCE, _SEQUENCE_BY_HOME, _RANK_BALANCE,
    TABLE_FEATURES,
) = accumulate((HEADS, 9, 16, 4, 5, 11, 7, 14, 14, 8, 13, 27 * 9, 9 * 9))  # fmt: skip
_BY_RANK, BY_COLUMN = 11, 11 + FULL_RUN - 1
"""Where in the list those for each rank start, and those for each column."""
TABLE_FEATURES_AT_ONCE = BY_COLUMN + MAX_COLUMNS


@inline
def note_feature(space: Record, count: int, feature: int) -> int:
    space.features[count] = feature
    return count + 1


@routine
def column_features(space: Record, number: int) -> int:
    """List a stack's features in `space.features`, and count them."""
    stack, count, runs, breaks, cover = stack_at(space, number), 0, 0, 0, 0
    count = note_feature(space, count, _HIDDEN + 8 * (stack.top == UNSEEN) + min(stack.hidden, 7))
    if stack.passed_over:
        count = note_feature(space, count, _PASSED_OVER)
    while stack.length:
        under = stack_at(space, stack.below)
        head, length = rank_of(stack.head) - 1, stack.length - 1
        place = (min(breaks, 2) * 4 + stack.link) * 13
        count = note_feature(space, count, _HEAD_BY_BREAKS_AND_LINK + place + head)
        count = note_feature(space, count, _LENGTH_BY_DEPTH + min(runs, 3) * 13 + length)
        count = note_feature(space, count, _TOP_BY_COVER + cover * 13 + head - length)
        count = note_feature(space, count, _LENGTH_BY_LINK + stack.link * 13 + length)
        cover = 3
        if stack.link == ON_MISFIT:
            difference = rank_of(under.top) - head + 11
            count = note_feature(space, count, _MISFIT_BY + min(breaks, 1) * 25 + difference)
            if under.sets.visible >> (head + 2) & EACH_SUIT:
                count = note_feature(space, count, _BURIES)
            breaks += 1
            cover = min(breaks, 2)
        if under.sets.visible >> (stack.head + 1) & 1:
            count = note_feature(space, count, _BURIES + 1)
        if under.sets.visible >> (stack.top - 1) & 1:
            count = note_feature(space, count, _BURIES + 2)
        runs += 1
        stack = under
    count = note_feature(space, count, _RUNS + min(runs, 12))
    return note_feature(space, count, _BREAKS + min(breaks, 8))


@inline
def ranks_in(cards: int) -> int:
    """From one bit for each card to one for each rank."""
    return (cards | cards >> 16 | cards >> 32 | cards >> 48) & EVERY_RANK


@inline
def _fullest_suit(cards: int) -> int:
    spades, hearts = count_bits(cards & 0xFFFF), count_bits(cards >> 16 & 0xFFFF)
    return max(spades, hearts, count_bits(cards >> 32 & 0xFFFF), count_bits(cards >> 48 & 0xFFFF))


@inline
def _up_to_two(tally: int) -> int:
    """Each four bits of a tally, or 2 if they are more."""
    several = (tally >> 1 | tally >> 2 | tally >> 3) & _EACH_RANK
    return ((tally | several) & _EACH_RANK) + several


@inline
def sum_up(space: Record, position: Record) -> None:
    """Put a position's sets and tallies in the workspace."""
    stack = stack_at(space, position.stacks[0])
    sets, tallies = simd.load(stack.sets), simd.load(stack.tallies)
    for column in range(1, column_count(space)):
        stack = stack_at(space, position.stacks[column])
        sets = simd.union(sets, simd.load(stack.sets))
        tallies = simd.add(tallies, simd.load(stack.tallies))
    simd.store(space.sets, sets)
    simd.store(space.tallies, tallies)


@inline
def empty_columns(space: Record) -> int:
    return int(space.tallies.counts & 255)


@inline
def turned_cards(space: Record) -> int:
    """Those that were turned in the search, and are not known."""
    return int(space.tallies.counts >> 8 & 255)


@inline
def face_down_cards(space: Record) -> int:
    return int(space.tallies.counts >> 16 & 255)


@inline
def cards_on_table(space: Record) -> int:
    return int(space.tallies.counts >> 24)


@inline
def rated_rows(space: Record) -> int:
    return int(min(space.table.stock_rows, RATED_ROWS))


@inline
def _prospect(space: Record, stack: Record, homes: int, next_homes: int) -> int:
    """The feature for a stack's top sequence: has it a home, or would lifting another bare one?"""
    rank = rank_of(stack.near_head)
    home = 2 * (homes >> rank & 1) + (next_homes >> rank & 1)
    return int(_SEQUENCE_BY_HOME + 9 * stack.kind + 3 * home + space.plenty[rank + 1])


@inline
def table_features(space: Record, position: Record) -> None:
    """List the features of a position as a whole, once it is summed up.

    The first is the output to use. A home for a card is a top card of the next rank up.
    """
    sets, features, turned = space.sets, space.table_features, turned_cards(space)
    homes, fitting = ranks_in(sets.tops) >> 1, 0
    balance = 3 * _up_to_two(space.tallies.top_ranks >> 4)
    balance += _up_to_two(space.tallies.near_head_ranks)
    for rank in range(1, FULL_RUN):
        fitting += space.unseen[rank] * (homes >> rank & 1)
        plenty = 3 * space.plenty[rank] + space.plenty[rank + 1]
        features[_BY_RANK + rank - 1] = _RANK_BALANCE + 9 * (balance >> 4 * rank & 15) + plenty
    next_homes = sets.ranks >> 17 & ~homes
    for column in range(column_count(space)):
        stack = stack_at(space, position.stacks[column])
        features[BY_COLUMN + column] = _prospect(space, stack, homes, next_homes)
    features[0] = 3 * rated_rows(space) + (2 if space.sees_all else min(turned, 1))
    features[1] = _CARDS_LEFT + min(cards_on_table(space) // FULL_RUN, 8)
    features[2] = _EMPTIES + 4 * min(empty_columns(space), 3) + min(turned, 3)
    features[3] = _SUITED_MOVES + min(count_bits(sets.heads & sets.tops >> 1), 3)
    features[4] = _FREEING_MOVES + min(count_bits(ranks_in(sets.loose_heads) & homes), 4)
    features[5] = _TOP_RANKS + count_bits(homes)
    features[6] = _MOVABLE_SEQUENCES + min(count_bits(sets.ranks & EVERY_RANK & homes), 6)
    features[7] = _NEAR_SUIT + _fullest_suit(sets.near)
    features[8] = _VISIBLE_SUIT + _fullest_suit(sets.visible)
    features[9] = _NEAR_JOINS + min(count_bits(sets.near_heads & sets.near_tops >> 1), 7)
    features[10] = _FIT_CHANCE + 12 * fitting // max(space.unseen_total, 1)
