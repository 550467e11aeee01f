"""A growing list of records in the host's memory, which can be found again by their hash.

It starts with a few buckets and clears only those, so emptying it costs nothing and the memory may
be dirty. It knows no keys: each user walks a bucket and compares its records whole, so a false hit
cannot happen. Records are numbered from 1, and 0 ends a bucket.
"""

from typing import Any

import numpy as np

from spiderbank_solver.kernel.jit import Hash, Record, inline, record, routine
from spiderbank_solver.kernel.memory import array_at, record_at

_FIRST_BUCKETS = 64
_GROWTH = 4

INDEX = record(
    records="i8",  # an address, like the next
    buckets="i8",
    record_bytes="i8",
    capacity="i8",
    count="i8",
    bucket_count="i8",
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
    index.record_bytes, index.capacity = record_bytes, min(size // (record_bytes + 8), 1 << 30)
    index.records, index.buckets = address, address + index.capacity * record_bytes
    return address + size


@inline
def address_of(index: Record, number: int) -> int:
    return int(index.records + number * index.record_bytes)


@inline
def _bucket_for(index: Record, short_hash: int) -> Record:
    return record_at(index.buckets + 4 * (short_hash * index.bucket_count >> 31), _BUCKET)


@inline
def shorten(full: Hash) -> int:
    """The 31 bits of a hash that a record keeps."""
    return np.int64(full >> np.uint64(33))  # type: ignore[return-value]


@inline
def _link(index: Record, number: int) -> None:
    header = record_at(address_of(index, number), _HEADER)
    bucket = _bucket_for(index, header.hash)
    header.older, bucket.newest = bucket.newest, number


@routine
def _spread(index: Record, bucket_count: int) -> None:
    index.bucket_count = min(bucket_count, 2 * index.capacity)
    buckets = array_at(index.buckets, (index.bucket_count,), np.uint32)
    for bucket in range(len(buckets)):
        buckets[bucket] = 0
    for number in range(1, index.count + 1):
        _link(index, number)


@inline
def empty(index: Record) -> None:
    index.count = 0
    _spread(index, _FIRST_BUCKETS)


@inline
def room(index: Record) -> int:
    return int(index.capacity - 1 - index.count)


@inline
def newest(index: Record, short_hash: int) -> int:
    """The first record that might have this hash. Each names the next, as `older`."""
    return np.int64(_bucket_for(index, short_hash).newest)  # type: ignore[return-value]


@routine
def append(index: Record, short_hash: int) -> int:
    """The number of a new record, for the caller to fill in. There must be room."""
    if 2 * index.count >= index.bucket_count < 2 * index.capacity:
        _spread(index, _GROWTH * index.bucket_count)
    index.count += 1
    record_at(address_of(index, index.count), _HEADER).hash = short_hash
    _link(index, index.count)
    return int(index.count)


@inline
def drop_last(index: Record) -> None:
    header = record_at(address_of(index, index.count), _HEADER)
    _bucket_for(index, header.hash).newest = header.older
    index.count -= 1
