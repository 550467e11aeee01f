"""The daily calendar: which deal each date gets."""

import datetime
import re
from pathlib import Path
from typing import Any

from spiderbank_bank.model import Bank, identity
from spiderbank_bank.storage import MAX_BANK_BYTES, check_format
from spiderbank_solver.errors import InputError, naming, quote
from spiderbank_solver.input.json_text import parse_json
from spiderbank_solver.input.text import read_text

FORMAT, _VERSION = "spiderbank-daily", 1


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


def calendar(bank: Bank, start: datetime.date, given: list[Any]) -> dict[str, Any]:
    """The deals already `given` keep their dates, and the bank's others follow in order."""
    taken = set(given)
    keys = given + [entry.key for entry in bank.deals if entry.key not in taken]
    if start.toordinal() + len(keys) > datetime.date.max.toordinal():
        raise InputError(f"a calendar of {len(keys)} days from {start} runs past the year 9999")
    dates = {str(start + datetime.timedelta(day)): key for day, key in enumerate(keys)}
    header = {"format": FORMAT, "version": _VERSION} | identity(bank)
    return header | {"start": str(start), "outside": "repeat", "dates": dates}


def _read_calendar(path: Path) -> dict[str, Any]:
    text = read_text(path, MAX_BANK_BYTES)
    with naming(str(path)):
        return check_format(parse_json(text), FORMAT, _VERSION)


def start_already_given(path: Path) -> datetime.date | None:
    if not path.exists():
        return None
    data = _read_calendar(path)
    with naming(str(path)):
        return check_date(data.get("start"))


def deals_already_given(path: Path, bank: Bank, start: datetime.date) -> list[Any]:
    if not path.exists():
        return []
    data = _read_calendar(path)
    with naming(str(path)):
        if data.get("start") != str(start):
            raise InputError(f"it starts on {quote(data.get('start'))}, not {start}")
        if not isinstance(dates := data.get("dates"), dict):
            raise InputError("it has no dates")
        keys = {entry.key for entry in bank.deals}
        for day, date in enumerate(sorted(dates)):
            if not isinstance(dates[date], int | str) or dates[date] not in keys:
                raise InputError(f"the deal that it gives for {quote(date)} is not in this bank")
            if (check_date(date) - start).days != day:
                raise InputError(f"its dates skip a day before {date}")
        return [dates[date] for date in sorted(dates)]
