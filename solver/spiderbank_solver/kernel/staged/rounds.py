"""One round: the stages in turn, from `space.table` to the end, each with a share of the nodes."""

from spiderbank_solver.kernel.jit import Record, entry, inline, routine
from spiderbank_solver.kernel.staged.search import explore, write_line
from spiderbank_solver.kernel.staged.stacks import lay_out, make_empty_stacks
from spiderbank_solver.kernel.staged.starts import (
    begin_choosing,
    begin_opening,
    choose_starts,
    enter_stage,
    open_starts,
    rank_positions,
)
from spiderbank_solver.kernel.staged.tables import forget, position_at, stack_at, time_left
from spiderbank_solver.kernel.staged.workspace import (
    CHOOSING,
    EXPLORING,
    MAX_LINE,
    OPENING,
    PROPOSING,
    RANKING,
)

FIRST_WIN = 0
"""In place of a length to beat: stop at any win."""
_LEAST_SHARE = 5
_NODES_PER_START_UNIT = 20_000
_CHORES_A_STAGE = 40


@routine
def _share_nodes(space: Record, stage: int) -> None:
    weights_left = 0
    for later in range(stage, space.table.stock_rows + 1):
        weights_left += max(space.plan[later].share, _LEAST_SHARE)
    spare = max(space.allowance - space.nodes, 0)
    space.share = spare * max(space.plan[stage].share, _LEAST_SHARE) // weights_left
    space.stage_end = space.nodes + space.share


@routine
def _open_stage(space: Record, stage: int) -> None:
    enter_stage(space, stage)
    if not stage:
        lay_out(space, space.settings.ordered)
    begin_opening(space)
    space.phase = OPENING
    space.chores += _CHORES_A_STAGE


@entry
def begin_round(space: Record, allowance: int, budget: int, shorter_than: int) -> None:
    """Share `allowance` nodes among the stages, but stop dead at `budget`."""
    space.allowance, space.budget, space.line_length = allowance, budget, -1
    space.nodes = space.chores = space.vetted_rows = 0
    space.closest, space.closest_cost = -1, 1 << 40
    space.stop_at_win = shorter_than == FIRST_WIN
    space.line_limit = MAX_LINE if space.stop_at_win else min(shorter_than, MAX_LINE)
    space.start_count, space.starts[0] = 1, 0
    make_empty_stacks(space)
    _share_nodes(space, 0)
    _open_stage(space, 0)


@inline
def begin_slice(space: Record, nodes: int) -> None:
    space.slice_end = space.nodes + space.chores + min(max(nodes, 1), 1 << 40)


@entry
def advance_round(space: Record) -> bool:
    """Work to the end of the slice, and say whether to go on. A win is left in `space.line`."""
    while time_left(space) > 0 and space.phase < PROPOSING:
        if space.forgotten <= space.slot_mask:
            forget(space)
        elif space.phase == RANKING:
            if rank_positions(space):
                space.phase = CHOOSING
        elif space.phase == CHOOSING:
            if choose_starts(space):
                if space.start_count == 0:
                    return False
                _open_stage(space, space.stage + 1)
        elif space.phase == OPENING:
            if open_starts(space):
                space.phase = EXPLORING
        elif not explore(space):
            is_empty = space.position_count == space.first_position
            if space.stage == space.table.stock_rows or space.nodes >= space.budget or is_empty:
                return False
            _share_nodes(space, space.stage + 1)
            starts = space.share * space.plan[space.stage + 1].starts
            begin_choosing(space, starts // _NODES_PER_START_UNIT)
            space.phase = RANKING
    return True


@entry
def write_closest_line(space: Record) -> int:
    """Put the way to the last stage's best position in `line`, and count its runs and misfits.

    Unlike a cost, that count can be compared between rounds.
    """
    write_line(space, space.closest)
    position, disorder = position_at(space, space.closest), 0
    for column in range(space.table.columns):
        stack = stack_at(space, position.stacks[column])
        disorder += stack.runs + stack.misfits
    return disorder
