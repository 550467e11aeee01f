"""How a game turns its list of cards into a table and a stock: a board of places in the list."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import accumulate, chain, islice, product
from typing import Any, NamedTuple

from spiderbank_bank.own_deals.records import Notes, Record, Spaced, card_words
from spiderbank_solver.capacities import MAX_CARDS
from spiderbank_solver.checks import check_choice, check_integer, check_path
from spiderbank_solver.errors import InputError, naming, quote
from spiderbank_solver.game.record import Rules
from spiderbank_solver.input import tableau
from spiderbank_solver.input.boards import read_board
from spiderbank_solver.input.cards import CardCodes, give_suits, parse_card
from spiderbank_solver.input.games import face_down_in, size_of
from spiderbank_solver.input.json_text import parse_json, split_title
from spiderbank_solver.input.position_data import Reading
from spiderbank_solver.input.tableau import STOCK_ORDERS
from spiderbank_solver.input.text import MAX_POSITION_BYTES, read_text

_DEALS_SEARCHED = 100
DEAL_BY = ("rows", "columns", "hidden-first")
DEAL_FROM = ("front", "back")
_OTHER_HEIGHTS = [
    (6, 5, 5, 6, 5, 5, 6, 5, 5, 6),
    (5, 5, 5, 5, 5, 5, 6, 6, 6, 6),
    (6, 6, 6, 6, 5, 5, 5, 5, 5, 5),
    (7, 6, 5, 4, 3, 2, 1),
]


class _Default(str):
    """Told by its identity from the same word given by the caller, which an opening must fit."""


ROWS, FRONT, FORWARD = (_Default(values[0]) for values in (DEAL_BY, DEAL_FROM, STOCK_ORDERS))


class Layout(NamedTuple):
    """For each card of each column and of the stock, its place in the list."""

    columns: tuple[tuple[int, ...], ...]
    stock: tuple[int, ...]
    face_down: tuple[int, ...] | None = None
    """For each column, if not as in the game."""

    def deal(self, cards: Sequence[str], game: Rules) -> dict[str, Any]:
        if len(cards) != (size := len(self.stock) + sum(map(len, self.columns))):
            raise InputError(f"it has {len(cards)} cards, but the layout has {size}")
        if (width := len(self.columns)) != len(game.heights):
            raise InputError(
                f"the layout has {width} columns, which {game.name} has not: give --game"
            )
        hidden = self.face_down or face_down_in(game, tuple(map(len, self.columns)))
        *piles, stock = [[cards[place] for place in x] for x in (*self.columns, self.stock)]
        columns = [{"down": x[:n], "up": x[n:]} for x, n in zip(piles, hidden, strict=True)]
        return {"columns": columns, "stock": stock}


class Dealing(NamedTuple):
    """A layout, or the options that make one. None is left open, and reads as its first value."""

    deal_by: str | None
    deal_from: str | None
    stock_order: str | None
    heights: tuple[int, ...] | None
    layout: Layout | None = None

    def options(self) -> str:
        values = self._asdict() | {"heights": ",".join(map(str, self.heights or ()))}
        given = " ".join(f"--{key.replace('_', '-')} {x}" for key, x in values.items() if x)
        return "--layout" if self.layout else given

    def layout_of(self, game: Rules) -> Layout:
        return self.layout or _preset(self, game)

    def first_column(self, game: Rules, cells: list[list[Any]], notes: list[str]) -> int | None:
        """Where the columns start among the cells, or None if they are one list."""
        heights, width, table = game.heights, len(game.heights), sum(game.heights)
        sizes = [len(cell) for cell in cells]
        rows = [sum(height > row for height in heights) for row in range(max(heights))]
        is_rows = sizes[: len(rows)] == rows and not self.heights and self.deal_by != "columns"
        known = [
            heights,
            self.heights,
            *(x for x in _OTHER_HEIGHTS if sum(x) == table and not is_rows),
        ]
        for first in (0, len(sizes) - width):
            stock = sizes[:first] + sizes[first + width :]
            if tuple(sizes[first : first + width]) in known and set(stock[:-1]) <= {1, width}:
                return first
        is_whole = table in accumulate(sizes) and (sizes[0] == table or max(sizes[:table]) == 1)
        is_list = is_whole or (is_rows and len(rows) != width) or self.deal_by or self.layout
        could_be_columns = any(sum(sizes[n : n + width]) == table for n in range(len(sizes)))
        is_spacing = isinstance(cells, Spaced) and not (could_be_columns and len(sizes) < 2 * width)
        if is_list or is_spacing or not sizes[1:]:
            return None
        if (
            len(set(sizes[:-1])) > 1
            or sizes[-1] > sizes[0]
            or sizes == [size_of(game) - table, table]
        ):
            raise InputError(
                f"its cells hold {', '.join(map(str, sizes[:16]))} cards, so its columns are "
                "unclear: head them column1, column2... and stock, or give --deal-by for one list"
            )
        notes.append(f"its cells of {sizes[0]} cards are no columns, so were read as one list")
        return None


@cache
def _preset(dealing: Dealing, game: Rules) -> Layout:
    usual, heights = game.heights, dealing.heights or game.heights
    if (len(heights), sum(heights)) != (len(usual), sum(usual)):
        raise InputError(f"{game.name} needs {len(usual)} heights that add up to {sum(usual)}")
    hidden = face_down_in(game, heights)
    spots = [(row, column) for column, height in enumerate(heights) for row in range(height)]
    if dealing.deal_by == "hidden-first":  # each row of face-up cards comes after all the others
        spots = [(row + (row >= hidden[x]) * (size_of(game) - hidden[x]), x) for row, x in spots]
    spots = spots if dealing.deal_by == "columns" else sorted(spots)
    places = range(size_of(game))[:: -1 if dealing.deal_from == "back" else 1]
    dealt, rest = [*zip(spots, places, strict=False)], places[len(spots) :]
    columns = (tuple(place for (_, x), place in dealt if x == n) for n in range(len(heights)))
    # Rows are cut off the end of the list as it stands, whichever end the table was dealt from.
    order = dealing.stock_order
    stock = sorted(rest) if order == "last-row-first" else rest
    return Layout(tuple(columns), tableau.in_dealing_order(stock, order, len(heights)), hidden)


def check_dealing(
    by: object, end: object, order: object, heights: object, file: object, asked: dict[str, Any]
) -> Dealing:
    if heights is not None and not isinstance(heights, list | tuple):
        raise InputError(f"heights must be a list of numbers, not {quote(heights)}")
    chosen = Dealing(
        None if by is ROWS else check_choice("deal by", by, DEAL_BY),
        None if end is FRONT else check_choice("deal from", end, DEAL_FROM),
        None if order is FORWARD else check_choice("stock order", order, STOCK_ORDERS),
        tuple(check_integer("a height", height, 0, MAX_CARDS) for height in heights)
        if heights
        else None,
    )
    if file is not None and any(chosen):
        raise InputError(f"--layout says it all, so leave out {chosen.options()}")
    layout = None if file is None else _read(check_path("layout", file), asked)
    return chosen._replace(layout=layout)


class _Places(CardCodes):
    def card(self, code: int) -> str:
        return str(code)


def _read(path: str, asked: dict[str, Any]) -> Layout:
    text, codes = read_text(path, MAX_POSITION_BYTES), _Places()
    with naming(path):
        json_text = split_title(text)[1]
        given = parse_json(json_text) if json_text else read_board(text, asked, codes)[0]
        data = tableau.unwrapped(given)
        columns, is_marked = tableau.columns_in(data, tableau.Listing(codes))
        piles = [*(x.down + x.up for x in columns), tableau.stock_in(data, len(columns), codes, [])]
        found = list(chain(*filter(None, piles)))
        first = int("0" not in found and str(len(found)) in found)
        if missing := [str(n) for n in range(first, first + len(found)) if str(n) not in found]:
            lacks = ", ".join(missing[:5])
            raise InputError(f"a layout has each place in the list once, but it lacks {lacks}")
    *places, stock = [tuple(int(place) - first for place in pile or ()) for pile in piles]
    return Layout(tuple(places), stock, tuple(len(x.down) for x in columns) if is_marked else None)


def parse_opening(text: object) -> tuple[str, ...]:
    """What a game's screen shows: the top cards, and then the first row dealt."""
    with naming("the opening"):
        if not isinstance(text, str):
            raise InputError(f"it must be text, not {quote(text)}")
        (cards,) = give_suits([[parse_card(word) for word in card_words(text)]])
        if not cards:
            raise InputError("it has no cards")
    return cards


