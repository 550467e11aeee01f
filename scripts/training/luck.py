"""How lucky the cards were that a move brought up.

Luck is zero on average, so results have the same mean with it taken off, and far less noise.
"""

from spiderbank_solver.kernel.jit import Record, routine
from spiderbank_solver.kernel.lookahead.entries import step_plan
from spiderbank_solver.kernel.memory import copy_record
from spiderbank_solver.kernel.table import make_move
from training.dice import shuffle
from training.samples import planned_chance

JUDGE_BUDGET = 300
_SHUFFLES = 6


@routine
def luck_of(judge: Record, dice: Record, table: Record, move: int) -> float:
    """The chance that a short search finds after a move, less its mean over other cards."""
    luck = 0.0
    for trial in range(1 + _SHUFFLES):
        copy_record(judge.table, table)
        if trial:
            shuffle(dice, judge.table, False)
        if not make_move(judge.table, move):
            break
        step_plan(judge, 1 << 40)
        luck += planned_chance(judge) * (-1 / _SHUFFLES if trial else 1)
    return luck
