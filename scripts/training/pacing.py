"""Learning the lengths of steps, so that a search finds its best positions after fewer nodes.

Each time that a long search betters its best, the way there should be shorter than the ways to
other positions that it met at about that time. The more the gain, the more so.
"""

import numpy as np

from spiderbank_solver.kernel import simd
from spiderbank_solver.kernel.bits import unpack_move
from spiderbank_solver.kernel.jit import Record, inline, record, routine
from spiderbank_solver.kernel.lookahead.features import sum_up
from spiderbank_solver.kernel.lookahead.search import (
    BREAKTHROUGH,
    MOVE_MASK,
    TURN_BONUS,
    begin_search,
    search,
)
from spiderbank_solver.kernel.lookahead.step_features import (
    describe_landing,
    describe_lift,
    describe_source,
)
from spiderbank_solver.kernel.lookahead.steps import survey
from spiderbank_solver.kernel.lookahead.storage import MOVE_BITS, position_at, stack_at
from spiderbank_solver.kernel.lookahead.workspace import NETWORK
from training.dice import roll
from training.samples import as_chance

LONG_BUDGET = 6000
STEP_LAYERS = ("step_in", "step_out")
STEP_WEIGHTS = record(**{name: ("f4", NETWORK[name].shape) for name in STEP_LAYERS})
_MOST_GAINS, _OTHERS = 200, 3
_FOUND_ANYWAY = 30
"""Every search meets this many positions."""
_LARGEST_GAIN = 0.1

PACING = record(
    weights=STEP_WEIGHTS,
    slope=STEP_WEIGHTS,
    leaders=("i8", _MOST_GAINS),
    gains=("f8", _MOST_GAINS),
)


@inline
def describe_step(space: Record, position: Record, move: int) -> None:
    """As `list_steps` would, in `space.step_features`. The position has been surveyed."""
    source, target, count = unpack_move(move)
    stack = stack_at(space, position.stacks[source])
    splits = count < stack.length
    describe_source(space, stack, splits)
    describe_lift(space, stack, count, splits)
    describe_landing(space, stack, count, splits, stack_at(space, position.stacks[target]))


@routine
def _add_slope(space: Record, pacing: Record, number: int, factor: float) -> None:
    """Of the distance to a position."""
    weights, slope = pacing.weights, pacing.slope
    while number:
        edge = position_at(space, number).edge + 0
        number = edge >> MOVE_BITS
        position = position_at(space, number)
        sum_up(space, position)
        survey(space, position)
        describe_step(space, position, edge & MOVE_MASK)
        sums, outs = simd.zeros(weights.step_out), simd.load(weights.step_out)
        for feature in space.step_features:
            sums = simd.add(sums, simd.row(weights.step_in, feature))
        levels = simd.rectified(sums)
        rise = factor / (1 + np.exp(-simd.dot(levels, outs)))
        simd.store(slope.step_out, simd.add(simd.load(slope.step_out), simd.times(levels, rise)))
        for feature in space.step_features:
            simd.add_to_row(
                slope.step_in, feature, simd.where_positive(sums, simd.times(outs, rise))
            )


@inline
def _chance(space: Record, worth: int) -> float:
    if space.table.stock_rows:
        return as_chance(worth - TURN_BONUS)
    # With no new ground in sight, the game may well be stuck.
    return as_chance(worth - BREAKTHROUGH) if worth > BREAKTHROUGH // 2 else 0.6 * as_chance(worth)


@routine
def learn_steps(space: Record, pacing: Record, dice: Record) -> None:
    """From one long search of `space.table`."""
    begin_search(space, LONG_BUDGET)
    count, before = 0, _chance(space, space.leader_worth)
    while space.is_searching:
        leader, space.fuel = space.leader, 1
        search(space)
        if space.leader != leader:
            chance = _chance(space, space.leader_worth)
            pacing.leaders[count], pacing.gains[count] = space.leader, chance - before
            before = chance
            count += space.leader > _FOUND_ANYWAY and count + 1 < _MOST_GAINS
    for index in range(count):
        leader = pacing.leaders[index]
        factor = 100 * min(pacing.gains[index], _LARGEST_GAIN) * np.sqrt(2 * leader / LONG_BUDGET)
        _add_slope(space, pacing, leader, factor)
        for _ in range(_OTHERS):
            other = min(int(leader * (0.75 + roll(dice) / 2)), space.position_count - 1)
            _add_slope(space, pacing, other, -factor / _OTHERS)
