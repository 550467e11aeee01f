"""What a search may spend. Plain Python, so that checking arguments never loads Numba."""

from collections.abc import Callable
from dataclasses import dataclass

from spiderbank_solver.checks import check_integer

DEFAULT_BUDGET = 10**7
MAX_BUDGET = 10**12
DEFAULT_MEMORY = 500
FIXED_MEMORY = 330
"""Megabytes for Python, Numba and the staged search. The proof table gets the rest."""
MIN_MEMORY = FIXED_MEMORY + 20
MAX_MEMORY = 64_000
MAX_SHORTEN = 4
HINT_BUDGET = 100_000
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

    @property
    def table_bytes(self) -> int:
        return (self.memory - FIXED_MEMORY) * 10**6


def check_limits(budget: object, memory: object, shorten: object = 0) -> Limits:
    return Limits(
        check_integer("budget", budget, 1, MAX_BUDGET),
        check_integer("memory (in MB)", memory, MIN_MEMORY, MAX_MEMORY),
        check_integer("shorten", shorten, 0, MAX_SHORTEN),
    )
