"""What the network is told of a column and of the table. It is never told a hidden card."""

from itertools import accumulate

from spiderbank_solver.kernel.bits import EACH_SUIT, FULL_RUN, MAX_STOCK_ROWS, count_bits, rank_of
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.table import UNSEEN

ON_TABLE, ON_HIDDEN, ON_FIT, ON_MISFIT = range(4)
"""What a run rests on: a pile's `link`."""

# Where each group of features starts. A break is a card that does not fit the one beneath it.
(
    _HEAD_BY_BREAKS_AND_LINK, _LENGTH_BY_DEPTH, _TOP_BY_COVER, _MISFIT_GAP, _LENGTH_BY_LINK,
    _BURIES, _HIDDEN, _RUNS, _BREAKS, _SPARED, COLUMN_FEATURES,
) = accumulate((0, 3 * 4 * 13, 4 * 13, 4 * 13, 2 * 25, 4 * 13, 3, 2 * 8, 13, 9, 1))  # fmt: skip

HEADS = 3 * (MAX_STOCK_ROWS + 1)
"""One output for each number of deals left, in each case: plain, a card just turned, peeking."""
(
    _CARDS_LEFT, _GAPS, _SUITED_MOVES, _FREEING_MOVES, _TOP_RANKS, _MOVABLE_SEQUENCES, _NEAR_SUIT,
    _VISIBLE_SUIT, _NEAR_JOINS, _FIT_CHANCE, TABLE_FEATURES,
) = accumulate((HEADS, 9, 16, 4, 5, 11, 7, 14, 14, 8, 13))  # fmt: skip
TABLE_FEATURES_AT_ONCE = 11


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
def _ranks(cards: int) -> int:
    return (cards | cards >> 16 | cards >> 32 | cards >> 48) & 0x3FFE


@inline
def _fullest_suit(cards: int) -> int:
    spades, hearts = count_bits(cards & 0xFFFF), count_bits(cards >> 16 & 0xFFFF)
    return max(spades, hearts, count_bits(cards >> 32 & 0xFFFF), count_bits(cards >> 48 & 0xFFFF))


@inline
def table_features(space: Record) -> None:
    """Describe the piles in `space.rated` as a whole, and choose the output for them."""
    tops = heads = loose_heads = sequence_heads = near = visible = near_heads = near_tops = 0
    cards = empties = turned = 0
    for column in range(space.table.columns):
        pile = space.piles[space.rated[column]]
        cards += pile.cards
        empties += pile.cards == 0
        turned += pile.top == UNSEEN
        if pile.length:
            tops |= 1 << pile.top
            heads |= 1 << pile.head
            loose_heads |= (pile.link != ON_FIT) << pile.head
            sequence_heads |= 1 << pile.near_head
            near, visible = near | pile.near, visible | pile.visible
            near_heads, near_tops = near_heads | pile.near_heads, near_tops | pile.near_tops
    homes, fitting = _ranks(tops) >> 1, 0
    for rank in range(1, FULL_RUN):
        fitting += space.unseen[rank] * (homes >> rank & 1)
    space.head = 3 * space.table.stock_rows + (2 if space.peek else min(turned, 1))
    features = space.table_features
    features[0] = space.head
    features[1] = _CARDS_LEFT + min(cards // FULL_RUN, 8)
    features[2] = _GAPS + 4 * min(empties, 3) + min(turned, 3)
    features[3] = _SUITED_MOVES + min(count_bits(heads & tops >> 1), 3)
    features[4] = _FREEING_MOVES + min(count_bits(_ranks(loose_heads) & homes), 4)
    features[5] = _TOP_RANKS + count_bits(homes)
    features[6] = _MOVABLE_SEQUENCES + min(count_bits(_ranks(sequence_heads) & homes), 6)
    features[7] = _NEAR_SUIT + _fullest_suit(near)
    features[8] = _VISIBLE_SUIT + _fullest_suit(visible)
    features[9] = _NEAR_JOINS + min(count_bits(near_heads & near_tops >> 1), 7)
    features[10] = _FIT_CHANCE + 12 * fitting // max(space.unseen_total, 1)
