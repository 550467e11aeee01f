"""The memory of a proof: one small record, and five indexes that share the caller's memory."""

from spiderbank_solver.kernel.bits import MAX_COLUMNS
from spiderbank_solver.kernel.capacities import MAX_FLOODS, MAX_LAYERS, MAX_LEGAL_MOVES
from spiderbank_solver.kernel.jit import record
from spiderbank_solver.kernel.proof.counting import COUNTING
from spiderbank_solver.kernel.proof.index import INDEX
from spiderbank_solver.kernel.proof.pinning import PINNING
from spiderbank_solver.kernel.table import TABLE

MAX_WIN = 1 << 13
"""A longer win than this is given up."""
RANKINGS = 63

FLOOD = record(
    row="i8",  # how many rows of the stock have been dealt
    dealt_to="i8",  # the columns from this one on get no more cards
    serial="i8",
    first="i8",  # its members are numbered from here up
    member="i8",  # the one whose moves are being tried
    move_count="i8",
    moves_tried="i8",
    first_disorder="i8",
    occupied="i8",  # one bit for each ranking that has members waiting
    newest=("u4", RANKINGS),
    unread=("i1", MAX_COLUMNS),  # the layers at the foot of each column that have played no part
    moves=("i2", MAX_LEGAL_MOVES),
)
"""The positions that one position leads to by moves that make no lasting progress."""

PROOF = record(
    # The caller fills in this,
    table=TABLE,
    # and reads these four.
    state="i8",
    nodes="i8",
    line_length="i8",
    line=("i2", MAX_WIN),
    rests_from="i8",  # from this many nodes it stops when no smaller game is in play
    uncounted="i8",  # the nodes of work that is done but not yet counted
    store_end="i8",  # an address
    playing="i8",  # which of the smaller games, if any
    two_rows_from="i8",  # the node count from which the counting game takes on two rows of stock
    child=("u4", MAX_COLUMNS),  # the position being judged, as stacks
    child_row="i8",
    stacks=INDEX,
    members=INDEX,
    patterns=INDEX,
    counted=INDEX,  # the settled states of the counting game,
    pinned=INDEX,  # and of the pinning game
    # Matching the child against the patterns.
    part_counts=("i1", MAX_COLUMNS),
    parts=("u4", (MAX_COLUMNS, MAX_LAYERS)),
    choices=("i1", MAX_COLUMNS),
    branches=("u4", MAX_COLUMNS + 1),
    # Flood 0 is only there to receive the verdict of flood 1.
    depth="i8",
    flood_count="i8",
    floods=(FLOOD, MAX_FLOODS),
    counting=COUNTING,
    pinning=PINNING,
)
