"""The compiled functions that a host calls."""

from spiderbank_solver.kernel.jit import Record, entry
from spiderbank_solver.kernel.scorer.search import play_out, score_all
from spiderbank_solver.kernel.table import progress


@entry
def score_moves(space: Record) -> int:
    score_all(space)
    return int(space.count)


@entry
def play_by_scorer(space: Record, first_player: int, players: int) -> int:
    """Play a whole game from `start` as each player, and put its progress in `scores`."""
    for index in range(players):
        space.table, space.player = space.start, first_player + index
        play_out(space)
        space.scores[index] = progress(space.table, space.start)
    return players
