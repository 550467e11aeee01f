"""A priority queue of small integer priorities: a list for each, the newest first."""

from spiderbank_solver.kernel.bits import lowest_bit
from spiderbank_solver.kernel.jit import Record, inline
from spiderbank_solver.kernel.staged.tables import choice_at
from spiderbank_solver.kernel.staged.workspace import PRIORITIES

HEADROOM = 40_000
"""How far costs may fall below the first one queued. A priority is a quarter of a cost."""
_WORDS = PRIORITIES // 64


@inline
def clear(frontier: Record) -> None:
    frontier.lowest_word = _WORDS
    for word in range(_WORDS):
        frontier.occupied[word & _WORDS - 1] = 0


@inline
def clamp(priority: int) -> int:
    return min(max(priority, 0), PRIORITIES - 1)


@inline
def push(space: Record, item: int, priority: int) -> None:
    """Queue the number of a choice or of a position."""
    frontier, priority = space.frontier, clamp(priority)
    word, place = priority >> 6, priority & 63
    is_occupied = frontier.occupied[word] >> place & 1
    choice_at(space, item).older = frontier.newest[priority] | is_occupied - 1
    frontier.newest[priority] = item
    frontier.occupied[word] |= 1 << place
    frontier.lowest_word = min(frontier.lowest_word, word)


@inline
def pop(space: Record) -> tuple[int, int]:
    """The newest item of the lowest priority, and that priority. The item is -1 if none is left."""
    frontier = space.frontier
    word = frontier.lowest_word
    while word < _WORDS and frontier.occupied[word & _WORDS - 1] == 0:
        word += 1
    frontier.lowest_word = word
    if word == _WORDS:
        return -1, 0
    priority = (word << 6 | lowest_bit(frontier.occupied[word & _WORDS - 1])) & PRIORITIES - 1
    item = frontier.newest[priority]
    frontier.newest[priority] = older = choice_at(space, item).older
    frontier.occupied[word & _WORDS - 1] ^= (older < 0) << (priority & 63)
    return item, priority
