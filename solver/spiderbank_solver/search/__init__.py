"""Solving a position, and the replay that every win must pass."""
