"""A name for each game's fair player, which changes whenever its play may."""

import hashlib
from functools import cache

from spiderbank_solver.data_files import data_file
from spiderbank_solver.game.record import Rules
from spiderbank_solver.host.engine import nearest_game

_VERSION = 2
"""Raise it with any change to the lookahead's logic."""


@cache
def player_name(rules: Rules) -> str:
    text = data_file(nearest_game(rules), "network").read_text(encoding="utf-8")
    # The chances come last in the file, and have no say in the play.
    digest = hashlib.sha256(text.partition('"chances"')[0].encode()).hexdigest()[:8]
    return f"lookahead-{_VERSION}-{digest}"
