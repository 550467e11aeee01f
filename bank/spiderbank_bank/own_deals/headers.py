"""Which cell of a row holds what, by the table's header."""

import re
from collections.abc import Sequence
from itertools import chain, takewhile
from typing import Any

from spiderbank_bank.own_deals import records
from spiderbank_bank.own_deals.lines import cells_in
from spiderbank_bank.own_deals.records import MANY_CARDS, Notes, Record, count_cards, is_likely_id
from spiderbank_solver.capacities import MAX_COLUMNS
from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.game.notation import RANKS
from spiderbank_solver.input.cards import has_suit
from spiderbank_solver.input.games import PACK_SIZES, WIDTHS
from spiderbank_solver.input.json_text import parse_json, plain_name
from spiderbank_solver.input.tableau import STOCK_KEYS
from spiderbank_solver.input.tables import Row, flag_of
from spiderbank_solver.input.text import MAX_LINE_CHARACTERS, line_too_long
from spiderbank_solver.input.titles import rules_named, stated_in, with_rules

_PILE_NAMES = ("column", "col", "pile", "tableau", "stack", "play", "c", "t", "p", "")
_FLAG_NAMES = ("relaxed", "isrelaxed", "strict")
_RULE_NAMES = ("rules", "rule", "ruleset", "dealing")
_SETTING_NAMES = ("game", "suits", "deal", "runs", "mode", "variant")
"""Columns of these names may hold something else."""
_MOST_NAMES = 500
_LONGEST_CELL = 50_000
_NO_ID_NAMES = ("difficulty", "tier", "grade", "note", "notes", "comment", "comments", "author")


def header_score(names: list[str], id_column: str | None) -> int:
    """A point for naming the cards, and one for naming an id."""
    names = names[:_MOST_NAMES]
    plain = [plain_name(name) for name in names]
    has_series = any(len(places) >= min(WIDTHS) for places in _series(plain).values())
    words = records.card_words(" ".join(names)[:10_000])
    if sum(map(has_suit if has_series else records.is_card, words)) >= MANY_CARDS:
        return 0
    has_id = plain_name(id_column or "id") in plain or any(map(is_likely_id, names))
    return (has_series or not set(plain).isdisjoint(records.CARD_NAMES)) + (
        has_id and len(names) > 1
    )


def _series(plain: Sequence[str]) -> dict[str, list[int]]:
    """The columns named like `card1`, `card2` and so on, by their word, in order of number."""
    found: dict[str, list[tuple[int, int]]] = {}
    for index, name in enumerate(plain):
        if match := re.fullmatch(r"(\D*)([0-9]{1,3})", name):
            found.setdefault(match[1], []).append((int(match[2]), index))
    series = {}
    for word, columns in found.items():
        # Bare numbers in any other order are a deal of card codes.
        numbers, places = zip(*(sorted(columns) if word else columns), strict=True)
        if numbers[0] <= 1 and numbers == tuple(range(numbers[0], numbers[0] + len(numbers))):
            series[word] = list(places)
    return series


