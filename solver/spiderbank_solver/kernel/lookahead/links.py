"""What the network is told of links. A link is a rank and the next one up, such as 7 on 8.

A run's head asks for a link and its top card offers one, wherever they lie. Told how deep each is,
the network learns which could meet: in any suit, and in each suit apart.
"""

from itertools import accumulate

from spiderbank_solver.kernel.bits import KING, rank_of
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.lookahead.features import RATED_ROWS, note_feature, rated_rows
from spiderbank_solver.kernel.lookahead.storage import LINKS, ON_MISFIT, stack_at

(
    _TOP_BY_COVER, _TOP_BY_RUNS_ABOVE, _TOP_BY_BENEATH, _HEAD_BY_COVER, _HEAD_BY_RUNS_ABOVE,
    _HEAD_BY_BENEATH, _JOINED, LINK_FEATURES,
) = accumulate((0, 15, 16, 32, 15 * 4, 16, 32, 8))  # fmt: skip
_LOWER_UNSEEN, _UPPER_UNSEEN, _DEALS_LEFT, SUPPLY_FEATURES = accumulate(
    (LINKS, 48, 48, RATED_ROWS + 1)
)


@inline
def unpack_link(packed: int) -> tuple[int, int, int]:
    """Its feature; its link; and its link and suit as one number."""
    return packed >> 6, packed >> 2 & 15, packed & 63


@inline
def _note(space: Record, count: int, feature: int, lower_card: int) -> int:
    return note_feature(space, count, feature << 6 | rank_of(lower_card) - 1 << 2 | lower_card >> 4)


@routine
def link_features(space: Record, number: int) -> int:
    """List in `space.features` what a stack asks for, offers and has joined, and count them."""
    stack, count, runs, breaks, own_runs, under_king = stack_at(space, number), 0, 0, 0, 0, False
    while stack.length:
        cover, above = 3 * min(breaks, 4) + min(own_runs, 2), 2 * min(runs, 7) + under_king
        beneath = 8 * stack.link + 2 * min(stack.breaks, 3) + (stack.hidden > 0)
        if rank_of(stack.top) > 1:
            count = _note(space, count, _TOP_BY_COVER + cover, stack.top - 1)
            count = _note(space, count, _TOP_BY_RUNS_ABOVE + above, stack.top - 1)
            count = _note(space, count, _TOP_BY_BENEATH + beneath, stack.top - 1)
        if rank_of(stack.head) < KING:
            count = _note(space, count, _HEAD_BY_COVER + 4 * cover + stack.link, stack.head)
            count = _note(space, count, _HEAD_BY_RUNS_ABOVE + above, stack.head)
            count = _note(space, count, _HEAD_BY_BENEATH + beneath, stack.head)
        for card in range(stack.top, stack.head):
            count = _note(space, count, _JOINED + 2 * min(breaks, 3) + (runs > 0), card)
        under_king |= rank_of(stack.head) == KING
        is_break = stack.link == ON_MISFIT
        runs, breaks, own_runs = runs + 1, breaks + is_break, 0 if is_break else own_runs + 1
        stack = stack_at(space, stack.below)
    return count


@inline
def _supply(space: Record, rank: int) -> int:
    unseen = space.unseen[rank]
    return int(12 * min(unseen, 3) + min(52 * unseen // max(space.unseen_total, 1), 11))


@inline
def supply_features(space: Record, link: int) -> tuple[int, int, int, int]:
    """What the unseen cards may bring to a link. No move in a search changes that."""
    lower, upper = (
        _LOWER_UNSEEN + _supply(space, link + 1),
        _UPPER_UNSEEN + _supply(space, link + 2),
    )
    return link, lower, upper, _DEALS_LEFT + rated_rows(space)