def fit_opening(
    opening: tuple[str, ...],
    given: Dealing,
    records: Iterable[Record],
    read: Callable[[Record, Dealing], Reading],
    notes: Notes,
) -> Dealing:
    """The options under which one of the first deals opens like that, and agree with `given`."""
    heights, near_miss = [given.heights] if given.heights else [None, *_OTHER_HEIGHTS], ""
    presets = [Dealing(*x, h) for h in heights for x in product(DEAL_BY, DEAL_FROM, STOCK_ORDERS)]
    for record in islice(records, _DEALS_SEARCHED):
        fitting: dict[Dealing, object] = {}
        for dealing in [given] if given.layout else presets:
            try:
                position = read(record, dealing).position
            except InputError:
                continue
            tops = tuple(card for _, up in position.columns for card in up[-1:])
            row = position.stock[: len(position.columns)]
            if tops + row == opening:
                fitting[dealing] = position
            elif len(tops + row) != len(opening):
                wanted = f"the face-up row and then the first row dealt are {len(tops + row)}"
                near_miss = near_miss or f". It has {len(opening)} cards, but {wanted}"
            elif tops == opening[: len(tops)] and "would be" not in near_miss:
                near_miss = f". In {record.place} the first row dealt would be {' '.join(row)}"
        if fitting:
            return _choose(fitting, given, record.place, notes)
    under = "not under that --layout" if given.layout else "under no layout but one from --layout"
    raise InputError(f"{under} does one of its first {_DEALS_SEARCHED} deals open so{near_miss}")


def _choose(fitting: dict[Dealing, object], given: Dealing, place: str, notes: Notes) -> Dealing:
    agreeing = [x for x in fitting if all(a in (None, b) for a, b in zip(given, x, strict=True))]
    best = (agreeing or [*fitting])[0]
    fits = f"fits {place} with {best.options()}"
    if not agreeing:
        raise InputError(f"the opening does not fit {given.options()}. It {fits}")
    rivals = [dealing for dealing in agreeing if fitting[dealing] != fitting[best]]
    if rival := next((dealing for dealing in rivals if dealing.heights == best.heights), None):
        cure = "give one of those, or another deal's opening"
        raise InputError(f"the opening {fits}, and also with {rival.options()}: {cure}")
    notes.add(f"the opening {fits}")
    if rivals:
        notes.add("the opening does not tell the heights: if the screen has others, give --heights")
    return best
