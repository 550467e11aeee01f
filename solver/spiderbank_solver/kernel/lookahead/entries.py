"""The compiled functions that a host calls. It first fills `table`, `network`, `peek`, `player`."""

from spiderbank_solver.kernel.jit import Record, entry
from spiderbank_solver.kernel.lookahead.plans import follow_plan, look_ahead, most_nodes, prepare
from spiderbank_solver.kernel.lookahead.storage import bytes_for
from spiderbank_solver.kernel.lookahead.workspace import MAX_LINE
from spiderbank_solver.kernel.states import GAVE_UP, PAUSED, WON
from spiderbank_solver.kernel.table import is_won, make_move


@entry
def lookahead_bytes(budget: int) -> int:
    """Less memory than this acts as a smaller budget."""
    return bytes_for(most_nodes(budget))


@entry
def begin_plan(space: Record, budget: int, address: int, size: int) -> None:
    prepare(space, budget, address, size)


begin_game = begin_plan


@entry
def step_plan(space: Record, nodes: int) -> int:
    """WON once `plan` and `chance` are ready, or GAVE_UP if the memory holds no search at all."""
    if space.most_nodes == 0:
        return GAVE_UP
    space.fuel = nodes
    return WON if look_ahead(space) else PAUSED


@entry
def step_game(space: Record, nodes: int) -> int:
    """Play on `table`, until it is WON or the player GAVE_UP.

    Player 0 follows the top hint. The others plan less often, and keep their moves in `line`.
    """
    space.fuel = nodes
    while not is_won(space.table):
        if space.most_nodes == 0 or space.line_length == MAX_LINE:
            return GAVE_UP
        if space.fuel <= 0 or not look_ahead(space):
            return PAUSED
        if space.plan_length == 0:
            return GAVE_UP
        if space.player:
            follow_plan(space)
        else:
            make_move(space.table, space.plan[0])
    return WON
