"""Seeded chance for compiled code."""

import numpy as np

from spiderbank_solver.kernel.bits import MAX_CARDS, mix
from spiderbank_solver.kernel.jit import Record, inline, record, routine
from spiderbank_solver.kernel.table import stock_count

DICE = record(state="u8", cards=("i1", MAX_CARDS))


@inline
def roll(dice: Record) -> float:
    """Between 0 and 1."""
    dice.state += np.uint64(1)
    return float((np.int64(mix(dice.state, 0) >> np.uint64(24)) + 0.5) / (1 << 40))


@routine
def shuffle(dice: Record, table: Record, face_up_too: bool) -> None:
    cards, count = dice.cards, stock_count(table)
    for place in range(count):
        cards[place] = table.stock[place]
    for column in range(table.columns):
        for height in range(table.heights[column] if face_up_too else table.hidden[column]):
            cards[count], count = table.cards[column, height], count + 1
    for place in range(1, count):
        other = int(roll(dice) * (place + 1))
        cards[place], cards[other] = cards[other], cards[place]
    for column in range(table.columns):
        for height in range(table.heights[column] if face_up_too else table.hidden[column]):
            table.cards[column, height], count = cards[count - 1], count - 1
    for place in range(count):
        table.stock[place] = cards[place]
