"""How much the searches' fixed tables and packed keys must hold, for the largest game.

Two counted states that shared a key would be a false `lost`, so raising a limit fails here.
"""

from spiderbank_solver.kernel.bits import FULL_RUN, MAX_CARDS, MAX_COLUMNS, MAX_STOCK_ROWS

_MAX_RUNS = MAX_CARDS // FULL_RUN

MAX_LAYERS = MAX_CARDS + 2
"""In a column: the table, a run for each card, and one to spare."""
assert MAX_LAYERS < 128, "layers and cards are counted in a signed byte"
assert MAX_COLUMNS < 16, "a column takes four bits of a move, and one bit of a signed 16"

MAX_LEGAL_MOVES = 1 + max(
    (MAX_COLUMNS - filled) * min(filled * FULL_RUN, MAX_CARDS) + filled * filled
    for filled in range(MAX_COLUMNS + 1)
)
"""The deal; any part of a run into any empty column; and from each column to each other, or out."""

MAX_FLOODS = MAX_CARDS + _MAX_RUNS + MAX_STOCK_ROWS + 2
"""Each exit uses up a misfit, a run or a deal, and a card is a misfit only where it was dealt."""

# The counting game.
MAX_COUNTED_ROWS = 2
"""With more of the stock to come, it is too large and too easy to be of use."""
assert _MAX_RUNS < 16, "a tally has four bits for the cards of a rank"

MAX_CHAINS = 1 + FULL_RUN * (FULL_RUN + 1) // 2
MAX_CHILDREN = MAX_COLUMNS * (FULL_RUN + 2 * MAX_CHAINS) + 5
"""Of one state: in each column a landing, a lift and a clear; then four clears and a deal."""

CARD_BITS = 6
assert CARD_BITS * MAX_COLUMNS + 2 < 64, "a key's word for the fixed heads is too long"

BURIED_SHIFT = max(MAX_COLUMNS - 4, 0)
"""A tally's lowest four bits are free. This makes room there for a bit for each column."""
assert 4 * (FULL_RUN + 1) + BURIED_SHIFT < 64, "a buried row's key is too long"
