"""The file of levels. Players keep progress by number, so a published level keeps its deal."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from spiderbank_bank.difficulty import note_mixed_players
from spiderbank_bank.export.curves import Level, chapters, rising
from spiderbank_bank.export.documents import deals_kind
from spiderbank_bank.export.earlier import cards_digest, is_of, key_of, read_export, records_in
from spiderbank_bank.export.supply import Supply
from spiderbank_bank.model import Bank, identity, named_key, present
from spiderbank_solver.errors import InputError, naming

FILE_NAME = "levels.json"
CURVES = ("chapters", "rising")
_DEAL_KEYS = ("seed", "id", "tier", "chance", "par", "won_by_players", "position", "digest")
_log = logging.getLogger("spiderbank")


def why_no_levels(banks: Sequence[Bank]) -> str | None:
    """Grades compare deals of one bank only. Chance compares those of any."""
    if len(banks) == 1 and banks[0].grader is not None:
        return None
    for bank in banks:
        if not bank.playtest:
            return f"levels need each deal's chance: playtest {bank.name} first"
    return None


@dataclass
class Levels:
    supplies: Sequence[Supply]
    how: dict[str, bool]
    """Whether cards or ids are written."""
    data: dict[str, Any] = field(
        default_factory=lambda: {"format": "spiderbank-levels", "version": 1, "curve": CURVES[0]}
    )
    records: list[dict[str, Any]] = field(default_factory=list)
    known: dict[int, Level] = field(default_factory=dict)
    """By place, those that are of the banks being exported."""

    def to_dict(self) -> dict[str, Any]:
        return self.data | {"levels": self.records}

    def replace_retired(self) -> None:
        for place, (supply, entry, chapter) in self.known.items():
            if entry.key in supply.retired:
                level = Level(supply, supply.like(entry, supply.unused()), chapter)
                self.known[place] = level
                kept = {k: v for k, v in self.records[place].items() if k not in _DEAL_KEYS}
                self.records[place] = kept | self._record(level)
                supply.levels.add(level.entry.key)
                _log.warning("Level %s is now deal %s.", place + 1, level.entry.key)

    def extend(self, count: int, curve: str | None) -> None:
        numbers, published = range(len(self.records) + 1, count + 1), list(self.known.values())
        self._require_deals(len(numbers))
        self.data = self.data | present(curve=curve)
        if self.data.get("curve") == "chapters":
            used = (n for record in self.records if isinstance(n := record.get("chapter"), int))
            added = chapters(self.supplies, published, numbers, max(used, default=0))
        else:  # as are the levels of releases that named no curve
            added = rising(self.supplies, published, len(numbers))
        if shared := sum(not level.supply.is_free(level.entry) for level in added):
            _log.warning(
                "For want of others, %s new levels are also daily deals, of the farthest dates, "
                "or another folder's levels. Grow the banks first to avoid that.",
                shared,
            )
        if not self.records and (tier := added[0].entry.tier) not in ("easy", None):
            _log.warning("Level 1 is %s, since no easy deal was free.", tier)
        if not self.supplies[0].by_players:
            note_mixed_players([supply.bank for supply in self.supplies])
        for level in added:
            level.supply.levels.add(level.entry.key)
        names = {*self.data.get("banks", ()), *(supply.bank.name for supply in self.supplies)}
        self.data["banks"] = sorted(names)
        self.records += map(self._record, added)

    def _require_deals(self, count: int) -> None:
        scales = {supply.by_players for supply in self.supplies}
        if len(scales) > 1:
            raise InputError("the banks were exported on different scales: choose one with --by")
        if True not in scales and (fault := why_no_levels([s.bank for s in self.supplies])):
            raise InputError(fault)
        if (left := sum(len(supply.unused()) for supply in self.supplies)) < count:
            raise InputError(f"{count:,} new levels need as many deals, but there are {left:,}")

    def _record(self, level: Level) -> dict[str, Any]:
        bank, entry = level.supply.bank, level.entry
        record = identity(bank) | named_key(entry) | present(chapter=level.chapter, tier=entry.tier)
        record |= present(chance=entry.chance, par=entry.par, won_by_players=entry.won_by_players)
        digest = entry.position and cards_digest(entry.position)
        return record | self._cards(level) | present(digest=digest)

    def _cards(self, level: Level) -> dict[str, Any]:
        if deals_kind(bank := level.supply.bank, **self.how) != "cards":
            return {}
        return {"position": bank.position(level.entry).to_dict()}

    def take_up(self, data: dict[str, Any], *, force: bool) -> None:
        """Find the published levels' deals. With `force`, a level follows its cards to a new id."""
        if not (records := records_in(data, "levels")) or not isinstance(data.get("banks"), list):
            raise InputError("its levels are damaged")
        self.data, self.records = data, list(records)
        for place, record in enumerate(records):
            for supply in (one for one in self.supplies if is_of(one.bank, record)):
                named = key_of(record), record.get("digest")
                entry, fault = supply.finder.find(*named), supply.finder.why_not(*named)
                if entry is None or (fault and not force):
                    raise InputError(f"the deal of level {place + 1} {fault}")
                self.known[place] = level = Level(supply, entry, record.get("chapter"))
                self.records[place] = record | named_key(entry) | self._cards(level)
        for supply, entry, _ in self.known.values():
            supply.levels.add(entry.key)


def draw_levels(banks: Sequence[Bank], count: int) -> dict[str, Any]:
    """A new set, for a server that keeps no files."""
    levels = Levels([Supply(bank) for bank in sorted(banks, key=lambda bank: bank.name)], {})
    levels.extend(count, None)
    return levels.to_dict()


def next_levels(
    path: Path,
    supplies: Sequence[Supply],
    count: int | None,
    curve: str | None,
    *,
    force: bool,
    **how: bool,
) -> dict[str, Any] | None:
    """What the file becomes, or None if it stays as it is."""
    supplies = sorted(supplies, key=lambda supply: supply.bank.name)
    levels, data = Levels(supplies, how), None
    if path.exists() and (count or is_ours(path)):
        try:
            data = read_export(path, "levels")
            with naming(str(path)):
                published = len(records_in(data, "levels"))
                if count and count < published + force:
                    raise InputError(f"it has {published:,} levels, more than {count:,}")
                levels.take_up(data, force=force)
        except InputError as error:
            if not (force and count):
                raise InputError(f"{error}; use --force with --levels to draw them anew") from None
            levels = Levels(supplies, how)
    levels.replace_retired()
    if count and count > len(levels.records):
        levels.extend(count, curve)
    elif count:
        _log.warning("%s keeps its levels. --force draws them anew.", FILE_NAME)
    return levels.to_dict() if count or (data and data != levels.to_dict()) else None


def is_ours(path: Path) -> bool:
    """A game may well have a levels.json of its own."""
    return path.is_file() and b"spiderbank-levels" in path.read_bytes()
