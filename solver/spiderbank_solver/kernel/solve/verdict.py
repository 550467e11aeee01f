"""Reaching a verdict: rounds of the staged search, with the proof in between.

The budget only cuts the schedule short, so a larger one never changes a verdict's line.
"""

from spiderbank_solver.kernel.jit import Array, Record, inline, routine
from spiderbank_solver.kernel.proof.search import advance, begin
from spiderbank_solver.kernel.solve.schedule import begin_next_round, proof_allowance
from spiderbank_solver.kernel.solve.workspace import PROVING
from spiderbank_solver.kernel.staged.rounds import advance_round
from spiderbank_solver.kernel.states import GAVE_UP, LOST, PAUSED, WON


@routine
def keep_win(space: Record, place: int, line: Array, length: int) -> None:
    """Let `line` finish the win, after its first `place` moves."""
    for index in range(length):
        space.line[place + index] = line[index]
    space.line_length = place + length


@inline
def search_step(space: Record, nodes: int) -> int:
    staged = space.staged
    if advance_round(staged, nodes):
        return PAUSED
    space.nodes += max(staged.nodes, 1)
    if staged.line_length >= 0:
        keep_win(space, 0, staged.line, staged.line_length)
        return WON
    if space.nodes >= space.budget:
        return GAVE_UP
    if space.round == 0:
        space.proof.table = space.table
        begin(space.proof)
    space.proof_end = space.proof.nodes + min(proof_allowance(space), space.budget - space.nodes)
    space.phase = PROVING
    return PAUSED


@inline
def proof_step(space: Record, nodes: int) -> int:
    proof = space.proof
    before = proof.nodes
    is_busy = advance(proof, space.proof_end, nodes)
    space.nodes += proof.nodes - before
    if proof.state == WON:
        keep_win(space, 0, proof.line, proof.line_length)
        return WON
    if proof.state == LOST:
        return LOST
    if not is_busy:
        if space.nodes >= space.budget:
            return GAVE_UP
        begin_next_round(space)
    return PAUSED
