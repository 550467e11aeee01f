"""The memory of the staged search: one record of fixed size, allocated once in Python.

A position is one pile number for each column. A pile is a run on top of another pile, and never
changes, so positions share their piles, a move makes at most two, and nothing is ever undone:

    column   |9C |4H  8D 7D  6S      pile 31: 6S    -> 30
                                     pile 30: 8D 7D -> 12, which is face down
                                     pile 12: 4H    -> 11, which is face down
                                     pile 11: 9C    -> 2, the empty third column
"""

from solver.kernel.bits import MAX_CARDS, MAX_COLUMNS, MAX_DEALS
from solver.kernel.frontier import FRONTIER
from solver.kernel.jit import record

MAX_POSITIONS = 1 << 19
MAX_CHOICES = 1 << 20
MAX_STARTS = 1 << 11
MAX_LINE = 1 << 10
MAX_SLOTS = 2 * MAX_POSITIONS
# A move makes two piles at most, a deal one a column, and laying out one a card.
MAX_PILES = 2 * MAX_POSITIONS + MAX_COLUMNS * (MAX_STARTS * MAX_DEALS + 1) + MAX_CARDS
TALLY_SLOTS = 1 << 16

GUIDE = 0
"""The weights that order positions within a stage."""
JUDGE = 1
"""The weights that rank positions as they would stand after the next deal."""

COST_TERMS = (
    "off_suit", "misfit", "misfit_uphill", "misfit_king", "misfit_rank", "misfit_gap",
    "on_ace", "on_king", "hidden", "hidden_column", "hidden_fit", "hidden_suit",
    "footing", "footing_rank", "footing_king", "run_square", "run_king", "run_ace",
    "first_misfit", "second_misfit", "third_misfit", "depth", "covers_run", "covers_suit_parent",
    "covers_parent", "covers_child", "cleared", "one_empty", "two_empty", "more_empty", "move",
)  # fmt: skip
SEARCH_TERMS = (
    "share", "starts", "repeat", "repeat_worse", "family", "same_origin", "same_depth", "foresight",
    "twin", "twin_origin", "twin_piles", "split", "carry", "patience",
)  # fmt: skip

COSTS = record(**dict.fromkeys(COST_TERMS, "i4"))
SETTINGS = record(costs=(COSTS, 2), **dict.fromkeys(SEARCH_TERMS, "i4"), breadth="i4", ordered="i4")
TABLES = record(join=("i4", (2, 16, 16)), run=("i4", (16, 16)), shape=("i4", 4), empty=("i4", 16))

CARDS = record(
    columns="i8",
    relaxed="i8",
    deals="i8",
    runs="i8",
    most_cleared=("i1", MAX_DEALS + 1),
    heights=("i1", MAX_COLUMNS),
    hidden=("i1", MAX_COLUMNS),
    cards=("i1", (MAX_COLUMNS, MAX_CARDS)),
    stock=("i1", (MAX_DEALS + 1, MAX_COLUMNS)),
)
"""The position to solve. Row `deals` of the stock, and each row after it, holds no cards."""

PILE = record(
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
    piles=("u4", MAX_COLUMNS),
    # These six are sums over the piles.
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

CHOICE = record(parent="u4", move="u2", slot="u2", family="u2", cost="u2")
"""A queued move. Its position is scored, but only built when its turn comes."""

WORKSPACE = record(
    nodes="i8",
    budget="i8",
    position_limit="i8",
    most_cleared="i8",
    line_limit="i8",  # only wins shorter than this count
    stop_at_win="i8",
    line_length="i8",
    stage="i8",
    first_position="i8",
    base_cost="i8",
    slot_mask="i8",
    tally_mask="i8",
    pile_count="i8",
    position_count="i8",
    choice_count="i8",
    start_count="i8",
    deal=CARDS,
    plan=(SETTINGS, MAX_DEALS + 1),
    settings=SETTINGS,
    tables=(TABLES, 2),
    tops=("i4", 16),
    chain=("i4", MAX_CARDS),
    frontier=FRONTIER,
    line=("i2", MAX_LINE),
    starts=("u4", MAX_STARTS),
    origin_tally=("i4", MAX_STARTS),
    depth_tally=("i4", MAX_LINE),
    family_tally=("i4", TALLY_SLOTS),
    move_tally=("i4", (TALLY_SLOTS, 2)),
    seen=("u8", MAX_SLOTS),
    links=("i4", MAX_CHOICES),
    choices=(CHOICE, MAX_CHOICES),
    piles=(PILE, MAX_PILES),
    positions=(POSITION, MAX_POSITIONS),
)
