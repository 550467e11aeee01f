"""The compiled functions that a host calls."""

from spiderbank_solver.kernel.jit import Record, entry
from spiderbank_solver.kernel.lookahead.search import follow_plan, look_ahead
from spiderbank_solver.kernel.lookahead.workspace import MAX_LINE
from spiderbank_solver.kernel.states import GAVE_UP, PAUSED, WON
from spiderbank_solver.kernel.table import is_won, make_move


@entry
def plan_moves(space: Record, budget: int) -> None:
    look_ahead(space, budget)


@entry
def play_by_lookahead(space: Record, budget: int, node_limit: int) -> int:
    """Play on `table`, coming back after about `node_limit` nodes.

    Player 0 follows the top hint. The others plan less often, and keep their moves in `line`.
    """
    while not is_won(space.table):
        if node_limit <= 0:
            return PAUSED
        look_ahead(space, budget)
        if space.plan_length == 0 or space.line_length == MAX_LINE:
            return GAVE_UP
        if space.player:
            follow_plan(space)
        else:
            make_move(space.table, space.plan[0])
        node_limit -= space.nodes + 1
    return WON
