"""A game's own deals, from JSON Lines, a JSON array, or text with one deal a line."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from spiderbank_bank.own_deals.card_lists import (
    Dealing,
    check_dealing,
    count_cards,
    has_words,
    looks_like_a_deal,
    split_line,
)
from spiderbank_bank.run.tasks import Item
from spiderbank_bank.storage import check_id
from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.game.catalog import GAMES, SUIT_COUNTS, check_game, check_suits
from spiderbank_solver.game.notation import RANKS, SUITS, parse_card
from spiderbank_solver.game.numbering import Variant
from spiderbank_solver.game.position import Position
from spiderbank_solver.input.json_text import parse_json
from spiderbank_solver.input.position_data import parse_position, require_known_cards
from spiderbank_solver.input.text import (
    MAX_LINE_CHARACTERS,
    PathLike,
    line_too_long,
    read_text,
    tidy_text,
)
from spiderbank_solver.input.values import check_flag, check_path

MAX_FILE_BYTES = 200 * 10**6
_MOST_CARDS_IN_A_TITLE = 3  # "as", "ah" and "ad" are words too
_JSON_START = re.compile(r"^[ \t]*[\[{]", re.MULTILINE)
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_COMMENT = re.compile(r"#(?![0-9])|//")  # but #12 is an id
_JSON_LINE = re.compile(r'\{|\[\s*["{\[]')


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


def read_deals(
    path: PathLike,
    *,
    game: str | None = None,
    suits: int | Iterable[int] | None = None,
    relaxed: bool = False,
    deal_by: str = "rows",
    deal_from: str = "front",
    stock_order: str = "forward",
    heights: Sequence[int] | None = None,
) -> DealFile:
    """Read a game's own deals. The cards tell the game and suits, unless those are given."""
    several = suits if isinstance(suits, Iterable) else SUIT_COUNTS if suits is None else [suits]
    reader = _Reader(
        None if game is None else check_game(game),
        tuple(map(check_suits, several)),
        check_flag("relaxed", relaxed),
        check_dealing(deal_by, deal_from, stock_order, heights),
    )
    path = check_path("path", path)
    text = read_text(path, MAX_FILE_BYTES).replace("\r\n", "\n").replace("\r", "\n")
    text = _FENCE.sub("", text)
    records, json_fault = _json_records(text)
    groups: dict[Variant, list[OwnDeal]] = {}
    faults, places = [], dict[str, str]()
    for number, (place, record) in enumerate(records or _line_records(text), 1):
        try:
            deal = reader.read(record, number)
            if (earlier := places.setdefault(str(deal.id), place)) != place:
                raise InputError(f"the id {quote(deal.id)} was already used by {earlier}")
        except InputError as error:
            faults.append(f"{place}: {error}")
        else:
            variant = Variant(deal.position.game, deal.position.suits, deal.position.relaxed)
            groups.setdefault(variant, []).append(deal)
    if not groups:
        cause = json_fault or (faults[0] if faults else "it has no line of cards")
        raise InputError(f"{path} holds no usable deal: {cause}")
    return DealFile(tuple(faults), tuple(OwnDeals(*group) for group in groups.items()))


def _json_records(text: str) -> tuple[list[tuple[str, Any]], str | None]:
    """The deals of a file that is one JSON value, or else why it is not."""
    start = _JSON_START.search(text)
    if start is None or next(_line_records(title := text[: start.start()]), None):
        return [], None
    try:
        data = parse_json("\n" * title.count("\n") + text[start.start() :])
    except InputError as error:
        return [], None if "Extra data" in str(error) else str(error)
    data = data.get("deals", data) if isinstance(data, dict) else data
    one_deal = not isinstance(data, list) or all(isinstance(x, str) and len(x) < 9 for x in data)
    deals = enumerate([data] if one_deal else data, 1)
    return [(f"deal {number}", record) for number, record in deals], None


def _line_records(text: str) -> Iterator[tuple[str, Any]]:
    titles, begun = set(), False
    for number, line in enumerate(text.split("\n"), 1):
        place, line = f"line {number}", line.strip()
        if len(line) > MAX_LINE_CHARACTERS:
            yield place, line_too_long()
        elif _COMMENT.match(tidy_text(line).strip(' "')):
            continue
        elif _JSON_LINE.match(tidy_text(line)):
            begun = True
            try:
                yield place, parse_json(line.rstrip(","))
            except InputError as error:
                yield place, InputError(str(error).replace("line 1, ", ""))
        elif count_cards(line := tidy_text(line)) > _MOST_CARDS_IN_A_TITLE:
            begun = True
            yield place, line
        elif not begun and not looks_like_a_deal(line):
            titles.add(line)
        elif has_words(line) and line not in titles:
            yield place, line


@dataclass(frozen=True)
class _Reader:
    game: str | None
    suit_counts: tuple[int, ...]
    relaxed: bool
    dealing: Dealing

    def read(self, record: Any, number: int) -> OwnDeal:
        if isinstance(record, InputError):
            raise record
        if not isinstance(record, dict):
            record = {"cards": record}
        record = {key.strip().lower(): value for key, value in record.items()}
        name = record.get("id", record.get("name"))
        if "columns" in record or "position" in record:
            data = record.get("position", record)
            if isinstance(data, dict) and self.game:
                data = {"game": self.game} | data
            if isinstance(data, dict) and len(self.suit_counts) == 1:
                data = {"suits": self.suit_counts[0]} | data
        else:
            written_name, cards = _cards(record)
            name, table = written_name if name is None else name, self._lay_out(cards)
            data = table | record | {"stock": table["stock"]}
        if isinstance(data, dict) and self.relaxed:
            data = data | {"relaxed": True}
        position = parse_position(data)
        require_known_cards(position, "a bank")
        if position.game != (self.game or position.game) or position.suits not in self.suit_counts:
            raise InputError(
                f"it is {position.suits}-suit {position.game}, which was not asked for"
            )
        return OwnDeal(number if name is None else check_id(name), position)

    def _lay_out(self, cards: list[str]) -> dict[str, Any]:
        sizes = {layout.runs * len(RANKS): game for game, layout in GAMES.items()}
        game = self.game or sizes[min(sizes, key=lambda size: abs(size - len(cards)))]
        if sizes.get(len(cards)) != game:
            size = GAMES[game].runs * len(RANKS)
            raise InputError(f"it has {len(cards)} cards, but {game} has {size}")
        # One stray card should be named as such, not make it a game of more suits.
        seen = sum(sum(card[1] == suit for card in cards) > 6 for suit in SUITS)
        suits = 4 if seen > 2 else max(seen, 1)
        return {"game": game, "suits": suits} | self.dealing.lay_out(game, cards)


def _cards(record: dict[str, Any]) -> tuple[str | int | None, list[str]]:
    cards = record.get("cards", record.get("deck"))
    if isinstance(cards, list):
        return None, [parse_card(card) for card in cards]
    if not isinstance(cards, str):
        raise InputError('a deal must be a position, a list of cards, or an object with "cards"')
    if len(cards) > MAX_LINE_CHARACTERS:
        raise line_too_long()
    name, parsed = split_line(cards)
    return int(name) if name and re.fullmatch("0|[1-9][0-9]{0,14}", name) else name, parsed
