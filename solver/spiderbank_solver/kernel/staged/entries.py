"""The compiled functions that a host calls."""

from spiderbank_solver.kernel.jit import Record, entry
from spiderbank_solver.kernel.staged.piles import lay_out
from spiderbank_solver.kernel.staged.search import explore
from spiderbank_solver.kernel.staged.starts import choose_starts, enter_stage, open_starts


@entry
def begin_stage(space: Record, stage: int, starts: int, allowance: int) -> int:
    if stage:
        choose_starts(space, starts)
    enter_stage(space, stage)
    if not stage:
        lay_out(space, space.settings.ordered)
        space.start_count, space.starts[0] = 1, 0
    open_starts(space, allowance)
    return int(space.start_count)


@entry
def explore_stage(space: Record, node_limit: int) -> bool:
    return explore(space, node_limit)
