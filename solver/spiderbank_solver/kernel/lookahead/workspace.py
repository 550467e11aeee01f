"""The lookahead's memory: one record of fixed size, allocated once in Python.

As in the staged search, a position is a pile number for each column. Here equal piles share one
number, so that the network looks at each only once.
"""

from spiderbank_solver.kernel.bits import MAX_CARDS, MAX_COLUMNS
from spiderbank_solver.kernel.jit import record
from spiderbank_solver.kernel.lookahead.features import (
    COLUMN_FEATURES,
    HEADS,
    RATED_ROWS,
    TABLE_FEATURES,
    TABLE_FEATURES_AT_ONCE,
)
from spiderbank_solver.kernel.lookahead.steps import (
    LEVEL_RING,
    STEP_FEATURES,
    STEP_FEATURES_AT_ONCE,
)
from spiderbank_solver.kernel.table import TABLE

COLUMN_UNITS = 32
TABLE_UNITS = 64
SCALE_BITS = 10
"""Weights are whole numbers of 1/1024, so that every machine computes the same hints."""

MAX_POSITIONS = 1 << 18
MAX_EDGES = 1 << 21
MAX_PILES = 1 << 16
PILE_SLOTS = 2 * MAX_PILES
MAX_DISTANCE = 1000
MAX_LINE = 4000
MOST_MOVES = 512
"""More than any position has."""

# A chance is read off straight lines between knots, half a unit of log-odds apart.
CHANCE_KNOTS, EVEN_KNOT, KNOT_BITS = 29, 14, 2 * SCALE_BITS - 1

NETWORK = record(
    column_in=("i2", (COLUMN_FEATURES, COLUMN_UNITS)),
    column_out=("i2", (COLUMN_UNITS, TABLE_UNITS)),
    table_in=("i2", (TABLE_FEATURES, TABLE_UNITS)),
    heads=("i2", (HEADS, TABLE_UNITS)),
    head_bias=("i2", HEADS),
    steps=("i2", STEP_FEATURES),
    chances=("i2", (RATED_ROWS + 1, CHANCE_KNOTS)),
)

# A run is of one suit. A sequence descends whatever its suits, and a break parts two sequences.
# A set of cards has bit `card` for each. Take this column, from the table up:
#
#     ?? 4D | 9S 8H 7H    head 8H, top 7H, length 2, link ON_FIT, below "?? 4D 9S"
#                         near {9S 8H 7H}, near_head 9S, near_heads {9S 8H}, near_tops {9S 7H}
#                         next_top 4, breaks 1, hidden 1
PILE = record(
    key="u8",
    top_bit="i8",
    head_bit="i8",
    loose_bit="i8",  # the head, unless it rests on a card that it fits
    visible="i8",
    near="i8",
    near_heads="i8",
    near_tops="i8",
    slot="u4",
    below="u2",
    lifts=("i2", 2),  # as sets of ranks: the head, and the rest of the run
    fill_merit="i2",
    is_rated="i1",
    head="i1",
    top="i1",  # UNSEEN for a card that was just turned and is not known
    length="i1",  # 0 for a face-down card, which `head` holds
    link="i1",
    near_head="i1",
    near_runs="i1",  # 0, 1 or 2 for one run in the top sequence, two, or more
    base="i1",  # what the top sequence rests on: 0 the table, 1 a face-down card, 2 a break
    kind="i1",  # `base` and `near_runs`, and how much lies beneath
    next_top="i1",
    breaks="i1",
    cards="i1",
    hidden="i1",
    spared="i1",  # the next deal is the short one, and passes this column by
    fill_count="i1",
)

STEP = record(move="u2", features=("u2", STEP_FEATURES_AT_ONCE))
POSITION = record(key="u8", piles=("u2", MAX_COLUMNS), slot="u4", parent="u4", move="u2")
EDGE = record(parent="u4", next="i4", move="u2")

LOOKAHEAD = record(
    pile_vectors=("i2", (MAX_PILES, TABLE_UNITS)),
    network=NETWORK,
    peek="i8",
    sees_all="i8",  # it may peek, and no face-down card is UNSEEN
    stops_at_turn="i8",  # whether to plan nothing past a card that turns
    player="i8",  # 0, or the number of a player with tastes of its own
    chance="i8",  # in thousandths
    rating="i8",  # of the position last rated
    line_length="i8",
    nodes="i8",
    pile_count="i8",
    position_count="i8",
    edge_count="i8",
    slot_mask="i8",
    root_face_down="i8",
    root_cards="i8",
    unseen_total="i8",
    best="i8",
    horizon="i8",  # a distance that the budget cannot finish
    is_cut_short="i8",
    plan_length="i8",
    table=TABLE,
    unseen=("i4", 16),
    plenty=("i4", 16),  # whether each rank is scarce (0), usual or common (2) among the unseen
    tops=("i4", 16),
    steps=(STEP, MOST_MOVES),
    line=("i4", MAX_LINE),
    newest_edge=("i4", LEVEL_RING),
    waiting=("i4", LEVEL_RING),  # moves queued at each distance
    rated=("u2", MAX_COLUMNS),
    features=("u4", 8 * MAX_CARDS),
    table_features=("u4", TABLE_FEATURES_AT_ONCE),
    column_levels=("i2", (1, COLUMN_UNITS)),
    plan=("i4", MAX_DISTANCE + MAX_COLUMNS + 1),
    pile_slots=("u2", PILE_SLOTS),
    piles=(PILE, MAX_PILES),
    seen=("u8", 2 * MAX_POSITIONS),
    positions=(POSITION, MAX_POSITIONS),
    edges=(EDGE, MAX_EDGES),
)
