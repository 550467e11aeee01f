"""Single moves by the staged search's and the exhaustive pass's own copies of the rules."""

import exhaustive

from spiderbank_solver.kernel.jit import entry
from spiderbank_solver.kernel.staged import stacks
from spiderbank_solver.kernel.staged.starts import enter_stage
from spiderbank_solver.kernel.staged.tables import place_tables, position_at


@entry
def exhaustive_step(space, move):
    exhaustive.forget_stacks(space)
    exhaustive.lay_out_fields(space, space.current)
    count = exhaustive.list_moves(space)
    exhaustive.make_child(space, move)
    return count


@entry
def staged_step(space, move, address, size):
    """Makes position 1, and returns whether its key was foreseen."""
    place_tables(space, address, size)
    stacks.make_empty_stacks(space)
    enter_stage(space, 0)
    stacks.lay_out(space, 0)
    if not move:
        enter_stage(space, 1)
        stacks.deal_row(space, 0)
        return True
    foreseen = stacks.key_after(space, position_at(space, 0), move)
    return position_at(space, stacks.play(space, 0, move)).key == foreseen
