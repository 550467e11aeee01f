"""From the network's ratings to how often the player really wins.

The network learns from a brisker and weaker player than the hints, so it is too gloomy, the more so
the more stock is left. Each number of deals left gets its own logistic curve, fitted to results
less the luck that was still to come.
"""

from collections.abc import Sequence

import numpy as np

from spiderbank_solver.kernel.jit import Array
from spiderbank_solver.kernel.lookahead.workspace import (
    CHANCE_KNOTS,
    EVEN_KNOT,
    KNOT_BITS,
    NETWORK,
)
from training.games import Game
from training.samples import RATING_UNIT

_KNOTS = (np.arange(CHANCE_KNOTS) - EVEN_KNOT) * (1 << KNOT_BITS) / RATING_UNIT
_BENDS = (0, 2)
"""Log-odds at which a line may bend: training's cost for each move crowds the high ratings."""


def _terms(odds: Array) -> Array:
    odds = np.clip(odds, _KNOTS[0], _KNOTS[-1])
    return np.stack([np.ones_like(odds), odds, *(np.maximum(odds - bend, 0) for bend in _BENDS)])


def _chance(line: Array, terms: Array) -> Array:
    return 1 / (1 + np.exp(-line @ terms))


def _fitted(terms: Array, targets: Array, prior: Array) -> Array:
    """Logistic regression by Newton's method, held to the prior where there are few positions."""
    line = prior
    for _ in range(60):
        chances = _chance(line, terms)
        slope = terms @ (chances - targets) + 10 * (line - prior)
        curvature = terms * chances * (1 - chances) @ terms.T + 10 * np.eye(len(line))
        line = line - np.clip(np.linalg.solve(curvature, slope), -0.3, 0.3)
    return line


def calibrated(games: Sequence[Game]) -> Array:
    """The network's `chances`. With no games, they are its ratings as they stand."""
    chances = np.zeros(NETWORK["chances"].shape, np.int16)
    line = np.array([0.0, 1.0, *(0.0 for _ in _BENDS)])
    positions = [
        (game.stock_rows, game.ratings / RATING_UNIT, game.results_less_luck) for game in games
    ]
    stock_rows, odds, results = np.hstack([np.zeros((3, 0)), *positions])
    for rows, knots in enumerate(chances):
        line = _fitted(_terms(odds[stock_rows == rows]), results[stock_rows == rows], line)
        knots[:] = np.maximum.accumulate(np.rint(1000 * _chance(line, _terms(_KNOTS))))
    return chances


def chances_given(game: Game, chances: Array) -> Array:
    """What hints with these curves say before each move, from 0 to 1."""
    given = np.zeros(len(game.ratings))
    for rows, knots in enumerate(chances):
        given += np.interp(game.ratings / RATING_UNIT, _KNOTS, knots) * (game.stock_rows == rows)
    return given.clip(1, 999) / 1000
