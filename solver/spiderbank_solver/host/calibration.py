"""Fitting the `chances` of a studio's own game: how often it is won, for each borrowed chance."""

from collections.abc import Iterable
from dataclasses import replace

from spiderbank_solver.capacities import CHANCE_POINTS
from spiderbank_solver.game.position import Position
from spiderbank_solver.game.rules import play
from spiderbank_solver.host.engine import ask
from spiderbank_solver.host.marshalling import move_of
from spiderbank_solver.limits import Pause, never_stop

Tally = tuple[int, ...]
"""1 for a game won or else 0; then the borrowed chance, in thousandths, before each move."""

_AS_BORROWED = tuple(1000 * point // (CHANCE_POINTS - 1) for point in range(CHANCE_POINTS))
_STIFFNESS = 30.0
"""What a bend in the curve costs, in games: it carries the curve through points that few reach."""
_PULL = 0.01
"""The same for leaving the borrowed curve, which decides only where nothing else does."""


def chances_given(position: Position, budget: int, pause: Pause = never_stop) -> Tally:
    """Follow the top fair hint until it is stuck or sees a win: those two need no curve."""
    position = replace(position, rules=replace(position.rules, chances=_AS_BORROWED))
    given: list[int] = []
    while True:
        pause()
        hints = ask("hint", position, budget=budget, pause=pause).hints
        if not 0 < hints.chance < 1000:
            return int(hints.chance == 1000), *given
        given.append(hints.chance)
        position = play(position, move_of(hints.hints[0].move))


def fit_chances(tallies: Iterable[Tally]) -> tuple[int, ...]:
    """By least squares over all positions, with straight lines between points. It never falls."""
    import numpy as np

    same, games = np.eye(CHANCE_POINTS), [tally for tally in tallies if len(tally) > 1]
    bends, moves = np.diff(same, 2, axis=0), sum(len(tally) - 1 for tally in games)
    products, sums = _STIFFNESS * bends.T @ bends + _PULL * same, _PULL * np.array(_AS_BORROWED)
    for won, *given in games:
        shares = np.array([np.interp(given, _AS_BORROWED, point) for point in same])
        products += shares @ shares.T * len(games) / moves
        sums += 1000 * won * shares.sum(axis=1) * len(games) / moves
    points = np.linalg.solve(products, sums).clip(0, 1000)
    rising = (np.maximum.accumulate(points) + np.minimum.accumulate(points[::-1])[::-1]) / 2
    return tuple(np.rint(rising).astype(int).tolist())
