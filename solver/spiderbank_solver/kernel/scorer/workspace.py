"""The scorer's memory, and its tuned terms."""

from spiderbank_solver.kernel.bits import MAX_CARDS, MAX_COLUMNS
from spiderbank_solver.kernel.jit import record
from spiderbank_solver.kernel.table import TABLE

SCORER_TERMS = (
    # The cost of a card that rests on...
    "off_suit",  # one rank higher, in another suit
    "misfit",  # any other rank
    "on_hidden",  # a face-down card
    "footing",  # the bare table, for each rank below a King
    # The gain from...
    "run_square",  # each pair of cards that are in one run
    "empty",  # an empty column
    "turn",  # turning a card,
    "turn_depth",  # less this for each card that is face down in its column
    "clear",  # clearing a run
    "high_first",  # each rank of the card moved, so that high cards go first
    # When peeking, the gain if the card that a move turns...
    "peek_suit",  # can go on its own suit
    "peek_fit",  # can go on any card
    "peek_home",  # can take another column's top run
    "peek_king",  # is a King; this one is a loss
)
MOST_MOVES = 2048
SOURCES_IN_A_WORD = 5
"""Two words have a bit for each pair of columns: so many sources each, by 12 targets."""
assert MAX_COLUMNS <= 2 * SOURCES_IN_A_WORD
_WIDTH = 16
"""Of a field that is compared for all columns at once."""
assert MAX_COLUMNS <= _WIDTH
assert MAX_CARDS * MAX_COLUMNS <= MOST_MOVES

SCORER = record(
    # The caller gives...
    weights=record(**dict.fromkeys(SCORER_TERMS, "i4")),
    table=TABLE,
    peek="i8",
    # and reads...
    count="i8",
    closing="i8",
    moves=("i4", MOST_MOVES),
    scores=("i4", MOST_MOVES),
    # The game in hand. Its face-down cards and its stock are read from `table`.
    player="i8",  # 0, or the number of an imperfect one
    cards="i8",
    cleared="i8",
    stock_rows="i8",
    removable="i8",  # a bit for each column with a finished run on top
    wants_empty="i8",  # a bit for each column whose run might gain by going to an empty one
    changed="i8",  # a bit for each column whose entry in `fills` is out of date
    closing_matters="i8",  # to the last choice of a move
    fills=("i8", MAX_COLUMNS),  # the best bid to fill an empty column from this one
    scored=("i8", 2),  # a bit for each pair of columns whose entry in `bids` still holds
    scored_with="i8",  # the cards on the table and `closing`, as they then were
    bids=("i8", 128),  # doubled, and with 1 added if the move would empty its column
    tops=("i1", _WIDTH),  # 0 for an empty column
    top_ranks=("i1", _WIDTH),
    heads=("i1", _WIDTH),  # of the top runs; -1 for an empty column
    wanted_ranks=("i1", _WIDTH),  # where a run might gain by going onto another suit, or -1
    heights=("i1", MAX_COLUMNS),
    hidden=("i1", MAX_COLUMNS),
    gains=("i4", MAX_COLUMNS),  # from lifting the whole run
    depths=("u1", MAX_COLUMNS),
    covered=("i2", (MAX_COLUMNS, MAX_CARDS + 1)),  # the runs beneath, as head << 8 | top
)
