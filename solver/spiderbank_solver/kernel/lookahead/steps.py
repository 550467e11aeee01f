"""The moves from a position, each as a step whose length was learned.

A step is short if moves like it were often part of the best plan. Its length depends only on the
position and the move, never on the way there, which is what keeps the search out of circles.
"""

from itertools import accumulate

from spiderbank_solver.kernel.bits import count_bits, lowest_bit, pack_move, rank_of
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.lookahead.features import EVERY_RANK, ranks_in
from spiderbank_solver.kernel.lookahead.storage import LEVEL_RING, ON_TABLE, pile_at
from spiderbank_solver.kernel.table import UNSEEN

SHORTEST_SPLIT = 6
STEP_SCALE = 16
"""A step's weights add up to the log-odds that it is in the plan, in this many parts of one."""

# A move's kind is what it leaves (a link, a split, or a split that builds a longer run), what it
# lands on (the table, another suit, its own), and how many columns are empty. Each group is by
# kind.
_SPLIT, _KINDS = 4, 6 * 3 * 3
_UNDER_CAN_MOVE, _UNDER_IS_WANTED, _SEQUENCE, _TARGET, _MOMENT, STEP_FEATURES = accumulate(
    (0, _KINDS * 12, _KINDS * 8, _KINDS * 18, _KINDS * 24, _KINDS * 8)
)
STEP_FEATURES_AT_ONCE = 5


@routine
def list_steps(space: Record, position: Record, splits: bool) -> int:
    """List in `space.steps` the moves of whole runs, or else those that split one. Count them."""
    columns, tops, piles = space.table.columns, space.tops, position.piles
    for rank in range(16):
        tops[rank] = 0
    passed_over = top_cards = heads = loose_heads = 0
    for column in range(columns):
        pile = pile_at(space, piles[column])
        tops[rank_of(pile.top)] |= 1 << column
        passed_over |= (piles[column] == 1) << column
        top_cards, heads = top_cards | pile.sets.tops, heads | pile.sets.heads
        loose_heads |= pile.sets.loose_heads
    if tops[UNSEEN] and space.stops_at_turn:
        return 0
    dealt_to = tops[0] & ~passed_over
    empties = dealt_to & -dealt_to | passed_over & -passed_over  # one of each kind
    empty_count, homes = min(count_bits(tops[0]), 2), ranks_in(top_cards) >> 1
    wanted, badly_wanted = ranks_in(heads) << 1, ranks_in(loose_heads) << 1
    movable, sources, listed = EVERY_RANK if empties else homes, 0, 0
    moment = 4 * (tops[UNSEEN] != 0) + 2 * (space.table.stock_rows == 0)
    part = 1 if splits else 0
    for column in range(columns):
        sources |= (pile_at(space, piles[column]).lifts[part] & movable != 0) << column
    while sources:
        source = lowest_bit(sources)
        sources &= sources - 1
        pile = pile_at(space, piles[source])
        under = pile if splits else pile_at(space, pile.below)
        can_move = (top_cards >> 1 & under.sets.heads != 0) + (homes & under.lifts[0] != 0)
        has_home, lifts = homes >> rank_of(pile.near_head) & 1, pile.lifts[part] & movable
        while lifts:
            count = lowest_bit(lifts) - rank_of(pile.top) + 1
            lifts &= lifts - 1
            bared = pile.top + count if splits else under.top
            want = (wanted >> rank_of(bared) & 1) + (badly_wanted >> rank_of(bared) & 1)
            want = max(want, 3 * (heads << 1 >> bared & 1))
            targets = tops[rank_of(pile.top) + count] | empties
            while targets:
                target = lowest_bit(targets)
                targets &= targets - 1
                if pile.link == ON_TABLE and piles[target] == pile.below and not splits:
                    continue
                onto, step = pile_at(space, piles[target]), space.steps[listed]
                suited = onto.top == pile.top + count
                lengthens = suited & (onto.length + count > pile.length)
                leaves = _SPLIT + lengthens if splits else pile.link
                kind = 9 * leaves + 3 * ((onto.cards > 0) + suited) + empty_count
                covers = 8 * onto.base + 4 * (homes >> rank_of(onto.near_head) & 1)
                covers += 2 * (heads << 1 >> onto.top & 1) + (onto.near_runs > 0)
                sequence = 6 * pile.base + 2 * pile.near_runs + has_home
                step.move, listed = pack_move(source, target, count), listed + 1
                step.features[0] = _UNDER_CAN_MOVE + 12 * kind + 4 * can_move + under.link
                step.features[1] = _UNDER_IS_WANTED + 8 * kind + 2 * want + has_home
                step.features[2] = _SEQUENCE + 18 * kind + sequence
                step.features[3] = (
                    _TARGET + 24 * kind + (covers if onto.cards else rank_of(pile.top) + count - 1)
                )
                step.features[4] = _MOMENT + 8 * kind + moment + (pile.hidden + pile.breaks <= 1)
    return listed


@inline
def step_length(space: Record, step: Record) -> int:
    """About 1 - 3 ln(p), where p is the step's chance of being in the plan."""
    against = 0
    for index in range(STEP_FEATURES_AT_ONCE):
        against -= space.network.steps[step.features[index]]
    # ln(1 + e^x) is nearly 0, then a parabola, then x.
    bend = min(max(against + 40, 0), 80)
    surprise = (bend * bend * 51 >> 13) + max(against - 40, 0)
    return min(1 + (3 * surprise + STEP_SCALE // 2) // STEP_SCALE, LEVEL_RING - 4)
