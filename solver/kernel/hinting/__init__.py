"""The compiled part of hints: the one-move scorer, the lookahead and whole games."""
