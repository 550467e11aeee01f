"""The search asks the counting game about each position that it is about to deal from.

On a hard deal nearly all of them are lost in a few steps, and the rest get their nodes. The states
that the game settles stay true, so the proof finds them done.
"""

import numpy as np

from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.proof import index
from spiderbank_solver.kernel.proof.counting import advance_counting, begin_counting
from spiderbank_solver.kernel.proof.outcomes import begin_digging
from spiderbank_solver.kernel.proof.stacks import EMPTY, joined, settled, stack_number
from spiderbank_solver.kernel.staged.stacks import is_empty
from spiderbank_solver.kernel.staged.starts import end_vetting
from spiderbank_solver.kernel.staged.tables import position_at, stack_at, time_left
from spiderbank_solver.kernel.staged.workspace import VETTING
from spiderbank_solver.kernel.states import LOST, PAUSED
from spiderbank_solver.kernel.table import stock_card

_MOST_STEPS = 2000
_NODES_TO_BEGIN = 2


@inline
def _deal_from_candidate(staged: Record, proof: Record) -> None:
    """Put what that leads to in the proof's `child`."""
    position = position_at(staged, staged.candidate)
    for column in range(proof.table.columns):
        number, runs, made = int(np.int64(position.stacks[column])), 0, EMPTY
        while not is_empty(number):
            staged.chain[runs] = number
            number, runs = int(np.int64(stack_at(staged, number).below)), runs + 1
        for layer in range(runs - 1, -1, -1):
            stack = stack_at(staged, staged.chain[layer])
            made = stack_number(proof, made, stack.head, stack.length)
        card = stock_card(proof.table, staged.stage, column)
        proof.child[column] = settled(proof, joined(proof, made, card, 1)) if card else made
    proof.child_row = staged.stage + 1


@inline
def _spread(staged: Record, crowded: Record) -> None:
    chores = time_left(staged)
    staged.chores += chores - index.spread(crowded, chores)


@routine
def vet_candidate(staged: Record, proof: Record) -> None:
    """Do the next piece of the work. The proof must be at rest."""
    digging = proof.counting.digging
    if index.is_crowded(proof.stacks):
        _spread(staged, proof.stacks)
    elif index.is_crowded(proof.counted):
        _spread(staged, proof.counted)
    elif staged.phase == VETTING:
        before = digging.steps
        most = min(_MOST_STEPS, before + staged.budget - staged.nodes)
        outcome = advance_counting(proof, min(most, before + time_left(staged)))
        staged.nodes = min(staged.nodes + digging.steps - before, staged.budget)
        if outcome != PAUSED or (digging.steps >= most and not index.is_crowded(proof.counted)):
            end_vetting(staged, outcome == LOST)
    elif 2 * index.room(proof.stacks) < proof.stacks.capacity:  # the proof needs the rest
        end_vetting(staged, False)
    else:
        _deal_from_candidate(staged, proof)
        begin_digging(proof)
        begin_counting(proof)
        staged.phase = VETTING
        staged.nodes = min(staged.nodes + _NODES_TO_BEGIN, staged.budget)
