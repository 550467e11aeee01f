"""The moves from a position, each as a step whose length was learned.

A step is short if moves like it were often part of the best plan. Its length depends only on the
position and the move, never on the way there, which is what keeps the search out of circles.
"""

from itertools import accumulate

import numpy as np

from spiderbank_solver.kernel import simd
from spiderbank_solver.kernel.bits import KING, lowest_bit, pack_move, rank_of
from spiderbank_solver.kernel.jit import Record, inline
from spiderbank_solver.kernel.lookahead.features import EVERY_RANK, ranks_in
from spiderbank_solver.kernel.lookahead.storage import (
    LEVEL_RING,
    MOST_MOVES,
    ON_TABLE,
    PASSED_OVER,
    column_count,
    stack_at,
)
from spiderbank_solver.kernel.table import UNSEEN

SHORTEST_SPLIT = 6
STEP_SCALE = 16
"""A step's weights add up to the log-odds that it is in the plan, in this many parts of one."""

# A move's kind is what it leaves (a link, a split, or a split that builds a longer run), what it
# lands on (the table, another suit, its own), and how many columns are empty. Each group is by
# kind.
_SPLIT, _KINDS = 4, 6 * 3 * 3
_UNDER_CAN_MOVE, _UNDER_IS_WANTED, _SEQUENCE, _TARGET, _MOMENT, STEP_FEATURES = accumulate(
    (0, _KINDS * 12, _KINDS * 8, _KINDS * 18, _KINDS * 24, _KINDS * 8)
)
STEP_FEATURES_AT_ONCE = 5


def _step_length(against: int) -> int:
    """About 1 - 3 ln(p), where p is the step's chance of being in the plan."""
    # ln(1 + e^x) is nearly 0, then a parabola, then x.
    bend = min(max(against + 40, 0), 80)
    surprise = (bend * bend * 51 >> 13) + max(against - 40, 0)
    return min(1 + (3 * surprise + STEP_SCALE // 2) // STEP_SCALE, LEVEL_RING - 4)


_LIKELIEST, _UNLIKELIEST = -40, 320
_LENGTHS = np.array([_step_length(odds) for odds in range(_LIKELIEST, _UNLIKELIEST + 1)], np.int8)


@inline
def find_tops(space: Record, position: Record) -> None:
    """Give each column a bit in `space.tops`, by the rank of its top card."""
    last = column_count(space) - 1
    tops = simd.load(stack_at(space, position.stacks[last & 15]).top_rank)
    for column in range(last):
        top_rank = simd.load(stack_at(space, position.stacks[last - 1 - column & 15]).top_rank)
        tops = simd.add(simd.add(tops, tops), top_rank)
    simd.store(space.tops, tops)


@inline
def _measure(space: Record, step: Record, kind: int, lifted: tuple[int, ...], covers: int) -> int:
    """Give a step its features, from those of the cards lifted and covered. Returns its length."""
    under, want, sequence, moment = lifted
    features = 12 * kind + under, 8 * kind + want, 18 * kind + sequence, 8 * kind + moment
    step.features[0], step.features[1], step.features[2], step.features[3] = features
    step.features[4], against = _TARGET + 24 * kind + covers, -_LIKELIEST
    for index in range(STEP_FEATURES_AT_ONCE):
        against -= space.network.steps[step.features[index]]
    return int(_LENGTHS[min(max(against, 0), _UNLIKELIEST - _LIKELIEST)])


@inline
def list_steps(space: Record, position: Record, splits: bool, reach: int) -> int:
    """List in `space.steps` the moves of whole runs, or else those that split one, and count them.

    The position is summed up, and its tops found. Steps as long as `reach` are left out.
    """
    tops, stacks, sets = space.tops, position.stacks, space.sets
    passed_over, all_empties, above_heads = tops[PASSED_OVER], tops[0], sets.heads << 1
    dealt_to, below_tops = all_empties & ~passed_over, sets.tops >> 1
    empties = dealt_to & -dealt_to | passed_over & -passed_over  # one of each kind
    empty_count = (all_empties != 0) + (all_empties & all_empties - 1 != 0)
    homes, wanted = ranks_in(sets.tops) >> 1, ranks_in(sets.heads) << 1
    badly_wanted = ranks_in(sets.loose_heads) << 1
    movable, sources, listed = EVERY_RANK if empties else homes, 0, 0
    moment = _MOMENT + 4 * (tops[UNSEEN] != 0) + 2 * (space.table.stock_rows == 0)
    part = 1 if splits else 0
    for column in range(column_count(space)):
        sources |= (stack_at(space, stacks[column]).lifts[part] & movable != 0) << column
    while sources:
        source = lowest_bit(sources) & 15
        sources &= sources - 1
        stack = stack_at(space, stacks[source])
        top, length, link = stack.top, stack.length, stack.link
        under_head = stack.head if splits else stack.below_head
        can_move = (below_tops >> under_head & 1) + (homes >> rank_of(under_head) & 1)
        under = _UNDER_CAN_MOVE + 4 * can_move + (link if splits else stack.below_link)
        has_home, lifts = homes >> rank_of(stack.near_head) & 1, stack.lifts[part] & movable
        sequence = _SEQUENCE + 6 * stack.base + 2 * stack.near_runs + has_home
        own_moment = moment + (stack.hidden + stack.breaks <= 1)
        pointless = 0  # from one bare column to another just like it
        if not splits:
            pointless = (passed_over if stack.passed_over else dealt_to) * (link == ON_TABLE)
        while lifts:
            rank = lowest_bit(lifts) & 15
            lifts = lifts & lifts - 1 if splits else 0
            count = rank - rank_of(top) + 1
            bared = top + count if splits else stack.below_top
            want = (wanted >> rank_of(bared) & 1) + (badly_wanted >> rank_of(bared) & 1)
            want = _UNDER_IS_WANTED + 2 * (want | 3 * (above_heads >> bared & 1)) + has_home
            lifted = under, want, sequence, own_moment
            targets = tops[rank + 1 & 15] * (rank < KING) | empties & ~pointless
            while targets:
                target = lowest_bit(targets) & 15
                targets &= targets - 1
                onto, step = stack_at(space, stacks[target]), space.steps[listed & MOST_MOVES - 1]
                suited, is_empty = onto.top == top + count, onto.cards == 0
                leaves = _SPLIT + (suited & (onto.length + count > length)) if splits else link
                kind = 9 * leaves + 3 * (1 - is_empty + suited) + empty_count
                covers = 8 * onto.base + 4 * (homes >> rank_of(onto.near_head) & 1)
                covers += 2 * (above_heads >> onto.top & 1) + (onto.near_runs > 0)
                step.length = _measure(space, step, kind, lifted, rank if is_empty else covers)
                step.move = pack_move(source, target, count)
                listed += step.length < reach
    return listed
