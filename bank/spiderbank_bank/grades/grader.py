"""How hard a deal is for imperfect players who do not peek.

Stored grades must stay comparable, so all that goes into them is frozen: these settings, the
weights in grader-1.json and the scorer's logic. Changing any of them makes a new grader version.
"""

from spiderbank_solver.game.position import Position

_PLAYERS = 100
_WHIM = 500
_OVERSIGHT = 3


def grade_position(position: Position) -> float:
    """From 0, if every player wins, to 100: half for how often they lose, half for how early."""
    from spiderbank_solver.kernel.scorer import host as scorer
    from spiderbank_solver.kernel.scorer import weights  # only now, because they load Numba

    frozen = weights.scorer_weights(position.game, position.suits, "grader-1.json")
    reached = scorer.play_imperfectly(
        position, frozen, players=_PLAYERS, whim=_WHIM, oversight=_OVERSIGHT
    )
    success = (sum(reached) + scorer.FULL_PROGRESS * reached.count(scorer.FULL_PROGRESS)) / (
        2 * scorer.FULL_PROGRESS
    )
    return round(100 * (1 - success / _PLAYERS), 2)
