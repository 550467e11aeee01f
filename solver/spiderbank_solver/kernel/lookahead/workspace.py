"""The lookahead's memory: one record of fixed size, allocated once in Python.

As in the staged search, a position is a pile number for each column. Here equal piles share one
number, so that the network looks at each only once.
"""

from spiderbank_solver.kernel.bits import MAX_CARDS, MAX_COLUMNS
from spiderbank_solver.kernel.jit import record
from spiderbank_solver.kernel.lookahead.features import (
    COLUMN_FEATURES,
    HEADS,
    TABLE_FEATURES,
    TABLE_FEATURES_AT_ONCE,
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
LEVEL_RING = 16
MAX_PLAN = 256

NETWORK = record(
    column_in=("i4", (COLUMN_FEATURES, COLUMN_UNITS)),
    column_out=("i4", (COLUMN_UNITS, TABLE_UNITS)),
    table_in=("i4", (TABLE_FEATURES, TABLE_UNITS)),
    heads=("i4", (HEADS, TABLE_UNITS)),
    head_bias=("i4", HEADS),
)

PILE = record(
    key="u8",
    # One bit for each card. `near` is the descending sequence on top, whatever its suits.
    visible="i8",
    near="i8",
    near_heads="i8",
    near_tops="i8",
    below="u4",
    slot="u4",
    fill_merit="i4",
    is_rated="i1",
    head="i1",
    top="i1",  # UNSEEN for a card that was just turned and is not known
    length="i1",  # 0 for a face-down card, which `head` holds
    link="i1",
    near_head="i1",
    cards="i1",
    hidden="i1",
    spared="i1",  # the next deal is the short one, and passes this column by
    fill_count="i1",
)

POSITION = record(piles=("u4", MAX_COLUMNS), slot="u4", parent="i4", move="i4")
EDGE = record(parent="i4", next="i4", move="i4")

LOOKAHEAD = record(
    peek="i8",
    stops_at_turn="i8",  # for training
    nodes="i8",
    pile_count="i8",
    position_count="i8",
    edge_count="i8",
    slot_mask="i8",
    root_face_down="i8",
    root_cards="i8",
    unseen_total="i8",
    head="i8",
    best="i8",
    is_cut_short="i8",
    plan_length="i8",
    table=TABLE,
    network=NETWORK,
    unseen=("i4", 16),
    tops=("i4", 16),
    newest_edge=("i4", LEVEL_RING),
    rated=("u4", MAX_COLUMNS),
    features=("u4", 8 * MAX_CARDS),
    table_features=("u4", TABLE_FEATURES_AT_ONCE),
    column_levels=("i4", (1, COLUMN_UNITS)),
    plan=("i4", MAX_PLAN + MAX_COLUMNS + 1),
    pile_slots=("u4", PILE_SLOTS),
    piles=(PILE, MAX_PILES),
    pile_vectors=("i4", (MAX_PILES, TABLE_UNITS)),
    seen=("u8", 2 * MAX_POSITIONS),
    positions=(POSITION, MAX_POSITIONS),
    edges=(EDGE, MAX_EDGES),
)
