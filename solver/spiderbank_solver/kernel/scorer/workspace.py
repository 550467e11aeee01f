"""The scorer's memory, and its tuned terms."""

from spiderbank_solver.kernel.bits import MAX_COLUMNS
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
_MOST_MOVES = 2048

SCORER = record(
    weights=record(**dict.fromkeys(SCORER_TERMS, "i4")),
    peek="i8",
    # An imperfect player: whose whims, how strong they are, and moves overlooked in a hundred.
    player="i8",
    whim="i8",
    oversight="i8",
    count="i8",
    closing="i8",
    start=TABLE,
    table=TABLE,
    trial=TABLE,
    runs=("i4", MAX_COLUMNS),
    tops=("i4", MAX_COLUMNS),
    by_rank=("i4", 16),  # a bit for each column, by the rank of its top card; 0 if it is empty
    moves=("i4", _MOST_MOVES),
    scores=("i4", _MOST_MOVES),
)
