"""A board as text: our printed table, a typed grid, or one column a line."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from spiderbank_solver.errors import InputError, naming
from spiderbank_solver.game.notation import UNKNOWN
from spiderbank_solver.game.position import Column
from spiderbank_solver.input.cards import has_suit, parse_card, parse_suit
from spiderbank_solver.input.grids import Line, is_heading, read_grid
from spiderbank_solver.input.piles import (
    Marked,
    is_pile_word,
    parse_pile,
    part_columns,
    shows_suits,
    words_of,
)
from spiderbank_solver.input.text import split_lines, tidy_text
from spiderbank_solver.input.titles import is_comment, rules_in, stated_in

FORM = (
    'A form that can be read has a line for each column, such as "1: 5 down, 7H 6H", '
    'and then "5 deals left"'
)
_LABEL = re.compile(
    r"""(?ix) [\s"]* (?:
      (?:(?:play|column|col|pile|tableau) \s* | [ct](?=[0-9]+\s*:) | (?=[0-9]+\s*[:.)]))
      (?P<column>[0-9]{1,2})
    | deal \s* (?P<deal>[0-9]) | (?P<stock>stock|talon) | (?P<cleared>off|cleared|foundations?)
    ) "? (?:\s*[:.)=] | (?=[\s,;]|$))"""
)
_TRAILING_COMMENT = re.compile(r"\s(?:#(?!#)|//).*")
_MOST_LINES = 2000
_LONGEST_LINE = 2000


@dataclass
class _Parts:
    """A board's lines, sorted by what they give."""

    stated: dict[str, Any] = field(default_factory=dict)
    heading: Line | None = None
    table: list[Line] = field(default_factory=list)
    """The lines of cards that have no label."""
    columns: list[tuple[int, Line]] = field(default_factory=list)
    stock: list[tuple[int, Line]] = field(default_factory=list)
    cleared: list[Line] = field(default_factory=list)
    words: list[Line] = field(default_factory=list)


def read_board(text: str) -> tuple[dict[str, Any], list[str]]:
    """The board as the data of a position, and any notes."""
    parts = _sort_lines(text)
    if not parts.table and not parts.columns:
        raise InputError("it holds no board")
    if not parts.stock and not parts.columns:
        _split_off_stock(parts)
    lines = [*parts.table, *(line for _, line in parts.columns)]
    counts = any(shows_suits(line.text) for line in lines)
    rules, notes = rules_in([line.text for line in parts.words])
    data, piles = rules | parts.stated, _piles(parts, counts)
    columns = part_columns(piles)
    # Our own table and coolo/spider mark every face-down card, so there no mark means none.
    if columns is None and not (parts.heading and "game" in data) and not _is_coolo(parts):
        data["columns"] = [[card.card for card in pile] for pile in piles]
    else:
        columns = columns or [Column((), tuple(card.card for card in pile)) for pile in piles]
        data["columns"] = [column._asdict() for column in columns]
    if parts.stock or "dealsleft" not in data:
        data["stock"] = _stock(parts, len(piles), counts)
    if cleared := [suit for line in parts.cleared for suit in _cleared_suits(line)]:
        data["cleared"] = cleared
    return data, notes


