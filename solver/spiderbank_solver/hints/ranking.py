"""Putting every legal move in order, with its reason."""

from collections.abc import Collection, Sequence

from spiderbank_solver.game.notation import DEAL, Move
from spiderbank_solver.game.position import Position
from spiderbank_solver.game.rules import refusal
from spiderbank_solver.hints.explaining import explain
from spiderbank_solver.hints.result import Hint
from spiderbank_solver.kernel.scorer import host as scorer


def rank(
    position: Position, *, peek: bool, plan: Sequence[Move] | None, losing: Collection[Move] = ()
) -> tuple[Hint, ...]:
    """The scorer's order, led by the first move of a search's `plan`. An empty plan means stuck."""
    scores, closing = scorer.scores(position, peek=peek)
    # Scores are doubled to leave the deal a place between the moves that help and the others.
    scores = {move: 2 * score for move, score in scores.items()}
    if refusal(position, DEAL) is None:
        scores[DEAL] = 1
    stuck = plan is not None and not plan
    if plan:
        scores[plan[0]] = max(*scores.values(), 0) + 1
    if len(losing) < len(scores):
        drop = max(scores.values()) - min(scores.values()) + 1
        scores |= {move: scores[move] - drop for move in losing}
    hints = [
        explain(
            position,
            move,
            score,
            helps=score > 0 and not stuck,
            plan=plan if plan and move == plan[0] else (),
            closing=closing,
            loses=move in losing,
        )
        for move, score in scores.items()
    ]
    return tuple(sorted(hints, key=lambda hint: -hint.score))
