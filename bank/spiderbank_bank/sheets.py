"""A row for each deal, as data and as CSV that a spreadsheet reads rightly."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from spiderbank_bank.difficulty import difficulty
from spiderbank_bank.files import prepare_folder, refuse_to_replace, write_atomically
from spiderbank_bank.model import RESULT_KEYS
from spiderbank_bank.opening import BankLike, open_banks
from spiderbank_bank.results.blend import with_predictions
from spiderbank_solver.checks import check_choice, check_path, check_switch
from spiderbank_solver.errors import InputError
from spiderbank_solver.input.text import PathLike

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t"}
_MONTHS = "january|february|march|april|june|july|august|september|october|november|december|sept"
# What begins with a letter stays text, unless it is a truth value or like the date MAR-1.
_PLAIN_TEXT = re.compile(
    rf"(?!(true|false|wahr|falsch|vrai|faux|verdadero|vero|falso|waar|onwaar)\s*$"
    rf"|({_MONTHS}|[^\W\d_]{{3}})[-/., ]*\d)[^\W\d_]",
    re.IGNORECASE,
)
_ANY_SEPARATOR = re.compile("[,;\t]")
_LONGEST_EXACT_NUMBER = 10**11  # a spreadsheet shows more digits, and saves them, as 1.2E+11
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")


def table(
    banks: BankLike | Iterable[BankLike],
    *,
    out: PathLike | None = None,
    separator: str = "comma",
    force: bool = False,
) -> list[dict[str, Any]]:
    """A row for each deal of a bank or several. Every row has the same keys.

    `out` is a CSV file to write them to. Its `separator` is a comma, a semicolon or a tab.
    """
    force, separator = check_switch("force", force), _check_separator(separator)
    opened = [with_predictions(bank) for _, bank in open_banks(banks)]
    used = {"id" if entry.seed is None else "seed" for bank in opened for entry in bank.deals}
    # The id comes first: there alone, its quotes hold whichever separator a spreadsheet expects.
    keys = [key for key in ("id", "seed") if key in used]
    played = RESULT_KEYS if any(bank.results for bank in opened) else ()
    rows = [
        {key: getattr(entry, key) for key in (*keys, "grade", "tier", "chance", "par")}
        | {"moves": len(entry.solution.split()), "game": bank.game, "suits": bank.suits}
        | {"bank": bank.name, "difficulty": difficulty(bank, entry)}
        | {key: getattr(entry, key) for key in played}
        for bank in opened
        for entry in bank.deals
    ]
    if out is not None:
        _write(Path(check_path("out", out)), Sheet(rows, separator).to_bytes(), force)
    return rows


def _check_separator(value: object) -> str:
    if value in SEPARATORS.values():
        return str(value)
    return SEPARATORS[check_choice("separator", value, SEPARATORS)]


def _write(path: Path, content: bytes, force: bool) -> None:
    if path.is_dir() or path.name == "-" or path.suffix.lower() in (*_WORKBOOKS, ".json"):
        raise InputError(f"cannot write CSV to {path}: name a file such as deals.csv")
    prepare_folder(path.parent)
    if not force:
        refuse_to_replace(path, content)
    write_atomically(path, content)


class Sheet:
    """CSV, gathered a row at a time. The first row's keys are the heading."""

    def __init__(self, rows: Sequence[Mapping[str, Any]] = (), separator: str = ",") -> None:
        self._text, self._separator = io.StringIO(), _check_separator(separator)
        self._writer = csv.writer(self._text, delimiter=self._separator)
        for row in rows:
            self.add(row)

    def add(self, row: Mapping[str, Any]) -> None:
        if not self._text.tell():
            self._writer.writerow(row)
        cells = [self._cell(column, value) for column, value in row.items()]
        # Bare, a;=1+1 would be a formula to a spreadsheet that expects the other separator.
        if _ANY_SEPARATOR.search(str(cells[0])):
            self._text.write('"{}"{}'.format(cells.pop(0).replace('"', '""'), self._separator))
        self._writer.writerow(cells)

    def _cell(self, column: str, value: Any) -> Any:
        if column in ("seed", "id"):
            return as_text(value)
        # Where Excel expects semicolons it expects a decimal comma, and takes 12.5 for a date.
        if isinstance(value, float) and self._separator == ";":
            return str(value).replace(".", ",")
        return value

    def to_bytes(self) -> bytes:
        """Without a byte-order mark, Excel takes UTF-8 for the local code page."""
        text = self._text.getvalue()
        return text.encode("ascii" if text.isascii() else "utf-8-sig", "backslashreplace")


def as_text(key: str | int | None) -> str | int | None:
    """An apostrophe stops a spreadsheet from running =A1, or making numbers of 007 and 3-7."""
    if isinstance(key, str):
        return key if _PLAIN_TEXT.match(key) else f"'{key}"
    return key if key is None or abs(key) < _LONGEST_EXACT_NUMBER else f"'{key}"
