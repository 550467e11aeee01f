"""A row for each deal, as data and as CSV that a spreadsheet reads rightly."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from spiderbank_bank.opening import BankLike, open_banks

_MONTHS = "january|february|march|april|june|july|august|september|october|november|december|sept"
# What begins with a letter stays text, unless it is a truth value or like the date MAR-1.
_PLAIN_TEXT = re.compile(
    rf"(?!(true|false)\s*$|({_MONTHS}|[^\W\d_]{{3}})[-/., ]*\d)[^\W\d_]", re.IGNORECASE
)
_LONGEST_EXACT_NUMBER = 10**11  # a spreadsheet shows more digits, and saves them, as 1.2E+11


def table(banks: BankLike | Iterable[BankLike]) -> list[dict[str, Any]]:
    """A row for each deal of a bank or several. Every row has the same keys."""
    opened = [bank for _, bank in open_banks(banks)]
    used = {"id" if entry.seed is None else "seed" for bank in opened for entry in bank.deals}
    keys = [key for key in ("seed", "id") if key in used]
    return [
        {key: getattr(entry, key) for key in (*keys, "grade", "tier", "chance", "par")}
        | {"moves": len(entry.solution.split()), "game": bank.game, "suits": bank.suits}
        | {"bank": bank.name}
        for bank in opened
        for entry in bank.deals
    ]


class Sheet:
    """CSV, gathered a row at a time. The first row's keys are the heading."""

    def __init__(self, rows: Sequence[Mapping[str, Any]] = ()) -> None:
        self._text = io.StringIO()
        self._writer = csv.writer(self._text)
        for row in rows:
            self.add(row)

    def add(self, row: Mapping[str, Any]) -> None:
        if not self._text.tell():
            self._writer.writerow(row)
        self._writer.writerow(
            _as_text(value) if key in ("seed", "id") else value for key, value in row.items()
        )

    def to_bytes(self) -> bytes:
        """Without a byte-order mark, Excel takes UTF-8 for the local code page."""
        text = self._text.getvalue()
        return text.encode("ascii" if text.isascii() else "utf-8-sig", "backslashreplace")


def _as_text(key: str | int | None) -> str | int | None:
    """An apostrophe stops a spreadsheet from running =A1, or making numbers of 007 and 3-7."""
    if isinstance(key, str):
        return key if _PLAIN_TEXT.match(key) else f"'{key}"
    return key if key is None or abs(key) < _LONGEST_EXACT_NUMBER else f"'{key}"
