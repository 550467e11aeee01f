"""A name for each game's fair player, which changes whenever its play may."""

import hashlib
from functools import cache

from spiderbank_solver.data_files import data_file
from spiderbank_solver.game.record import Rules
from spiderbank_solver.host.engine import nearest_game

_VERSION = 1
"""Raise it with any change to the lookahead's logic."""
_FIRST_NETWORKS = {"5e120dc6", "7e0e8376", "adbe8c3c", "b06a7ba1", "b2b56f75", "cb2dd436"}
_FIRST_NAME = "83859508"
"""Stored playtests know those six by this one name."""


@cache
def player_name(rules: Rules) -> str:
    text = data_file(nearest_game(rules), "network").read_text(encoding="utf-8")
    # The chances come last in the file, and have no say in the play.
    digest = hashlib.sha256(text.partition('"chances"')[0].encode()).hexdigest()[:8]
    return f"lookahead-{_VERSION}-{_FIRST_NAME if digest in _FIRST_NETWORKS else digest}"
