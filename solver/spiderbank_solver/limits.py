"""What a search may spend. Plain Python, so that checking arguments never loads Numba."""

from collections.abc import Callable
from dataclasses import dataclass

from spiderbank_solver.checks import check_integer

DEFAULT_BUDGET = 10**7
MAX_BUDGET = 10**12
DEFAULT_MEMORY = 500
HOST_MEMORY = 150
"""Megabytes that are left to Python and its libraries. The engine may have the rest."""
MIN_MEMORY = HOST_MEMORY + 20
MAX_MEMORY = 64_000
MAX_SHORTEN = 4
MAX_SEED = 2**32 - 1
"""The last of our own numbering."""
PLAYTEST_GAMES = 50
MAX_PLAYERS = 10_000
PLAYTEST_BUDGET = 100
"""Nodes for each move. It is the same in every game, so that chance is one scale."""
HINT_BUDGET = 20_000
SOLVE_HINT_BUDGET = 10**6
"""For the API and the service, where a player is waiting."""


SLICE_NODES = 100_000
"""Compiled code cannot be interrupted, so it comes back to its host after this many nodes."""

Pause = Callable[[], None]
"""Called between slices of compiled search. It stops the search by raising."""


def never_stop() -> None:
    return None


@dataclass(frozen=True)
class Limits:
    budget: int = DEFAULT_BUDGET
    memory: int = DEFAULT_MEMORY
    shorten: int = 0


def engine_bytes(memory: int) -> int:
    return (memory - HOST_MEMORY) * 10**6


def check_limits(budget: object, memory: object, shorten: object = 0) -> Limits:
    return Limits(
        check_integer("budget", budget, 1, MAX_BUDGET),
        check_integer("memory (in MB)", memory, MIN_MEMORY, MAX_MEMORY),
        check_integer("shorten", shorten, 0, MAX_SHORTEN),
    )
