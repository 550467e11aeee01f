"""One round: the stages in turn, from `space.table` to the end, each with a share of the nodes."""

from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.staged.piles import lay_out
from spiderbank_solver.kernel.staged.search import explore
from spiderbank_solver.kernel.staged.starts import choose_starts, enter_stage, open_starts
from spiderbank_solver.kernel.staged.workspace import MAX_LINE, MAX_STARTS

FIRST_WIN = 0
"""In place of a length to beat: stop at any win."""
_LEAST_SHARE = 5
_NODES_PER_START_UNIT = 20_000


@inline
def begin_round(space: Record, allowance: int, budget: int, shorter_than: int) -> None:
    """Share `allowance` nodes among the stages, but stop dead at `budget`."""
    space.allowance, space.budget, space.nodes, space.line_length = allowance, budget, 0, -1
    space.stop_at_win = shorter_than == FIRST_WIN
    space.line_limit = MAX_LINE if space.stop_at_win else min(shorter_than, MAX_LINE)
    space.stage, space.stage_end = -1, 0


@routine
def _begin_stage(space: Record, stage: int) -> None:
    weights_left = 0
    for later in range(stage, space.table.stock_rows + 1):
        weights_left += max(space.plan[later].share, _LEAST_SHARE)
    settings, spare = space.plan[stage], max(space.allowance - space.nodes, 0)
    share = spare * max(settings.share, _LEAST_SHARE) // weights_left
    space.stage_end = space.nodes + share
    if stage:
        starts = share * settings.starts // _NODES_PER_START_UNIT
        choose_starts(space, min(max(starts, 2), MAX_STARTS))
    enter_stage(space, stage)
    if not stage:
        lay_out(space, settings.ordered)
        space.start_count, space.starts[0] = 1, 0
    open_starts(space, share)


@routine
def advance_round(space: Record, nodes: int) -> bool:
    """Spend about `nodes` more, and say whether to go on. A win is left in `space.line`."""
    limit = space.nodes + nodes
    while True:
        can_go_on = explore(space, min(limit, space.stage_end))
        if can_go_on and space.nodes < min(space.stage_end, space.budget):
            return True
        if space.stage == space.table.stock_rows:
            return False
        _begin_stage(space, space.stage + 1)
        if space.start_count == 0:
            return False
