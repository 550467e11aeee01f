"""A table typed as it looks on the screen, with its columns side by side."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from spiderbank_solver.errors import InputError, naming, quote
from spiderbank_solver.input.piles import Marked, parse_cards, words_of

_CELL = re.compile(r"\S+")
_WIDTHS = (7, 10)
_SLACK = 2
"""How many characters a card may stand to the side of the one above it."""


class Line(NamedTuple):
    number: int
    text: str


class _Cell(NamedTuple):
    place: float
    text: str


def is_heading(text: str) -> bool:
    """Whether the line numbers the columns."""
    numbers = re.sub(r"(?i)col(?:umn)?|pile", " ", text)
    return words_of(numbers) in [[str(n) for n in range(1, width + 1)] for width in _WIDTHS]


def read_grid(heading: Line | None, rows: Sequence[Line], *, counts: bool) -> list[list[Marked]]:
    lines = [heading, *rows] if heading else rows
    delimiter = next((mark for mark in "\t;," if all(mark in line.text for line in lines[:1])), "")
    above = _cells(lines[0].text, delimiter)
    if delimiter and not heading:  # an empty column leaves an empty cell
        width = max(len(_cells(line.text, delimiter)) for line in lines)
        width = width if width in _WIDTHS else lines[0].text.count(delimiter) + 1
        above = above if len(above) == width else [_Cell(place, "") for place in range(width)]
    if len(above) not in _WIDTHS:
        raise InputError(
            f"line {lines[0].number} has {len(above)} columns, not 7 or 10: write - for empty ones"
        )
    piles: list[list[Marked]] = [[] for _ in above]
    ended: set[int] = set()
    for row in rows:
        with naming(f"line {row.number}"):
            cells = _cells(row.text, delimiter)
            above = cells if len(cells) == len(piles) else above
            placed = _place(cells, above, 0 if delimiter else _SLACK)
            for column, pile in enumerate(piles):
                cards = parse_cards(placed.get(column, ""), counts=counts and not pile)
                if cards and column in ended:
                    raise InputError(f"column {column + 1} has a gap above {quote(placed[column])}")
                if pile and not cards:
                    ended.add(column)
                pile += cards
    return piles


def _cells(text: str, delimiter: str) -> list[_Cell]:
    if delimiter:
        cells = enumerate(next(csv.reader([text], delimiter=delimiter)))
        return [_Cell(place, cell) for place, cell in cells if cell.strip()]
    matches = _CELL.finditer(text.expandtabs())
    return [_Cell((match.start() + match.end()) / 2, match[0]) for match in matches]


def _place(cells: list[_Cell], above: list[_Cell], slack: int) -> dict[int, str]:
    """Each cell by the column that it stands under."""
    placed: dict[int, str] = {}
    for cell in cells:
        distances = [(abs(cell.place - top.place), column) for column, top in enumerate(above)]
        (nearest, column), (second, _) = sorted(distances)[:2]
        if nearest > slack or nearest == second or column in placed:
            raise InputError(
                f"{quote(cell.text)} stands under no one column: line the columns up, "
                "or write - where a column has ended"
            )
        placed[column] = cell.text
    return placed
