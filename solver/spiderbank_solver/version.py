SOLVER_VERSION = "0.3.0"
"""Banks record it. Raise it with any change to what the search finds."""
