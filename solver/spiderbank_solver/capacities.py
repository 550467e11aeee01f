"""The largest game that we take. Every table of fixed size is derived from these."""

MIN_COLUMNS = 2
MAX_COLUMNS = 10
MAX_CARDS = 104
FULL_RUN = 13
MAX_RUNS = MAX_CARDS // FULL_RUN
MAX_STOCK_ROWS = MAX_CARDS // MIN_COLUMNS
MAX_MOVES = 10_000
"""In a game's history, or in a line that a caller gives."""
CHANCE_POINTS = 11
"""A game's own chances are given where a borrowed network says 0, 0.1, ... 1."""
