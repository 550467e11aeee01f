"""A priority queue of small integer priorities: one stack for each, lowest first."""

from spiderbank_solver.kernel.bits import lowest_bit
from spiderbank_solver.kernel.jit import Array, Record, inline, record

PRIORITIES = 1 << 14
HEADROOM = 40_000
"""How far costs may fall below the first one queued. A priority is a quarter of a cost."""
_WORDS = PRIORITIES // 64

FRONTIER = record(lowest_word="i8", occupied=("i8", _WORDS), newest=("i4", PRIORITIES))


@inline
def clear(frontier: Record) -> None:
    frontier.lowest_word = _WORDS
    for word in range(_WORDS):
        frontier.occupied[word] = 0


@inline
def clamp(priority: int) -> int:
    return min(max(priority, 0), PRIORITIES - 1)


@inline
def push(frontier: Record, links: Array, item: int, priority: int) -> None:
    """Queue `item`, an index into `links`, which chains the items of one priority."""
    priority = clamp(priority)
    word, bit = priority >> 6, 1 << (priority & 63)
    links[item] = frontier.newest[priority] if frontier.occupied[word] & bit else -1
    frontier.newest[priority] = item
    frontier.occupied[word] |= bit
    frontier.lowest_word = min(frontier.lowest_word, word)


@inline
def pop(frontier: Record, links: Array) -> tuple[int, int]:
    """The newest item of the lowest priority, and that priority. The item is -1 if none is left."""
    word = frontier.lowest_word
    while word < _WORDS and frontier.occupied[word] == 0:
        word += 1
    frontier.lowest_word = word
    if word == _WORDS:
        return -1, 0
    priority = word << 6 | lowest_bit(frontier.occupied[word])
    item = frontier.newest[priority]
    frontier.newest[priority] = links[item]
    if links[item] < 0:
        frontier.occupied[word] ^= 1 << (priority & 63)
    return item, priority
