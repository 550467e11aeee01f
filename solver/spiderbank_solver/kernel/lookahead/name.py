"""A name for the player that changes whenever its play may. It does not load Numba."""

import hashlib
from functools import cache

from spiderbank_solver.data_files import DATA

_VERSION = 1
"""Raise it with any change to the lookahead's logic."""


@cache
def player_name() -> str:
    digest = hashlib.sha256()
    for path in sorted(DATA.glob("*-network.json")):
        # The chances come last in the file, and have no say in the play.
        digest.update(path.read_text(encoding="utf-8").partition('"chances"')[0].encode())
    return f"lookahead-{_VERSION}-{digest.hexdigest()[:8]}"
