"""The service's limits. Importing this needs no extra."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.limits import DEFAULT_BUDGET, DEFAULT_MEMORY

MAX_BODY_BYTES = 256_000


@dataclass(frozen=True)
class Settings:
    origins: tuple[str, ...] = ()
    max_budget: int = DEFAULT_BUDGET
    memory: int = DEFAULT_MEMORY
    searches: int = 1
    """Running at once, in each of the two lanes."""
    queue: int = 16
    """Waiting, in each lane."""
    connections: int = 1000
    wait_seconds: float = 10
    """For a request's headers, then for its body, and for a caller to read some of a reply."""


def check_origins(values: Iterable[str]) -> tuple[str, ...]:
    """Spell origins as browsers send them, or they would silently never match."""
    origins = []
    for value in (part.strip() for text in values for part in text.split(",")):
        origin = re.sub("^(http://.*):80$|^(https://.*):443$", r"\1\2", value.lower().rstrip("/"))
        if not re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[a-z0-9._:\[\]-]+", origin):
            raise InputError(f"{quote(value)} is not an origin: write it like https://example.com")
        origins.append(origin)
    return tuple(origins)
