"""Reaching a verdict: rounds of the staged search, with the proof in between.

The budget only cuts the schedule short, so a larger one never changes a verdict's line.
"""

from spiderbank_solver.kernel.bits import FULL_RUN, OUT, pack_move, unpack_move
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.memory import copy_record
from spiderbank_solver.kernel.proof.entries import begin_proof, step_proof
from spiderbank_solver.kernel.solve.schedule import begin_next_round, proof_allowance
from spiderbank_solver.kernel.solve.workspace import PROVING
from spiderbank_solver.kernel.staged.rounds import advance_round
from spiderbank_solver.kernel.states import GAVE_UP, LOST, PAUSED, WON
from spiderbank_solver.kernel.table import card_count, make_move, too_few_cards, top_run


@inline
def _append(space: Record, move: int) -> None:
    space.line[space.line_length] = move
    space.line_length += 1


@routine
def _remove_finished_runs(space: Record, table: Record, column: int) -> None:
    while top_run(table, column) == FULL_RUN:
        if too_few_cards(table, card_count(table) - FULL_RUN, table.stock_rows):
            return
        _append(space, pack_move(column, OUT, FULL_RUN))
        make_move(table, pack_move(column, OUT, FULL_RUN))


@routine
def keep_staged_win(space: Record, place: int) -> None:
    """Let the staged search's line finish the win, after its first `place` moves.

    Where runs stay, its removals are written in, in the order in which it took them as made.
    """
    staged, table = space.staged, space.trials[0]
    copy_record(table, staged.table)
    space.line_length = place
    for index in range(-1, staged.line_length):
        if index >= 0:
            _append(space, staged.line[index])
        if table.runs_stay:
            if index >= 0:
                make_move(table, staged.line[index])
                _remove_finished_runs(space, table, unpack_move(staged.line[index])[0])
            for column in range(table.columns):
                _remove_finished_runs(space, table, column)


@inline
def search_step(space: Record, nodes: int) -> int:
    staged = space.staged
    if advance_round(staged, nodes):
        return PAUSED
    space.nodes += max(staged.nodes, 1)
    if staged.line_length >= 0:
        keep_staged_win(space, 0)
        return WON
    if space.nodes >= space.budget:
        return GAVE_UP
    if space.round == 0:
        copy_record(space.proof.table, space.table)
        taken = space.search_bytes
        begin_proof(space.proof, space.memory + taken, space.memory_bytes - taken)
    space.proof_end = space.proof.nodes + min(proof_allowance(space), space.budget - space.nodes)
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
            _append(space, proof.line[index])
        return WON
    if state == LOST:
        return LOST
    if state == GAVE_UP:
        if space.nodes >= space.budget:
            return GAVE_UP
        begin_next_round(space)
    return PAUSED
