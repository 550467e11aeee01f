"""The solve's line: its first `kept` moves lead to the staged search's table."""

from spiderbank_solver.kernel.bits import DEAL, FULL_RUN, OUT, pack_move, unpack_move
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.memory import copy_record
from spiderbank_solver.kernel.table import card_count, make_move, too_few_cards, top_run

_ENDGAME_STRIDE = 60


@inline
def append(space: Record, move: int) -> None:
    space.line[space.line_length] = move
    space.line_length += 1


@routine
def _remove_finished_runs(space: Record, table: Record, column: int) -> None:
    while top_run(table, column) == FULL_RUN:
        if too_few_cards(table, card_count(table) - FULL_RUN, table.stock_rows):
            return
        append(space, pack_move(column, OUT, FULL_RUN))
        make_move(table, pack_move(column, OUT, FULL_RUN))


@routine
def take_staged_line(space: Record) -> None:
    """Let the staged search's line follow the moves that are kept.

    Where runs stay, its removals are written in, in the order in which it took them as made.
    """
    staged, table = space.staged, space.trial
    copy_record(table, staged.table)
    space.line_length = space.kept
    for index in range(staged.line_length + 1):
        for column in range(table.columns * table.runs_stay):
            _remove_finished_runs(space, table, column)
        if index < staged.line_length:
            append(space, staged.line[index])
            if table.runs_stay:
                make_move(table, staged.line[index])
                _remove_finished_runs(space, table, unpack_move(staged.line[index])[0])


@routine
def keep_a_stage(space: Record) -> None:
    """Play the line on to just after its next deal, or some way into the endgame."""
    end = space.line_length
    if space.staged.table.stock_rows == 0:
        end = min(space.kept + _ENDGAME_STRIDE, end)
    while space.kept < end:
        move = space.line[space.kept]
        make_move(space.staged.table, move)
        space.kept += 1
        if move == DEAL:
            return
