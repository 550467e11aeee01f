"""The scorer with any weights, driven without the rest of the engine."""

import json
from collections.abc import Sequence
from functools import cache

from spiderbank_solver.data_files import DATA, lenders
from spiderbank_solver.game.notation import Move
from spiderbank_solver.game.position import Position
from spiderbank_solver.host.engine import nearest_game
from spiderbank_solver.kernel.jit import allocate
from spiderbank_solver.kernel.scorer.entries import play_by_scorer, score_moves
from spiderbank_solver.kernel.scorer.workspace import SCORER, SCORER_TERMS
from training.encoding import decode_moves, encode_position

FULL_PROGRESS = 1000
"""The progress of a won game."""
_SPACE = allocate(SCORER)


@cache
def scorer_weights(key: str, file: str = "scorer.json") -> tuple[int, ...]:
    games = json.loads((DATA / file).read_text(encoding="utf-8"))
    weights = next(games[name] for name in lenders(key) if name in games)
    return tuple(weights[term] for term in SCORER_TERMS)


def load(position: Position, *, peek: bool) -> None:
    _SPACE["table"], _SPACE["peek"] = encode_position(position), peek


def scores(position: Position, *, peek: bool) -> tuple[dict[Move, int], bool]:
    """Each legal move but the deal, with its score; and whether it is closing."""
    load(position, peek=peek)
    _SPACE["weights"] = scorer_weights(nearest_game(position.rules))
    moves = decode_moves(_SPACE["moves"][: score_moves(_SPACE)].tolist())
    return dict(zip(moves, _SPACE["scores"].tolist(), strict=False)), bool(_SPACE["closing"])


def play_out(weights: Sequence[int]) -> int:
    """How far the bare scorer gets, from 0 to `FULL_PROGRESS`."""
    _SPACE["weights"] = tuple(weights)
    play_by_scorer(_SPACE, 0, 1)
    return int(_SPACE["scores"][0])
