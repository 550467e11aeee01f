"""The compiled functions that a host calls."""

from spiderbank_solver.kernel.jit import Record, entry
from spiderbank_solver.kernel.scorer.search import choose_move
from spiderbank_solver.kernel.table import NO_MOVE, make_move, progress


@entry
def score_moves(space: Record) -> int:
    return choose_move(space)


@entry
def play_by_scorer(space: Record, player: int) -> int:
    """Play a whole game from `start`, and return its progress: 1000 is a win."""
    space.table, space.player = space.start, player
    move = choose_move(space)
    while move != NO_MOVE:
        make_move(space.table, move)
        move = choose_move(space)
    return progress(space.table, space.start)
