"""Loading a search, or compiling it on first use."""

from spiderbank_solver.compiler.cache import once as warms_up

__all__ = ["warms_up"]
