"""Cards and moves as small integers, and hashing.

card   ss rrrr        suit 0-3 (SHDC), rank 1-13; 0 is no card
       01 1010        the ten of hearts, so `card + 1` is the next card up in its suit
move   cccc tttt ssss count, target and source, columns from 0; 0 is the deal
       0100 0110 0010 3-7x4
       1101 1111 0010 3-out
"""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from spiderbank_solver import capacities
from spiderbank_solver.kernel.jit import Hash, inline

KING = 13
FULL_RUN = capacities.FULL_RUN
MAX_COLUMNS = capacities.MAX_COLUMNS
MAX_CARDS = capacities.MAX_CARDS
MAX_STOCK_ROWS = capacities.MAX_STOCK_ROWS
DEAL = 0
OUT = 15
"""The target of a finished run that is removed."""
assert MAX_COLUMNS <= OUT
EACH_SUIT = 0x0001000100010001
"""With one bit for each card, these are the four of one rank."""


@inline
def rank_of(card: int) -> int:
    return card & 15


@inline
def pack_move(source: int, target: int, count: int) -> int:
    return source | target << 4 | count << 8


@inline
def unpack_move(move: int) -> tuple[int, int, int]:
    return move & 15, move >> 4 & 15, move >> 8 & 15


@inline
def lowest_bit(bits: int) -> int:
    return int(trailing_zeros(bits))


@inline
def count_bits(bits: int) -> int:
    count = 0
    while bits:  # LLVM makes one instruction of this loop
        bits &= bits - 1
        count += 1
    return count


@inline
def mix(seed: Hash, value: int) -> Hash:
    mixed = (seed + np.uint64(value)) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(32)) * np.uint64(0xD6E8FEB86659FD93)
    return mixed ^ mixed >> np.uint64(29)


@inline
def slot_of(key: Hash, mask: int) -> int:
    return np.int64(key >> np.uint64(20)) & mask  # type: ignore[return-value]
