"""Scoring each move. The browser kit's scorer.js must give the same scores.

A move that turns or clears nothing scores the fall in one cost of the whole table, so following
positive scores cannot go round in a circle. That cost loves an empty column, but a deal needs them
all filled. So once following it would turn or clear nothing more, the scorer is `closing`: it
lowers a second cost, in which an empty column outweighs everything else.
"""

import numpy as np

from spiderbank_solver.kernel.bits import DEAL, FULL_RUN, KING, mix, pack_move, rank_of
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.table import NO_MOVE, card_count, make_move, top_card, top_run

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
        and not table.relaxed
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


@routine
def _score_all(space: Record, table: Record) -> int:
    """Score every legal move of cards. Returns the first of the best, if its score is positive."""
    for column in range(table.columns):
        space.runs[column], space.tops[column] = top_run(table, column), top_card(table, column)
    space.count, best, best_score = 0, NO_MOVE, 0
    for source in range(table.columns):
        for count in range(1, space.runs[source] + 1):
            wanted = rank_of(space.tops[source]) + count
            for target in range(table.columns):
                onto = space.tops[target]
                if target != source and (onto == 0 or rank_of(onto) == wanted):
                    move, score = (
                        pack_move(source, target, count),
                        _score(space, table, source, target, count),
                    )
                    space.moves[space.count], space.scores[space.count] = move, score
                    space.count += 1
                    if score > best_score:
                        best, best_score = move, score
    return best


@inline
def _leads_somewhere(space: Record) -> bool:
    space.trial = space.table
    while True:
        move = _score_all(space, space.trial)
        if move == NO_MOVE:
            return False
        if make_move(space.trial, move):
            return True


@routine
def choose_move(space: Record) -> int:
    """Score the moves of `space.table`, and return the top hint, or NO_MOVE if it is stuck."""
    table = space.table
    space.closing = False
    if table.stock_rows and not table.relaxed:
        space.closing = not _leads_somewhere(space)
    best = _score_all(space, table)
    if best != NO_MOVE or table.stock_rows == 0:
        return best
    for column in range(table.columns):
        if table.heights[column] == 0 and not table.relaxed:
            return NO_MOVE
    return DEAL
