"""The scorer: it rates one move at a time, for quick hints and for grades."""
