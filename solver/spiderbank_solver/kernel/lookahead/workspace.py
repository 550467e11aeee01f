"""The network's weights, and the record that a search is paused in."""

from spiderbank_solver.kernel.bits import FULL_RUN, MAX_CARDS, MAX_COLUMNS
from spiderbank_solver.kernel.jit import record
from spiderbank_solver.kernel.lookahead.features import (
    COLUMN_FEATURES,
    COLUMN_FEATURES_AT_ONCE,
    HEADS,
    RATED_ROWS,
    TABLE_FEATURES,
    TABLE_FEATURES_AT_ONCE,
)
from spiderbank_solver.kernel.lookahead.links import LINK_FEATURES, SUPPLY_FEATURES
from spiderbank_solver.kernel.lookahead.step_features import STEP_FEATURES, STEP_FEATURES_AT_ONCE
from spiderbank_solver.kernel.lookahead.storage import (
    LEVEL_RING,
    LINK_SUMS,
    LINKS,
    MAX_STACKS,
    MOST_MOVES,
    POSITION,
    RANK_UNITS,
    SETS,
    SUIT_UNITS,
    TABLE_UNITS,
    TALLIES,
)
from spiderbank_solver.kernel.table import TABLE

COLUMN_UNITS, WHOLE_SUIT_UNITS, STEP_UNITS = 32, 16, 16
SCALE_BITS = 10
"""Weights are whole numbers of 1/1024, so that every machine computes the same hints."""

STACK_SLOTS = 2 * MAX_STACKS
MAX_DISTANCE = 1000
MAX_PLAN = MAX_DISTANCE + MAX_COLUMNS + 2 * (MAX_CARDS // FULL_RUN) + 1
"""The steps; a fill for each column; a removal and one more fill for each run; and the deal."""
MAX_LINE = 4000

# A chance is read off straight lines between knots, half a unit of log-odds apart.
CHANCE_KNOTS, EVEN_KNOT, KNOT_BITS = 29, 14, 2 * SCALE_BITS - 1

NETWORK = record(
    column_in=("i2", (COLUMN_FEATURES, COLUMN_UNITS)),
    column_out=("i2", (COLUMN_UNITS, TABLE_UNITS)),
    table_in=("i2", (TABLE_FEATURES, TABLE_UNITS)),
    rank_in=("i2", (LINK_FEATURES, RANK_UNITS)),
    supply_in=("i2", (SUPPLY_FEATURES, RANK_UNITS)),
    rank_out=("i2", (RANK_UNITS, TABLE_UNITS)),
    suit_in=("i2", (LINK_FEATURES, SUIT_UNITS)),
    suit_bias=("i2", (LINKS, SUIT_UNITS)),
    whole_suit=("i2", (SUIT_UNITS + 1, WHOLE_SUIT_UNITS)),  # the last row is the bias
    suit_out=("i2", (WHOLE_SUIT_UNITS, TABLE_UNITS)),
    heads=("i2", (HEADS, TABLE_UNITS)),
    step_in=("i2", (STEP_FEATURES, STEP_UNITS)),
    step_out=("i2", STEP_UNITS),
    head_bias=("i2", HEADS),
    chances=("i2", (RATED_ROWS + 1, CHANCE_KNOTS)),
)

STEP = record(move="i2", length="i2")

LOOKAHEAD = record(
    # The caller gives...
    network=NETWORK,  # first, so that its rows are as well aligned as the record
    table=TABLE,
    peek="i8",
    player="i8",  # 0, or the number of a player with preferences of its own
    # and reads...
    plan=("i4", MAX_PLAN),
    plan_length="i8",
    chance="i8",  # in thousandths
    root_chance="i8",  # of the position as it stands, or as it would be dealt onto
    rating="i8",  # of the position last rated: in the end, the one that the plan heads for
    line=("i4", MAX_LINE),
    line_length="i8",
    # The tables.
    most_nodes="i8",
    most_stacks="i8",
    stacks_address="i8",
    positions_address="i8",
    seen_address="i8",
    queues_address="i8",
    stack_count="i8",
    position_count="i8",
    seen_mask="i8",
    stack_slots=("u2", STACK_SLOTS),
    # The search.
    plan_budget="i8",
    last_budget="i8",  # for a second, larger search, if the first finds the game stuck
    budget="i8",  # of this search
    keeps_stacks="i8",  # from one search to the next, while they are few
    is_searching="i8",
    is_cut_short="i8",
    is_sure="i8",
    nodes="i8",
    fuel="i8",  # the work left in this step
    distance="i8",
    best="i8",  # within the distances that are finished
    best_worth="i8",
    leader="i8",  # the same, with this distance so far
    leader_worth="i8",
    # The queues.
    horizon="i8",  # the least distance that the budget cannot finish
    promised="i8",  # nodes, taken or queued short of the horizon
    untaken="i8",  # edges that were queued and not taken
    block_count="i8",
    free_block="i8",
    tips=("u4", LEVEL_RING),
    waiting=("i4", LEVEL_RING),  # moves queued at each distance
    # What is known of the root.
    root_face_down="i8",
    root_cards="i8",
    sees_all="i8",  # it may peek, and no face-down card is UNSEEN
    unseen_total="i8",
    unseen=("i4", 16),
    plenty=("i4", 16),  # whether each rank is scarce (0), usual or common (2) among the unseen
    bare_links=LINK_SUMS,  # before any stack adds to them
    # The position in hand.
    rated=POSITION,
    sets=SETS,
    tallies=TALLIES,
    tops=("i2", 16),
    homes="i8",  # as a set of ranks: those that have a card to go on
    wanted="i8",  # those that a run could go on
    badly_wanted="i8",  # those that a run could go on, which rests on no card that it fits
    empties="i8",  # up to 3
    step_features=("u2", STEP_FEATURES_AT_ONCE),
    steps=(STEP, MOST_MOVES),
    features=("u4", COLUMN_FEATURES_AT_ONCE),
    table_features=("u4", TABLE_FEATURES_AT_ONCE),
    column_levels=("i2", COLUMN_UNITS),
    rank_levels=("i2", RANK_UNITS),
    suit_levels=("i2", 4 * SUIT_UNITS),
    whole_suit_levels=("i2", WHOLE_SUIT_UNITS),
)
