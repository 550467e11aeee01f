"""The moves from a position, each as a step whose length the network gives.

It learned lengths that bring good positions within a short search. A length depends only on the
position and the move, never on the way there, which is what keeps the search out of circles.
"""

from typing import Any

import numpy as np

from spiderbank_solver.kernel import simd
from spiderbank_solver.kernel.bits import KING, count_bits, lowest_bit, pack_move, rank_of
from spiderbank_solver.kernel.jit import Record, inline
from spiderbank_solver.kernel.lookahead.features import EVERY_RANK, ranks_in
from spiderbank_solver.kernel.lookahead.step_features import (
    OF_LANDING,
    OF_LIFT,
    STEP_FEATURES_AT_ONCE,
    describe_landing,
    describe_lift,
    describe_source,
)
from spiderbank_solver.kernel.lookahead.storage import (
    LEVEL_RING,
    MOST_MOVES,
    ON_TABLE,
    PASSED_OVER,
    column_count,
    stack_at,
)
from spiderbank_solver.kernel.lookahead.workspace import SCALE_BITS

_LEAST_DOUBT, _MOST_DOUBT = -40, 500


def _step_length(doubt: int) -> int:
    """About 4 ln(1 + e^x), rounded up, for the network's output x in sixteenths."""
    # ln(1 + e^x) is nearly 0, then a parabola, then x.
    bend = min(doubt + 40, 80)
    sixteenths = (bend * bend * 51 >> 13) + max(doubt - 40, 0)
    return min(max(sixteenths + 3 >> 2, 1), LEVEL_RING - 4)


_LENGTHS = np.array([*map(_step_length, range(_LEAST_DOUBT, _MOST_DOUBT + 1))], np.int8)


@inline
def shortest_split(space: Record) -> int:
    return 16 if space.table.stock_rows else 6


@inline
def survey(space: Record, position: Record) -> None:
    """Of a position that is summed up. Each column gets a bit in `tops`, by its top card's rank."""
    last, sets = column_count(space) - 1, space.sets
    tops = simd.load(stack_at(space, position.stacks[last & 15]).top_rank)
    for column in range(last):
        top_rank = simd.load(stack_at(space, position.stacks[last - 1 - column & 15]).top_rank)
        tops = simd.add(simd.add(tops, tops), top_rank)
    simd.store(space.tops, tops)
    space.homes, space.wanted = ranks_in(sets.tops) >> 1, ranks_in(sets.heads) << 1
    space.badly_wanted = ranks_in(sets.loose_heads) << 1
    space.empties = min(count_bits(space.tops[0]), 3)


@inline
def _with_features(space: Record, sums: Any, first: int, last: int) -> Any:
    for index in range(first, last):
        sums = simd.add(sums, simd.row(space.network.step_in, space.step_features[index]))
    return sums


@inline
def _length(space: Record, sums: Any) -> int:
    weights = simd.widened(simd.load(space.network.step_out))
    doubt = simd.dot(simd.widened(simd.rectified(sums)), weights) >> 2 * SCALE_BITS - 4
    return int(_LENGTHS[min(max(doubt, _LEAST_DOUBT), _MOST_DOUBT) - _LEAST_DOUBT])


@inline
def list_steps(space: Record, position: Record, splits: bool, reach: int) -> int:
    """List in `space.steps` the moves of whole runs, or else those that split one, and count them.

    The position has been surveyed. Steps as long as `reach` are left out.
    """
    tops, stacks = space.tops, position.stacks
    passed_over, dealt_to = tops[PASSED_OVER], tops[0] & ~tops[PASSED_OVER]
    empties = dealt_to & -dealt_to | passed_over & -passed_over  # one of each kind
    movable, sources, listed = EVERY_RANK if empties else space.homes, 0, 0
    part, nothing = 1 if splits else 0, simd.zeros(space.network.step_out)
    for column in range(column_count(space)):
        sources |= (stack_at(space, stacks[column]).lifts[part] & movable != 0) << column
    while sources:
        source = lowest_bit(sources) & 15
        sources &= sources - 1
        stack = stack_at(space, stacks[source])
        describe_source(space, stack, splits)
        of_source, lifts = _with_features(space, nothing, 0, OF_LIFT), stack.lifts[part] & movable
        pointless = 0  # from one bare column to another just like it
        if not splits:
            pointless = (passed_over if stack.passed_over else dealt_to) * (stack.link == ON_TABLE)
        while lifts:
            rank = lowest_bit(lifts) & 15
            lifts = lifts & lifts - 1 if splits else 0
            count = rank - rank_of(stack.top) + 1
            describe_lift(space, stack, count, splits)
            of_lift = _with_features(space, of_source, OF_LIFT, OF_LANDING)
            targets = tops[rank + 1 & 15] * (rank < KING) | empties & ~pointless
            while targets:
                target = lowest_bit(targets) & 15
                targets &= targets - 1
                describe_landing(space, stack, count, splits, stack_at(space, stacks[target]))
                sums = _with_features(space, of_lift, OF_LANDING, STEP_FEATURES_AT_ONCE)
                step = space.steps[listed & MOST_MOVES - 1]
                step.move, step.length = pack_move(source, target, count), _length(space, sums)
                listed += step.length < reach
    return listed
