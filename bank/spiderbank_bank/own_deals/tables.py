"""CSV and its relatives, read by the header."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from spiderbank_bank.own_deals.deal_a_line import holds_deal, note_if_deal, title_settings
from spiderbank_bank.own_deals.headers import NO_CARDS, Header, names_cards, names_id, read_header
from spiderbank_bank.own_deals.id_and_cards import split_line, unquoted
from spiderbank_bank.own_deals.records import (
    MANY_CARDS,
    PACK_SIZES,
    Notes,
    Record,
    card_words,
    id_of_text,
)
from spiderbank_solver.errors import InputError, naming, quote
from spiderbank_solver.input.cards import spelled, whole_number
from spiderbank_solver.input.json_text import parse_json
from spiderbank_solver.input.text import MAX_LINE_CHARACTERS, line_too_long, tidy_text
from spiderbank_solver.input.titles import FLAGS, is_comment, rules_of

_DELIMITERS = "\t;,|"
_COMMENT = re.compile(" #| //")
_MOST_TITLE_LINES = 1000
_MOST_LINES_IN_A_ROW = 200
_EXAMPLE_ROWS = 50
_LONGEST_HEADER = 20_000


class Table(NamedTuple):
    header_index: int
    delimiter: str


def find_table(lines: Sequence[str], id_column: str | None) -> Table | None:
    """The header, if there is one above the first deal."""
    found: list[tuple[bool, int, str]] = []
    first_deal = ""
    for index, line in enumerate(lines[:_MOST_TITLE_LINES]):
        text = tidy_text(line[:_LONGEST_HEADER])
        if text.lstrip().startswith(("{", "[")) and not found:
            return None
        splits = [(_row([text], 0, mark)[0], mark) for mark in _DELIMITERS]
        names, mark = max(splits, key=lambda split: len(split[0]))
        if holds_deal(text) and not names_cards(names):
            if is_comment(text) and not found:
                continue
            first_deal = text
            break
        if names_cards(names) or names_id(names, id_column):
            found.append((names_cards(names), index, mark if len(names) > 1 else ","))
    if not found:
        return None
    table = Table(*max(found)[1:])
    return None if _is_only_a_title(lines, table, first_deal, id_column) else table


def _is_only_a_title(lines: Sequence[str], table: Table, deal: str, id_column: str | None) -> bool:
    """As `id,cards` is above `a: AS 2H`: it fits no row, and the deals are clear without it."""
    doubts = Notes()
    try:
        name, cards = split_line(deal, "", doubts)
    except InputError:
        return False
    if id_column or not _is_pack(cards) or doubts.listed():
        return False
    if name is not None and table.delimiter not in lines[table.header_index]:
        return True
    try:
        records = islice(table_records(lines, table, None, Notes()), _EXAMPLE_ROWS)
        return not any(record.piles or _is_pack(record.cards or ()) for record in records)
    except InputError as error:
        return str(error).endswith(NO_CARDS)


def _is_pack(cards: Sequence[object]) -> bool:
    return len(cards) in PACK_SIZES and all(not isinstance(x, str) or _is_card(x) for x in cards)


def _is_card(word: str) -> bool:
    return spelled(word) is not None or whole_number(word) is not None


def table_records(
    lines: Sequence[str], table: Table, id_column: str | None, notes: Notes
) -> Iterator[Record]:
    titles = lines[: table.header_index]
    settings = title_settings(titles, notes)
    header, repeats = None, {tidy_text(title).strip() for title in titles}
    for index, cells in _rows(lines, table.header_index, table.delimiter):
        place, text = f"line {index + 1}", table.delimiter.join(cells)
        if header is None or _is_header(cells, header):
            if header is None or cells != header.names:
                rows = islice(_rows(lines, index + 1, table.delimiter), _EXAMPLE_ROWS)
                examples = [row for _, row in rows if holds_deal(" ".join(row))]
                with naming(place):
                    header = read_header(cells, examples, id_column, notes)
        elif _is_comment(cells) and not (header.id == 0 and cells[1:] and holds_deal(text)):
            note_if_deal(text, place, notes)
        elif any(map(str.isalnum, text)) and tidy_text(lines[index]).strip() not in repeats:
            try:
                if len(text) > MAX_LINE_CHARACTERS:
                    raise line_too_long()
                yield _record(place, cells, header, settings, notes)
            except InputError as error:
                yield Record(place, fault=error)


def _is_header(cells: list[str], above: Header) -> bool:
    """Whether another table starts here, as when files were joined."""
    known = above.names[(above.cards or above.piles)[0] if above.id is None else above.id].lower()
    return cells == above.names or (known in map(str.lower, cells) and names_cards(cells))


def _is_comment(cells: list[str]) -> bool:
    """A row that starts with `#A1` has that id, and one that starts with `#N/A` is a bad row."""
    first = cells[0].strip() if cells else ""
    is_alone = not any(cell.strip() for cell in cells[1:]) and first[1:].islower()
    return is_comment(first) and (first.startswith(("# ", "##", "//")) or first == "#" or is_alone)


def _rows(lines: Sequence[str], index: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    while index < len(lines):
        if lines[index].strip() and not lines[index].startswith("```"):
            cells, length = _row(lines, index, delimiter)
            yield index, cells
            index += length - 1
        index += 1


def _row(lines: Sequence[str], index: int, delimiter: str) -> tuple[list[str], int]:
    """The cells of the row that starts on this line, and how many lines it takes."""
    last = min(index + _MOST_LINES_IN_A_ROW, len(lines))
    source = (tidy_text(lines[place]) + "\n" for place in range(index, last))
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        cells = next(reader)
        # A stray quote must not swallow the rows below it.
        if reader.line_num == 1 or sum(map(holds_deal, lines[index : index + reader.line_num])) < 2:
            return cells, reader.line_num
    except csv.Error:
        pass
    line = tidy_text(lines[index])
    try:  # quotes that are padded with spaces, or that are a part of the text
        padded = delimiter.join(cell.rstrip(" ") for cell in line.split(delimiter))
        return next(
            csv.reader([padded], delimiter=delimiter, skipinitialspace=True, strict=True)
        ), 1
    except csv.Error:
        return [unquoted(cell) for cell in line.split(delimiter)], 1


def _record(
    place: str, cells: list[str], header: Header, settings: dict[str, Any], notes: Notes
) -> Record:
    if len(header.cards) == 1:
        cells = _gather_spilled_cards(cells, header.cards[0], header.names)
    width = len(header.names)
    last_card = max(header.cards or header.piles + header.stock)
    if header.id is not None and header.id > last_card and any(map(str.strip, cells[width:])):
        raise InputError(
            "it has more cells than the header: put an id that holds a comma in quotes"
        )
    cells = [*cells, *[""] * (width - len(cells))]
    name = None if header.id is None else id_of_text(cells[header.id])
    if header.id is not None and name is None:
        notes.add("the id is empty, so the deal's place in the file is its id", place)
    if isinstance(name, str) and name.endswith(".0") and whole_number(name) is not None:
        notes.add("the id ends in .0, as if saved as a decimal number, and is kept so", place)
    if header.id == 0 and _is_comment(cells):
        notes.add("it starts like a comment, but holds a deal, and was read as a row", place)
    given = {key: cells[index].strip().lower() for key, index in header.settings.items()}
    settings = settings | {key: value for key, value in given.items() if value}
    settings |= rules_of({"rules": given.get("rules")})
    if given.get("relaxed"):
        settings["relaxed"] = FLAGS.get(given["relaxed"], given["relaxed"])
    if header.piles:
        stock = " ".join(cells[index].strip("[] ") for index in header.stock)
        piles = [*(cells[index] for index in header.piles), stock]
        return Record(place, name, piles=piles, settings=settings)
    cards = [card for index in header.cards for card in _cards_in(cells[index].strip())]
    for size in PACK_SIZES:  # a note may follow the last card
        rest = cards[size:]
        if 0 < len(rest) < MANY_CARDS and isinstance(rest[0], str) and not _is_card(rest[0]):
            cards = cards[:size]
    if not cards:
        raise InputError(f"{quote(name or '')} has no cards" if name else "it has no cards")
    return Record(place, name, cards, settings=settings)


def _cards_in(cell: str) -> list[Any]:
    if cell.startswith("[") and cell[1:].lstrip().startswith("{"):
        return list(parse_json(cell))
    return [cell] if cell.startswith("#") else card_words(_COMMENT.split(cell, maxsplit=1)[0])


def _gather_spilled_cards(cells: list[str], first: int, names: list[str]) -> list[str]:
    """Cards that are parted as the cells are, and not quoted, run on past their one column."""
    if first >= len(cells) - 1 or len(cells[first]) > min(PACK_SIZES):
        return cells
    named_after = next((n for n in range(first + 1, len(names)) if names[n].strip()), len(names))
    end = named_after + max(len(cells) - len(names), 0)
    for size in sorted(PACK_SIZES):
        pack = [cell.strip(" []()'\"") for cell in cells[first : first + size]]
        if abs(first + size - end) < len(names) + 3 and len(pack) == size:
            following = "".join(cells[first + size : first + size + 1]).strip()
            is_cut = named_after == len(names) and _is_card(following)
            if all(map(_is_card, pack)) and not is_cut:
                end = max(first + size, named_after)
    blank = [""] * (named_after - first - 1)
    return [*cells[:first], " ".join(cells[first:end]), *blank, *cells[end:]]
