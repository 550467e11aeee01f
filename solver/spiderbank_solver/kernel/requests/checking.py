"""Checking what a caller gives. Whatever passes here is safe for the searches."""

from spiderbank_solver.capacities import (
    CHANCE_POINTS,
    FULL_RUN,
    MAX_CARDS,
    MAX_COLUMNS,
    MAX_MOVES,
    MAX_RUNS,
    MIN_COLUMNS,
)
from spiderbank_solver.interface.structs import VERSION
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.requests import structs
from spiderbank_solver.kernel.requests.games import full_stock, runs_by_suit, suits_with
from spiderbank_solver.kernel.requests.judge import UNKNOWN_CARD, tally
from spiderbank_solver.limits import MAX_BUDGET, MAX_PLAYERS, MAX_SEED, MAX_SHORTEN

_REQUEST_BYTES = structs.REQUEST.itemsize


@routine
def are_rules(rules: Record) -> bool:
    width, points = rules.heights.count, rules.chances.count
    if not (MIN_COLUMNS <= width <= MAX_COLUMNS and width == rules.face_down.count):
        return False
    if not (1 <= rules.pack.count <= MAX_RUNS and (points == 0 or points == CHANCE_POINTS)):
        return False
    is_good = 0 <= rules.deal <= structs.SHORT and 0 <= rules.runs <= structs.STAY
    for column in range(width):
        height = rules.heights.items[column]
        is_good &= 0 <= height <= MAX_CARDS and 0 <= rules.face_down.items[column] < max(height, 1)
    for run in range(rules.pack.count):
        is_good &= 0 <= rules.pack.items[run] < 4
    for point in range(points):
        is_good &= 0 <= rules.chances.items[point] <= 1000
    return bool(is_good and 0 <= full_stock(rules) < rules.pack.count * FULL_RUN)


@routine
def request_fault(request: Record) -> int:
    """An error for anything but the position and the moves themselves, or OK."""
    if request.size != _REQUEST_BYTES or request.version != VERSION:
        return structs.WRONG_VERSION
    modes = 2 if request.kind == structs.PLAY_OUT else 3
    is_good = 0 <= request.kind <= structs.PLAY_OUT and 0 <= request.mode < modes
    is_good &= -1 <= request.budget <= MAX_BUDGET and 0 <= request.seed <= MAX_SEED
    is_good &= 0 <= request.shorten <= MAX_SHORTEN and 0 <= request.player <= MAX_PLAYERS
    is_good &= request.tries > 0
    is_good &= min(request.moves.count, request.line.count, request.solution.count) >= 0
    is_good &= max(request.moves.count, request.line.count, request.solution.count) <= MAX_MOVES
    if not is_good:
        return structs.BAD_ARGUMENT
    return structs.OK if are_rules(request.rules) else structs.BAD_RULES


@routine
def count_card(position: Record, card: int) -> int:
    count = 0
    for index in range(position.stock.count):
        count += position.stock.items[index] == card
    for number in range(position.columns.count):
        cards = position.columns.items[number].cards
        for index in range(cards.count):
            count += cards.items[index] == card
    return count


@routine
def shows_unknown_card(position: Record) -> bool:
    for number in range(position.columns.count):
        column = position.columns.items[number]
        for index in range(column.face_down, column.cards.count):
            if column.cards.items[index] == UNKNOWN_CARD:
                return True
    return False


@inline
def _has_right_shape(rules: Record, position: Record) -> bool:
    width, stock = position.columns.count, position.stock.count
    if width != rules.heights.count or not 0 <= stock <= full_stock(rules):
        return False
    is_good = stock == 0 or (full_stock(rules) - stock) % width == 0
    for number in range(width):
        column = position.columns.items[number]
        height = column.cards.count
        is_good &= 0 <= height <= MAX_CARDS and 0 <= column.face_down < max(height, 1)
    return bool(is_good)


@routine
def is_position(rules: Record, position: Record) -> bool:
    """Whether it holds the pack less whole runs, in any suits, with unknown cards for some."""
    if not _has_right_shape(rules, position):
        return False
    cards = tally(position)[0] + position.stock.count
    counted, runs, runs_needed = count_card(position, UNKNOWN_CARD), 0, 0
    for suit in range(4):
        most = 0
        for rank in range(1, FULL_RUN + 1):
            copies = count_card(position, suit << 4 | rank)
            counted, most = counted + copies, max(most, copies)
        runs, runs_needed = runs | (most & 15) << 4 * suit, runs_needed + most
    is_good = counted == cards and cards % FULL_RUN == 0
    is_good &= runs_needed <= cards // FULL_RUN <= rules.pack.count
    for least in range(1, MAX_RUNS + 1):
        is_good &= suits_with(runs, least) <= suits_with(runs_by_suit(rules), least)
    return bool(is_good)
