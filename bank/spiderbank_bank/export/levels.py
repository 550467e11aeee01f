"""Levels: deals of steadily rising difficulty, drawn from one bank or several."""

import logging
from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from spiderbank_bank.export.documents import deals_kind
from spiderbank_bank.export.earlier import Finder, cards_digest, read_export
from spiderbank_bank.model import Bank, Entry, identity, named_key, present
from spiderbank_solver.errors import InputError, naming

FILE_NAME = "levels.json"
_log = logging.getLogger("spiderbank")


class _Candidate(NamedTuple):
    difficulty: float
    bank: Bank
    entry: Entry


def why_no_levels(banks: Sequence[Bank]) -> str | None:
    """Grades compare deals of one bank only. Chance compares any that one player has played."""
    if len(banks) == 1 and banks[0].grader is not None:
        return None
    for bank in banks:
        if not bank.playtest:
            return f"levels need each deal's chance: playtest {bank.name} first"
    if len({(bank.playtest.player, bank.playtest.budget) for bank in banks if bank.playtest}) > 1:
        return "the banks were playtested by different players: playtest them alike, with --force"
    return None


def draw_levels(banks: Sequence[Bank], count: int, **how: bool) -> dict[str, Any]:
    if fault := why_no_levels(banks):
        raise InputError(fault)
    banks = sorted(banks, key=lambda bank: bank.name)
    pool = [_Candidate(_difficulty(e), bank, e) for bank in banks for e in bank.deals]
    if len(pool) < count:
        raise InputError(f"{count:,} levels need as many deals, but there are {len(pool):,}")
    pool.sort(key=lambda one: (one.difficulty, one.entry.grade or 0))
    # A deal that no fair player won makes a poor level, so it is used only for want of others.
    del pool[max(count, sum(one.entry.chance != 0 for one in pool)) :]
    places = _evenly_spaced(_without_ties([one.difficulty for one in pool]), count)
    return {
        "format": "spiderbank-levels",
        "version": 1,
        "banks": [bank.name for bank in banks],
        "levels": [_level(pool[place].bank, pool[place].entry, how) for place in places],
    }


def _difficulty(entry: Entry) -> float:
    return entry.grade or 0 if entry.chance is None else 1 - entry.chance


def _without_ties(values: list[float]) -> list[float]:
    """Spread equal values out toward the next, so that levels are drawn from all of a tie."""
    ties = [(value, len(list(equal))) for value, equal in groupby(values)]
    last_step = ties[-1][0] - ties[-2][0] if len(ties) > 1 else 1
    return [
        value + (following - value) * place / size
        for (value, size), (following, _) in pairwise([*ties, (ties[-1][0] + last_step, 0)])
        for place in range(size)
    ]


def _evenly_spaced(values: list[float], count: int) -> list[int]:
    """Rising places whose values lie as near as they can to equal steps from first to last."""
    places, step = [0], (values[-1] - values[0]) / max(count - 1, 1)
    for level in range(1, count):
        wanted = bisect_left(values, values[0] + level * step)
        places.append(min(max(wanted, places[-1] + 1), len(values) - (count - level)))
    return places


def _level(bank: Bank, entry: Entry, how: dict[str, bool]) -> dict[str, Any]:
    level = identity(bank) | named_key(entry)
    level |= present(tier=entry.tier, chance=entry.chance, par=entry.par)
    if deals_kind(bank, **how) == "cards":
        level["position"] = bank.position(entry).to_dict()
    return level | present(digest=entry.position and cards_digest(entry.position))


def next_levels(
    folder: Path, banks: Sequence[Bank], count: int | None, *, force: bool, **how: bool
) -> dict[str, Any] | None:
    """What the folder's levels become, or None if they stay as they are.

    Players keep their progress by a level's number, so only `force` may change its deal.
    """
    path = folder / FILE_NAME
    if count and (force or not path.exists()):
        return draw_levels(banks, count, **how)
    if not path.exists():
        return None
    try:
        data = read_export(path, "levels")
        with naming(str(path)):
            return _kept(data, banks, count, force, how)
    except InputError as error:
        if not count and not _is_ours(path):
            return None
        raise InputError(f"{error}; use --force with --levels to draw them anew") from None


def _is_ours(path: Path) -> bool:
    """A game may well have a levels.json of its own."""
    return path.is_file() and b"spiderbank-levels" in path.read_bytes()


def _kept(
    data: dict[str, Any],
    banks: Sequence[Bank],
    count: int | None,
    force: bool,
    how: dict[str, bool],
) -> dict[str, Any] | None:
    levels = data.get("levels")
    if not isinstance(levels, list) or not all(isinstance(level, dict) for level in levels):
        raise InputError("its levels are damaged")
    if count and count != len(levels):
        raise InputError(f"it has {len(levels):,} levels, not {count:,}")
    if count and data.get("banks") != sorted(bank.name for bank in banks):
        raise InputError("it was drawn from other banks")
    updated = list(levels)
    for bank in banks:
        finder, header = Finder(bank), identity(bank)
        for place, level in enumerate(levels):
            if any(level.get(key) != value for key, value in header.items()):
                continue
            key, digest = level.get("seed", level.get("id")), level.get("digest")
            entry, fault = finder.find(key, digest), finder.why_not(key, digest)
            if entry is None or (fault and not force):
                raise InputError(f"the deal of level {place + 1} {fault}")
            updated[place] = level | named_key(entry)
            if deals_kind(bank, **how) == "cards":
                updated[place]["position"] = bank.position(entry).to_dict()
    if count:
        _log.warning("%s keeps its levels. --force draws them anew.", FILE_NAME)
    return data | {"levels": updated} if count or updated != levels else None
