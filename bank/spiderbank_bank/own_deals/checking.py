"""From a record's values to cards, and from cards through a layout to a checked position."""

from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

from spiderbank_bank.own_deals.layout import Dealing
from spiderbank_bank.own_deals.records import Record
from spiderbank_solver.capacities import MAX_CARDS
from spiderbank_solver.errors import InputError
from spiderbank_solver.input.cards import CardCodes, parse_card
from spiderbank_solver.input.games import agreed, game_of, inherited
from spiderbank_solver.input.position_data import Reading, position_from, require_known_cards
from spiderbank_solver.input.tableau import SOLVITAIRE, Listing, unwrapped
from spiderbank_solver.input.titles import SPEAKS_OF_RULES


class Reader(NamedTuple):
    """What the caller asked for."""

    asked: dict[str, Any]
    suit_counts: tuple[int, ...]
    codes: CardCodes | None

    def read(self, record: Record, dealing: Dealing) -> Reading:
        if isinstance(record.data, InputError):
            raise record.data
        data, notes = unwrapped(record.data), list[str]()
        if self.asked.get("dealrule") == "relaxed" and data.get("dealrule") == "strict":
            notes.append("it states strict rules, but --relaxed overrules that")
            del data["dealrule"]
        data, codes = agreed(data, self.asked, "in the options"), self.codes and replace(self.codes)
        if not inherited(data) and (spoken := SPEAKS_OF_RULES.search(str(record.source))):
            subject = "relaxed rules" if spoken[0].lower() == "relax" else "a game or a rule"
            notes.append(
                f"it speaks of {subject}, but only a key or column such as rules sets that"
            )
        if "cells" in data:
            data |= _laid_out(data, dealing, codes, notes)
        elif len(self.suit_counts) == 1:
            data.setdefault("suits", self.suit_counts[0])
        # Positions are taken as they are. Other piles are listed as the options say.
        columns = data["columns"] if isinstance(data.get("columns"), list) else []
        is_parted = any(isinstance(column, dict) and "up" in column for column in columns)
        is_listed = not is_parted and SOLVITAIRE not in data and "position" not in record.data
        data |= {"stockorder": dealing.stock_order} if is_listed and dealing.stock_order else {}
        listing = Listing(codes, is_listed and dealing.deal_from == "back", is_opening=True)
        position, more = position_from(data, listing)
        require_known_cards(position, "a bank")
        if position.suits not in (self.suit_counts or [position.suits]):
            raise InputError(
                f"it is {position.suits}-suit {position.game}, which was not asked for"
            )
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
    cards = [parse_card(value, codes) for value in islice(bare, 2 * MAX_CARDS)]
    game, sizes = game_of(data, size=len(values)), [len(cell) for cell in cells]
    named = {"game": data.get("game", game.name)}
    if (first := dealing.first_column(game, cells, notes)) is None:
        return named | dealing.layout_of(game).deal(cards, game)
    start, end = sum(sizes[:first]), sum(sizes[: first + len(game.heights)])
    columns = cells[first : first + len(game.heights)]
    return named | {"columns": columns, "stock": cards[:start] + cards[end:]}
