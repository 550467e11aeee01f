"""The one door for a game's own deals: it tells a file's form, and checks each deal in it."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from spiderbank_bank.own_deals import layout as layouts
from spiderbank_bank.own_deals.checking import Reader
from spiderbank_bank.own_deals.json_deals import json_records
from spiderbank_bank.own_deals.layout import FORWARD, FRONT, ROWS
from spiderbank_bank.own_deals.records import Notes, Record, holds_deal
from spiderbank_bank.own_deals.text_deals import text_records, title_rules
from spiderbank_bank.run.tasks import Item
from spiderbank_bank.storage import check_id
from spiderbank_solver.checks import check_path, check_several
from spiderbank_solver.errors import InputError, naming, quote
from spiderbank_solver.game.catalog import check_suits
from spiderbank_solver.game.numbering import Variant
from spiderbank_solver.game.position import Position
from spiderbank_solver.game.stated_rules import StatedRules
from spiderbank_solver.input.cards import parse_card_codes
from spiderbank_solver.input.games import PACK_SIZES, asked_for, named_game, size_of
from spiderbank_solver.input.json_text import parse_json, split_title
from spiderbank_solver.input.tables import spoiled
from spiderbank_solver.input.text import (
    PathLike,
    check_encoding,
    decode_text,
    encoding_of,
    read_bytes,
    split_lines,
)
from spiderbank_solver.input.titles import is_comment

MAX_FILE_BYTES = 200 * 10**6


class OwnDeal(NamedTuple):
    id: str | int
    position: Position


@dataclass(frozen=True)
class OwnDeals:
    """A file's readable deals of one game, numbered from 1."""

    variant: Variant
    deals: list[OwnDeal]
    sources: list[tuple[int, object]]
    """For each deal, its place among all the file's deals, and its line or JSON object."""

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
    rules: StatedRules = None,
    deal_by: str = ROWS,
    deal_from: str = FRONT,
    stock_order: str = FORWARD,
    heights: Sequence[int] | None = None,
    id_column: str | None = None,
    card_codes: str | None = None,
    opening: str | None = None,
    layout: PathLike | None = None,
    encoding: str | None = None,
) -> DealFile:
    """Read a game's own deals. The cards tell the game and suits, unless those are given.

    `opening` is one deal's face-up row and first row dealt. The layout options that are left out
    are found from it, and those that are given must fit it. `layout` is a file that replaces
    those options: a board with places in the list for cards.
    """
    asked = asked_for(game, None, relaxed, rules)
    named_game(asked)  # to refuse a wrong one before the file is read
    counts = tuple(map(check_suits, () if suits is None else check_several("suits", suits)))
    reader = Reader(asked, counts, None if card_codes is None else parse_card_codes(card_codes))
    if not isinstance(id_column, str | None):
        raise InputError(f"the id column must be a name, not {quote(id_column)}")
    dealing = layouts.check_dealing(deal_by, deal_from, stock_order, heights, layout, asked)
    shown = None if opening is None else layouts.parse_opening(opening)
    path = check_path("path", path)
    data, notes = read_bytes(path, MAX_FILE_BYTES), Notes()
    readable: list[tuple[int, Record, str | int | None, Position]] = []
    faults: dict[int, str] = {}
    with naming(path):
        taken = check_encoding(encoding) or encoding_of(data)
        text, unfitted = decode_text(data, taken), None
        try:
            if shown:
                records = _records(text, reader, id_column, Notes())
                dealing = layouts.fit_opening(shown, dealing, records, reader.read, notes)
        except InputError as error:
            unfitted = error
        for number, record in enumerate(_records(text, reader, id_column, notes), 1):
            try:
                position, remarks = reader.read(record, dealing)
                notes.at(record.place, *remarks)
                name = None if record.id is None else check_id(record.id)
                readable.append((number, record, name, position))
            except InputError as error:
                faults[number] = f"{record.place}: {error}"
            if unfitted and readable:  # a file with no usable deal has a better message
                raise unfitted
    groups = _named(readable, faults)
    if not groups:
        cause = next(iter(faults.values()), "it has no line of cards")
        raise InputError(f"{path} holds no usable deal: {_broken_json(text) or cause}")
    for _, record, name, _ in readable:
        if isinstance(name, str) and (kind := spoiled(name)):
            notes.at(record.place, f"the id looks spoiled by a spreadsheet, into {kind}")
        if not encoding and taken == "cp1252" and not str(name).isascii():
            cure = "if the id looks garbled, state the encoding with --encoding"
            notes.at(record.place, f"the file is not Unicode, so Windows-1252 was taken: {cure}")
    if len({(own.variant.rules.deal, own.variant.rules.runs) for own in groups}) > 1:
        notes.add("the file mixes rules, so each deal goes by its own")
    return DealFile(tuple(fault for _, fault in sorted(faults.items())), groups, notes.listed())


def _named(
    readable: list[tuple[int, Record, str | int | None, Position]], faults: dict[int, str]
) -> tuple[OwnDeals, ...]:
    """The deals of each game. A deal's number never takes an id that the file gives."""
    owners = {str(name): x.place for _, x, name, _ in reversed(readable) if name is not None}
    groups: dict[str, OwnDeals] = {}
    for number, (place, _, _, source), given, position in readable:
        name, variant = number if given is None else given, Variant(position.rules)
        if variant.name in groups and groups[variant.name].variant != variant:
            faults[number] = f"{place}: it has another game than the first deal of {variant.name}"
        elif (owner := owners.get(str(name), place)) == place:
            own = groups.setdefault(variant.name, OwnDeals(variant, [], []))
            own.deals.append(OwnDeal(name, position))
            own.sources.append((number, source))
        elif given is None:
            faults[number] = f"{place}: it has no id, and its number, {name}, is the id of {owner}"
        else:
            faults[number] = f"{place}: the id {quote(name)} was already used by {owner}"
    return tuple(groups.values())


def _records(text: str, reader: Reader, id_column: str | None, notes: Notes) -> Iterator[Record]:
    size = size_of(game) if (game := named_game(reader.asked)) else None
    if reader.codes and reader.codes.alphabet:
        text = reader.codes.spell(text, [size] if size else PACK_SIZES)
    titles, json_text = _whole_json(text)
    if json_text:
        with suppress(InputError):  # it may be one deal a line
            return json_records(parse_json(json_text), title_rules(titles, notes), id_column, notes)
    return text_records(split_lines(text), size, id_column, notes)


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
