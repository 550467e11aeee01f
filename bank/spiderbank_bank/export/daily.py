"""The daily calendar: which deal each date gets."""

import datetime
import logging
import re
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count, cycle, islice
from pathlib import Path
from typing import Any

from spiderbank_bank.export.documents import document, file_name
from spiderbank_bank.export.earlier import Finder, cards_digest, digests_of, read_export
from spiderbank_bank.grades.tiers import TIERS
from spiderbank_bank.model import EXPLICIT, Bank, Entry, json_key, present
from spiderbank_solver.checks import check_choice, check_several
from spiderbank_solver.errors import InputError, naming, quote
from spiderbank_solver.input.door import parse_position

Week = tuple[str, ...]
_log = logging.getLogger("spiderbank")


def today() -> datetime.date:
    return datetime.date.today()


def check_date(value: object) -> datetime.date:
    if isinstance(value, datetime.date):
        return datetime.date(value.year, value.month, value.day)  # drops any time of day
    pattern = r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})"
    if isinstance(value, str) and (match := re.fullmatch(pattern, value.strip())):
        try:
            return datetime.date(*map(int, match.groups()))
        except ValueError:
            pass
    raise InputError(f"{quote(value)} is not a date: write it like 2027-01-31")


def check_week(value: object) -> Week | None:
    if value is None:
        return None
    days = (
        re.findall(r"[^,;\s]+", value) if isinstance(value, str) else check_several("week", value)
    )
    if len(days) != 7:
        raise InputError(f"a week needs seven tiers, Monday first, not {len(days)}")
    return tuple(check_choice("a weekday's tier", tier, TIERS) for tier in days)


@dataclass(frozen=True)
class Calendar:
    """Its days count from 0. Outside them it repeats, so with a `week` it holds whole weeks."""

    bank: Bank
    start: datetime.date
    week: Week | None = None
    days: tuple[Entry, ...] = ()

    def tier_on(self, day: int) -> str | None:
        return self.week[(self.start.weekday() + day) % 7] if self.week else None

    def fits(self, entry: Entry, day: int) -> bool:
        return self.tier_on(day) in (None, entry.tier)

    def grown(self, given: Sequence[Entry | None] = ()) -> "Calendar":
        """The days `given`, with any gaps filled, and then the bank's other deals in order."""
        taken = {entry.key for entry in given if entry}
        spare: dict[str | None, deque[Entry]] = defaultdict(deque)
        for entry in self.bank.deals:
            if entry.key not in taken:
                spare[entry.tier if self.week else None].append(entry)
        old = [
            entry or self._stand_in(day, spare[self.tier_on(day)])
            for day, entry in enumerate(given)
        ]
        # Days that have been played as repeats stay so. It is tomorrow already in some places.
        played = (today() - self.start).days + 2
        days = list(islice(cycle(old), max(len(old), played)))
        kept = len(days)
        for day in count(kept):
            if not (left := spare[self.tier_on(day)]):
                break
            days.append(left.popleft())
        if self.week:
            del days[len(days) - len(days) % 7 :]
        if not days:
            raise self._too_few(day)
        if self.start.toordinal() + len(days) > datetime.date.max.toordinal():
            raise InputError(f"{len(days)} days from {self.start} run past the year 9999")
        if len(days) > kept > len(old):
            resumes = self.start + datetime.timedelta(kept)
            _log.warning("%s had run out. Its new deals begin on %s.", self._name, resumes)
        return replace(self, days=tuple(days if len(days) > kept else old))

    def _stand_in(self, day: int, spare: deque[Entry]) -> Entry:
        """With no deal to spare, one from far away is used twice, so that no other date moves."""
        if spare:
            return spare.popleft()
        if not (fitting := [entry for entry in self.bank.deals if self.fits(entry, day)]):
            raise self._too_few(day)
        opposite = day / len(self.bank.deals) + 0.5
        return fitting[int(opposite * len(fitting)) % len(fitting)]

    def _too_few(self, day: int) -> InputError:
        advice = "" if self.bank.grader else ": the grade command adds tiers"
        return InputError(
            f"{self.bank.name} has too few {self.tier_on(day)} deals for a week{advice}"
        )

    @property
    def _name(self) -> str:
        return file_name(self.bank, "daily")

    def to_dict(self) -> dict[str, Any]:
        dates = {
            str(self.start + datetime.timedelta(day)): json_key(entry)
            for day, entry in enumerate(self.days)
        }
        body = present(start=str(self.start), outside="repeat", week=self.week, dates=dates)
        return document(self.bank, "daily", body | present(digests=digests_of(self.days) or None))


def next_calendar(
    folder: Path,
    bank: Bank,
    start: datetime.date | None,
    week: Week | None,
    *,
    usual_start: datetime.date | None,
    force: bool,
) -> Calendar | None:
    """The folder's calendar brought up to date, or else a new one if there is a date to start."""
    path, given = folder / file_name(bank, "daily"), list[Entry | None]()
    if path.exists():
        try:
            data = read_export(path, "daily")
            with naming(str(path)):
                old = Calendar(bank, check_date(data.get("start")), check_week(data.get("week")))
                start, week = start or old.start, week or old.week
                if start != old.start:
                    raise InputError(f"it starts on {old.start}, not {start}")
                if week != old.week:
                    raise InputError(f"its week is {','.join(old.week or ['any tier on any day'])}")
                given = _deals_given(old, data, _digests_given(folder, bank, data), force)
        except InputError as error:
            if not force:
                raise InputError(f"{error}; use --force to let its dates change") from None
            start = start or usual_start or today()
    if start := start or usual_start:
        return Calendar(bank, start, week).grown(given)
    if week:
        raise InputError("a week needs a calendar: give its first date with --daily")
    return None


def _deals_given(
    old: Calendar, data: dict[str, Any], digests: dict[str, Any], force: bool
) -> list[Entry | None]:
    """With `force`, a date follows its cards to another id, or is left as a gap."""
    if not isinstance(dates := data.get("dates"), dict):
        raise InputError("it has no dates")
    if old.week and len(dates) % 7:
        raise InputError("its dates are not whole weeks")
    finder, given = Finder(old.bank), list[Entry | None]()
    for day, (date, key) in enumerate(sorted(dates.items())):
        if (check_date(date) - old.start).days != day:
            raise InputError(f"its dates skip a day before {date}")
        digest = digests.get(str(key))
        entry, fault = finder.find(key, digest), finder.why_not(key, digest)
        if entry and not old.fits(entry, day):
            entry, fault = None, fault or f"is not {old.tier_on(day)} in this bank"
        if fault and not force:
            raise InputError(f"the deal that it gives for {quote(date)} {fault}")
        given.append(entry)
    return given


def _digests_given(folder: Path, bank: Bank, data: dict[str, Any]) -> dict[str, Any]:
    if isinstance(digests := data.get("digests"), dict):
        return digests
    # A calendar of version 0.1.0 has none, but its cards lie beside it.
    path = folder / file_name(bank, "cards")
    if bank.numbering != EXPLICIT or not path.exists():
        return {}
    try:
        deals = read_export(path, "cards")["deals"]
        return {str(deal["id"]): cards_digest(parse_position(deal)) for deal in deals}
    except (KeyError, TypeError):
        raise InputError(f"its cards in {path} are damaged") from None
