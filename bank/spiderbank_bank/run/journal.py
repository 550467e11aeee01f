"""The progress file, format 1: a header line, then a checksummed JSON line for each finished deal.

Lines are only ever appended, so a kill or a full disk can tear the last one and no other.
"""

import glob
import hashlib
import json
import os
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from spiderbank_bank.files import writing
from spiderbank_bank.model import present
from spiderbank_bank.run.tasks import Item, Job, Outcome
from spiderbank_bank.storage import check_format
from spiderbank_solver.errors import naming
from spiderbank_solver.game.numbering import seed_to_json
from spiderbank_solver.game.rules import why_no_win

_FORMAT, _VERSION = "spiderbank-progress", 1
_SYNC_SECONDS = 1.0


class Journal:
    """Without a file, it remembers nothing."""

    def __init__(self, path: Path | None = None, file: IO[bytes] | None = None) -> None:
        self._path, self._file = path, file
        self._known: dict[int, Outcome] = {}
        self._synced = time.monotonic()

    def recall(self, job: Job, item: Item) -> Outcome | None:
        if (outcome := self._known.pop(item.number, None)) is None:
            return None
        if job.player and outcome.played_by != job.played_by:  # a rate is one player's
            return None
        lines = [outcome.solution or ""] if outcome.verdict == "won" and job.keep_solutions else []
        lines += [outcome.fair_solution or ""] if outcome.chance else []
        return None if any(why_no_win(job.position(item), line) for line in lines) else outcome

    def record(self, outcomes: list[Outcome]) -> None:
        records = (each._asdict() | {"number": seed_to_json(each.number)} for each in outcomes)
        self._append(b"".join(_line(present(**record)) for record in records))

    def discard(self) -> None:
        if self._path is not None and self._file is not None:
            self._file.close()
            self._path.unlink(missing_ok=True)

    def _append(self, content: bytes) -> None:
        if self._path is None or self._file is None:
            return
        with writing(self._path):
            while content:  # a nearly full disk takes only part
                content = content[self._file.write(content) :]
            if time.monotonic() - self._synced > _SYNC_SECONDS:
                os.fsync(self._file.fileno())
                self._synced = time.monotonic()

    def _load(self, settings: dict[str, Any]) -> None:
        assert self._path is not None
        line, has_header, player = b"\n", False, None
        with open(self._path, "rb") as file:
            for line in file:
                if (data := _read_line(line)) is None:
                    continue
                if has_header:
                    data = {"played_by": player} | data | {"number": int(data["number"])}
                    outcome = Outcome(**{key: data[key] for key in Outcome._fields if key in data})
                    self._known[outcome.number] = outcome
                else:
                    with naming(str(self._path)):
                        has_header = bool(check_format(data, _FORMAT, _VERSION))
                    player = data.get("playtest", {}).get("player")
        header = _line({"format": _FORMAT, "version": _VERSION} | settings)
        self._append((b"" if line.endswith(b"\n") else b"\n") + (b"" if has_header else header))


def job_settings(job: Job, source: str | None = None) -> dict[str, Any]:
    """All that decides an outcome but the solver's version, which each outcome carries.

    A progress file is found by the digest of these. So a new setting must be left out while it
    has its default, or files from earlier releases would be passed over.
    """
    limits = vars(job.limits) if job.limits else {}
    return present(
        **job.variant.to_dict(),
        **limits,
        solutions=job.keep_solutions,
        grade=job.grade,
        tier=job.tier,
        player=job.player,
        hint_budget=job.hint_budget if job.player else None,
        playtest=job.playtest and job.playtest.to_dict(),
        tallies=job.tallies or None,
        source=source,
    )


def journal_path(folder: Path, name: str, settings: dict[str, Any]) -> Path:
    digest = hashlib.sha256(json.dumps(settings, sort_keys=True).encode()).hexdigest()
    return folder / f"{name}.{digest[:12]}.progress"


def stored_journal(folder: Path, name: str, settings: dict[str, Any]) -> Path | None:
    """The progress file that a run with these settings left, whichever player did its playtest."""
    if (path := journal_path(folder, name, settings)).exists():
        return path
    if "playtest" in settings:
        for path in sorted(folder.glob(f"{glob.escape(name)}.*.progress")):
            with writing(path), open(path, "rb") as file:
                header = _read_line(file.readline()) or {}
            player = {key: header.get("playtest", {}).get(key) for key in ("player", "budget")}
            theirs = settings | {"playtest": settings["playtest"] | player}
            if path == journal_path(folder, name, theirs):
                return path
    return None


@contextmanager
def open_journal(path: Path, settings: dict[str, Any]) -> Iterator[Journal]:
    """The caller holds a lock that covers `path`, and removes the file once its work is safe."""
    with writing(path):
        file = open(path, "ab", buffering=0)  # noqa: SIM115 - errors in the body are not ours
    with file:
        journal = Journal(path, file)
        with writing(path):
            journal._load(settings)
        yield journal


def _line(data: dict[str, Any]) -> bytes:
    text = json.dumps(data).encode()
    return b"%08x %s\n" % (zlib.crc32(text), text)


def _read_line(line: bytes) -> Any:
    checksum, _, text = line.strip().partition(b" ")
    return json.loads(text) if text and checksum == b"%08x" % zlib.crc32(text) else None
