"""The deals that a user names by seed or id: typed, listed in a file, or as rows of a sheet."""

import logging
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from spiderbank_bank.model import EXPLICIT, Bank, Entry
from spiderbank_bank.sheets import SEPARATORS, as_text
from spiderbank_solver.checks import check_several
from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.game.numbering import check_seed
from spiderbank_solver.input.tables import Row, cells_of, read_table, spoiled
from spiderbank_solver.input.text import read_text, split_lines

_MAX_LIST_BYTES = 200 * 10**6
_KEYS = ("seed", "id")
_log = logging.getLogger("spiderbank")


class Index:
    """A bank's deals, by seed or id as people and spreadsheets write them."""

    def __init__(self, bank: Bank) -> None:
        self._numbering = bank.numbering
        self._entries = {str(entry.key).strip(): entry for entry in bank.deals}
        self._entries |= {str(entry.key): entry for entry in bank.deals}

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
    made = spoiled(str(key).removeprefix("'"))
    return f": a spreadsheet may have made {made} of it, so format that column as text" * bool(made)


def listed(name: str, bank: Bank, purpose: str, keys: object) -> dict[int | str, Entry]:
    """A key that is not in the bank is refused, or a slip of the finger would go unseen."""
    index, found = Index(bank), {}
    for key in [] if keys is None else check_several(purpose, keys):
        if (entry := index.find(key)) is None:
            raise InputError(f"{name} has no deal {quote(key)} to {purpose}{why_unknown(key)}")
        found[entry.key] = entry
    return found


def typed_keys(text: str) -> list[str]:
    return [cell for line in split_lines(text) for cell in cells_of(line, ",") if cell]


def file_keys(path: str, bank: Bank) -> list[int | str]:
    """The seed or id column of a sheet, as any spreadsheet saves it; or else every cell."""
    lines, index = split_lines(read_text(path, _MAX_LIST_BYTES)), Index(bank)
    table = read_table(lines, lambda cells: any(name in _KEYS for name in _names(cells)))
    if table.header:
        cells = _key_column(_names(table.header), table.rows, bank)
    else:
        cells = [cell for row in table.rows for cell in _bare_keys(row, bank, index)]
    return [entry.key if (entry := index.find_cell(cell)) else cell for cell in cells if cell]


def _bare_keys(row: Row, bank: Bank, index: Index) -> list[str]:
    if index.find_cell(row.text):
        return [row.text]
    for cells in (_unpacked(row.cells), *(cells_of(row.text, m) for m in SEPARATORS.values())):
        if bank.name in cells[1:]:  # copied from `table`, with no heading
            return [cells[0] or cells[1]]
    return row.cells


def _key_column(names: list[str], rows: Iterable[Row], bank: Bank) -> list[str]:
    places = [at for at, name in enumerate(names) if name in _KEYS]
    bank_at = names.index("bank") if "bank" in names else None
    width = max(at for at, name in enumerate(names) if name) + 1
    by_bank: dict[str, list[str]] = defaultdict(list)
    for _, cells, text in rows:
        if not "".join(cells).strip(",;"):
            continue
        if cells[0].startswith('"') and cells[1:] and bank.name in cells:  # quotes that moved
            cells = cells_of(text.replace('"', "", 2), text[len(cells[0])])
        is_packed = len(cells) < width or not any(cells[1:])
        if is_packed and width > 1 and len(unpacked := _unpacked(cells)) >= width:
            cells, text = unpacked, cells[0]
        if bank_at and bank.name in cells[bank_at + 1 :] and names[0] == "id":
            surplus = cells.index(bank.name, bank_at) - bank_at  # an id that has lost its quotes
            mark = text[len(cells[0])]
            cells = [mark.join(text.split(mark)[: surplus + 1]), *cells[surplus + 1 :]]
        cells += [""] * (width - len(cells))
        if cells[places[0]].lower() != names[places[0]] or bank.name in cells:
            owner = "" if bank_at is None else cells[bank_at].strip(",;")
            by_bank[owner or bank.name] += (cells[at] for at in places)
    if len(by_bank) > 1 and bank.name in by_bank:  # this bank may well have their seeds too
        _log.warning("Only the rows of %s are used.", bank.name)
        return by_bank[bank.name]
    return [cell for cells in by_bank.values() for cell in cells]


def _names(header: list[str]) -> list[str]:
    return [name.strip(" ,;").lower() for name in _unpacked(header)]


def _unpacked(cells: list[str]) -> list[str]:
    """A spreadsheet that expected another separator holds a row in one cell, and may quote it."""
    splits = (cells[0].split(mark) for mark in reversed(SEPARATORS.values()))
    return [*max(splits, key=len), *cells[1:]]
