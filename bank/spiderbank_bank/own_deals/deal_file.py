"""The one door for a game's own deals: it tells a file's form, and checks each deal in it."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from spiderbank_bank.own_deals.card_a_line import card_a_line_records, is_card_a_line
from spiderbank_bank.own_deals.checking import Reader
from spiderbank_bank.own_deals.deal_a_line import holds_deal, line_records, title_settings
from spiderbank_bank.own_deals.json_deals import json_records
from spiderbank_bank.own_deals.layout import (
    FORWARD,
    FRONT,
    ROWS,
    check_layout,
    fit_layout,
    parse_opening,
)
from spiderbank_bank.own_deals.records import Notes, Record
from spiderbank_bank.own_deals.tables import find_table, table_records
from spiderbank_bank.run.tasks import Item
from spiderbank_bank.storage import check_id
from spiderbank_solver.checks import check_flag, check_path, check_several
from spiderbank_solver.errors import InputError, naming, quote
from spiderbank_solver.game.catalog import SUIT_COUNTS, check_game, check_suits
from spiderbank_solver.game.numbering import Variant
from spiderbank_solver.game.position import Position
from spiderbank_solver.input.cards import parse_card_codes
from spiderbank_solver.input.json_text import parse_json, split_title
from spiderbank_solver.input.text import PathLike, read_text, split_lines
from spiderbank_solver.input.titles import is_comment

MAX_FILE_BYTES = 200 * 10**6
_GARBLED = re.compile("[\u00c0-\u00ff]{3}|[\u0192\u201a].[\u0192\u201a]")
"""What Cyrillic, Greek and Japanese code pages look like when read as Windows-1252."""


class OwnDeal(NamedTuple):
    id: str | int
    position: Position


@dataclass(frozen=True)
class OwnDeals:
    """A file's readable deals of one game, numbered from 1."""

    variant: Variant
    deals: list[OwnDeal]

    @property
    def total(self) -> int:
        return len(self.deals)

    def items(self, first: int) -> Iterator[Item]:
        for number in range(first, self.total + 1):
            yield Item(number, self.deals[number - 1].position)

    def digest(self, last: int) -> str:
        digest = hashlib.sha256()
        for deal in self.deals[:last]:
            table = [[list(down), list(up)] for down, up in deal.position.columns]
            digest.update(json.dumps([deal.id, table, deal.position.stock]).encode())
        return digest.hexdigest()[:16]


@dataclass(frozen=True)
class DealFile:
    """What `read_deals` found. Pass it to `generate_from`."""

    faults: tuple[str, ...]
    """One message, with its line number, for each deal that could not be read."""
    _groups: tuple[OwnDeals, ...] = field(repr=False)
    notes: tuple[str, ...] = ()
    """Warnings on how it was read, such as a likely column of ids that went unused."""

    @property
    def first(self) -> tuple[str | int, Position]:
        """The id and the position of the first deal, to compare with the game's screen."""
        return self._groups[0].deals[0]


def read_deals(
    path: PathLike,
    *,
    game: str | None = None,
    suits: int | Iterable[int] | None = None,
    relaxed: bool = False,
    deal_by: str = ROWS,
    deal_from: str = FRONT,
    stock_order: str = FORWARD,
    heights: Sequence[int] | None = None,
    id_column: str | None = None,
    card_codes: str | None = None,
    opening: str | None = None,
) -> DealFile:
    """Read a game's own deals. The cards tell the game and suits, unless those are given.

    `opening` is one deal's face-up row and first row dealt. The layout options that are left out
    are found from it, and those that are given must fit it.
    """
    several = SUIT_COUNTS if suits is None else check_several("suits", suits)
    reader = Reader(
        None if game is None else check_game(game),
        tuple(map(check_suits, several)),
        check_flag("relaxed", relaxed),
        None if card_codes is None else parse_card_codes(card_codes),
    )
    if not isinstance(id_column, str | None):
        raise InputError(f"the id column must be a name, not {quote(id_column)}")
    layout = check_layout(deal_by, deal_from, stock_order, heights)
    shown = None if opening is None else parse_opening(opening)
    path = check_path("path", path)
    text, notes = read_text(path, MAX_FILE_BYTES), Notes()
    readable: list[tuple[int, str, str | int | None, Position]] = []
    faults: dict[int, str] = {}
    with naming(path):
        unfitted = None
        try:
            if shown:
                records = _records(text, reader.game, id_column, Notes())
                layout = fit_layout(shown, layout, records, reader.position, notes)
        except InputError as error:
            unfitted = error
        for number, record in enumerate(_records(text, reader.game, id_column, notes), 1):
            try:
                position = reader.position(record, layout, notes)
                name = None if record.id is None else check_id(record.id)
                readable.append((number, record.place, name, position))
            except InputError as error:
                faults[number] = f"{record.place}: {error}"
            if unfitted and readable:  # a file with no usable deal has a better message
                raise unfitted
    groups = _named(readable, faults, notes)
    if not groups:
        cause = next(iter(faults.values()), "it has no line of cards")
        raise InputError(f"{path} holds no usable deal: {_broken_json(text) or cause}")
    in_order = tuple(fault for _, fault in sorted(faults.items()))
    return DealFile(in_order, tuple(OwnDeals(*x) for x in groups.items()), notes.listed())


def _named(
    readable: list[tuple[int, str, str | int | None, Position]],
    faults: dict[int, str],
    notes: Notes,
) -> dict[Variant, list[OwnDeal]]:
    """The deals of each game. A deal's number never takes an id that the file gives."""
    owners = {str(name): place for _, place, name, _ in reversed(readable) if name is not None}
    groups: dict[Variant, list[OwnDeal]] = {}
    for number, place, given, position in readable:
        name = number if given is None else given
        if (owner := owners.get(str(name), place)) == place:
            variant = Variant(position.rules)
            groups.setdefault(variant, []).append(OwnDeal(name, position))
        elif given is None:
            faults[number] = f"{place}: it has no id, and its number, {name}, is the id of {owner}"
        else:
            faults[number] = f"{place}: the id {quote(name)} was already used by {owner}"
        if _GARBLED.search(str(name)):
            notes.add("the id looks garbled: if it is, save the file as UTF-8", place)
    return groups


def _records(text: str, game: str | None, id_column: str | None, notes: Notes) -> Iterator[Record]:
    titles, json_text = _whole_json(text)
    if json_text:
        try:
            data = parse_json(json_text)
        except InputError:  # it may be one deal a line
            pass
        else:
            return json_records(data, title_settings(titles, notes), id_column, notes)
    lines = split_lines(text)
    if not json_text and is_card_a_line(lines):
        return card_a_line_records(lines, game, notes)
    if table := find_table(lines, id_column):
        return table_records(lines, table, id_column, notes)
    return line_records(lines, id_column, notes)


def _whole_json(text: str) -> tuple[list[str], str]:
    titles, json_text = split_title(text)
    has_deals_above = any(holds_deal(title) and not is_comment(title) for title in titles)
    return ([], "") if has_deals_above else (titles, json_text)


def _broken_json(text: str) -> str | None:
    try:
        if json_text := _whole_json(text)[1]:
            parse_json(json_text)
    except InputError as error:
        return None if "Extra data" in str(error) else str(error)
    return None
