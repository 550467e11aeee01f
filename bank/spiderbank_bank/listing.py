"""The deals that a user names by seed or id: typed, listed in a file, or as rows of a sheet."""

import csv
import io
import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from spiderbank_bank.model import EXPLICIT, Bank, Entry
from spiderbank_bank.sheets import SEPARATORS, as_text
from spiderbank_solver.checks import check_several
from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.game.numbering import check_seed
from spiderbank_solver.input.text import read_text, tidy_text

_MAX_LIST_BYTES = 200 * 10**6
_MOST_TITLE_ROWS = 10
_SEPARATOR_LINE = re.compile(r'\A"?sep=.*', re.IGNORECASE)
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
_log = logging.getLogger("spiderbank")


class Index:
    """A bank's deals, by seed or id as people and spreadsheets write them."""

    def __init__(self, bank: Bank) -> None:
        self._numbering = bank.numbering
        self._entries = {str(entry.key): entry for entry in bank.deals}

    def find(self, key: object) -> Entry | None:
        text = str(key)
        for form in (text, bare := text.strip(), bare := bare.removeprefix("'")):
            if entry := self._entries.get(form):
                return entry
        if self._numbering != EXPLICIT:
            with suppress(InputError):
                seed = check_seed("seed", bare.removesuffix(".0"), self._numbering)
                return self._entries.get(str(seed))
        return None

    def find_cell(self, cell: str) -> Entry | None:
        """In a sheet '007 is how `table` writes 007, even if the id '007 exists as well."""
        entry = self._entries.get(cell[1:])
        return entry if entry and as_text(entry.key) == cell else self.find(cell)


def why_unknown(key: object) -> str:
    """What to add to a message about a key that names no deal."""
    is_rounded = _ROUNDED.fullmatch(str(key).strip())
    return ": a spreadsheet has rounded it, so format that column as text" if is_rounded else ""


def listed(name: str, bank: Bank, purpose: str, keys: object) -> dict[int | str, Entry]:
    """A key that is not in the bank is refused, or a slip of the finger would go unseen."""
    index, found = Index(bank), {}
    for key in [] if keys is None else check_several(purpose, keys):
        if (entry := index.find(key)) is None:
            raise InputError(f"{name} has no deal {quote(key)} to {purpose}{why_unknown(key)}")
        found[entry.key] = entry
    return found


def typed_keys(text: str, bank: Bank) -> list[int | str]:
    """The keys of `3,17,40`, or of `@FILE`."""
    try:
        if not text.startswith("@"):
            return [cell.strip() for cell in chain(*_rows(text, ",")) if cell.strip()]
        index = Index(bank)
        cells = _key_cells(tidy_text(read_text(text[1:], _MAX_LIST_BYTES)), bank)
        return [e.key if (e := index.find_cell(cell)) else cell for cell in cells if cell.strip()]
    except csv.Error as error:
        raise InputError(f"{quote(text)}: {error}") from None


def _key_cells(text: str, bank: Bank) -> Iterable[str]:
    """The seed or id column of a sheet, as any spreadsheet saves it; or else every cell."""
    text = _SEPARATOR_LINE.sub("", text)
    for mark in SEPARATORS.values():
        rows = _rows(text, mark)
        for heading in islice(rows, _MOST_TITLE_ROWS):
            names = [name.strip(" ,;").lower() for name in _unpacked(heading, mark)]
            if {"seed", "id"} & {*names}:
                return _key_column(names, rows, mark, bank)
    for mark in SEPARATORS.values():
        copied = [_unpacked(row, mark) for row in _rows(text, mark)]
        if copied and all(bank.name in row[1:] for row in copied):  # from `table`, with no heading
            return (row[0] or row[1] for row in copied)
    return chain.from_iterable(_rows(text, ","))


def _key_column(names: list[str], rows: Iterable[list[str]], mark: str, bank: Bank) -> list[str]:
    places = [at for at, name in enumerate(names) if name in ("seed", "id")]
    bank_at = names.index("bank") if "bank" in names else None
    width = max(at for at, name in enumerate(names) if name) + 1
    by_bank: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        if len(row) < width <= len(_unpacked(row, mark)):
            row = _unpacked(row, mark)
        if bank_at and bank.name in row[bank_at + 1 :] and names[0] == "id":
            surplus = row.index(bank.name, bank_at) - bank_at  # an id that has lost its quotes
            row = [mark.join(row[: surplus + 1]), *row[surplus + 1 :]]
        row += [""] * (width - len(row))
        if row[places[0]].strip().lower() != names[places[0]] or bank.name in row:
            owner = "" if bank_at is None else row[bank_at].strip(" ,;")
            by_bank[owner or bank.name] += (row[at] for at in places)
    if len(by_bank) > 1 and bank.name in by_bank:  # this bank may well have their seeds too
        _log.warning("Only the rows of %s are used.", bank.name)
        return by_bank[bank.name]
    return list(chain.from_iterable(by_bank.values()))


def _unpacked(row: list[str], mark: str) -> list[str]:
    """A spreadsheet that expected another separator holds a row in one cell, and may quote it."""
    return [*row[0].split(mark), *row[1:]]


def _rows(text: str, mark: str) -> Iterator[list[str]]:
    rows = csv.reader(io.StringIO(text, newline=None), delimiter=mark, skipinitialspace=True)
    return (row for row in rows if any(cell.strip(" ,;\t") for cell in row))
