"""The records of the staged search.

A position is one stack number for each column. A stack is a run on top of another stack, and never
changes, so positions share their stacks, a move makes at most two, and nothing is ever undone:

    column   |9C |4H  8D 7D  6S      stack 31: 6S    -> 30
                                     stack 30: 8D 7D -> 12, which is face down
                                     stack 12: 4H    -> 11, which is face down
                                     stack 11: 9C    -> 2, the empty third column
"""

from spiderbank_solver.kernel.bits import MAX_CARDS, MAX_COLUMNS, MAX_STOCK_ROWS
from spiderbank_solver.kernel.jit import record
from spiderbank_solver.kernel.table import TABLE

MAX_STARTS = 1 << 11
MAX_LINE = 1 << 10
PRIORITIES = 1 << 14

RANKING, CHOOSING, OPENING, EXPLORING, PROPOSING, VETTING = range(6)
"""The phases of a stage. The first two pick its starts from the stage before, and in the last two
the round waits for its caller to judge `candidate`."""

GUIDE = 0
"""The weights that order positions within a stage."""
JUDGE = 1
"""The weights that rank positions as they would stand after the next deal."""

COST_TERMS = (
    # The cost of a run whose highest card rests on...
    "off_suit",  # one rank higher, in another suit
    "misfit",  # any other rank; and more if...
    "misfit_uphill",  # it is no lower than the card beneath
    "misfit_king",  # it is a King
    "misfit_rank",  # for each eight of its rank
    "misfit_distance",  # for each eight ranks by which it fails to fit
    "on_ace",  # the card beneath is an Ace
    "on_king",  # the card beneath is a King
    "hidden",  # a face-down card; and more if that card...
    "hidden_column",  # is its column's lowest
    "hidden_fit",  # is one rank higher
    "hidden_suit",  # is one rank higher in the same suit
    "footing",  # the bare table,
    "footing_rank",  # and more for each eight of its rank,
    "footing_king",  # or this in place of both for a King
    # The gain from a run...
    "run_square",  # for each four pairs of its cards
    "run_king",  # for each four joins, if it begins with a King
    "run_ace",  # for each four joins, if it ends in an Ace
    # The cost of what a run covers.
    "first_misfit",  # it is its column's first misfit,
    "second_misfit",  # its second,
    "third_misfit",  # or its third
    "depth",  # for each eight runs beneath it
    "covers_run",  # as a misfit, for each four cards of the run that it rests on
    "covers_suit_parent",  # deeper down lies the card that it would join
    "covers_parent",  # deeper down lies a card that it could go on
    "covers_child",  # deeper down lies the card that would join it
    # The whole table.
    "cleared",  # the gain from a cleared run,
    "one_empty",  # from the first empty column,
    "two_empty",  # the second,
    "more_empty",  # and each after that
    "move",  # the cost of each move made
)
SEARCH_TERMS = (
    "share",  # the stage's weight when a round's nodes are shared out
    "starts",  # positions to deal from, for each 20,000 nodes of the stage
    # Penalties on a queued move, which grow with how often the search has...
    "repeat",  # made it between these same two stacks,
    "repeat_worse",  # and once more if that was from a position as good
    "family",  # met positions that differ only by moves that can be taken back
    "same_origin",  # worked from this start
    "same_depth",  # met positions this many moves deep
    "foresight",  # the judge's part in the guide's cost, in 512ths
    # Penalties on a start, for the starts already chosen that...
    "twin",  # are of its family
    "twin_origin",  # come from the same start of the stage before
    "twin_stacks",  # share stacks with it
    "split",  # the cost of a move that breaks a run
    "carry",  # how much of a start's lag behind the best stays with it, in 256ths
    "patience",  # how far a queued move's cost may have risen before it is queued again
)

TERM_COUNT = 2 * len(COST_TERMS) + len(SEARCH_TERMS)
LARGEST_WEIGHT = 4000

