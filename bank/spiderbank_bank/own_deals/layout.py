"""How a game turns its list of cards into a table and a stock, and finding that from its screen."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice, product
from typing import NamedTuple

from spiderbank_bank.own_deals.records import Notes, Record, card_words
from spiderbank_solver.checks import check_choice, check_integer
from spiderbank_solver.errors import InputError, naming, quote
from spiderbank_solver.game.catalog import GAMES
from spiderbank_solver.game.position import Position
from spiderbank_solver.input.cards import give_suits, parse_card

DEAL_BY = ("rows", "columns", "hidden-first")
DEAL_FROM = ("front", "back")
STOCK_ORDERS = ("forward", "backward")
_OTHER_HEIGHTS: dict[str, list[tuple[int, ...]]] = {
    "spider": [(6, 5, 5, 6, 5, 5, 6, 5, 5, 6), (5, 5, 5, 5, 5, 5, 6, 6, 6, 6)],
    "spiderette": [(7, 6, 5, 4, 3, 2, 1)],
}
_DEALS_SEARCHED = 100


class _Default(str):
    """Told by its identity from the same word given by the caller, which an opening must fit."""


ROWS, FRONT, FORWARD = (_Default(values[0]) for values in (DEAL_BY, DEAL_FROM, STOCK_ORDERS))


@dataclass(frozen=True)
class Layout:
    """None is an option that the caller left open, which reads as its first value."""

    deal_by: str | None
    deal_from: str | None
    stock_order: str | None
    heights: tuple[int, ...] | None

    def deal(self, game: str, cards: Sequence[str]) -> tuple[list[list[str]], Sequence[str]]:
        """The columns and the stock."""
        usual = GAMES[game].heights
        heights = self.heights or usual
        if (len(heights), sum(heights)) != (len(usual), sum(usual)):
            raise InputError(f"{game} needs {len(usual)} heights that add up to {sum(usual)}")
        cards = cards[::-1] if self.deal_from == "back" else cards
        piles: list[list[str]] = [[] for _ in heights]
        for column, card in zip(_order(self.deal_by, heights), cards, strict=False):
            piles[column].append(card)
        stock = cards[sum(heights) :]
        return piles, stock[::-1] if self.stock_order == "backward" else stock

    def options(self) -> str:
        heights = self.heights and ",".join(map(str, self.heights))
        values = vars(self) | {"heights": heights}
        return " ".join(f"--{key.replace('_', '-')} {x}" for key, x in values.items() if x)


@cache
def _order(deal_by: str | None, heights: tuple[int, ...]) -> list[int]:
    columns = range(len(heights))
    if deal_by == "columns":
        return [column for column in columns for _ in range(heights[column])]
    held_back = deal_by == "hidden-first"
    rows = range(max(heights))
    order = [column for row in rows for column in columns if row < heights[column] - held_back]
    return [*order, *columns] if held_back else order


def check_layout(deal_by: object, deal_from: object, order: object, heights: object) -> Layout:
    if heights is not None and not isinstance(heights, list | tuple):
        raise InputError(f"heights must be a list of numbers, not {quote(heights)}")
    return Layout(
        None if deal_by is ROWS else check_choice("deal by", deal_by, DEAL_BY),
        None if deal_from is FRONT else check_choice("deal from", deal_from, DEAL_FROM),
        None if order is FORWARD else check_choice("stock order", order, STOCK_ORDERS),
        tuple(check_integer("a height", height, 1, 54) for height in heights) if heights else None,
    )


class Opening(NamedTuple):
    """What a game's screen shows of a deal, from left to right."""

    face_up: tuple[str, ...]
    first_dealt: tuple[str, ...]

    @property
    def game(self) -> str:
        return next(game for game in GAMES if len(GAMES[game].heights) == len(self.face_up))


def parse_opening(text: object) -> Opening:
    with naming("the opening"):
        if not isinstance(text, str):
            raise InputError(f"it must be text, not {quote(text)}")
        (cards,) = give_suits([[parse_card(word) for word in card_words(text)]])
        if len(cards) not in [2 * len(spec.heights) for spec in GAMES.values()]:
            raise InputError(
                f"it has {len(cards)} cards, but needs the face-up row and then the first row "
                "dealt: 20 for spider, and 14 for spiderette"
            )
    return Opening(cards[: len(cards) // 2], cards[len(cards) // 2 :])


def _opening_of(position: Position) -> Opening:
    tops = tuple(card for _, up in position.columns for card in up[-1:])
    return Opening(tops, position.stock[: len(position.columns)])


def fit_layout(
    opening: Opening,
    given: Layout,
    records: Iterable[Record],
    read: Callable[[Record, Layout], Position],
    notes: Notes,
) -> Layout:
    """The layout under which one of the first deals opens like that. It must agree with `given`."""
    heights = [given.heights] if given.heights else [None, *_OTHER_HEIGHTS[opening.game]]
    layouts = [
        Layout(deal_by, deal_from, order, columns)
        for columns, deal_by, deal_from, order in product(heights, DEAL_BY, DEAL_FROM, STOCK_ORDERS)
    ]
    near_miss = ""
    for record in islice(records, _DEALS_SEARCHED):
        fitting: dict[Layout, Position] = {}
        for layout in layouts:
            try:
                position = read(record, layout)
            except InputError:
                continue
            if (shown := _opening_of(position)) == opening:
                fitting[layout] = position
            elif shown.face_up == opening.face_up and not near_miss:
                near_miss = (
                    f". The face-up row is that of {record.place}, "
                    f"but there the first row dealt would be {' '.join(shown.first_dealt)}"
                )
        if fitting:
            return _choose(fitting, given, record.place, notes)
    raise InputError(
        f"under no layout does one of its first {_DEALS_SEARCHED} deals open like that{near_miss}"
    )


def _choose(fitting: dict[Layout, Position], given: Layout, place: str, notes: Notes) -> Layout:
    typed = {key: value for key, value in vars(given).items() if value}
    agreeing = [layout for layout in fitting if typed.items() <= vars(layout).items()]
    if not agreeing:
        raise InputError(
            f"the opening does not fit {given.options()}. "
            f"It fits {place} with {next(iter(fitting)).options()}"
        )
    best = agreeing[0]
    rivals = [layout for layout in agreeing if fitting[layout] != fitting[best]]
    if rival := next((layout for layout in rivals if layout.heights == best.heights), None):
        raise InputError(
            f"the opening fits {place} with {best.options()}, and also with {rival.options()}: "
            "give one of those, or another deal's opening"
        )
    notes.add(f"the opening fits {place} with {best.options()}")
    if rivals:
        notes.add("the opening does not tell the heights: if the screen has others, give --heights")
    return best
