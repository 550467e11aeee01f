"""Games by their rules: the named ones, whose weights suit which, and our own dealer."""

import numpy as np

from spiderbank_solver.capacities import FULL_RUN, MAX_COLUMNS, MAX_RUNS
from spiderbank_solver.game.catalog import NAMED_GAMES, READY, named_rules
from spiderbank_solver.game.notation import SUITS
from spiderbank_solver.game.record import Rules
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.requests.judge import append, settle
from spiderbank_solver.kernel.requests.structs import LEAVE, STRICT

_WORD = 0xFFFFFFFF
_HEIGHTS, _FACE_DOWN, _PACK = 2, 2 + MAX_COLUMNS, 2 + 2 * MAX_COLUMNS


def _row(rules: Rules) -> list[int]:
    spare_columns = [0] * (MAX_COLUMNS - len(rules.heights))
    return [
        *(len(rules.heights), len(rules.pack)),
        *(*rules.heights, *spare_columns, *rules.face_down, *spare_columns),
        *map(SUITS.index, rules.pack.ljust(MAX_RUNS, SUITS[0])),
    ]


_ALL = [named_rules(game, suits) for game in NAMED_GAMES for suits in (1, 2, 3, 4)]
_NAMED = np.array([_row(rules) for rules in _ALL], np.int8)
_READY = np.array([_ALL.index(rules) for rules in READY.values()], np.int8)
GAME_COUNT, READY_COUNT = len(NAMED_GAMES), len(READY)


@routine
def fill_named_rules(rules: Record, game: int, suits: int) -> None:
    row = _NAMED[4 * game + suits - 1]
    rules.heights.count, rules.face_down.count, rules.pack.count = row[0], row[0], row[1]
    for column in range(MAX_COLUMNS):
        rules.heights.items[column] = row[_HEIGHTS + column]
        rules.face_down.items[column] = row[_FACE_DOWN + column]
    for run in range(MAX_RUNS):
        rules.pack.items[run] = row[_PACK + run]
    rules.deal, rules.runs, rules.chances.count = STRICT, LEAVE, 0


@inline
def full_stock(rules: Record) -> int:
    cards = rules.pack.count * FULL_RUN
    for column in range(rules.heights.count):
        cards -= rules.heights.items[column]
    return int(cards)


@inline
def face_down_at_first(rules: Record) -> int:
    cards = 0
    for column in range(rules.heights.count):
        cards += rules.face_down.items[column]
    return cards


@routine
def runs_by_suit(rules: Record) -> int:
    """Four bits for each suit."""
    runs = 0
    for run in range(rules.pack.count):
        runs += 1 << 4 * rules.pack.items[run]
    return runs


@routine
def suits_with(runs: int, least: int) -> int:
    """How many suits have at least that many runs."""
    count = 0
    for suit in range(4):
        count += (runs >> 4 * suit & 15) >= least
    return count


@routine
def nearest_game(rules: Record) -> int:
    """The ready game whose weights suit these rules best. Suits matter most, then the width."""
    best, least, hidden = 0, 1 << 30, face_down_at_first(rules)
    for game in range(READY_COUNT):
        row = _NAMED[_READY[game]]
        stock, other_stock, other_hidden = full_stock(rules), row[1] * FULL_RUN, 0
        for column in range(MAX_COLUMNS):
            other_stock -= row[_HEIGHTS + column]
            other_hidden += row[_FACE_DOWN + column]
        distance = 1000 * abs(suits_with(runs_by_suit(rules), 1) - (_READY[game] % 4 + 1))
        distance += 300 * ((stock > 0) != (other_stock > 0))
        distance += 40 * abs(rules.heights.count - row[0])
        distance += 4 * abs(stock - other_stock) + 2 * abs(hidden - other_hidden)
        if distance < least:
            best, least = game, distance
    return best


@routine
def is_ready_game(rules: Record, game: int) -> bool:
    """Whether the rules have that ready game's opening and pack, in whichever suits."""
    row, runs = _NAMED[_READY[game]], 0
    is_same = rules.heights.count == row[0]
    for column in range(rules.heights.count):
        is_same &= rules.heights.items[column] == row[_HEIGHTS + column]
        is_same &= rules.face_down.items[column] == row[_FACE_DOWN + column]
    for run in range(row[1]):
        runs += 1 << 4 * row[_PACK + run]
    for least in range(1, MAX_RUNS + 1):
        is_same &= suits_with(runs, least) == suits_with(runs_by_suit(rules), least)
    return bool(is_same)


@routine
def deal(rules: Record, seed: int, position: Record) -> None:
    """Shuffle by mulberry32, and lay the cards out in rows. docs/deal-numbers.md defines it."""
    stock = position.stock
    stock.count = rules.pack.count * FULL_RUN
    for index in range(stock.count):
        stock.items[index] = rules.pack.items[index // FULL_RUN] << 4 | index % FULL_RUN + 1
    for index in range(stock.count - 1, 0, -1):
        seed = seed + 0x6D2B79F5 & _WORD
        mixed = (seed ^ seed >> 15) * (seed | 1) & _WORD
        mixed ^= mixed + (mixed ^ mixed >> 7) * (mixed | 61) & _WORD
        partner = (mixed ^ mixed >> 14) * (index + 1) >> 32
        stock.items[index], stock.items[partner] = stock.items[partner], stock.items[index]
    position.columns.count, dealt = rules.heights.count, 0
    for index in range(position.columns.count):
        column = position.columns.items[index]
        column.face_down, column.cards.count = rules.face_down.items[index], 0
    for row in range(stock.count):
        for index in range(position.columns.count):
            if row < rules.heights.items[index]:
                append(position.columns.items[index].cards, stock.items[dealt])
                dealt += 1
    stock.count -= dealt
    for index in range(stock.count):
        stock.items[index] = stock.items[index + dealt]
    for index in range(position.columns.count):
        settle(rules, position.columns.items[index])
