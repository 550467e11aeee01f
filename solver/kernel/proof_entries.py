"""The exhaustive pass's functions that Python calls."""

from collections.abc import Callable

from solver.kernel.jit import Array, entry
from solver.kernel.proof import advance, begin, reindex, trace


@entry
def begin_proof(digest: str) -> Callable[..., None]:
    def begin_proof(spaces: Array, keys: Array, parents: Array, links: Array, index: Array) -> None:
        _ = digest
        begin(spaces[0], keys, parents, links, index)

    return begin_proof


@entry
def advance_proof(digest: str) -> Callable[..., int]:
    def advance_proof(
        spaces: Array, keys: Array, parents: Array, links: Array, index: Array, node_limit: int
    ) -> int:
        _ = digest
        return advance(spaces[0], keys, parents, links, index, node_limit)

    return advance_proof


@entry
def reindex_proof(digest: str) -> Callable[..., None]:
    def reindex_proof(spaces: Array, keys: Array, index: Array, first: int, last: int) -> None:
        _ = digest
        reindex(spaces[0], keys, index, first, last)

    return reindex_proof


@entry
def trace_proof(digest: str) -> Callable[..., None]:
    def trace_proof(spaces: Array, keys: Array, path: Array) -> None:
        _ = digest
        trace(spaces[0], keys, path)

    return trace_proof
