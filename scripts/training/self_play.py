"""Games of the fair player, kept as samples to learn from."""

import numpy as np

from spiderbank_solver.game.position import Position
from spiderbank_solver.kernel.bits import DEAL, FULL_RUN
from spiderbank_solver.kernel.jit import Array, Record, entry, inline, record, routine
from spiderbank_solver.kernel.lookahead.entries import begin_game, lookahead_bytes, step_plan
from spiderbank_solver.kernel.lookahead.features import turned_cards
from spiderbank_solver.kernel.lookahead.plans import follow_plan
from spiderbank_solver.kernel.lookahead.workspace import LOOKAHEAD, MAX_LINE
from spiderbank_solver.kernel.memory import copy_record
from spiderbank_solver.kernel.table import TABLE, is_won
from training.dice import DICE, roll, shuffle
from training.encoding import encode_position
from training.pacing import LONG_BUDGET, PACING, learn_steps
from training.player import aligned, aligned_record
from training.rivals import RIVALS, judge, set_out
from training.samples import MOST_RIVALS, SAMPLE, as_chance, remember

GAMES = 50
"""Are played at a time."""
_MOST_SAMPLES = 400 * GAMES
_PEEKING_SHARE = 0.05
_HASTY_SHARE = 0.05
"""How often it learns what a deal would have been worth, where it chose to turn a card."""
_CONSOLATION = 0.05
"""The most that a lost game earns, so that a hopeless one still has a way to go."""
_DISCOUNT = 0.0003
"""For each move, so that a game which is as good as won still has a way to go."""
_BLEND = 0.5
"""The lambda of TD(lambda): how much of a target is the next target, and not the next rating."""

_STAGE = record(sample="i8", moves="i8", chance="f8")
_SELF_PLAY = record(
    space=LOOKAHEAD,
    start=TABLE,
    dice=DICE,
    rivals=RIVALS,
    pacing=PACING,
    long_share="f8",
    stages=(_STAGE, MAX_LINE),
    count="i8",
    samples=(SAMPLE, _MOST_SAMPLES),
)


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


@inline
def _set_out_rivals(game: Record, chance: float, samples: Array) -> None:
    """More often where the game is open, and where a deal is due."""
    space, turning = game.space, turned_cards(game.space) > 0
    if turning and space.table.stock_rows and roll(game.dice) < _HASTY_SHARE:
        set_out(space, game.rivals, game.dice, False, 1, samples)
    elif roll(game.dice) < (2 if turning else 4 * space.table.stock_rows) * chance * (1 - chance):
        set_out(space, game.rivals, game.dice, turning, MOST_RIVALS, samples)


@routine
def _play(game: Record) -> bool:
    """There is a sample for each position that it headed for and reached."""
    space, stages, count, is_new_ground = game.space, game.stages, 0, True
    while space.line_length < MAX_LINE and game.count + MOST_RIVALS + 1 < _MOST_SAMPLES:
        step_plan(space, 1 << 40)
        if space.plan_length == 0 or space.chance == 1000:
            break
        chance, planned = as_chance(space.rating), space.line_length + space.plan_length
        deals, rival_samples = space.plan[space.plan_length - 1] == DEAL, game.samples[game.count :]
        share = game.long_share * space.is_cut_short * (1 if space.table.stock_rows else 3)
        game.rivals.count = 0
        if is_new_ground and not space.peek:
            _set_out_rivals(game, chance, rival_samples)
        game.count += game.rivals.count
        remember(space, game.samples[game.count])
        is_new_ground = follow_plan(space)
        if is_new_ground or deals or space.line_length == planned:
            stage = stages[count]
            stage.sample, stage.moves, stage.chance = game.count, space.line_length, chance
            count, game.count = count + 1, game.count + 1
        judge(space, game.rivals, rival_samples)
        if 0.03 < chance < 0.95 and roll(game.dice) < share and not space.peek:
            learn_steps(space, game.pacing, game.dice)
    won = space.chance == 1000 or is_won(space.table)
    worth = 1.0 if won else _CONSOLATION * _progress(space.table, game.start) ** 2
    for index in range(count - 1, -1, -1):
        stage = stages[index]
        game.samples[stage.sample].target = worth
        worth = _BLEND * worth + (1 - _BLEND) * stage.chance
        worth *= 1 - _DISCOUNT * (stage.moves - stages[max(index - 1, 0)].moves)
    return bool(won)


@entry
def _play_games(game: Record, budget: int, address: int, size: int) -> int:
    """Count the wins."""
    space, wins, game.count = game.space, 0, 0
    for _ in range(GAMES):
        copy_record(space.table, game.start)
        shuffle(game.dice, space.table, True)
        begin_game(space, max(budget, LONG_BUDGET), address, size)
        space.plan_budget, space.last_budget = budget, 6 * budget
        space.peek, space.keeps_stacks = roll(game.dice) < _PEEKING_SHARE, True
        wins += _play(game)
    return wins


class SelfPlayer:
    """One thread's workspace. It shuffles the cards of `start` for itself."""

    def __init__(self, start: Position, budget: int, long_share: float) -> None:
        self._game = game = aligned_record(_SELF_PLAY)
        self._budget, self._memory = budget, aligned(lookahead_bytes(max(budget, LONG_BUDGET)))
        game["start"], game["long_share"] = encode_position(start), long_share

    def play(self, network: Record, steps: Array, seed: int) -> tuple[int, Array, Array]:
        """The wins, the samples, and the slope of the steps' weights."""
        game, pacing = self._game, self._game["pacing"]
        game["space"]["network"], game["dice"]["state"] = network, seed
        pacing["weights"], pacing["slope"] = steps.view(PACING["weights"])[0], 0
        wins = _play_games(game, self._budget, self._memory.ctypes.data, len(self._memory))
        return wins, game["samples"][: game["count"]], np.frombuffer(pacing["slope"], np.float32)
