"""The staged search's transposition table.

Keys are 64 bits wide. A false hit only hides a position from a search that proves nothing.
"""

import numpy as np

from spiderbank_solver.kernel.bits import slot_of
from spiderbank_solver.kernel.jit import Hash, Record, inline
from spiderbank_solver.kernel.staged.workspace import MAX_SLOTS, TALLY_SLOTS


@inline
def forget(space: Record, positions: int) -> None:
    """Empty the table and the tallies, sized for that many positions: small ones stay in cache."""
    slots = 256
    while slots < min(2 * positions, MAX_SLOTS):
        slots *= 2
    space.slot_mask = slots - 1
    space.tally_mask = min(slots, TALLY_SLOTS) - 1
    for slot in range(slots):
        space.seen[slot] = 0
    for slot in range(space.tally_mask + 1):
        space.family_tally[slot] = 0
        space.move_tally[slot, 0] = 0


@inline
def is_new(space: Record, key: Hash) -> bool:
    """Remember a key, and say whether it was new."""
    key |= np.uint64(1)  # 0 marks a free slot
    slot = slot_of(key, space.slot_mask)
    while space.seen[slot] != 0:
        if space.seen[slot] == key:
            return False
        slot = (slot + 1) & space.slot_mask
    space.seen[slot] = key
    return True
