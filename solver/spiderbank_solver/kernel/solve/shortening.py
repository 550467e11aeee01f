"""Making a win shorter: search again with weights tuned for short lines, then drop detours.

A pass searches from the start and then after each deal, so that even a hard win's tail shrinks.
"""

from spiderbank_solver.kernel.bits import DEAL
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.solve.detours import drop_detours
from spiderbank_solver.kernel.solve.verdict import keep_win
from spiderbank_solver.kernel.solve.workspace import SHORT, SHORTENING
from spiderbank_solver.kernel.staged.plan import make_plan
from spiderbank_solver.kernel.staged.rounds import advance_round, begin_round
from spiderbank_solver.kernel.states import PAUSED, WON
from spiderbank_solver.kernel.table import make_move, stock_count

_PASSES = (15_000, 100_000, 300_000)
"""The allowance of each pass's first round in Spider. Its other rounds add as much again."""
_LARGEST_ALLOWANCE = 1_000_000
_JITTER_PERCENT = 10
_ENDGAME_STRIDE = 60


@routine
def _begin_round(space: Record) -> None:
    staged, tuning = space.staged, space.tuning
    seed = 100 * space.pass_number + stock_count(staged.table)
    percent = _JITTER_PERCENT if space.kept or space.pass_number else 0
    make_plan(staged, tuning.weights[SHORT], tuning.stock_rows, seed, percent, 0, 0)
    nodes = min(space.share if space.kept else space.allowance, space.spare)
    begin_round(staged, nodes, 2 * nodes, space.line_length - space.kept)


@routine
def begin_pass(space: Record, number: int) -> None:
    allowance = _PASSES[number] * space.table.columns * space.table.columns // 100
    space.allowance = min(max(allowance, space.nodes), _LARGEST_ALLOWANCE)
    space.share, space.spare = (
        space.allowance // max(space.table.stock_rows, 1),
        2 * space.allowance,
    )
    space.phase, space.pass_number, space.kept = SHORTENING, number, 0
    space.staged.table = space.table
    _begin_round(space)


@inline
def _keep_a_stage(space: Record) -> None:
    end = space.line_length
    if space.staged.table.stock_rows == 0:
        end = min(space.kept + _ENDGAME_STRIDE, end)
    while space.kept < end:
        move = space.line[space.kept]
        make_move(space.staged.table, move)
        space.kept += 1
        if move == DEAL:
            return


@inline
def shortening_step(space: Record, nodes: int) -> int:
    staged = space.staged
    if advance_round(staged, nodes):
        return PAUSED
    space.spare -= staged.nodes
    if staged.line_length >= 0:
        keep_win(space, space.kept, staged.line, staged.line_length)
    _keep_a_stage(space)
    if space.kept < space.line_length and space.spare > 0:
        _begin_round(space)
    elif space.pass_number + 1 < space.shorten:
        begin_pass(space, space.pass_number + 1)
    else:
        drop_detours(space)
        return WON
    return PAUSED
