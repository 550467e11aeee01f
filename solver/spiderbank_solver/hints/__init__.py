"""Hints: ranking the moves of a position, and saying why."""