COSTS = record(**dict.fromkeys(COST_TERMS, "i4"))
SETTINGS = record(costs=(COSTS, 2), **dict.fromkeys(SEARCH_TERMS, "i4"), breadth="i4", ordered="i4")
PRICES = record(
    join=("i4", (2, 16, 16)),
    run=("i4", (16, 16)),
    shape=("i4", 4),
    covers=("i4", 8),
    empty=("i4", 16),
)
RAMP = 200
"""A penalty for sameness stops growing at this count."""
PENALTIES = record(
    family=("i4", RAMP + 1),
    origin=("i4", RAMP + 1),
    depth=("i4", RAMP + 1),
    repeat=("i4", (2, RAMP + 1)),  # and with `repeat_worse`
)

STACK = record(
    key="u8",
    beneath="i8",  # one bit for each card under the top run
    below="u4",
    anchor="i4",  # a hash of the part that no reversible move can change
    cost=("i4", 2),
    dealt_cost="i4",  # the judge's cost once this column's next card has landed
    head="i1",  # the highest card of the top run
    top="i1",
    length="i1",
    on_hidden="i1",
    hidden="i1",
    misfits="i1",
    runs="i1",
    stage="i1",  # whose weights the costs use
)

POSITION = record(
    stacks=("u4", MAX_COLUMNS),
    # These six are sums over the stacks.
    key="u8",
    cost="i4",
    dealt_cost="i4",
    family="i4",
    runs="i1",
    empties="i1",
    cleared="i1",
    parent="u4",
    move="i2",
    moves="i2",
    origin="u2",  # which of the stage's starts it comes from
    bias="i2",
    standing="i4",  # its cost with moves and bias counted, or its rank as a start
)

CHOICE = record(older="i4", parent="u4", move="u2", slot="u2", family="u2", cost="u2")
"""A queued move. Its position is scored, but only built when its turn comes.

`older` chains the items of one priority in the frontier, even while those are positions.
"""

FRONTIER = record(lowest_word="i8", occupied=("i8", PRIORITIES // 64), newest=("i4", PRIORITIES))

ROWS = record(**dict.fromkeys(("tops", "heads", "offered", "wanted"), ("i1", 16)))
"""One position's top runs, to compare all at once. A run fits where what it wants is offered."""

STAGED = record(
    nodes="i8",
    chores="i8",
    slice_end="i8",  # in nodes and chores
    budget="i8",
    allowance="i8",
    line_limit="i8",  # only wins shorter than this count
    stop_at_win="i8",
    line_length="i8",
    closest="i8",  # the last stage's best position, or -1
    closest_cost="i8",
    # The stage.
    stage="i8",
    phase="i8",
    share="i8",
    stage_end="i8",
    cursor="i8",  # the next position to rank, or start to open
    first_position="i8",
    position_limit="i8",
    most_cleared="i8",  # any more, and too few cards are left to deal onto
    most_removed="i8",  # after these, finished runs stay on the table
    unjoined="i8",  # the runs that no move need join: any number, while a deal may do it
    base_cost="i8",
    best_standing="i8",
    wanted_starts="i8",
    start_count="i8",
    vetted_rows="i8",  # the starts of this many last deals are vetted
    candidate="i8",
    vetting_end="i8",  # in nodes
    # The tables: their addresses, their sizes, and how full they are.
    positions="i8",
    stacks="i8",
    choices="i8",
    seen="i8",
    move_tally="i8",
    family_tally="i8",
    capacity="i8",  # in positions
    most_slots="i8",
    slot_mask="i8",
    tally_mask="i8",
    forgotten="i8",
    position_count="i8",
    stack_count="i8",
    choice_count="i8",
    table=TABLE,
    settings=SETTINGS,
    prices=(PRICES, 2),
    penalties=PENALTIES,
    next_row=("i1", 16),
    landing=("i4", (16, 64)),  # by column and top card: how the next dealt card would sit there
    rows=ROWS,
    chain=("i4", MAX_CARDS),
    plan=(SETTINGS, MAX_STOCK_ROWS + 1),
    frontier=FRONTIER,
    line=("i2", MAX_LINE),
    starts=("u4", MAX_STARTS),
    origin_tally=("i4", MAX_STARTS),
    depth_tally=("i4", MAX_LINE),
)