def _sort_lines(text: str) -> _Parts:
    parts, in_stock = _Parts(), False
    lines = [Line(*line) for line in enumerate(split_lines(tidy_text(text)), 1) if line[1].strip()]
    if len(lines) > _MOST_LINES or any(len(line.text) > _LONGEST_LINE for line in lines):
        raise InputError("it is too long to be a board")
    for line in lines:
        if is_comment(line.text) and not ("##" in line.text and _is_cards(line.text)):
            parts.words.append(line)
            continue
        line = Line(line.number, _TRAILING_COMMENT.sub("", line.text))
        label = _LABEL.match(line.text)
        rest = Line(line.number, line.text[label.end() :] if label else line.text)
        if (stated := stated_in(line.text)) is not None and not _is_cards(line.text):
            parts.stated |= stated
        elif not parts.table and not parts.heading and is_heading(line.text):
            parts.heading = line
        elif not label and not _is_cards(line.text):
            parts.words.append(line)
        elif not label and in_stock:
            parts.stock.append((parts.stock[-1][0], line))
        elif not label:
            parts.table.append(line)
        elif label["column"] and parts.table:  # the numbered moves or hints below our own table
            parts.words.append(line)
        elif label["column"]:
            parts.columns.append((int(label["column"]), rest))
            in_stock = False
        elif label["cleared"]:
            parts.cleared.append(rest)
        else:
            parts.stock.append((int(label["deal"] or 0), rest))
            in_stock = True
    return parts


def _is_cards(text: str) -> bool:
    """Whether the line is meant as cards, though one may be mistyped."""
    words = words_of(text)
    fitting = sum(map(is_pile_word, words))
    return bool(words) and (
        fitting == len(words)
        or (fitting > len(words) / 2 and (UNKNOWN in text or shows_suits(text)))
    )


def _is_coolo(parts: _Parts) -> bool:
    return bool(parts.columns and parts.columns[0][0] == 0 and parts.cleared)


def _split_off_stock(parts: _Parts) -> None:
    """A stock with no label stands below a blank line, or a wider gap in double-spaced text."""
    gaps = [lower.number - upper.number for upper, lower in pairwise(parts.table)]
    usual = min(gaps) if len(gaps) > 2 else 1
    end = next((end for end, gap in enumerate(gaps, 1) if gap > usual), None)
    if end and "dealsleft" not in parts.stated:
        parts.table, parts.stock = parts.table[:end], [(0, line) for line in parts.table[end:]]


def _pile(line: Line, counts: bool) -> list[Marked]:
    with naming(f"line {line.number}"):
        return parse_pile(line.text, counts=counts)


def _stock(parts: _Parts, width: int, counts: bool) -> list[str]:
    stock: list[str] = []
    last = 0
    for number, line in sorted(parts.stock):
        cards = [card.card for card in _pile(line, counts)]
        if cards and number != last and len(stock) % width:
            raise InputError(f"the deal above line {line.number} does not have {width} cards")
        stock, last = stock + cards, number
    return stock


def _piles(parts: _Parts, counts: bool) -> list[list[Marked]]:
    if parts.columns:
        if parts.table:
            raise InputError(f"line {parts.table[0].number} has cards, but no label such as 1:")
        numbers = sorted(number for number, _ in parts.columns)
        if numbers[0] > 1 or numbers != list(range(numbers[0], numbers[0] + len(numbers))):
            raise InputError(f"the columns are numbered {' '.join(map(str, numbers))}")
        return [_pile(line, counts) for _, line in sorted(parts.columns)]
    if parts.heading or len(parts.table) not in (7, 10):
        return read_grid(parts.heading, parts.table, counts=counts)

    # The lines are as many as a game has columns, so each may be a column or a row.
    as_columns = [_pile(line, counts) for line in parts.table]
    try:
        as_rows = read_grid(None, parts.table, counts=counts)
    except InputError:
        return as_columns
    if _is_table(as_rows) and _is_table(as_columns):
        raise InputError("its lines could be columns or rows: number the columns")
    return as_rows if _is_table(as_rows) else as_columns


def _is_table(piles: list[list[Marked]]) -> bool:
    try:
        return all(up or not down for down, up in part_columns(piles) or ())
    except InputError:
        return False


def _cleared_suits(line: Line) -> list[str]:
    """A suit, or a King or an Ace of it, for each run."""
    with naming(f"line {line.number}"):
        words = [word for word in words_of(line.text) if not _is_filler(word)]
        return [parse_card(word)[1] if has_suit(word) else parse_suit(word) for word in words]


def _is_filler(word: str) -> bool:
    return is_pile_word(word) and not has_suit(word)
