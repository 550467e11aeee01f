"""Scoring each move. The browser kit's scorer.js must give the same scores.

A move that turns or clears nothing scores the fall in one cost of the whole table, so following
positive scores cannot go round in a circle. That cost loves an empty column, but a deal needs them
all filled. So once following it would turn or clear nothing more, the scorer is `closing`: it
lowers a second cost, in which an empty column outweighs everything else.
"""

import numpy as np

from spiderbank_solver.kernel import simd
from spiderbank_solver.kernel.bits import (
    FULL_RUN,
    KING,
    MAX_COLUMNS,
    OUT,
    lowest_bit,
    mix,
    pack_move,
    rank_of,
    unpack_move,
)
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.scorer.columns import (
    deal_row,
    lay_out,
    move_cards,
    remove_run,
    resting_cost,
    run_length,
    turns_card,
)
from spiderbank_solver.kernel.scorer.workspace import MOST_MOVES, SOURCES_IN_A_WORD
from spiderbank_solver.kernel.table import NO_MOVE, may_deal_onto_empty, too_few_cards

MUST_FILL = 10_000
REMOVES = 100_000
STRANDS = -1_000_000
"""The score of clearing a run when that leaves too few cards to deal onto."""

# These are part of grader 1.
_NOISE = 500
"""The most that an imperfect player adds to a score."""
_OVERSIGHT = 3
"""How many moves in a hundred it overlooks."""

_LEADS_SOMEWHERE = -1


@inline
def _clear_strands(space: Record) -> bool:
    return too_few_cards(space.table, space.cards - FULL_RUN, space.stock_rows)


@inline
def _must_fill(space: Record) -> bool:
    return bool(space.stock_rows > 0 and not may_deal_onto_empty(space.table, space.cards))


@inline
def _empty_columns(space: Record) -> int:
    return int(simd.equal_to(simd.load(space.tops), 0))


@routine
def _turned_card_bonus(space: Record, source: int, target: int) -> int:
    weights, suited, fits, is_home = space.weights, False, False, False
    card = space.table.cards[source, space.hidden[source] - 1]
    for column in range(space.table.columns):
        top = space.tops[source if column == target else column]
        if column != source and top:
            suited |= top == card + 1
            fits |= rank_of(top) == rank_of(card) + 1
            is_home |= column != target and rank_of(space.heads[column]) + 1 == rank_of(card)
    bonus = weights.peek_suit * suited + weights.peek_fit * fits + weights.peek_home * is_home
    return int(bonus - weights.peek_king * (rank_of(card) == KING))


