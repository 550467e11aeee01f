"""What the network is told of a column and of the table. It is never told a hidden card."""

from itertools import accumulate

from spiderbank_solver.kernel.bits import (
    EACH_SUIT,
    FULL_RUN,
    MAX_COLUMNS,
    count_bits,
    rank_of,
)
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.table import UNSEEN

ON_TABLE, ON_HIDDEN, ON_FIT, ON_MISFIT = range(4)
"""What a run rests on: a pile's `link`."""
EVERY_RANK = 0x3FFE

# Where each group of features starts. A break is a card that does not fit the one beneath it.
(
    _HEAD_BY_BREAKS_AND_LINK, _LENGTH_BY_DEPTH, _TOP_BY_COVER, _MISFIT_GAP, _LENGTH_BY_LINK,
    _BURIES, _HIDDEN, _RUNS, _BREAKS, _SPARED, COLUMN_FEATURES,
) = accumulate((0, 3 * 4 * 13, 4 * 13, 4 * 13, 2 * 25, 4 * 13, 3, 2 * 8, 13, 9, 1))  # fmt: skip

RATED_ROWS = 5
HEADS = 3 * (RATED_ROWS + 1)
"""One output for each number of deals left, in each case: plain, a card just turned, peeking."""
(
    _CARDS_LEFT, _GAPS, _SUITED_MOVES, _FREEING_MOVES, _TOP_RANKS, _MOVABLE_SEQUENCES, _NEAR_SUIT,
    _VISIBLE_SUIT, _NEAR_JOINS, _FIT_CHANCE, _SEQUENCE_BY_HOME, _RANK_BALANCE, TABLE_FEATURES,
) = accumulate((HEADS, 9, 16, 4, 5, 11, 7, 14, 14, 8, 13, 27 * 9, 9 * 9))  # fmt: skip
_BY_RANK, _BY_COLUMN = 11, 11 + FULL_RUN - 1
"""Where in the list those for each rank start, and those for each column."""
TABLE_FEATURES_AT_ONCE = _BY_COLUMN + MAX_COLUMNS


@inline
def _note(space: Record, count: int, feature: int) -> int:
    space.features[count] = feature
    return count + 1


@routine
def column_features(space: Record, number: int) -> int:
    """List a pile's features in `space.features`, and count them."""
    pile, count, runs, breaks, cover = space.piles[number], 0, 0, 0, 0
    count = _note(space, count, _HIDDEN + 8 * (pile.top == UNSEEN) + min(pile.hidden, 7))
    if pile.spared:
        count = _note(space, count, _SPARED)
    while pile.length:
        under, head, length = space.piles[pile.below], rank_of(pile.head) - 1, pile.length - 1
        place = (min(breaks, 2) * 4 + pile.link) * 13
        count = _note(space, count, _HEAD_BY_BREAKS_AND_LINK + place + head)
        count = _note(space, count, _LENGTH_BY_DEPTH + min(runs, 3) * 13 + length)
        count = _note(space, count, _TOP_BY_COVER + cover * 13 + head - length)
        count = _note(space, count, _LENGTH_BY_LINK + pile.link * 13 + length)
        cover = 3
        if pile.link == ON_MISFIT:
            gap = rank_of(under.top) - head + 11
            count = _note(space, count, _MISFIT_GAP + min(breaks, 1) * 25 + gap)
            if under.visible >> (head + 2) & EACH_SUIT:
                count = _note(space, count, _BURIES)
            breaks += 1
            cover = min(breaks, 2)
        if under.visible >> (pile.head + 1) & 1:
            count = _note(space, count, _BURIES + 1)
        if under.visible >> (pile.top - 1) & 1:
            count = _note(space, count, _BURIES + 2)
        runs += 1
        pile = under
    count = _note(space, count, _RUNS + min(runs, 12))
    return _note(space, count, _BREAKS + min(breaks, 8))


@inline
def ranks_in(cards: int) -> int:
    """From one bit for each card to one for each rank."""
    return (cards | cards >> 16 | cards >> 32 | cards >> 48) & EVERY_RANK


@inline
def _fullest_suit(cards: int) -> int:
    spades, hearts = count_bits(cards & 0xFFFF), count_bits(cards >> 16 & 0xFFFF)
    return max(spades, hearts, count_bits(cards >> 32 & 0xFFFF), count_bits(cards >> 48 & 0xFFFF))


@inline
def table_features(space: Record) -> int:
    """List the features of the piles in `space.rated` as a whole, and count them.

    The first is the output to use. A home for a card is a top card of the next rank up, and a
    next home is one that lifting a whole sequence would bare.
    """
    tops = heads = loose_heads = sequence_heads = near = visible = near_heads = near_tops = 0
    cards = empties = turned = next_tops = 0
    top_tally = head_tally = 0  # four bits for each rank
    columns, features = space.table.columns, space.table_features
    for column in range(columns):
        pile = space.piles[space.rated[column]]
        cards += pile.cards
        empties += pile.cards == 0
        turned += pile.top == UNSEEN
        tops, heads = tops | pile.top_bit, heads | pile.head_bit
        loose_heads |= pile.loose_bit
        sequence_heads |= 1 << rank_of(pile.near_head)
        near, visible = near | pile.near, visible | pile.visible
        near_heads, near_tops = near_heads | pile.near_heads, near_tops | pile.near_tops
        next_tops |= 1 << pile.next_top
        top_tally += (pile.length > 0) << 4 * rank_of(pile.top)
        head_tally += 1 << 4 * rank_of(pile.near_head)
    homes, next_homes, fitting = ranks_in(tops) >> 1, next_tops >> 1, 0
    for rank in range(1, FULL_RUN):
        fitting += space.unseen[rank] * (homes >> rank & 1)
        offered = min(top_tally >> 4 * (rank + 1) & 15, 2)
        needed = min(head_tally >> 4 * rank & 15, 2)
        plenty = 3 * space.plenty[rank] + space.plenty[rank + 1]
        features[_BY_RANK + rank - 1] = _RANK_BALANCE + 9 * (3 * offered + needed) + plenty
    for column in range(columns):
        pile = space.piles[space.rated[column]]
        rank = rank_of(pile.near_head)
        home = max(2 * (homes >> rank & 1), next_homes >> rank & 1)
        prospect = 3 * home + space.plenty[rank + 1]
        features[_BY_COLUMN + column] = _SEQUENCE_BY_HOME + 9 * pile.kind + prospect
    features[0] = 3 * space.table.stock_rows + (2 if space.sees_all else min(turned, 1))
    features[1] = _CARDS_LEFT + min(cards // FULL_RUN, 8)
    features[2] = _GAPS + 4 * min(empties, 3) + min(turned, 3)
    features[3] = _SUITED_MOVES + min(count_bits(heads & tops >> 1), 3)
    features[4] = _FREEING_MOVES + min(count_bits(ranks_in(loose_heads) & homes), 4)
    features[5] = _TOP_RANKS + count_bits(homes)
    features[6] = _MOVABLE_SEQUENCES + min(count_bits(sequence_heads & EVERY_RANK & homes), 6)
    features[7] = _NEAR_SUIT + _fullest_suit(near)
    features[8] = _VISIBLE_SUIT + _fullest_suit(visible)
    features[9] = _NEAR_JOINS + min(count_bits(near_heads & near_tops >> 1), 7)
    features[10] = _FIT_CHANCE + 12 * fitting // max(space.unseen_total, 1)
    return int(_BY_COLUMN + columns)
