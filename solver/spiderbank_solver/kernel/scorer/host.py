"""Drives the one-move scorer: for one position, for a whole game, and for the grader's players."""

import threading

from spiderbank_solver.game.notation import Move
from spiderbank_solver.game.numbering import deal
from spiderbank_solver.game.position import Position
from spiderbank_solver.kernel.encoding import decode_moves, encode_position
from spiderbank_solver.kernel.jit import Record, allocate
from spiderbank_solver.kernel.scorer.entries import play_by_scorer, score_moves
from spiderbank_solver.kernel.scorer.weights import scorer_weights
from spiderbank_solver.kernel.scorer.workspace import SCORER
from spiderbank_solver.kernel.warm_up import warms_up

FULL_PROGRESS = 1000
"""The progress of a won game."""


class _Workspace(threading.local):
    def __init__(self) -> None:
        self.space = allocate(SCORER)


_workspace = _Workspace()


@warms_up("the hint scorer")
def warm_up() -> None:
    space = _load(deal("spiderette", 1, 0), None, False)
    score_moves(space)
    play_by_scorer(space, 0, 1)


def _load(position: Position, weights: tuple[int, ...] | None, peek: bool) -> Record:
    space = _workspace.space
    space["weights"] = weights or scorer_weights(position.game, position.suits)
    space["start"] = space["table"] = encode_position(position)
    space["peek"], space["player"] = peek, 0
    return space


def scores(position: Position, *, peek: bool) -> tuple[dict[Move, int], bool]:
    """Each legal move of cards with its score, positive if it helps; and whether to deal soon."""
    warm_up()
    space = _load(position, None, peek)
    score_moves(space)
    moves = decode_moves(space["moves"][: space["count"]].tolist())
    return dict(zip(moves, space["scores"].tolist(), strict=False)), bool(space["closing"])


def play_out(position: Position, *, peek: bool, weights: tuple[int, ...] | None = None) -> int:
    """How far the bare scorer gets, from 0 to `FULL_PROGRESS`."""
    warm_up()
    space = _load(position, weights, peek)
    play_by_scorer(space, 0, 1)
    return int(space["scores"][0])


def play_imperfectly(
    position: Position, weights: tuple[int, ...], *, players: int, whim: int, oversight: int
) -> list[int]:
    """How far each of some seeded players gets. None of them peeks."""
    warm_up()
    space = _load(position, weights, False)
    space["whim"], space["oversight"] = whim, oversight
    play_by_scorer(space, 1, players)
    return list(space["scores"][:players].tolist())
