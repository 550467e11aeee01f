"""From a record's values to cards, and from cards through a layout to a checked position."""

from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

from spiderbank_bank.own_deals.layout import Dealing
from spiderbank_bank.own_deals.records import Record
from spiderbank_solver.errors import InputError
from spiderbank_solver.input.cards import MOST_CARDS, CardCodes, parse_card
from spiderbank_solver.input.games import game_of
from spiderbank_solver.input.position_data import Reading, position_from, require_known_cards
from spiderbank_solver.input.tableau import SOLVITAIRE, Listing, unwrapped


class Reader(NamedTuple):
    """What the caller asked for."""

    game: str | None
    suit_counts: tuple[int, ...]
    relaxed: bool
    codes: CardCodes | None

    def read(self, record: Record, dealing: Dealing) -> Reading:
        if isinstance(record.data, InputError):
            raise record.data
        data = ({"game": self.game} if self.game else {}) | unwrapped(record.data)
        codes, notes = self.codes and replace(self.codes), list[str]()
        if self.relaxed and data.get("relaxed") is False:
            notes.append("it states strict rules, but --relaxed overrules that")
        if not self.relaxed and "relaxed" not in data and "relax" in str(record.source).lower():
            notes.append("it speaks of relaxed rules, but not under the name relaxed or rules")
        if "cells" in data:
            data |= _laid_out(data, dealing, codes, notes)
        elif len(self.suit_counts) == 1:
            data.setdefault("suits", self.suit_counts[0])
        # Positions are taken as they are. Other piles are listed as the options say.
        columns = data["columns"] if isinstance(data.get("columns"), list) else []
        is_parted = any(isinstance(column, dict) and "up" in column for column in columns)
        is_listed = not is_parted and SOLVITAIRE not in data and "position" not in record.data
        data |= {"stockorder": dealing.stock_order} if is_listed and dealing.stock_order else {}
        data |= {"relaxed": True} if self.relaxed else {}
        listing = Listing(codes, is_listed and dealing.deal_from == "back", is_opening=True)
        position, more = position_from(data, listing)
        require_known_cards(position, "a bank")
        game, suits = position.game, position.suits
        if game != (self.game or game) or suits not in self.suit_counts:
            raise InputError(f"it is {suits}-suit {game}, which was not asked for")
        # Codes that are off by one still make a whole pack, but of other cards.
        if codes and not position.runs_cleared and min(codes.seen, default=-1) > codes.first:
            lowest, cure = min(codes.seen), "add from-1 to" if min(codes.seen) == 1 else "check"
            raise InputError(f"its lowest code is {lowest}, not {codes.first}: {cure} --card-codes")
        return Reading(position, (*notes, *more))


def _laid_out(
    data: dict[str, Any], dealing: Dealing, codes: CardCodes | None, notes: list[str]
) -> dict[str, Any]:
    cells, values = data["cells"], list(chain(*data["cells"]))
    bare = (x.removeprefix("-") if isinstance(x, str) and x[1:] else x for x in values)
    cards = [parse_card(value, codes) for value in islice(bare, 2 * MOST_CARDS)]
    game, sizes = game_of(data, size=len(values)), [len(cell) for cell in cells]
    if (first := dealing.first_column(game, sizes, notes)) is None:
        return dealing.layout_of(game).deal(cards)
    start, end = sum(sizes[:first]), sum(sizes[: first + len(game.heights)])
    return {"columns": cells[first:][: len(game.heights)], "stock": cards[:start] + cards[end:]}
