"""Counts of cards by rank, four bits to a rank, so that one step handles all thirteen.

    rank      K Q J T 9 8 7 6 5 4 3 2 A -
    loose   0x0 0 0 0 0 2 1 0 0 0 0 0 0 0     two 8s and a 7
    fixed   0x0 0 0 0 1 0 0 0 0 1 0 0 0 0     a 9 and a 4
    wanted  0x0 0 0 0 2 1 0 0 0 0 0 0 0 0     loose << 4: each wants a home one rank up
    offered 0x0 0 0 0 1 2 1 0 0 1 0 0 0 0     loose + fixed

One 9 is lacking, so the shortfall is 1. An 8, a 7 and a 4 are spare. A King wants a rank 14, which
nothing offers. No count passes 8, since no game has more cards of one rank.

A set of cards has the same layout, with one bit for each suit. A set of ranks has all four.
"""

import numpy as np

from spiderbank_solver.kernel.bits import rank_of
from spiderbank_solver.kernel.jit import inline

ACE_TO_QUEEN, ACE_TO_KING = 0x1111111111110, 0x11111111111110
EVERY_CARD = 15 * ACE_TO_KING
_ONES = 0x0111111111111111
_EVEN = 0x0F0F0F0F0F0F0F0F
_GUARDS = 0x1010101010101010


@inline
def one(card: int) -> int:
    return 1 << 4 * rank_of(card)


@inline
def one_each(lowest: int, above: int) -> int:
    """One of each rank from that of `lowest`, up to but without that of `above`."""
    return _ONES & one(above) - one(lowest)


@inline
def present(tally: int) -> int:
    """One for each rank that has any."""
    tally |= tally >> 2
    return (tally | tally >> 1) & _ONES


@inline
def total(tally: int) -> int:
    pairs = np.uint64((tally & _EVEN) + (tally >> 4 & _EVEN))
    return np.int64(pairs * np.uint64(0x0101010101010101) >> np.uint64(56))  # type: ignore[return-value]


@inline
def _even_excess(tally: int, other: int) -> int:
    difference = (tally & _EVEN | _GUARDS) - (other & _EVEN)
    unborrowed = difference & _GUARDS
    return difference & unborrowed - (unborrowed >> 4)


@inline
def excess(tally: int, other: int) -> int:
    return _even_excess(tally, other) | _even_excess(tally >> 4, other >> 4) << 4


@inline
def shortfall(loose: int, fixed: int) -> int:
    """How many loose cards can find no home on another card, and so take a gap."""
    return total(excess(loose << 4, loose + fixed))


@inline
def spare_homes(loose: int, fixed: int) -> int:
    """The set of ranks that offer more homes than are wanted."""
    return ranks_of(excess(loose + fixed, loose << 4))


@inline
def bit_of(card: int) -> int:
    return one(card) << (card >> 4)


@inline
def ranks_of(cards: int) -> int:
    return 15 * present(cards)


@inline
def tally_of(cards: int) -> int:
    pairs = cards - (cards >> 1 & 0x5555555555555555)
    return (pairs & 0x3333333333333333) + (pairs >> 2 & 0x3333333333333333)


@inline
def climb(cards: int, links: int) -> int:
    """These, and the next in the suit of each that is linked, and so on up."""
    for shift in (4, 8, 16, 32):
        cards |= (cards & links) << shift
        links &= links >> shift
    return cards
