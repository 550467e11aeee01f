"""The scorer's game: each column as a stack of runs, so that a move copies no cards."""

import numpy as np

from spiderbank_solver.kernel.bits import FULL_RUN, KING, MAX_COLUMNS, rank_of
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.scorer.workspace import SOURCES_IN_A_WORD
from spiderbank_solver.kernel.table import stock_card

_NO_RUN = -1 << 8
"""Beneath each column's face-up runs: a head of -1 and a top of 0."""


def _pairs_without(column: int) -> tuple[int, int]:
    others = [other for other in range(MAX_COLUMNS) if other != column]
    pairs = sum(1 << 12 * source + target for source in others for target in others)
    high, low = divmod(pairs, 1 << 12 * SOURCES_IN_A_WORD)
    return low, high


_OTHER_PAIRS = np.array([_pairs_without(column) for column in range(MAX_COLUMNS)], np.int64)


@inline
def run_length(space: Record, column: int) -> int:
    return int(space.heads[column] - space.tops[column] + 1)


@inline
def resting_cost(weights: Record, under: int, head: int) -> int:
    """The cost of a card on a face-up card, or on the bare table if `under` is 0."""
    cost = weights.off_suit if rank_of(under) == rank_of(head) + 1 else weights.misfit
    return int(
        weights.footing * (KING - rank_of(head)) if under == 0 else cost * (under != head + 1)
    )


@inline
def turns_card(space: Record, column: int) -> bool:
    """Whether lifting its whole run would."""
    return bool((space.hidden[column] > 0) & (space.depths[column] == 1))


@inline
def _look_at(space: Record, column: int) -> None:
    weights, head, run = space.weights, space.heads[column], run_length(space, column)
    turns, bit = turns_card(space, column), 1 << column
    under = space.covered[column, space.depths[column]] & 255
    turning = weights.on_hidden + weights.turn - weights.turn_depth * space.hidden[column]
    gain = space.gains[column] = turning if turns else resting_cost(weights, under, head)
    # The most that it can gain: what it would turn is known only once it has a place.
    gain += weights.empty * (space.heights[column] == run) + (space.peek * turns << 20)
    space.top_ranks[column] = rank_of(space.tops[column])
    space.wanted_ranks[column] = rank_of(head) + 1 if (gain > weights.off_suit) & (run > 0) else -1
    wants_empty = gain > resting_cost(weights, 0, head) + weights.empty
    space.wants_empty = space.wants_empty & ~bit | bit * wants_empty
    space.changed |= bit
    space.scored[0] &= _OTHER_PAIRS[np.uint64(column), 0]
    space.scored[1] &= _OTHER_PAIRS[np.uint64(column), 1]
    space.removable = space.removable & ~bit | bit * (run == FULL_RUN)


@inline
def _put(space: Record, column: int, head: int, count: int) -> None:
    top, depth = space.tops[column], space.depths[column] + 1
    joins = top == head + 1
    space.covered[column, depth] = space.heads[column] << 8 | top
    space.depths[column] = depth - joins
    space.heads[column] = space.heads[column] if joins else head
    space.tops[column] = head - count + 1
    space.heights[column] += count


@inline
def _lift(space: Record, column: int, count: int) -> bool:
    """Take cards off a column, and say whether that turned one."""
    space.heights[column] -= count
    if count < run_length(space, column):
        space.tops[column] += count
        return False
    if turns_card(space, column):
        space.hidden[column] -= 1
        space.heads[column] = space.tops[column] = space.table.cards[column, space.hidden[column]]
        return True
    beneath = space.covered[column, space.depths[column]]
    space.heads[column], space.tops[column] = beneath >> 8, beneath & 255
    space.depths[column] -= 1
    return False


@routine
def remove_run(space: Record, column: int) -> None:
    """And any finished run that it bares, where runs leave."""
    while True:
        _lift(space, column, FULL_RUN)
        space.cards, space.cleared = space.cards - FULL_RUN, space.cleared + 1
        _look_at(space, column)
        if space.table.runs_stay or run_length(space, column) < FULL_RUN:
            return


@inline
def _settle(space: Record, column: int) -> bool:
    _look_at(space, column)
    leaves = run_length(space, column) == FULL_RUN and not space.table.runs_stay
    if leaves:
        remove_run(space, column)
    return leaves


@inline
def move_cards(space: Record, source: int, target: int, count: int) -> bool:
    """Says whether it turned or cleared."""
    _put(space, target, space.tops[source] + count - 1, count)
    return _lift(space, source, count) | _settle(space, source) | _settle(space, target)


@routine
def deal_row(space: Record) -> None:
    table = space.table
    for column in range(table.columns):
        card = stock_card(table, table.stock_rows - space.stock_rows, column)
        if card:
            _put(space, column, card, 1)
            space.cards += 1
            _settle(space, column)
    space.stock_rows -= 1


@routine
def lay_out(space: Record) -> None:
    table = space.table
    space.cards = space.cleared = space.removable = space.wants_empty = space.changed = 0
    space.scored[0] = space.scored[1] = space.scored_with = 0
    space.stock_rows = table.stock_rows
    for column in range(len(space.tops)):
        space.tops[column] = space.top_ranks[column] = space.heads[column] = -2
    for column in range(table.columns):
        space.heights[column] = space.hidden[column] = table.hidden[column]
        space.tops[column], space.heads[column], space.depths[column] = 0, -1, 0
        space.covered[column, 0] = _NO_RUN
        for height in range(table.hidden[column], table.heights[column]):
            _put(space, column, table.cards[column, height], 1)
        space.cards += table.heights[column]
        _look_at(space, column)


@inline
def progress(space: Record) -> int:
    """How far it got, in thousandths: half for cards turned, half for cards joined in suit."""
    table, hidden, were_hidden, runs = space.table, 0, 0, 0
    for column in range(table.columns):
        hidden, were_hidden = hidden + space.hidden[column], were_hidden + table.hidden[column]
        runs += space.depths[column]
    joins = space.cleared * (FULL_RUN - 1) + space.cards - hidden - runs
    turned = 500 - 500 * hidden // max(were_hidden, 1)
    return int(turned + 500 * joins // max(table.runs * (FULL_RUN - 1), 1))
