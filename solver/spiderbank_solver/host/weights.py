"""One game's files in `data/`, as the one file of weights that an engine loads.

Each file must list its numbers in the order of the kernel's record.
"""

import json
import struct
import zlib
from collections.abc import Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

from spiderbank_solver.data_files import DATA, data_file, lenders
from spiderbank_solver.game.catalog import READY
from spiderbank_solver.interface.structs import VERSION, WEIGHTS

_AIMS = ("win", "hard", "short")
_MAX_STYLES = 8


@cache
def weights_blob(game: str) -> bytes:
    """`game` is the key of a ready game."""
    network = data_file(game, "network")
    has_chance = network.name.startswith(game)
    body = struct.pack("<3i", VERSION, WEIGHTS[game], has_chance) + _aligned(_tuning(game))
    for file in ("scorer.json", "grader-1.json"):
        body += _packed("i", _entry(file, game))
    body = body[:12] + _aligned(body[12:] + _packed("h", _read(network)))
    return struct.pack("<I", zlib.adler32(body)) + body


def _tuning(game: str) -> bytes:
    schedule, rules = _entry("schedules.json", game), READY[game]
    styles = [[_AIMS.index(aim), *rest] for aim, *rest in schedule.pop("styles")]
    numbers = [rules.suits, len(rules.stock_lengths) - 1, *schedule.values(), len(styles)]
    styles += [[0, 0, 0]] * (_MAX_STYLES - len(styles))
    weights = b"".join(_packed("h", _read(data_file(game, aim))) for aim in _AIMS)
    return _packed("q", numbers) + _packed("q", styles) + weights


def _read(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def _entry(file: str, game: str) -> Any:
    entries = _read(DATA / file)
    return next(entries[name] for name in lenders(game) if name in entries)


def _numbers(value: Any) -> Iterator[int]:
    items = list(value.values()) if isinstance(value, dict) else value
    return chain.from_iterable(map(_numbers, items)) if isinstance(items[0], list) else iter(items)


def _packed(kind: str, value: Any) -> bytes:
    numbers = list(_numbers(value))
    return struct.pack(f"<{len(numbers)}{kind}", *numbers)


def _aligned(data: bytes) -> bytes:
    return data + bytes(-len(data) % 8)
