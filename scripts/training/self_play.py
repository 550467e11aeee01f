"""Games of the fair player, kept as samples to learn from."""

from collections.abc import Iterable

import numpy as np

from spiderbank_solver.game.position import Position
from spiderbank_solver.kernel.bits import DEAL, FULL_RUN, MAX_COLUMNS, unpack_move
from spiderbank_solver.kernel.jit import Array, Record, entry, inline, record, routine
from spiderbank_solver.kernel.lookahead.entries import begin_game, lookahead_bytes, step_plan
from spiderbank_solver.kernel.lookahead.features import (
    TABLE_FEATURES_AT_ONCE,
    column_features,
    sum_up,
)
from spiderbank_solver.kernel.lookahead.plans import follow_plan
from spiderbank_solver.kernel.lookahead.steps import STEP_FEATURES, find_tops, list_steps
from spiderbank_solver.kernel.lookahead.storage import LEVEL_RING, MOVE_BITS, position_at
from spiderbank_solver.kernel.lookahead.workspace import LOOKAHEAD, MAX_LINE, SCALE_BITS
from spiderbank_solver.kernel.memory import copy_record
from spiderbank_solver.kernel.table import TABLE, is_won
from training.encoding import encode_position
from training.player import aligned

GOES_ON = -1
_COLUMN_FEATURES_KEPT = 220
_MOST_SAMPLES = 1000
_CONSOLATION = 0.05
"""The most that a lost game earns, so that a hopeless one still has a way to go."""
_STEP_RATE = 0.003

SAMPLE = record(
    target="f4",
    rating="f4",  # as a chance
    result="f4",  # GOES_ON, but for the last sample of a game
    moves="u2",
    table_count="u1",
    column_counts=("u1", MAX_COLUMNS),
    table=("u2", TABLE_FEATURES_AT_ONCE),
    columns=("u2", _COLUMN_FEATURES_KEPT),
)
SELF_PLAY = record(
    space=LOOKAHEAD,
    start=TABLE,
    step_weights=("f4", STEP_FEATURES),
    samples=(SAMPLE, _MOST_SAMPLES),
)


@routine
def _remember(space: Record, sample: Record) -> None:
    """Describe the position that the plan heads for."""
    sample.rating = 1 / (1 + np.exp(-space.rating / (1 << 2 * SCALE_BITS)))
    sample.table_count, kept = TABLE_FEATURES_AT_ONCE - MAX_COLUMNS + space.table.columns, 0
    for index in range(TABLE_FEATURES_AT_ONCE):
        sample.table[index] = space.table_features[index]
    for column in range(space.table.columns):
        count = min(
            column_features(space, space.rated.stacks[column]), _COLUMN_FEATURES_KEPT - kept
        )
        for index in range(count):
            sample.columns[kept + index] = space.features[index]
        sample.column_counts[column], kept = count, kept + count


@inline
def _could_come_next(space: Record, move: int, first: int, last: int) -> bool:
    """Whether the move is in `plan[first:last]`, with none before it there on its columns."""
    for index in range(first, last):
        if space.plan[index] == move:
            return True
        source, target, _ = unpack_move(space.plan[index])
        mine, yours, _ = unpack_move(move)
        if (1 << source | 1 << target) & (1 << mine | 1 << yours):
            break
    return False


@inline
def _parent(space: Record, number: int) -> int:
    return int(position_at(space, number).edge + 0 >> MOVE_BITS)


@routine
def _learn_steps(space: Record, weights: Array) -> None:
    """Logistic regression: along the plan, which of the legal moves were part of it?"""
    length, number = 0, space.best
    while number:
        length, number = length + 1, _parent(space, number)
    number = space.best
    for first in range(length - 1, -1, -1):
        number = _parent(space, number)
        position = position_at(space, number)
        sum_up(space, position)
        find_tops(space, position)
        for splits in range(2):
            for index in range(list_steps(space, position, splits > 0, LEVEL_RING)):
                step, odds = space.steps[index], 0.0
                for feature in step.features:
                    odds += weights[feature]
                error = _could_come_next(space, step.move, first, length) - 1 / (1 + np.exp(-odds))
                for feature in step.features:
                    weights[feature] += _STEP_RATE * error


@inline
def _progress(table: Record, start: Record) -> float:
    """How far a game got: half for cards turned, half for cards joined in suit."""
    hidden, were_hidden, joins = 0, 0, (start.runs - table.runs) * (FULL_RUN - 1)
    for column in range(table.columns):
        hidden, were_hidden = hidden + table.hidden[column], were_hidden + start.hidden[column]
        for height in range(table.hidden[column] + 1, table.heights[column]):
            joins += table.cards[column, height - 1] == table.cards[column, height] + 1
    joined = joins / (start.runs * (FULL_RUN - 1))
    return float((joined + 1 - hidden / were_hidden) / 2 if were_hidden else joined)


@entry
def _play(game: Record, budget: int, address: int, size: int) -> int:
    """Play from `start`, with a sample for each position headed for and reached. Count them."""
    space, count, moves_before = game.space, 0, 0
    copy_record(space.table, game.start)
    begin_game(space, budget, address, size)
    space.stops_at_turn = True  # moves past a turned card are never played, and teach nothing
    while not is_won(space.table) and space.line_length < MAX_LINE and count < _MOST_SAMPLES:
        step_plan(space, 1 << 40)
        if space.plan_length == 0:
            break
        sample, planned = game.samples[count], space.line_length + space.plan_length
        _remember(space, sample)
        _learn_steps(space, game.step_weights)
        deals = space.plan[space.plan_length - 1] == DEAL
        if follow_plan(space) or deals or space.line_length == planned:
            sample.result, sample.moves = GOES_ON, space.line_length - moves_before
            count, moves_before = count + 1, space.line_length
    earned = _CONSOLATION * _progress(space.table, game.start) ** 2
    game.samples[max(count - 1, 0)].result = 1.0 if is_won(space.table) else earned
    return count


class SelfPlayer:
    """One thread's workspace."""

    def __init__(self, budget: int) -> None:
        self._game = aligned(SELF_PLAY.itemsize).view(SELF_PLAY)[0]
        self._budget, self._memory = budget, aligned(lookahead_bytes(budget))

    def play(
        self, network: Record, steps: Array, deals: Iterable[tuple[Position, bool]]
    ) -> tuple[Array, Array]:
        """The samples from each deal, played peeking or not, and the step weights afterwards."""
        game, samples = self._game, []
        game["space"]["network"], game["step_weights"] = network, steps
        for position, peek in deals:
            game["start"], game["space"]["peek"] = encode_position(position), peek
            count = _play(game, self._budget, self._memory.ctypes.data, len(self._memory))
            samples.append(game["samples"][:count].copy())
        return np.concatenate(samples, dtype=SAMPLE), game["step_weights"].copy()
