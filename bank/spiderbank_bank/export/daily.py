"""The daily calendar: which deal each date gets."""

import datetime
import logging
import re
from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from spiderbank_bank.export.documents import document, file_name
from spiderbank_bank.export.earlier import cards_digest, digests_of, read_export, records_in
from spiderbank_bank.export.supply import Supply
from spiderbank_bank.grades.tiers import TIERS
from spiderbank_bank.model import EXPLICIT, Bank, Entry, json_key, present
from spiderbank_solver.checks import check_choice, check_several
from spiderbank_solver.errors import InputError, naming, quote
from spiderbank_solver.input.door import parse_position

Week = tuple[str, ...]
_DAYS_AHEAD = 735
"""Two years, in whole weeks."""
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


class Replacement(NamedTuple):
    """From that date on, also where the calendar repeats, a retired deal gives way to another."""

    since: datetime.date
    old: Entry
    new: Entry


@dataclass(frozen=True)
class Calendar:
    """Its days count from 0. Outside them it repeats, so with a `week` it holds whole weeks."""

    bank: Bank
    start: datetime.date
    week: Week | None = None
    days: tuple[Entry, ...] = ()
    replacements: tuple[Replacement, ...] = ()

    def tier_on(self, day: int) -> str | None:
        return self.week[(self.start.weekday() + day) % 7] if self.week else None

    def date_of(self, day: int) -> datetime.date:
        return self.start + datetime.timedelta(day)

    def deal_on(self, day: int) -> Entry:
        entry = self.days[day % len(self.days)]
        for since, old, new in self.replacements:
            if entry.key == old.key and day >= (since - self.start).days:
                entry = new
        return entry

    @property
    def _played(self) -> int:
        """How many days players have seen. It is tomorrow already in some places."""
        return (today() - self.start).days + 2

    @property
    def _named(self) -> list[Entry]:
        return [*self.days, *(entry for _, *entries in self.replacements for entry in entries)]

    def occupy(self, supply: Supply) -> None:
        for day, entry in enumerate(self.days):
            supply.occupy(entry.key, _distance(day, len(self.days), self.start))
        for replacement in self.replacements:
            supply.occupy(replacement.new.key)

    def without_retired(self, supply: Supply) -> "Calendar":
        dealt = {entry.key: entry for entry in self._named}
        changes, since = list(self.replacements), today() + datetime.timedelta(2)
        due = supply.retired - {change.old.key for change in changes}
        for entry in (entry for key, entry in dealt.items() if key in due):
            changes.append(Replacement(since, entry, new := supply.like(entry, supply.deals)))
            supply.occupy(new.key)
            _log.warning("From %s, %s has deal %s for %s.", since, self._name, new.key, entry.key)
        changed = replace(self, replacements=tuple(changes))
        return replace(changed, days=tuple(map(changed.deal_on, range(len(self.days)))))

    def grown(self, supply: Supply | None = None) -> "Calendar":
        """The bank's other deals follow, in order, but for those that the `supply` has given."""
        supply = supply or Supply(self.bank)
        others = supply.levels | supply.elsewhere
        # Beside levels, dates are given only so far ahead, which leaves deals for more levels.
        most = max(self._played, 0) + _DAYS_AHEAD if others else None
        free = [entry for entry in supply.deals if entry.key not in others]
        if (grown := self._with(free, most)).days:
            return grown
        if not (grown := self._with(supply.deals, None)).days:
            raise self._too_few(supply.deals)
        _log.warning("For want of others, %s has deals that are also levels.", self._name)
        return grown

    def _with(self, deals: Sequence[Entry], most: int | None) -> "Calendar":
        taken = {entry.key for entry in self._named}
        spare: dict[str | None, deque[Entry]] = defaultdict(deque)
        for entry in deals:
            if entry.key not in taken:
                spare[entry.tier if self.week else None].append(entry)
        # Days that have been played as repeats stay so.
        kept = max(len(self.days), self._played) if self.days else 0
        days = list(map(self.deal_on, range(kept)))
        while (left := spare[self.tier_on(len(days))]) and (most is None or len(days) < most):
            days.append(left.popleft())
        if self.week:
            del days[len(days) - len(days) % 7 :]
        if len(days) <= kept:
            return self
        if self.start.toordinal() + len(days) > datetime.date.max.toordinal():
            raise InputError(f"{len(days)} days from {self.start} run past the year 9999")
        if kept > len(self.days):
            _log.warning(
                "%s had run out. Its new deals begin on %s.", self._name, self.date_of(kept)
            )
        return replace(self, days=tuple(days))

    def filled(self, given: Sequence[Entry | None], supply: Supply) -> "Calendar":
        """With those days. A gap gets a spare deal, or else one from far away for a second time."""
        taken, days = {entry.key for entry in given if entry} | supply.elsewhere, []
        for day, entry in enumerate(given):
            if entry is None:
                fitting = [one for one in supply.deals if self.tier_on(day) in (None, one.tier)]
                if not fitting:
                    raise self._too_few(supply.deals)
                opposite = fitting[int((day / len(given) + 0.5) * len(fitting)) % len(fitting)]
                entry = next((one for one in fitting if one.key not in taken), opposite)
                taken.add(entry.key)
            days.append(entry)
        return replace(self, days=tuple(days))

    def _too_few(self, deals: Sequence[Entry]) -> InputError:
        lacking = Counter[str | None](self.week) - Counter(entry.tier for entry in deals)
        advice = "" if self.bank.grader else ": the grade command adds tiers"
        if self.bank.grader and not any(entry.tier for entry in self.bank.deals):
            advice = ": its game has no tiers until you calibrate it"
        return InputError(
            f"{self.bank.name} has too few {next(iter(lacking))} deals for a week{advice}"
        )

    @property
    def _name(self) -> str:
        return file_name(self.bank, "daily")

    def to_dict(self) -> dict[str, Any]:
        dates = {str(self.date_of(day)): json_key(entry) for day, entry in enumerate(self.days)}
        changes = [
            {"from": str(since), "old": json_key(old), "new": json_key(new)}
            for since, old, new in self.replacements
        ]
        digests = digests_of(self._named)
        body = present(start=str(self.start), outside="repeat", week=self.week, dates=dates)
        body |= present(replacements=changes or None, digests=digests or None)
        return document(self.bank, "daily", body)


