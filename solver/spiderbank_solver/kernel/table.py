"""The cards that every engine starts from, and plain play on them."""

from spiderbank_solver.kernel.bits import (
    DEAL,
    FULL_RUN,
    MAX_CARDS,
    MAX_COLUMNS,
    OUT,
    rank_of,
    unpack_move,
)
from spiderbank_solver.kernel.jit import Record, inline, record, routine

UNSEEN = 15
"""A card that the caller does not know. Its rank fits no other."""
NO_MOVE = -1
STRICT, RELAXED, SHORT = range(3)
"""The rules for a deal with a column empty."""

TABLE = record(
    columns="i8",
    deal_rule="i8",
    runs_stay="i8",
    stock_rows="i8",
    runs="i8",
    heights=("i1", MAX_COLUMNS),
    hidden=("i1", MAX_COLUMNS),
    cards=("i1", (MAX_COLUMNS, MAX_CARDS)),
    stock=("i1", MAX_CARDS + 2 * MAX_COLUMNS),
)
"""A position. `runs` is how many are still to be cleared. The stock is in dealing order, then 0."""


@inline
def stock_card(table: Record, row: int, column: int) -> int:
    """The card that a later deal brings, or 0. Row `stock_rows` may be asked for too."""
    return int(table.stock[row * table.columns + column])


@inline
def top_card(table: Record, column: int) -> int:
    height = table.heights[column]
    return int(table.cards[column, height - 1]) if height else 0


@inline
def top_run(table: Record, column: int) -> int:
    """How many cards could move together."""
    start = table.heights[column] - 1
    while start > table.hidden[column]:
        if table.cards[column, start - 1] != table.cards[column, start] + 1:
            break
        start -= 1
    return int(table.heights[column] - max(start, 0))


@inline
def card_count(table: Record) -> int:
    cards = 0
    for column in range(table.columns):
        cards += table.heights[column]
    return cards


@inline
def stock_count(table: Record) -> int:
    return int(table.runs * FULL_RUN - card_count(table))


@inline
def too_few_cards(table: Record, cards: int, stock_rows: int) -> bool:
    """Only a deal adds cards, so under the strict rule a table too bare to fill is lost."""
    return bool(cards < table.columns and stock_rows > 0 and table.deal_rule == STRICT)


@inline
def may_deal_onto_empty(table: Record, cards: int) -> bool:
    """With that many cards on the table."""
    return bool(table.deal_rule == RELAXED or (table.deal_rule == SHORT and cards < table.columns))


@inline
def can_deal(table: Record) -> bool:
    is_full = True
    for column in range(table.columns):
        is_full &= table.heights[column] > 0
    return bool(table.stock_rows > 0 and (is_full or may_deal_onto_empty(table, card_count(table))))


@inline
def can_move(table: Record, move: int) -> bool:
    """Whether a move of cards, to another column or out, is legal."""
    source, target, count = unpack_move(move)
    if count > top_run(table, source):
        return False
    if target == OUT:
        return count == FULL_RUN
    onto = top_card(table, target)
    return onto == 0 or rank_of(onto) == rank_of(top_card(table, source)) + count


@inline
def is_same(first: Record, second: Record) -> bool:
    """Whether two positions with the same stock have the same columns."""
    for column in range(first.columns):
        height = first.heights[column]
        if height != second.heights[column] or first.hidden[column] != second.hidden[column]:
            return False
        for place in range(height):
            if first.cards[column, place] != second.cards[column, place]:
                return False
    return True


@inline
def is_won(table: Record) -> bool:
    return bool(table.runs == 0)


@routine
def _settle(table: Record, column: int) -> bool:
    changed = False
    while top_run(table, column) == FULL_RUN and not table.runs_stay:
        table.heights[column] -= FULL_RUN
        table.runs -= 1
        changed = True
    if 0 < table.heights[column] == table.hidden[column]:
        table.hidden[column] -= 1
        changed = True
    return changed


@routine
def make_move(table: Record, move: int) -> bool:
    """Play a legal move. Returns whether it dealt, turned or cleared: nothing undoes those."""
    if move == DEAL:
        for column in range(table.columns):
            if table.stock[column]:
                table.cards[column, table.heights[column]] = table.stock[column]
                table.heights[column] += 1
                _settle(table, column)
        for place in range(table.stock_rows * table.columns):
            table.stock[place] = table.stock[place + table.columns]
        table.stock_rows -= 1
        return True
    source, target, count = unpack_move(move)
    table.heights[source] -= count
    if target == OUT:
        table.runs -= 1
        _settle(table, source)
        return True
    for index in range(count):
        card = table.cards[source, table.heights[source] + index]
        table.cards[target, table.heights[target] + index] = card
    table.heights[target] += count
    return _settle(table, source) | _settle(table, target)
