"""A board as text: our printed table, a typed grid, or one column a line."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from spiderbank_solver.errors import InputError, naming, quote
from spiderbank_solver.game.notation import RANKS, UNKNOWN
from spiderbank_solver.input.cards import CardCodes, has_suit, parse_card, parse_suit
from spiderbank_solver.input.games import WIDTHS, named_game
from spiderbank_solver.input.piles import Marked, is_pile_word, parse_pile, part_columns, words_of
from spiderbank_solver.input.tables import cells_of
from spiderbank_solver.input.text import split_lines, tidy_text
from spiderbank_solver.input.titles import is_comment, rules_in, stated_in

_LABEL = re.compile(
    r"""(?ix) [\s"]* (?:
      (?:(?:play|column|col|pile|tableau) [\s_#[]* | [ct](?=[0-9]+\s*:) | (?=[0-9]+\s*[:.)]))
      (?P<column>[0-9]{1,2}) ]?
    | deal [\s[]* (?P<deal>[0-9]{1,2}) ]? | (?:stock|talon) (?:\s*pile)?
    | (?P<draw>draw\s*pile | (?:draw|deck)(?=\s*:))
    | (?P<cleared>off|cleared|foundations?) (?:[\s_#[]*[0-9]]?(?=\s*:))?
    ) "? (?:\s*[:.)=] | (?=[\s,;]|$))"""
)
_MOST_LINES = _LONGEST_LINE = 2000
_SLACK = 2
"""How many characters a card may stand to the side of the one above it."""


class _Line(NamedTuple):
    number: int
    text: str


def read_board(
    text: str, asked: Mapping[str, Any], codes: CardCodes | None = None
) -> tuple[dict[str, Any], list[str]]:
    """The board as the data of a position, and any notes."""
    lines = [_Line(*line) for line in enumerate(split_lines(tidy_text(text)), 1) if line[1].strip()]
    if len(lines) > _MOST_LINES or any(len(line.text) > _LONGEST_LINE for line in lines):
        raise InputError("it is too long to be a board")
    board = _Board(asked, codes)
    for line in lines:
        board.add(line)
    return board.read()


def shows_suits(text: str) -> bool:
    return any(has_suit(word.split("..")[0]) for word in words_of(text))


def _is_cards(text: str) -> bool:
    """Whether the line is meant as cards, though one may be mistyped."""
    words = words_of(text)
    fitting, is_clear = sum(map(is_pile_word, words)), UNKNOWN in text or shows_suits(text)
    return 0 < fitting == len(words) or (fitting > len(words) / 2 and is_clear)


class _Board:
    """A board's lines, sorted by what they give. `table` has the cards that have no label."""

    def __init__(self, asked: Mapping[str, Any], codes: CardCodes | None) -> None:
        self.asked = asked
        self.codes, self.stated, self.words = codes, dict[str, Any](), list[str]()
        self.heading, self.table, self.cleared = list[_Line](), list[_Line](), list[str]()
        self.columns, self.stock = list[tuple[int, _Line]](), list[tuple[int, _Line]]()
        self.stock_key, self.in_stock, self.counts, self.is_coolo = "stock", False, False, False

    @property
    def widths(self) -> tuple[int, ...]:
        stated = {**self.stated, **self.asked}
        game = named_game(stated) if "heights" in stated.get("rules", ()) else None
        return (len(game.heights),) if game else WIDTHS

    def add(self, line: _Line) -> None:
        if is_comment(line.text) and not ("##" in line.text and _is_cards(line.text)):
            self.words.append(line.text)
            return
        line = _Line(line.number, text := re.sub(r"\s(?:#(?![#0-9]+:|#)|//).*", "", line.text))
        label = _LABEL.match(text)
        rest = _Line(line.number, text[label.end() :] if label else text)
        numbers = words_of(re.sub(r"(?i)col(?:umn)?|pile", " ", text))
        is_heading = numbers == [str(n + 1) for n in range(len(numbers))] and numbers[1:]
        if (stated := stated_in(text)) is not None and not _is_cards(text):
            self.stated |= stated
        elif is_heading and len(numbers) in self.widths and not self.table and not self.heading:
            self.heading.append(line)
        elif (not label or (label["draw"] and rest.text.strip(" []"))) and not _is_cards(rest.text):
            self.words.append(text)
        elif not label and self.in_stock:
            self.stock.append((self.stock[-1][0], line))
        elif not label:
            self.table.append(line)
        elif label["column"]:  # below a table, these are our own numbered moves or hints
            self.columns += [] if self.table else [(int(label["column"]), rest)]
            self.in_stock &= bool(self.table)
        elif label["cleared"]:  # a suit, a King or an Ace of it, or all its cards, for each run
            self.is_coolo |= label["cleared"].lower() == "off"
            words = [x for x in words_of(rest.text) if has_suit(x) or not is_pile_word(x)]
            with naming(f"line {line.number}"):
                suits = [parse_card(x)[1] if has_suit(x) else parse_suit(x) for x in words]
            self.cleared += suits if len(suits) % len(RANKS) else suits[:: len(RANKS)]
        else:
            self.stock.append((int(label["deal"] or 0), rest))
            self.stock_key, self.in_stock = "drawpile" if label["draw"] else "stock", True

    def read(self) -> tuple[dict[str, Any], list[str]]:
        if not self.table and not self.columns and not (self.heading and self.stock):
            raise InputError("it holds no board")
        if self.codes and "1" not in words_of(" ".join(line.text for line in self.table)):
            self.heading, self.table = [], self.heading + self.table  # a layout's first row
        if not self.stock and not self.columns and "dealsleft" not in self.stated:
            # A stock with no label stands below a blank line, or a wider gap in double-spaced text.
            gaps = [lower.number - upper.number for upper, lower in pairwise(self.table)]
            usual = min(gaps) if len(gaps) > 2 else 1
            end = next((end for end, gap in enumerate(gaps, 1) if gap > usual), len(self.table))
            self.table, self.stock = self.table[:end], [(0, line) for line in self.table[end:]]
        lines = [*self.table, *(line for _, line in self.columns)]
        self.counts = any(shows_suits(line.text) for line in lines)
        rules, notes = rules_in(self.words)
        if "heights" in self.stated.get(
            "rules", ()
        ):  # the whole record, which a title only repeats
            notes = []
        data = rules | self.stated | ({"cleared": self.cleared} if self.cleared else {})
        columns, is_marked = part_columns(self._piles())
        # Our own table and coolo/spider mark every face-down card, so there no mark means none.
        is_coolo = self.is_coolo and bool(self.columns) and self.columns[0][0] == 0
        is_marked |= is_coolo or bool(self.heading and data.keys() & {"game", "rules"})
        data["columns"] = [column._asdict() if is_marked else column.up for column in columns]
        stock, last = list[str](), 0
        for number, line in sorted(self.stock):
            cards, width = [marked.card for marked in self._pile(line)], len(columns)
            if cards and number != last and len(stock) % width:
                raise InputError(f"the deal above line {line.number} does not have {width} cards")
            stock, last = stock + cards, number
        if self.stock or "dealsleft" not in data:
            data[self.stock_key] = stock
        return data, notes

    def _pile(self, line: _Line) -> list[Marked]:
        with naming(f"line {line.number}"):
            return parse_pile(line.text, self.codes, counts=self.counts)

    def _piles(self) -> list[list[Marked]]:
        if self.columns:
            if self.table:
                raise InputError(f"line {self.table[0].number} has cards, but no label such as 1:")
            numbers = sorted(number for number, _ in self.columns)
            if numbers[0] > 1 or numbers != list(range(numbers[0], numbers[0] + len(numbers))):
                raise InputError(f"the columns are numbered {' '.join(map(str, numbers))}")
            return [self._pile(line) for _, line in sorted(self.columns)]
        if self.heading or len(self.table) not in self.widths:
            return self._grid()
        # The lines are as many as a game has columns, so each may be a column or a row.
        as_columns = [self._pile(line) for line in self.table]
        try:
            as_rows = self._grid()
        except InputError:
            return as_columns
        if _is_table(as_rows) and _is_table(as_columns):
            raise InputError("its lines could be columns or rows: number the columns")
        return as_rows if _is_table(as_rows) else as_columns

    def _grid(self) -> list[list[Marked]]:
        """A table typed as it looks on the screen, with its columns side by side."""
        top = (lines := self.heading + self.table)[0]
        mark = next((mark for mark in "\t;," if mark in top.text), "")
        above = list(_cells(top.text, mark))
        if mark and not self.heading:  # an empty column leaves an empty cell
            width = max(len(_cells(line.text, mark)) for line in lines)
            width = width if width in self.widths else top.text.count(mark) + 1
            above = above if len(above) == width else list(range(width))
        if len(above) not in self.widths:
            wanted = f"not {' or '.join(map(str, sorted(self.widths)))}: write - for empty ones"
            raise InputError(f"line {top.number} has {len(above)} columns, {wanted}")
        piles, ended = [list[Marked]() for _ in above], set[int]()
        for row in self.table:
            with naming(f"line {row.number}"):
                cells = _cells(row.text, mark)
                above = list(cells) if len(cells) == len(piles) else above
                placed = _placed(cells, above, 0 if mark else _SLACK)
                for column, pile in enumerate(piles):
                    cell, counts = placed.get(column, ""), self.counts and not pile
                    cards = parse_pile(cell, self.codes, counts=counts, is_cell=True)
                    if cards and column in ended:
                        raise InputError(f"column {column + 1} has a gap above {quote(cell)}")
                    ended |= {column} if pile and not cards else set()
                    pile += cards
        return piles


def _is_table(piles: list[list[Marked]]) -> bool:
    try:
        return all(up or not down for down, up in part_columns(piles)[0])
    except InputError:
        return False


def _cells(text: str, mark: str) -> dict[float, str]:
    """Those that are not empty, by their place in the line."""
    if mark:
        return {place: cell for place, cell in enumerate(cells_of(text, mark)) if cell}
    return {sum(match.span()) / 2: match[0] for match in re.finditer(r"\S+", text.expandtabs())}


def _placed(cells: dict[float, str], above: list[float], slack: int) -> dict[int, str]:
    """Each cell by the column that it stands under."""
    placed: dict[int, str] = {}
    for place, cell in cells.items():
        distances = sorted((abs(place - top), column) for column, top in enumerate(above))
        (nearest, column), (second, _) = distances[:2]
        if nearest > slack or nearest == second or column in placed:
            cure = "line the columns up, or write - where a column has ended"
            raise InputError(f"{quote(cell)} stands under no one column: {cure}")
        placed[column] = cell
    return placed