class Header:
    """A row's cards are in the cells `cards`, which hold only the stock if `piles` are named."""

    def __init__(
        self, names: list[str], rows: list[list[str]], id_column: str | None, notes: Notes
    ) -> None:
        """`rows` are the first few that hold deals. They settle what the names leave open."""
        self.names, self._plain, self.piles = names, list(map(plain_name, names)), list[int]()
        self.cards = self._card_cells([*chain(*rows[:1]), *[""] * len(names)], id_column)
        named = _FLAG_NAMES + _RULE_NAMES + _SETTING_NAMES
        self._rules = [index for index, name in enumerate(self._plain) if name in named]
        self._stating = {n for n in self._rules if self._plain[n] not in _SETTING_NAMES}
        self._stating |= {n for n in self._rules for x in rows if x[n:] and self._stated(n, x[n])}
        free = sorted(set(range(len(names))) - {*self.cards, *self.piles, *self._stating})
        self.id = self._id_cell(free, rows, id_column, notes)

    def is_replaced_by(self, cells: list[str]) -> bool:
        """Whether another table starts here, as when files were joined."""
        known = self.names[self.cards[0] if self.id is None else self.id].lower()
        has_it = known in map(str.lower, cells) and cells != self.names
        return has_it and header_score(cells, known) > (self.id is not None)

    def _card_cells(self, example: list[str], id_column: str | None) -> list[int]:
        plain, series = self._plain, _series(self._plain)
        if one_each := next((x for x in series.values() if not len(x) % len(RANKS)), None):
            return one_each
        stock = [index for index, name in enumerate(plain) if name in STOCK_KEYS][:1]
        stock = stock or series.get("deal") or series.get("stock") or []
        piles = [
            series[word] for word in _PILE_NAMES if 1 < len(series.get(word, ())) <= MAX_COLUMNS
        ]
        if piles and stock:
            self.piles = max(piles, key=len)
            return stock
        sizes = [count_cards(cell[:_LONGEST_CELL]) for cell in example[: len(plain)]]
        for name in filter(plain.__contains__, records.CARD_NAMES):
            if plain.count(name) > 1:
                raise InputError(f"the header has two columns named {name}")
            # A column of that name may only count the cards, name their design, or hold a part.
            size = sizes[index := plain.index(name)]
            if size in PACK_SIZES or sorted([0, *sizes])[-2 if size > 1 else -1] <= 2:
                return [index]
        held = [n for n, x in enumerate(plain) if sizes[n] and x != plain_name(id_column or "id")]
        if len(whole := [index for index in held if sizes[index] in PACK_SIZES]) > 1:
            listed = records.some_of([quote(self.names[index]) for index in whole])
            raise InputError(f"the columns {listed} each hold a deal: name the right one cards")
        suited = [n for n in held if all(map(has_suit, records.card_words(example[n])))]
        if sum(map(has_suit, example[len(plain) :])) > MANY_CARDS > sum(sizes):
            # The cards run on past the header.
            starts = (n for n in suited if all(map(has_suit, example[n : len(plain)])))
            return [next((n for n in starts if not is_likely_id(self.names[n])), len(plain) - 1)]
        numbered = [n for places in series.values() if len(places) > 2 for n in places]
        cells = [n for n in held if n in suited or n in numbered or sizes[n] > 1]
        cells = [n for n in cells if n in numbered or not is_likely_id(self.names[n])]
        for places in series.values():  # numbered cells go by their numbers
            kept = iter([n for n in places if n in cells])
            cells = [next(kept) if n in places else n for n in cells]
        return whole or [n for n in cells if n not in stock] + stock or [len(plain) - 1]

    def _id_cell(
        self, free: list[int], rows: list[list[str]], wanted: str | None, notes: Notes
    ) -> int | None:
        names, plain = self.names, self._plain
        named = [index for index in free if names[index] == wanted]
        named = named or [index for index in free if plain[index] == plain_name(wanted or "id")]
        if len(named) > 1:
            raise InputError(f"the header has two columns named {quote(names[named[0]])}")
        if named:
            return named[0]
        if wanted is not None:
            listed = records.some_of([quote(names[index]) for index in free]) or "only cards"
            raise InputError(f"the header has no column {quote(wanted)}: it has {listed}")
        likely = [index for index in free if is_likely_id(names[index])]
        first_card = min(self.piles or self.cards)
        tried = likely + [n for n in free[:1] if n < first_card and plain[n] not in _NO_ID_NAMES]
        distinct = [n for n in tried if len({tuple(row[n : n + 1]) for row in rows}) == len(rows)]
        chosen = distinct[0] if distinct else None
        unused = [names[index] for index in likely if index != chosen]
        if unused or (chosen is not None and plain[chosen] != "name"):
            notes.add(records.unused_id_note(None if chosen is None else names[chosen], unused))
        return chosen

    def _stated(self, index: int, cell: str) -> dict[str, Any]:
        name, flag = self._plain[index], flag_of(cell)
        if name in _FLAG_NAMES and flag is not None:
            return {"relaxed": flag != (name == "strict")}
        return stated_in(cell) or stated_in(f"{name}: {cell.removesuffix('.0')}") or {}

    def read(self, row: Row, rules: dict[str, Any], notes: Notes) -> Record:
        place, width = f"line {row.line}", len(self.names)
        cells, data = [*self._gathered(row.cells), *[""] * width], dict[str, Any]()
        name = None if self.id is None else records.id_of_text(cells[self.id])
        if self.id is not None and name is None:
            notes.at(place, "the id is empty, so the deal's place in the file is its id")
        try:
            if len(row.text) > MAX_LINE_CHARACTERS:
                raise line_too_long()
            if (self.id or 0) > max(self.cards + self.piles) and any(cells[width:]):
                raise InputError("it has more cells than the header: quote an id that has a comma")
            for index in (index for index in self._rules if index != self.id and cells[index]):
                stated, heading = self._stated(index, cells[index]), self._plain[index]
                if not stated and heading in _FLAG_NAMES:
                    stated = {"relaxed": cells[index]}  # for its fault to be named
                elif not stated and index in self._stating and heading not in ("mode", "variant"):
                    stated = rules_named(cells[index])
                if any(data.setdefault(key, value) != value for key, value in stated.items()):
                    raise InputError("two of its cells state different rules")
            rule = {"rules": {"deal": data.pop("dealrule", None)} | data.get("rules", {})}
            data = with_rules(data | rule)
            held = [cells[index] for index in self.piles + self.cards]
            if not any(held):
                raise InputError(f"{quote(name)} has no cards" if name else "it has no cards")
            if self.piles:
                stock = " ".join(cell.strip("[] ") for cell in held[len(self.piles) :])
                data |= {"columns": held[: len(self.piles)], "stock": stock}
            else:  # one cell may itself be parted into piles
                parts = [_cards_in(cell) for cell in held if cell]
                data["cells"] = parts[0] if len(parts) == 1 else [[*chain(*x)] for x in parts]
        except InputError as error:
            has_pack = count_cards(cells[self.cards[0]][:10_000]) in PACK_SIZES
            return Record(place, error, source=row.text if has_pack else None)
        return Record(place, rules | data, name, row.text)

    def _gathered(self, cells: list[str]) -> list[str]:
        """Cards that are parted as the cells are, and not quoted, run on past their one column."""
        first, names = self.cards[0], self.names
        if self.cards[1:] or self.piles or not cells[first + 1 :] or len(cells[first]) > MANY_CARDS:
            return cells
        following = next((n for n in range(first + 1, len(names)) if names[n]), len(names))
        length = len([*takewhile(records.is_card, (x.strip(" []()'\"") for x in cells[first:]))])
        sizes = [size for size in PACK_SIZES if 0 <= length - size <= len(names) - following]
        end = max(first + sizes[0] if sizes else following + len(cells) - len(names), following)
        blank = [""] * (following - first - 1)
        return [*cells[:first], ",".join(cells[first:end]), *blank, *cells[end:]]


def _cards_in(cell: str) -> list[list[Any]]:
    if len(cell) > _LONGEST_CELL:
        raise InputError(f"a cell has {len(cell):,} characters, more than any game needs")
    if re.match(r"\[\s*\{", cell):
        return [parse_json(cell)]
    text = re.split(" #| //", cell, maxsplit=1)[0]
    words = records.words_in(text)
    for size in PACK_SIZES:  # a note may follow the last card
        if size < len(words) < size + MANY_CARDS and not records.is_card(words[size].text):
            words = words[:size]
    return [[cell]] if cell[0] == "#" or records.is_card(cell) else cells_in(words, text)
