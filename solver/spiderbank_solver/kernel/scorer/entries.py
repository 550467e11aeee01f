"""The compiled functions that a host calls. It first fills `table`, `weights` and `peek`."""

from spiderbank_solver.kernel.jit import Record, entry
from spiderbank_solver.kernel.scorer.columns import progress
from spiderbank_solver.kernel.scorer.search import play_out, score_all


@entry
def score_moves(space: Record) -> int:
    space.player = 0
    score_all(space)
    return int(space.count)


@entry
def play_by_scorer(space: Record, first_player: int, players: int) -> int:
    """Play a whole game as each player, and put its progress in `scores`. Player 0 never errs."""
    for index in range(players):
        space.player = first_player + index
        play_out(space)
        space.scores[index] = progress(space)
    return players
