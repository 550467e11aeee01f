"""CSV and its relatives as people's tools save them: lines in, a header and rows of cells out."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from spiderbank_solver.input.text import tidy_text

SEPARATORS = "\t;,|"
_TRUE = "true yes y t x on 1 wahr ja vrai oui verdadero verdadeiro vero waar sant prawda"
_FALSE = "false no n f off 0 falsch nein faux non falso onwaar falskt fałsz"
FLAGS = dict.fromkeys(_TRUE.split(), True) | dict.fromkeys(_FALSE.split(), False)
_MONTH = "(?:jan|feb|m[aä]r|mrz|apr|ma[yi]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])"
_SPOILED = re.compile(
    rf"""(?ix) (?P<a_rounded_number> [0-9](?:[.,][0-9]+)?e\+[0-9]+ | [0-9]{{15}}0{{2,}})
    | (?P<a_decimal_number> [0-9]+[.,]0+)
    | (?P<a_date> [0-9]{{1,2}}(?:-|\.\ ?){_MONTH}(?:-[0-9]+)? | {_MONTH}-[0-9]{{2}}
        | [0-9]{{1,2}}[/.][0-9]{{1,2}}[/.][0-9]{{4}})
    | (?P<an_error> \#N/A | \#[A-Z/0]+[!?] | \#{{3,}})
    | (?P<marked_text> '[0-9].* | =".*")"""
)
_QUOTED_NAMES = re.compile(r'"[^"]*"(?:(\s|[;,|])"[^"]*")+')
_MOST_TITLES = 1000
_MOST_LINES_IN_A_ROW = 200


class Row(NamedTuple):
    line: int
    cells: list[str]
    text: str


class Table(NamedTuple):
    titles: list[str]
    """The lines above the header."""
    header: list[str]
    """Empty if there is none, and then every line is a row."""
    rows: Iterator[Row]
    """Those that are not blank, read as they are asked for."""


def read_table(
    lines: Iterable[str],
    is_header: Callable[[list[str]], int],
    is_row: Callable[[str], bool] | None = None,
) -> Table:
    """The header is the first line whose cells pass `is_header`.

    If `is_row` can tell a line of data, it is the last with the highest score above the first row.
    """
    rest = map(tidy_text, lines)
    top = list(islice(rest, _MOST_TITLES))
    stated = re.fullmatch(r'"?sep=(.)"?[\s;,]*', top[0]) if top else None
    marks = stated[1] + SEPARATORS if stated else SEPARATORS
    found: list[tuple[int, int, str, list[str]]] = []
    for index, line in islice(enumerate(top), bool(stated), None):
        quoted = _QUOTED_NAMES.fullmatch(line.strip())
        splits = [(cells_of(line, mark), mark) for mark in (quoted[1] if quoted else marks)]
        names, mark = max(splits, key=lambda split: (is_header(split[0]), len(split[0])))
        if is_row and is_row(line):
            break
        if score := is_header(names):
            found.append((score, index, mark if names[1:] or stated else ",", names))
            if not is_row:
                break
    if not found:
        mark = max(marks, key=lambda mark: (sum(mark in line for line in top), mark == ","))
        return Table([], [], _rows(chain(top, rest), bool(stated), mark, is_row))
    _, index, mark, names = max(found)
    rows = _rows(chain(top, rest), index + 1, mark, is_row)
    first = list(islice(rows, 1))
    # R numbers the rows in a column that it leaves out of the header.
    if first and len(cells := first[0].cells) == len(names) + 1 and cells[-1] and names[1:]:
        is_quoted = top[index].startswith('"') and first[0].text.startswith('"')
        if cells[0].isdecimal() if is_quoted else (mark, cells[0]) == ("\t", "1"):
            names = ["", *names]
    return Table(top[:index], names, chain(first, rows))


def _rows(
    lines: Iterable[str], skipped: int, mark: str, is_row: Callable[[str], bool] | None
) -> Iterator[Row]:
    source = islice(enumerate(lines, 1), skipped, None)
    ahead: list[tuple[int, str]] = []
    while numbered := ahead.pop(0) if ahead else next(source, None):
        number, text = numbered
        cells = None
        if text.count('"') % 2:  # a cell may go on in the lines below
            ahead += islice(source, _MOST_LINES_IN_A_ROW - len(ahead))
            block = [text, *(line for _, line in ahead)]
            cells, length = _parsed((line + "\n" for line in block), mark)
            # A stray quote must not swallow the rows below it.
            if cells and not (is_row and sum(map(is_row, block[:length])) > 1):
                text, ahead = "\n".join(block[:length]), ahead[length - 1 :]
            else:
                cells = None
        if any(cells := cells or cells_of(text, mark)):
            yield Row(number, cells, text)


def cells_of(line: str, mark: str) -> list[str]:
    if '"' not in line:
        return [cell.strip() for cell in line.split(mark)]
    parts = line.split(mark)
    return (
        _parsed([line], mark)[0]
        or _parsed([mark.join(part.rstrip(" ") for part in parts)], mark)[0]  # padded quotes
        or [re.sub(r'^"([^"]*)"$', r"\1", part.strip()) for part in parts]  # quotes that are text
    )


def _parsed(lines: Iterable[str], mark: str) -> tuple[list[str], int]:
    """The cells of the first row, or none if its quotes are wrong, and the lines that it took."""
    reader = csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True)
    try:
        return [cell.strip() for cell in next(reader)], reader.line_num
    except csv.Error:
        return [], 1


def flag_of(cell: str) -> bool | None:
    """Yes or no, as spreadsheets write them in the commoner languages."""
    return FLAGS.get(re.sub(r"[.,]0+$", "", cell.strip().lower()))


def spoiled(key: str) -> str | None:
    """What a spreadsheet seems to have made of an id or a seed, such as "a date"."""
    match = _SPOILED.fullmatch(key)
    return str(match.lastgroup).replace("_", " ") if match else None