@inline
def _score(space: Record, source: int, target: int, count: int) -> int:
    weights, run, onto = space.weights, run_length(space, source), space.tops[target]
    head, left = space.tops[source] + count - 1, space.heights[source] - count
    joined = run_length(space, target) * (onto == head + 1)
    score = weights.run_square * count * (joined - (run - count))
    score += space.gains[source] * (count == run) - resting_cost(weights, onto, head)
    if space.peek and count == run and turns_card(space, source):
        score += _turned_card_bonus(space, source, target)
    emptied, worth_of_empty = (
        (left == 0) - (onto == 0),
        -MUST_FILL if space.closing else weights.empty,
    )
    if joined + count == FULL_RUN and joined:
        if not _clear_strands(space):
            # A clear may empty a column while closing: it cannot be undone, so it cannot circle.
            score, worth_of_empty = score + weights.clear, weights.empty
            emptied += space.heights[target] == joined
        elif not space.table.runs_stay:
            return STRANDS
    score += emptied * worth_of_empty
    helps, extra = score > 0, weights.high_first * rank_of(head)
    if space.player:
        draw = mix(np.uint64(space.player), head | onto << 8 | left << 16) >> np.uint64(8)
        extra += np.int64(draw // np.uint64(100) % np.uint64(_NOISE))
        if np.int64(draw % np.uint64(100)) < _OVERSIGHT and not (space.closing and onto == 0):
            return 0
    return int(score + extra * helps)


@inline
def _bid(space: Record, source: int, target: int, count: int) -> int:
    """A number that is largest for the first of the best moves."""
    return _score(space, source, target, count) << 12 | 0xFFF ^ (source << 8 | count << 4 | target)


@inline
def _targets(space: Record, source: int, empty: int) -> int:
    """With no weight below zero, these are all that a run can gain by, short of filling the table.

    It goes whole to another suit or an empty column, or it makes a longer run.
    """
    tops, top, head = simd.load(space.tops), space.tops[source], space.heads[source]
    suited = simd.above(tops, top) & ~simd.above(tops, head + 1)
    suited &= simd.above(simd.load(space.heads), head)
    others = simd.equal_to(simd.load(space.top_ranks), space.wanted_ranks[source])
    return int(suited | others | empty * (space.wants_empty >> source & 1))


@routine
def _best_fill(space: Record, target: int) -> int:
    """The best bid for an empty column while closing. Unless it peeks, it needs only its source."""
    every, best = (1 << space.table.columns) - 1, 0
    changed, space.changed = space.changed | every * space.peek, 0
    while changed:
        source, most = lowest_bit(changed), 0
        changed &= changed - 1
        for count in range(1, run_length(space, source) + 1):
            most = max(most, _bid(space, source, target, count))
        space.fills[source] = most | 15
    for source in range(space.table.columns):
        best = max(best, space.fills[source])
    return best ^ target


@inline
def _next_pair(pairs: int, more_pairs: int) -> tuple[int, int, int]:
    """The place of the lowest bit in the two words, and the words without it."""
    place = lowest_bit(pairs | 1 << 60) + lowest_bit(more_pairs | 1 << 60) * (pairs == 0)
    return place & 127, pairs & pairs - 1, more_pairs & more_pairs - (pairs == 0)


@inline
def _update_bids(space: Record, pairs: int, more_pairs: int) -> None:
    """Unless the scorer peeks, a move changes only the bids of its own two columns."""
    now = 2 * space.cards + space.closing
    holds = -np.int64((now == space.scored_with) & (space.peek == 0))
    new, more_new = pairs & ~(space.scored[0] & holds), more_pairs & ~(space.scored[1] & holds)
    space.scored[0], space.scored[1], space.scored_with = pairs, more_pairs, now
    while new | more_new:
        place, new, more_new = _next_pair(new, more_new)
        source, target = place // 12, place % 12
        count = space.top_ranks[target] - space.top_ranks[source]
        count = count if count > 0 else run_length(space, source)
        empties_it = count == space.heights[source]
        space.bids[place] = _bid(space, source, target, count) << 1 | empties_it


@routine
def _best_move(space: Record) -> int:
    """The first of the best moves, if its score is positive. All empty columns score alike."""
    if space.removable and not _clear_strands(space):
        return pack_move(lowest_bit(space.removable), OUT, FULL_RUN)
    empties, pairs, more_pairs, best = _empty_columns(space), 0, 0, 0xFFF
    empty, columns = empties & -empties, min(space.table.columns, MAX_COLUMNS)
    closing_matters = empty != 0
    for source in range(min(columns, SOURCES_IN_A_WORD)):
        pairs |= _targets(space, source, empty) << 12 * source
    for source in range(SOURCES_IN_A_WORD, columns):
        more_pairs |= _targets(space, source, empty) << 12 * (source - SOURCES_IN_A_WORD)
    _update_bids(space, pairs, more_pairs)
    while pairs | more_pairs:
        place, pairs, more_pairs = _next_pair(pairs, more_pairs)
        best = max(best, space.bids[place] >> 1)
        closing_matters |= space.bids[place] & 1 != 0
    space.closing_matters = closing_matters
    if empty and space.closing:
        best = max(best, _best_fill(space, lowest_bit(empty)))
    if best == 0xFFF:
        return NO_MOVE
    return pack_move(~best >> 8 & 15, ~best & 15, ~best >> 4 & 15)


@routine
def _follow(space: Record, move: int) -> bool:
    """Play a move, and say whether it turned or cleared."""
    source, target, count = unpack_move(move)
    if target == OUT:
        remove_run(space, source)
        return True
    return move_cards(space, source, target, count)


@routine
def _follow_to_the_end(space: Record) -> int:
    """Follow the scorer until a card turns or a run goes, and then return _LEADS_SOMEWHERE.

    If none does, return how many of its choices, the last to stop, closing would have shared.
    """
    space.closing, space.count, shared = False, 0, 0
    while space.count < MOST_MOVES:
        move = _best_move(space)
        shared += (shared == space.count) & (space.closing_matters == 0)
        if move == NO_MOVE:
            break
        space.moves[space.count] = move
        space.count += 1
        if _follow(space, move):
            return _LEADS_SOMEWHERE
    return shared


@inline
def _take_back(space: Record, kept: int) -> None:
    for index in range(space.count - 1, kept - 1, -1):
        source, target, count = unpack_move(space.moves[index])
        _follow(space, pack_move(target, source, count))


@inline
def _list(space: Record, move: int, score: int) -> None:
    space.moves[space.count], space.scores[space.count] = move, score
    space.count += 1


@routine
def score_all(space: Record) -> None:
    """Score every legal move on `space.table` but the deal."""
    lay_out(space)
    space.closing = _must_fill(space) and _follow_to_the_end(space) != _LEADS_SOMEWHERE
    lay_out(space)
    space.count, columns = 0, space.table.columns
    for source in range(columns):
        for count in range(1, run_length(space, source) + 1):
            for target in range(columns):
                rank = space.top_ranks[target]
                if rank == 0 or rank == space.top_ranks[source] + count:
                    _list(
                        space,
                        pack_move(source, target, count),
                        _score(space, source, target, count),
                    )
    for source in range(columns):
        if space.removable >> source & 1:
            score = STRANDS if _clear_strands(space) else REMOVES
            _list(space, pack_move(source, OUT, FULL_RUN), score)


@routine
def play_out(space: Record) -> None:
    """Follow the top hint from `space.table` until there is none."""
    followed, space.count = -1, 0
    lay_out(space)
    while True:
        if _must_fill(space) and followed < 0:
            followed = _follow_to_the_end(space)
            if followed == _LEADS_SOMEWHERE:
                continue
            _take_back(space, followed)
        space.closing = _must_fill(space)
        move = NO_MOVE if followed > space.count else _best_move(space)
        if move != NO_MOVE:
            # While play keeps to the moves of the last trial, another would lead nowhere either.
            keeps_to_it = 0 <= followed < space.count and move == space.moves[followed]
            followed = followed + 1 if keeps_to_it else -1
            _follow(space, move)
        elif space.stock_rows == 0 or (space.closing and _empty_columns(space)):
            return
        else:
            followed = -1
            deal_row(space)
