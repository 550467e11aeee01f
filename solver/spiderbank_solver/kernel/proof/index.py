"""A growing list of records in the caller's memory, which can be found again by their hash.

It starts with a few buckets and clears only those, so emptying it costs nothing and the memory may
be dirty. It knows no keys: each user walks a bucket and compares its records whole, so a false hit
cannot happen. Records are numbered from 1, and 0 ends a bucket.
"""

from typing import Any

import numpy as np

from spiderbank_solver.kernel.jit import Hash, Record, inline, record, routine
from spiderbank_solver.kernel.memory import array_at, prefetch, record_at

_FIRST_BUCKETS = 64
_GROWTH = 4
_BUCKETS_A_CHORE = 16

INDEX = record(
    records="i8",  # an address, like the next
    buckets="i8",
    record_bytes="i8",
    capacity="i8",
    count="i8",
    bucket_count="i8",
    crowded_at="i8",  # the count from which it wants more buckets
    cleared="i8",  # while it spreads over them: the buckets emptied so far,
    linked="i8",  # and the records put back
)


def indexed(**fields: Any) -> np.dtype[np.void]:
    """The type of a record that an index can hold."""
    return record(older="u4", hash="u4", **fields)


_HEADER = indexed()
_BUCKET = record(newest="u4")


@routine
def place_index(index: Record, address: int, size: int, record_bytes: int) -> int:
    """Give it `size` bytes, and return the address after them. It must be emptied before use."""
    size &= ~7
    index.record_bytes = record_bytes
    index.capacity = min(size // (record_bytes + 4), 1 << 30) & ~1
    index.buckets, index.records = address, address + 4 * index.capacity
    return address + size


@inline
def end_of_records(index: Record) -> int:
    """The address from which its memory is unused."""
    return int(index.records + (index.count + 1) * index.record_bytes + 7 & ~7)


@inline
def _header_of(index: Record, number: int) -> Record:
    return record_at(index.records + number * index.record_bytes, _HEADER)


@inline
def _bucket_for(index: Record, short_hash: int) -> Record:
    buckets = array_at(index.buckets, (index.bucket_count,), _BUCKET)
    return buckets[np.uint64(short_hash * index.bucket_count >> 31)]


@inline
def shorten(full: Hash) -> int:
    """The 31 bits of a hash that a record keeps."""
    return np.int64(full >> np.uint64(33))  # type: ignore[return-value]


@inline
def _link(index: Record, number: int) -> None:
    header = _header_of(index, number)
    bucket = _bucket_for(index, header.hash)
    header.older, bucket.newest = bucket.newest, number


@inline
def is_crowded(index: Record) -> bool:
    return bool(index.count >= index.crowded_at)


@routine
def spread(index: Record, chores: int) -> int:
    """Move a crowded index to more buckets, and return what is left of `chores`.

    If that is none, the index cannot be used until a later call has finished the work.
    """
    if not is_crowded(index):
        return chores
    if index.cleared == 0:
        index.bucket_count = min(_GROWTH * index.bucket_count, index.capacity)
    buckets, first = array_at(index.buckets, (index.capacity,), np.uint32), index.cleared
    index.cleared = min(first + _BUCKETS_A_CHORE * chores, index.bucket_count)
    for bucket in range(first, index.cleared):
        buckets[np.uint64(bucket)] = 0
    chores -= (index.cleared - first) // _BUCKETS_A_CHORE
    while chores > 0 and index.linked < index.count:
        index.linked += 1
        _link(index, index.linked)
        chores -= 1
    if chores > 0:
        index.cleared = index.linked = 0
        is_largest = index.bucket_count == index.capacity
        index.crowded_at = index.capacity + 1 if is_largest else index.bucket_count // 2
    return int(chores)


@routine
def empty(index: Record) -> None:
    index.count = index.cleared = index.linked = index.crowded_at = 0
    index.bucket_count = _FIRST_BUCKETS // _GROWTH
    spread(index, _FIRST_BUCKETS)


@inline
def room(index: Record) -> int:
    return int(index.capacity - 1 - index.count)


@inline
def expect(index: Record, short_hash: int) -> None:
    """Say that this hash will soon be looked up."""
    prefetch(_bucket_for(index, short_hash))


@inline
def newest(index: Record, short_hash: int) -> int:
    """The first record that might have this hash. Each names the next, as `older`."""
    return np.int64(_bucket_for(index, short_hash).newest)  # type: ignore[return-value]


@inline
def append(index: Record, short_hash: int) -> int:
    """The number of a new record, for the caller to fill in. There must be room."""
    index.count += 1
    _header_of(index, index.count).hash = short_hash
    _link(index, index.count)
    return int(index.count)


@inline
def drop_last(index: Record) -> None:
    header = _header_of(index, index.count)
    _bucket_for(index, header.hash).newest = header.older
    index.count -= 1
