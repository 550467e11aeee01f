"""What a step of any engine reports to its host."""

PAUSED = 0
"""It has more to do: step again."""
WON = 1
LOST = 2
"""Proved."""
GAVE_UP = 3
"""Out of nodes, memory or ideas. It proves nothing."""
