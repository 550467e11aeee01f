"""From a deal as its file gives it to a checked position."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from spiderbank_bank.own_deals.layout import Layout
from spiderbank_bank.own_deals.records import PACK_SIZES, Notes, Record
from spiderbank_solver.errors import InputError, naming
from spiderbank_solver.game.catalog import GAMES, check_game
from spiderbank_solver.game.position import Position
from spiderbank_solver.input.cards import MOST_CARDS, CardCodes, parse_card
from spiderbank_solver.input.piles import parse_pile, part_columns, words_of
from spiderbank_solver.input.position_data import position_from, require_known_cards, unwrapped

_FULL_STOCKS = [spec.stock_lengths[0] for spec in GAMES.values()]


@dataclass(frozen=True)
class Reader:
    """What the caller asked for."""

    game: str | None
    suit_counts: tuple[int, ...]
    relaxed: bool
    codes: CardCodes | None

    def position(self, record: Record, layout: Layout, notes: Notes | None = None) -> Position:
        if record.fault:
            raise record.fault
        codes = None
        if record.cards is not None:
            data = self._dealt(record.cards, record.settings, layout)
        elif record.piles is not None:
            data = self._piled(record.piles, layout)
        else:
            data, codes = unwrapped(record.position or {}), self.codes
        asked: dict[str, Any] = {"game": self.game} if self.game else {}
        if record.position is not None and len(self.suit_counts) == 1:
            asked["suits"] = self.suit_counts[0]
        data = {**asked, **record.settings, **data} | ({"relaxed": True} if self.relaxed else {})
        position, remarks = position_from(data, codes)
        require_known_cards(position, "a bank")
        if position.game != (self.game or position.game) or position.suits not in self.suit_counts:
            raise InputError(
                f"it is {position.suits}-suit {position.game}, which was not asked for"
            )
        if notes:
            for remark in remarks:
                notes.add(remark, record.place)
        return position

    def _dealt(
        self, values: Sequence[object], settings: Mapping[str, Any], layout: Layout
    ) -> dict[str, Any]:
        cards = [parse_card(value, self.codes) for value in values[: 2 * MOST_CARDS]]
        nearest = PACK_SIZES[min(PACK_SIZES, key=lambda size: abs(size - len(values)))]
        game = self.game or check_game(settings.get("game", nearest))
        if PACK_SIZES.get(len(values)) != game:
            size = next(size for size in PACK_SIZES if PACK_SIZES[size] == game)
            noun = "card" if len(values) == 1 else "cards"
            raise InputError(f"it has {len(values)} {noun}, but {game} has {size}")
        if self.codes:
            self.codes.check_start(values)
        piles, stock = layout.deal(game, cards)
        return {"columns": [{"down": pile[:-1], "up": pile[-1:]} for pile in piles], "stock": stock}

    def _piled(self, given: Sequence[object], layout: Layout) -> dict[str, Any]:
        if len(given) > MOST_CARDS:
            raise InputError(f"it has {len(given) - 1} columns, more than any game")
        piles = []
        for number, pile in enumerate(given, 1):
            with naming("the stock" if number == len(given) else f"column {number}"):
                piles.append(parse_pile(pile, self.codes, counts=False))
        if self.codes:
            self.codes.check_start([value for pile in given for value in _values(pile)])
        stock = [marked.card for marked in piles.pop()]
        stock = stock[::-1] if layout.stock_order == "backward" else stock
        piles = [pile[::-1] for pile in piles] if layout.deal_from == "back" else piles
        cards = [[marked.card for marked in pile] for pile in piles]
        if columns := part_columns(piles):
            return {"columns": [column._asdict() for column in columns], "stock": stock}
        if len(stock) not in _FULL_STOCKS:
            return {"columns": cards, "stock": stock}
        return {"columns": [{"down": pile[:-1], "up": pile[-1:]} for pile in cards], "stock": stock}


def _values(pile: Any) -> Sequence[object]:
    return words_of(pile) if isinstance(pile, str) else list(pile)
