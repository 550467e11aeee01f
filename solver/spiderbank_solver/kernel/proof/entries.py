"""The compiled functions that a host calls."""

from spiderbank_solver.kernel.jit import Array, Record, entry
from spiderbank_solver.kernel.proof.search import advance, begin, reindex, trace


@entry
def begin_proof(space: Record, keys: Array, parents: Array, links: Array, index: Array) -> None:
    begin(space, keys, parents, links, index)


@entry
def advance_proof(
    space: Record, keys: Array, parents: Array, links: Array, index: Array, node_limit: int
) -> int:
    return advance(space, keys, parents, links, index, node_limit)


@entry
def reindex_proof(space: Record, keys: Array, index: Array, first: int, last: int) -> None:
    reindex(space, keys, index, first, last)


@entry
def trace_proof(space: Record, keys: Array, path: Array) -> None:
    trace(space, keys, path)
