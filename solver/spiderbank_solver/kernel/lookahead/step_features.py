"""What the network is told of a move, in `space.step_features`: first of the column that it is
from, then of the cards lifted, and then of where they land. The position has been surveyed.
"""

from itertools import accumulate

from spiderbank_solver.kernel.bits import FULL_RUN, KING, count_bits, rank_of
from spiderbank_solver.kernel.jit import Record, inline
from spiderbank_solver.kernel.lookahead.features import ranks_in

(
    _UNDER_CAN_MOVE, _SEQUENCE, _HOMELESS_RUNS, _DEPTH, _JOINS_WITHIN, _SUIT_IN_SIGHT, _NEXT_TOP,
    _BARES, _RANK, _HOMES, _KIND, _COVERS, _TARGET_DEPTH, _TARGET_RUN, STEP_FEATURES,
) = accumulate((0, 24, 18, 32, 16, 16, 12, 4, 16, 14, 36, 72, 37, 16, 20))  # fmt: skip
OF_LIFT, OF_LANDING, STEP_FEATURES_AT_ONCE = 7, 10, 14
"""Where in the list the second and third parts start, and its end."""
_SPLIT = 4
"""A move leaves a link, a split, or a split that builds a longer run."""


@inline
def _depth(stack: Record) -> int:
    return int(2 * min(stack.breaks, 3) + (stack.hidden > 0))


@inline
def describe_source(space: Record, stack: Record, splits: bool) -> None:
    features, sets, own, homes = space.step_features, space.sets, stack.sets, space.homes
    under = stack.head if splits else stack.below_head
    can_move = (sets.tops >> 1 >> under & 1) + (homes >> rank_of(under) & 1)
    features[0] = _UNDER_CAN_MOVE + 4 * can_move + (12 + stack.link if splits else stack.below_link)
    has_home = homes >> rank_of(stack.near_head) & 1
    features[1] = _SEQUENCE + 6 * stack.base + 2 * stack.near_runs + has_home
    heads, tops = own.near_heads & ~own.heads, own.near_tops & ~own.tops
    homeless = min(count_bits(ranks_in(heads) & ~homes), 3)
    features[2] = _HOMELESS_RUNS + 8 * homeless + 2 * space.empties + has_home
    features[3] = _DEPTH + 2 * _depth(stack) + (space.table.stock_rows == 0)
    soon = (heads & sets.near_tops >> 1 != 0) + 2 * (tops & sets.near_heads << 1 != 0)
    at_once = (heads & sets.tops >> 1 != 0) + 2 * (tops & sets.heads << 1 != 0)
    features[4] = _JOINS_WITHIN + soon + 4 * at_once
    suit = stack.head & 48
    near = max(count_bits(sets.near >> suit & 0xFFFF) - 8, 0)
    is_whole = count_bits(sets.visible >> suit & 0xFFFF) == FULL_RUN
    features[5] = _SUIT_IN_SIGHT + 2 * near + is_whole
    is_wanted = sets.ranks << 1 >> stack.next_top & 1
    features[6] = _NEXT_TOP + is_wanted + 2 * (homes >> stack.next_top & 1)


@inline
def describe_lift(space: Record, stack: Record, count: int, splits: bool) -> None:
    features, sets, next_up = space.step_features, space.sets, stack.top + count
    bared, rank = next_up if splits else stack.below_top, rank_of(stack.top) + count - 1
    want = (space.wanted >> rank_of(bared) & 1) + (space.badly_wanted >> rank_of(bared) & 1)
    want |= 3 * (sets.heads << 1 >> bared & 1)
    features[7] = _BARES + 8 * splits + 2 * want + (sets.near_heads << 1 >> bared & 1)
    features[8] = _RANK + rank
    homes = min(count_bits(space.tops[rank + 1 & 15] * (rank < KING)), 2)
    in_suit = (sets.tops >> next_up & 1) + (sets.near_tops >> next_up & 1)
    features[9] = _HOMES + in_suit + 3 * homes + 9 * min(count - 1, 3)


@inline
def describe_landing(space: Record, stack: Record, count: int, splits: bool, onto: Record) -> None:
    features, sets = space.step_features, space.sets
    suited, is_empty = onto.top == stack.top + count, onto.cards == 0
    leaves = _SPLIT + (suited & (onto.length + count > stack.length)) if splits else stack.link
    features[10] = _KIND + 12 * leaves + 4 * (1 - is_empty + suited) + space.empties
    covers = 12 * onto.base + 6 * (space.homes >> rank_of(onto.near_head) & 1)
    covers += 3 * (sets.heads << 1 >> onto.top & 1) + onto.near_runs
    features[11] = _COVERS + (36 if is_empty else covers)
    features[12] = _TARGET_DEPTH + _depth(onto) + 8 * (sets.near_heads << 1 >> onto.top & 1)
    is_wanted = space.badly_wanted >> rank_of(onto.top) & 1
    features[13] = _TARGET_RUN + is_wanted + 2 * min(onto.length, 4) + 10 * suited
