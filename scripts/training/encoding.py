"""Positions into the searches' own numbers, for the scripts and tests that drive one directly."""

from collections.abc import Iterable
from itertools import chain

import numpy as np

from spiderbank_solver.game.notation import DEAL, RANKS, SUITS, UNKNOWN, Move, removal
from spiderbank_solver.game.position import Position
from spiderbank_solver.game.record import DEAL_RULES
from spiderbank_solver.host.solving import Finding
from spiderbank_solver.kernel import states
from spiderbank_solver.kernel.jit import Record
from spiderbank_solver.kernel.table import TABLE, UNSEEN

_CODES = {
    rank + suit: suit_index << 4 | rank_index
    for suit_index, suit in enumerate(SUITS)
    for rank_index, rank in enumerate(RANKS, 1)
} | {UNKNOWN: UNSEEN}
_MOVES = {
    source | target << 4 | count << 8: Move(source + 1, target + 1, count)
    for source in range(10)
    for target in range(10)
    for count in range(1, len(RANKS) + 1)
} | {0: DEAL}
_MOVES |= {source | 15 << 4 | 13 << 8: removal(source + 1) for source in range(10)}
_MOVE_CODES = {move: code for code, move in _MOVES.items()}


def encode_position(position: Position) -> Record:
    cards: Record = np.zeros(1, TABLE)[0]
    width = len(position.columns)
    heights = [len(down) + len(up) for down, up in position.columns]
    deals = -(-len(position.stock) // width)
    cards["columns"], cards["stock_rows"] = width, deals
    cards["deal_rule"] = DEAL_RULES.index(position.rules.deal)
    cards["runs_stay"] = position.rules.runs == "stay"
    cards["runs"] = (sum(heights) + len(position.stock)) // len(RANKS)
    cards["heights"][:width] = heights
    cards["hidden"][:width] = [len(column.down) for column in position.columns]
    codes = _card_codes(position)
    table, stock = cards["cards"], cards["stock"]
    for index, (down, up) in enumerate(position.columns):
        table[index, : heights[index]] = [codes[card] for card in down + up]
    stock[: len(position.stock)] = [codes[card] for card in position.stock]
    return cards


def _card_codes(position: Position) -> dict[str, int]:
    """Other suits stand in for the usual ones, so that no grade depends on which they are."""
    if position.suits == len(SUITS):
        return _CODES
    # No rank is written with a suit's letter.
    shown = "".join(chain(position.stock, *chain(*position.columns)))
    others = [suit for suit in SUITS[position.suits :] if suit in shown]
    if not others:
        return _CODES
    free = [suit for suit in SUITS[: position.suits] if suit not in shown]
    pairs = zip(others, free, strict=False)
    return _CODES | {rank + own: _CODES[rank + usual] for own, usual in pairs for rank in RANKS}


def encode_moves(moves: Iterable[Move]) -> list[int]:
    return [_MOVE_CODES[move] for move in moves]


def decode_moves(codes: Iterable[int]) -> list[Move]:
    return [_MOVES[code] for code in codes]


def decode_finding(space: Record, state: int) -> Finding:
    """What a solve or a proof ended with."""
    nodes = int(space["nodes"])
    if state == states.WON:
        return Finding("won", decode_moves(space["line"][: space["line_length"]].tolist()), nodes)
    return Finding("lost" if state == states.LOST else "unknown", None, nodes)
