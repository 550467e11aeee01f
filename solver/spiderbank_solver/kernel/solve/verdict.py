"""Reaching a verdict: rounds of the staged search, with the proof in between.

The budget only cuts the schedule short, so a larger one never changes a verdict's line.
"""

from spiderbank_solver.kernel.jit import Record, inline
from spiderbank_solver.kernel.memory import copy_record
from spiderbank_solver.kernel.proof.entries import begin_proof, step_proof
from spiderbank_solver.kernel.solve.lines import append, take_staged_line
from spiderbank_solver.kernel.solve.schedule import (
    begin_next_round,
    begin_retry,
    is_vetted_round,
    proof_allowance,
)
from spiderbank_solver.kernel.solve.vetting import vet_candidate
from spiderbank_solver.kernel.solve.workspace import PROVING
from spiderbank_solver.kernel.staged.rounds import advance_round, begin_slice
from spiderbank_solver.kernel.staged.tables import time_left
from spiderbank_solver.kernel.states import GAVE_UP, LOST, PAUSED, WON


@inline
def search_step(space: Record, nodes: int) -> int:
    staged = space.staged
    begin_slice(staged, nodes)
    while advance_round(staged):
        if time_left(staged) <= 0:
            return PAUSED
        vet_candidate(staged, space.proof)
    space.nodes += max(staged.nodes, 1)
    if staged.line_length >= 0:
        take_staged_line(space)
        return WON
    if space.nodes >= space.budget:
        return GAVE_UP
    if begin_retry(space):
        return PAUSED
    if space.round == 0:
        copy_record(space.proof.table, space.table)
        taken = space.search_bytes
        begin_proof(space.proof, space.memory + taken, space.memory_bytes - taken)
    proof, allowance = space.proof, proof_allowance(space)
    proof.rests_from = proof.nodes + allowance
    overtime = allowance * is_vetted_round(space, space.round + 1)  # to finish a smaller game
    space.proof_end = proof.nodes + min(allowance + overtime, space.budget - space.nodes)
    space.phase = PROVING
    return PAUSED


@inline
def proof_step(space: Record, nodes: int) -> int:
    proof = space.proof
    before = proof.nodes
    state = step_proof(proof, space.proof_end, nodes)
    space.nodes += proof.nodes - before
    if state == WON:
        space.line_length = 0
        for index in range(proof.line_length):
            append(space, proof.line[index])
        return WON
    if state == LOST:
        return LOST
    if state == GAVE_UP:
        if space.nodes >= space.budget:
            return GAVE_UP
        begin_next_round(space)
    return PAUSED
