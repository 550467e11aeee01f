"""Python's host of the engine. It decides nothing, but has the reference rules replay every win."""
