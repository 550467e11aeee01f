"""Scoring each move. The browser kit's scorer.js must give the same scores.

A move that turns or clears nothing scores the fall in one cost of the whole table, so following
positive scores cannot go round in a circle. That cost loves an empty column, but a deal needs them
all filled. So once following it would turn or clear nothing more, the scorer is `closing`: it
lowers a second cost, in which an empty column outweighs everything else.
"""

import numpy as np

from spiderbank_solver.kernel.bits import (
    DEAL,
    FULL_RUN,
    KING,
    lowest_bit,
    mix,
    pack_move,
    rank_of,
    unpack_move,
)
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.table import (
    NO_MOVE,
    RELAXED,
    card_count,
    make_move,
    top_card,
    top_run,
)

MUST_FILL = 10_000
STRANDS = -1_000_000
"""The score of clearing a run when that leaves too few cards to deal onto."""


@inline
def _resting_cost(weights: Record, under: int, head: int) -> int:
    """The cost of a card on a face-up card, or on the bare table if `under` is 0."""
    if under == 0:
        return int(weights.footing * (KING - rank_of(head)))
    if under == head + 1:
        return 0
    return int(weights.off_suit if rank_of(under) == rank_of(head) + 1 else weights.misfit)


@inline
def _turned_card_bonus(space: Record, card: int, source: int, target: int) -> int:
    weights, suited, fits, is_home = space.weights, False, False, False
    for column in range(space.table.columns):
        top = space.tops[source if column == target else column]
        if column != source and top:
            suited |= top == card + 1
            fits |= rank_of(top) == rank_of(card) + 1
            is_home |= column != target and rank_of(top) + space.runs[column] == rank_of(card)
    bonus = weights.peek_suit * suited + weights.peek_fit * fits + weights.peek_home * is_home
    return int(bonus - weights.peek_king * (rank_of(card) == KING))


@inline
def _score(space: Record, table: Record, source: int, target: int, count: int) -> int:
    weights, run, onto = space.weights, space.runs[source], space.tops[target]
    head, left = space.tops[source] + count - 1, table.heights[source] - count
    joined = space.runs[target] if onto == head + 1 else 0
    clears = joined + count == FULL_RUN
    if (
        clears
        and table.stock_rows
        and table.deal_rule != RELAXED
        and card_count(table) - FULL_RUN < table.columns
    ):
        return STRANDS
    score = weights.run_square * count * (joined - (run - count)) + weights.clear * clears
    score -= _resting_cost(weights, onto, head)
    under = table.cards[source, left - 1] if left else 0
    if 0 < left == table.hidden[source]:
        score += weights.on_hidden + weights.turn - weights.turn_depth * left
        if space.peek:
            score += _turned_card_bonus(space, under, source, target)
    else:
        score += _resting_cost(weights, under, head)
    emptied = (left == 0) - (onto == 0) + (clears and table.heights[target] == joined)
    # A clear may empty a column while closing: it cannot be undone, so it cannot circle.
    score += emptied * (-MUST_FILL if space.closing and not clears else weights.empty)
    if score <= 0:
        return int(score)
    if space.player:
        fancy = np.int64(
            mix(np.uint64(space.player), head | onto << 8 | left << 16) >> np.uint64(8)
        )
        if fancy % 100 < space.oversight and not (space.closing and onto == 0):
            return 0
        score += fancy // 100 % space.whim
    return int(score + weights.high_first * rank_of(head))


@inline
def _look_at(space: Record, table: Record, column: int) -> None:
    space.by_rank[rank_of(space.tops[column])] &= ~(1 << column)
    space.runs[column], space.tops[column] = top_run(table, column), top_card(table, column)
    space.by_rank[rank_of(space.tops[column])] |= 1 << column


@routine
def _look_over(space: Record, table: Record) -> None:
    for rank in range(len(space.by_rank)):
        space.by_rank[rank] = 0
    for column in range(table.columns):
        _look_at(space, table, column)


@routine
def _follow(space: Record, table: Record, move: int) -> bool:
    """Play a move, and say whether it dealt, turned or cleared."""
    broke_ground = make_move(table, move)
    if move == DEAL:
        _look_over(space, table)
    else:
        source, target, _ = unpack_move(move)
        _look_at(space, table, source)
        _look_at(space, table, target)
    return broke_ground


@routine
def _best_move(space: Record, table: Record) -> int:
    """The first of the best moves of cards, if its score is positive.

    It passes over those that cannot be: all empty columns score alike, and with no weight below
    zero a split only gains by making a longer run, or by filling the table.
    """
    best, best_score, gap = NO_MOVE, 0, space.by_rank[0] & -space.by_rank[0]
    split_gap, ranks = gap * space.closing, 0
    for column in range(table.columns):
        ranks |= 1 << rank_of(space.tops[column])
    for source in range(table.columns):
        top, run = space.tops[source], space.runs[source]
        counts = (ranks >> rank_of(top) | (gap != 0) << run | -(split_gap != 0)) & (2 << run) - 2
        while counts:
            count = lowest_bit(counts)
            counts &= counts - 1
            targets = space.by_rank[rank_of(top) + count & 15] | (
                gap if count == run else split_gap
            )
            while targets:
                target = lowest_bit(targets) & 15
                targets &= targets - 1
                onto = space.tops[target]
                lengthens = onto == top + count and space.runs[target] + count > run
                if count == run or onto == 0 or lengthens:
                    score = _score(space, table, source, target, count)
                    if score > best_score:
                        best, best_score = pack_move(source, target, count), score
    return best


@routine
def _leads_somewhere(space: Record) -> bool:
    """Follow the scorer on `trial`, noting its moves, to see if a card turns or a run leaves."""
    space.trial, space.closing, space.count = space.table, False, 0
    while True:
        move = _best_move(space, space.trial)
        if move == NO_MOVE:
            _look_over(space, space.table)
            return False
        if space.count < len(space.moves):
            space.moves[space.count] = move
            space.count += 1
        if _follow(space, space.trial, move):
            return True


@inline
def _must_fill(table: Record) -> bool:
    return bool(table.stock_rows > 0 and table.deal_rule != RELAXED)


@routine
def score_all(space: Record) -> None:
    """Score every legal move of cards on `space.table`."""
    table = space.table
    _look_over(space, table)
    space.closing = _must_fill(table) and not _leads_somewhere(space)
    _look_over(space, table)
    space.count = 0
    for source in range(table.columns):
        for count in range(1, space.runs[source] + 1):
            targets = space.by_rank[rank_of(space.tops[source]) + count] | space.by_rank[0]
            while targets:
                target = lowest_bit(targets)
                targets &= targets - 1
                space.moves[space.count] = pack_move(source, target, count)
                space.scores[space.count] = _score(space, table, source, target, count)
                space.count += 1


@routine
def play_out(space: Record) -> None:
    """Follow the top hint on `space.table` until there is none."""
    table, followed = space.table, -1
    _look_over(space, table)
    while True:
        if _must_fill(table) and followed < 0:
            if _leads_somewhere(space):
                space.table = space.trial  # its moves are the ones that would be played
                continue
            followed = 0
        space.closing = _must_fill(table)
        move = _best_move(space, table)
        if move == NO_MOVE:
            if table.stock_rows == 0 or (space.closing and space.by_rank[0]):
                return
            move = DEAL
        # While play keeps to the moves of the last trial, another would lead nowhere either.
        keeps_to_it = 0 <= followed < space.count and move == space.moves[followed]
        followed = followed + 1 if keeps_to_it else -1
        _follow(space, table, move)
