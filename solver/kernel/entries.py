"""The kernel functions that Python calls. Each takes a one-element array holding a workspace."""

from collections.abc import Callable

from solver.kernel.dealing import choose_starts, enter_stage, open_starts
from solver.kernel.jit import Array, entry
from solver.kernel.piles import lay_out
from solver.kernel.stage import explore


@entry
def begin_stage(digest: str) -> Callable[[Array, int, int, int], int]:
    def begin_stage(spaces: Array, stage: int, starts: int, allowance: int) -> int:
        _ = digest
        space = spaces[0]
        if stage:
            choose_starts(space, starts)
        enter_stage(space, stage)
        if not stage:
            lay_out(space, space.settings.ordered)
            space.start_count, space.starts[0] = 1, 0
        open_starts(space, allowance)
        return int(space.start_count)

    return begin_stage


@entry
def explore_stage(digest: str) -> Callable[[Array, int], bool]:
    def explore_stage(spaces: Array, node_limit: int) -> bool:
        _ = digest
        return explore(spaces[0], node_limit)

    return explore_stage
