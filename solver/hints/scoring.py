"""Drives the one-move scorer: for one position, for a whole game, and for the grader's players."""

import threading

import numpy as np

from solver.compiling import warms_up
from solver.deals import deal
from solver.encoding import decode_moves, encode_position
from solver.hints.weights import scorer_weights
from solver.kernel.hinting.entries import play_by_scorer, score_moves
from solver.kernel.hinting.scorer import SCORER
from solver.kernel.jit import Array
from solver.notation import Move
from solver.position import Position

WON = 1000
"""The progress of a won game."""


class _Workspace(threading.local):
    def __init__(self) -> None:
        self.scorers = np.zeros(1, SCORER)


_workspace = _Workspace()


@warms_up("the hint scorer")
def warm_up() -> None:
    scorers = _load(deal("spiderette", 1, 0), None, False)
    score_moves(scorers)
    play_by_scorer(scorers, 0)


def _load(position: Position, weights: tuple[int, ...] | None, peek: bool) -> Array:
    scorer = _workspace.scorers[0]
    scorer["weights"] = weights or scorer_weights(position.game, position.suits)
    scorer["start"] = scorer["table"] = encode_position(position)
    scorer["peek"], scorer["player"] = peek, 0
    return _workspace.scorers


def scores(position: Position, *, peek: bool) -> tuple[dict[Move, int], bool]:
    """Each legal move of cards with its score, positive if it helps; and whether to deal soon."""
    warm_up()
    scorers = _load(position, None, peek)
    score_moves(scorers)
    scorer = scorers[0]
    moves = decode_moves(scorer["moves"][: scorer["count"]].tolist())
    return dict(zip(moves, scorer["scores"].tolist(), strict=False)), bool(scorer["closing"])


def play_out(position: Position, *, peek: bool, weights: tuple[int, ...] | None = None) -> int:
    """How far the bare scorer gets, from 0 to `WON`."""
    warm_up()
    return play_by_scorer(_load(position, weights, peek), 0)


def play_imperfectly(
    position: Position, weights: tuple[int, ...], *, players: int, whim: int, oversight: int
) -> list[int]:
    """How far each of some seeded players gets. None of them peeks."""
    warm_up()
    scorers = _load(position, weights, False)
    scorers[0]["whim"], scorers[0]["oversight"] = whim, oversight
    return [play_by_scorer(scorers, player) for player in range(1, players + 1)]
