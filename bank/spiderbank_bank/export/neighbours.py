"""Other folders of one game, whose deals this folder's new levels and dates keep clear of."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from spiderbank_bank.export import levels as level_file
from spiderbank_bank.export.daily import days_away
from spiderbank_bank.export.documents import LISTS, file_name
from spiderbank_bank.export.earlier import is_of, key_of, read_export, records_in
from spiderbank_bank.export.supply import Supply, noted_in
from spiderbank_solver.errors import InputError, naming

FILE_NAME = ".avoid.json"
"""It remembers them, since any later export may give new dates."""


def avoid(folder: Path, given: Sequence[str], supplies: Sequence[Supply]) -> dict[str, Any] | None:
    """Mark the deals of the folders given, or else remembered. Returns what to remember."""
    here = folder.resolve()
    others = [_exports_in(Path(name), "") for name in given]
    if not given and (note := folder / FILE_NAME).exists():
        names = read_export(note, "avoid").get("folders")
        cure = f"; give --avoid again, or delete {note}"
        others = (
            [_exports_in(here / str(n), cure) for n in names if n]
            if isinstance(names, list)
            else []
        )
    others = [other for other in others if other != here]
    for other in others:
        for supply in supplies:
            for key, digest, distance in _deals_in(other, supply):
                if entry := supply.finder.find(key, digest):
                    supply.occupy(entry.key, distance)
                    supply.elsewhere.add(entry.key)
    if not given:
        return None
    return {"format": "spiderbank-avoid", "version": 1, "folders": [_way(here, o) for o in others]}


def _exports_in(folder: Path, cure: str) -> Path:
    """A site keeps its exports in a folder of their own."""
    folder = folder / "banks" if (folder / "site.json").is_file() else folder
    kinds = "*.daily.json", "*.solutions.json", level_file.FILE_NAME
    if not any(any(folder.glob(kind)) for kind in kinds):
        raise InputError(f"{folder} holds no export to avoid{cure}")
    return folder.resolve()


def _way(start: Path, end: Path) -> str:
    """Relative, so that the folders can move together."""
    return Path(os.path.relpath(end, start) if end.drive == start.drive else end).as_posix()


def _deals_in(folder: Path, supply: Supply) -> Iterator[tuple[object, object, int]]:
    """The key and digest of each level, retired deal and date, and how many days away it is."""
    bank, lists = supply.bank, []
    if level_file.is_ours(path := folder / level_file.FILE_NAME):
        lists.append((path, read_export(path, "levels"), "levels"))
    paths = (folder / file_name(bank, kind) for kind in LISTS)
    for path, data, key in lists + [(path, noted_in(path), "retired") for path in paths]:
        with naming(str(path)):
            deals = [d for d in records_in(data, key) if key == "retired" or is_of(bank, d)]
        yield from ((key_of(deal), deal.get("digest"), 0) for deal in deals)
    if (path := folder / file_name(bank, "daily")).exists():
        data = read_export(path, "daily")
        with naming(str(path)):
            dated = days_away(data)
        digests = digests if isinstance(digests := data.get("digests"), dict) else {}
        yield from ((key, digests.get(str(key)), distance) for key, distance in dated)