def _distance(day: int, length: int, start: datetime.date) -> int:
    """How far from today a day is, or its nearest repeat."""
    ahead = day - (today() - start).days
    return ahead if ahead >= 0 else min(-ahead % length, ahead % length)


def days_away(data: dict[str, Any]) -> list[tuple[object, int]]:
    """Each key of a calendar file, and how far from today it is dealt."""
    start, keys = check_date(data.get("start")), _keys_given(data)
    dated = [(key, _distance(day, len(keys), start)) for day, key in enumerate(keys)]
    return dated + [(change.get("new"), 0) for change in records_in(data, "replacements")]


def open_calendar(
    folder: Path,
    supply: Supply,
    start: datetime.date | None,
    week: Week | None,
    *,
    usual_start: datetime.date | None,
    force: bool,
) -> Calendar | None:
    """The folder's calendar, or else one with no days yet if there is a date to start."""
    bank = supply.bank
    if (path := folder / file_name(bank, "daily")).exists():
        try:
            data = read_export(path, "daily")
            with naming(str(path)):
                old = Calendar(bank, check_date(data.get("start")), check_week(data.get("week")))
                start, week = start or old.start, week or old.week
                if start != old.start:
                    raise InputError(f"it starts on {old.start}, not {start}")
                if week != old.week:
                    raise InputError(f"its week is {','.join(old.week or ['any tier on any day'])}")
                return _published(old, supply, data, _digests_given(folder, bank, data), force)
        except InputError as error:
            if not force:
                raise InputError(f"{error}; use --force to let its dates change") from None
            start = start or usual_start or today()
    if start := start or usual_start:
        return Calendar(bank, start, week)
    if week:
        raise InputError("a week needs a calendar: give its first date with --daily")
    return None


def _published(
    old: Calendar, supply: Supply, data: dict[str, Any], digests: dict[str, Any], force: bool
) -> Calendar:
    def find(key: object, date: datetime.date) -> Entry | None:
        """With `force`, a date follows its cards to another id, or is left as a gap."""
        digest = digests.get(str(key))
        if (fault := supply.finder.why_not(key, digest)) and not force:
            raise InputError(f"the deal that it gives for {quote(str(date))} {fault}")
        return supply.finder.find(key, digest)

    keys, changes = _keys_given(data), []
    if old.week and len(keys) % 7:
        raise InputError("its dates are not whole weeks")
    given = [find(key, old.date_of(day)) for day, key in enumerate(keys)]
    for change in records_in(data, "replacements"):
        since = check_date(change.get("from"))
        if (gone := find(change.get("old"), since)) and (new := find(change.get("new"), since)):
            changes.append(Replacement(since, gone, new))
    return replace(old, replacements=tuple(changes)).filled(given, supply)


def _keys_given(data: dict[str, Any]) -> list[object]:
    if not isinstance(dates := data.get("dates"), dict):
        raise InputError("it has no dates")
    start = check_date(data.get("start"))
    for day, date in enumerate(sorted(dates)):
        if (check_date(date) - start).days != day:
            raise InputError(f"its dates skip a day before {date}")
    return [dates[date] for date in sorted(dates)]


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
