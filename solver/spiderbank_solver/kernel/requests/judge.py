"""The rules, played plainly on the interface's own positions and moves.

They replay every win, so they share nothing with the searches: not even their table.
"""

from spiderbank_solver.capacities import FULL_RUN
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.memory import copy_record
from spiderbank_solver.kernel.requests.structs import LEAVE, RELAXED, SHORT, STAY, STRICT

UNKNOWN_CARD = 15
DEAL_MOVE = 0


@inline
def move_of(source: int, target: int, count: int) -> int:
    return source | target << 4 | count << 8


@inline
def parts_of(move: int) -> tuple[int, int, int]:
    """Source, target and count. Columns count from 1, and a removal's target is 0."""
    return move & 15, move >> 4 & 15, move >> 8


@inline
def column_at(position: Record, number: int) -> Record:
    return position.columns.items[number - 1]


@inline
def card_from_top(column: Record, depth: int) -> int:
    """The top card is at depth 1."""
    return int(column.cards.items[column.cards.count - depth])


@routine
def run_length(column: Record) -> int:
    """Of the face-up run of one suit on top of the column."""
    face_up = column.cards.count - column.face_down
    length = min(face_up, 1)
    while (
        length < face_up and card_from_top(column, length + 1) == card_from_top(column, length) + 1
    ):
        length += 1
    return int(length)


@routine
def tally(position: Record) -> tuple[int, int, int]:
    """The cards on the table, the face-down ones among them, and the empty columns."""
    cards = face_down = empty = 0
    for index in range(position.columns.count):
        column = position.columns.items[index]
        cards += column.cards.count
        face_down += column.face_down
        empty += column.cards.count == 0
    return cards, face_down, empty


@inline
def is_won(position: Record) -> bool:
    return bool(position.stock.count == 0 and tally(position)[0] == 0)


@inline
def cannot_deal_again(rules: Record, position: Record) -> bool:
    """Only a deal adds cards, so with too few to fill the table a strict game is lost."""
    is_bare = tally(position)[0] < position.columns.count
    return bool(is_bare and position.stock.count > 0 and rules.deal == STRICT)


@inline
def must_fill(rules: Record, position: Record) -> bool:
    """Whether a deal would need every column filled."""
    is_short = rules.deal == SHORT and tally(position)[0] < position.columns.count
    return bool(rules.deal != RELAXED and not is_short)


@routine
def is_legal(rules: Record, position: Record, move: int) -> bool:
    if move == DEAL_MOVE:
        is_blocked = tally(position)[2] > 0 and must_fill(rules, position)
        return bool(position.stock.count > 0 and not is_blocked)
    source, target, count = parts_of(move)
    if not 1 <= source <= position.columns.count or target > position.columns.count:
        return False
    if source == target or not 1 <= count <= run_length(column_at(position, source)):
        return False
    if target == 0:
        return bool(rules.runs == STAY and count == FULL_RUN)
    onto, head = column_at(position, target), card_from_top(column_at(position, source), count)
    return bool(onto.cards.count == 0 or card_from_top(onto, 1) & 15 == (head & 15) + 1)


@routine
def settle(rules: Record, column: Record) -> None:
    while rules.runs == LEAVE and run_length(column) == FULL_RUN:
        column.cards.count -= FULL_RUN
    if 0 < column.cards.count == column.face_down:
        column.face_down -= 1


@inline
def append(items: Record, item: int) -> None:
    items.items[items.count] = item
    items.count += 1


@routine
def play(rules: Record, position: Record, move: int) -> None:
    """Make a legal move."""
    if move == DEAL_MOVE:
        stock = position.stock
        dealt = min(stock.count, position.columns.count)
        for index in range(dealt):
            append(position.columns.items[index].cards, stock.items[index])
            settle(rules, position.columns.items[index])
        stock.count -= dealt
        for index in range(stock.count):
            stock.items[index] = stock.items[index + dealt]
        return
    source, target, count = parts_of(move)
    leaving = column_at(position, source)
    if target:
        for depth in range(count, 0, -1):
            append(column_at(position, target).cards, card_from_top(leaving, depth))
        settle(rules, column_at(position, target))
    leaving.cards.count -= count
    settle(rules, leaving)


@routine
def replay(rules: Record, start: Record, line: Record, count: int, end: Record) -> bool:
    """Put the position after the line's first moves in `end`, and say whether all were legal."""
    copy_record(end, start)
    for index in range(count):
        if not is_legal(rules, end, line.items[index]):
            return False
        play(rules, end, line.items[index])
    return True


@inline
def wins(rules: Record, start: Record, line: Record, spare: Record) -> bool:
    return replay(rules, start, line, line.count, spare) and is_won(spare)


@routine
def list_moves(rules: Record, position: Record, moves: Record) -> None:
    """Every legal move, by source, count and target; then any removals; and the deal last."""
    moves.count, width = 0, position.columns.count
    for source in range(1, width + 1):
        for count in range(1, run_length(column_at(position, source)) + 1):
            for target in range(1, width + 1):
                if is_legal(rules, position, move_of(source, target, count)):
                    append(moves, move_of(source, target, count))
    for source in range(1, width + 1):
        if is_legal(rules, position, move_of(source, 0, FULL_RUN)):
            append(moves, move_of(source, 0, FULL_RUN))
    if is_legal(rules, position, DEAL_MOVE):
        append(moves, DEAL_MOVE)
