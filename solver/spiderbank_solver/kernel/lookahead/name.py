"""A name for the player that changes whenever its play may. It does not load Numba."""

import hashlib
from functools import cache

from spiderbank_solver.game.catalog import DATA

_VERSION = 1
"""Raise it with any change to the lookahead's logic."""


@cache
def player_name() -> str:
    networks = (path.read_text(encoding="utf-8") for path in sorted(DATA.glob("*-network.json")))
    return f"lookahead-{_VERSION}-{hashlib.sha256(''.join(networks).encode()).hexdigest()[:8]}"
