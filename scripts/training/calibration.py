"""From the network's ratings to how often the player really wins.

The network learns from a brisker and weaker player than the hints, so it is too gloomy, the more so
the more stock is left. Each number of deals left gets its own logistic curve.
"""

from collections.abc import Sequence

import numpy as np

from spiderbank_solver.kernel.jit import Array
from spiderbank_solver.kernel.lookahead.workspace import (
    CHANCE_KNOTS,
    EVEN_KNOT,
    KNOT_BITS,
    NETWORK,
    SCALE_BITS,
)
from training.games import Game

_UNIT = 1 << 2 * SCALE_BITS
_KNOTS = (np.arange(CHANCE_KNOTS) - EVEN_KNOT) * (1 << KNOT_BITS) / _UNIT
_OUTCOME_SHARE = 0.4
"""Of a target. The rest is the chance after the next deal, which is far less noisy."""


def _chance(line: Array, odds: Array) -> Array:
    return 1 / (1 + np.exp(-line[0] - line[1] * np.clip(odds, _KNOTS[0], _KNOTS[-1])))


def _fitted(odds: Array, targets: Array, prior: Array) -> Array:
    """Logistic regression by Newton's method, held to the prior where there are few positions."""
    line, inputs = prior, np.stack([np.ones_like(odds), np.clip(odds, _KNOTS[0], _KNOTS[-1])])
    for _ in range(60):
        chances = _chance(line, odds)
        slope = inputs @ (chances - targets) + 10 * (line - prior)
        bend = inputs * chances * (1 - chances) @ inputs.T + 10 * np.eye(2)
        line = line - np.clip(np.linalg.solve(bend, slope), -0.3, 0.3)
    return line


def calibrated(games: Sequence[Game]) -> Array:
    """The network's `chances`. With no games, they are its ratings as they stand."""
    chances = np.zeros(NETWORK["chances"].shape, np.int16)
    line, targets = np.array([0.0, 1.0]), np.array([float(game.won) for game in games])
    for rows, knots in enumerate(chances):
        stages = [game.ratings[game.stock_rows == rows] / _UNIT for game in games]
        if sum(counts := list(map(len, stages))):
            line = _fitted(np.concatenate(stages), np.repeat(targets, counts), line)
        knots[:] = np.rint(1000 * _chance(line, _KNOTS))
        for index, odds in enumerate(stages):
            if len(odds):
                targets[index] += (1 - _OUTCOME_SHARE) * (_chance(line, odds[0]) - targets[index])
    return chances


def raised(chances: Array, odds: float) -> Array:
    """The curves, with this added to the log-odds of each knot."""
    wins = np.clip(chances, 0.5, 999.5) * np.exp(odds)
    return np.rint(1000 * wins / (wins + 1000 - np.clip(chances, 0.5, 999.5))).astype(np.int16)


def chances_given(game: Game, chances: Array) -> Array:
    """What hints with these curves say before each move, from 0 to 1."""
    given = np.zeros(len(game.ratings))
    for rows, knots in enumerate(chances):
        given += np.interp(game.ratings / _UNIT, _KNOTS, knots) * (game.stock_rows == rows)
    return given.clip(1, 999) / 1000


def shortfall(games: Sequence[Game], chances: Array) -> tuple[float, float]:
    """The log-odds by which the curves are too low for these games, and its 95% margin."""
    given, odds = [chances_given(game, chances) for game in games], 0.0
    for _ in range(8):
        said = [1 / (1 + (1 / each - 1) * np.exp(-odds)) for each in given]
        misses = [np.sum(game.won - each) for game, each in zip(games, said, strict=True)]
        bend = sum(np.sum(each * (1 - each)) for each in said)
        odds += np.clip(sum(misses) / bend, -1, 1)
    return float(odds), float(1.96 * np.linalg.norm(misses) / bend)
