"""The staged search's tables, which lie in the caller's memory. None is read before it is set."""

import numpy as np

from spiderbank_solver.kernel.bits import slot_of
from spiderbank_solver.kernel.jit import Hash, Record, inline, record, routine
from spiderbank_solver.kernel.memory import array_at
from spiderbank_solver.kernel.staged.workspace import CHOICE, MAX_LINE, POSITION, STACK

MOST_POSITIONS = 1 << 19
_LEAST_POSITIONS = 1 << 10
_AMPLE_POSITIONS = 1 << 15
"""From here up, the room changes nothing until a table fills."""
_MOST_TALLIES = 1 << 16
_MOVE_TALLY = record(count="i4", best_standing="i4")  # of the positions that it was made from
_FAMILY_TALLY = record(count="i4")
_TALLY_BYTES = _MOVE_TALLY.itemsize + _FAMILY_TALLY.itemsize
_POSITION_BYTES, STACK_BYTES, _CHOICE_BYTES = POSITION.itemsize, STACK.itemsize, CHOICE.itemsize
_UNIT_BYTES = _POSITION_BYTES + 2 * (STACK_BYTES + _CHOICE_BYTES + 8)
"""A position, with two each of the stacks, the choices and the seen keys."""
LEAST_BYTES = _LEAST_POSITIONS * (_UNIT_BYTES + 2 * _TALLY_BYTES)
_SLOTS_A_CHORE = 32


@inline
def staged_bytes(nodes: int) -> int:
    """Memory for any round that spends that many nodes. A position costs at least one."""
    positions = min(max(nodes + nodes // 4, _AMPLE_POSITIONS), MOST_POSITIONS)
    return (positions + 7 & ~7) * _UNIT_BYTES + _MOST_TALLIES * _TALLY_BYTES


@routine
def place_tables(space: Record, address: int, size: int) -> None:
    """`size` is at least LEAST_BYTES."""
    with_all_tallies = (size - _MOST_TALLIES * _TALLY_BYTES) // _UNIT_BYTES
    capacity = max(with_all_tallies, size // (_UNIT_BYTES + 2 * _TALLY_BYTES))
    space.capacity = capacity = min(capacity, MOST_POSITIONS) & ~7
    space.most_slots = _LEAST_POSITIONS
    while space.most_slots <= capacity:
        space.most_slots *= 2
    space.positions = address
    space.stacks = space.positions + capacity * _POSITION_BYTES
    space.choices = space.stacks + 2 * capacity * STACK_BYTES
    space.seen = space.choices + 2 * capacity * _CHOICE_BYTES
    space.move_tally = space.seen + space.most_slots * 8
    space.family_tally = space.move_tally + min(space.most_slots, _MOST_TALLIES) * 8


@inline
def position_at(space: Record, number: int) -> Record:
    return array_at(space.positions, (space.capacity,), POSITION)[np.uint64(number)]


@inline
def stack_at(space: Record, number: int) -> Record:
    return array_at(space.stacks, (2 * space.capacity,), STACK)[np.uint64(number)]


@inline
def choice_at(space: Record, number: int) -> Record:
    return array_at(space.choices, (2 * space.capacity,), CHOICE)[np.uint64(number)]


@inline
def family_tally(space: Record, family: int) -> Record:
    return array_at(space.family_tally, (space.tally_mask + 1,), _FAMILY_TALLY)[np.uint64(family)]


@inline
def move_tally(space: Record, slot: int) -> Record:
    return array_at(space.move_tally, (space.tally_mask + 1,), _MOVE_TALLY)[np.uint64(slot)]


@inline
def time_left(space: Record) -> int:
    """Work that makes no nodes is counted in chores, so that it too ends with the slice."""
    return int(space.slice_end - space.nodes - space.chores)


@inline
def begin_forgetting(space: Record, positions: int) -> None:
    """Size the seen keys and the tallies for that many positions: small ones stay in cache."""
    slots = 256
    while slots < min(2 * positions, space.most_slots):
        slots *= 2
    space.slot_mask, space.tally_mask = slots - 1, min(slots, _MOST_TALLIES) - 1
    space.forgotten = 0


@routine
def forget(space: Record) -> None:
    """Go on emptying them, for the rest of the slice."""
    first, chores = space.forgotten, time_left(space)
    space.forgotten = last = min(first + _SLOTS_A_CHORE * chores, space.slot_mask + 1)
    space.chores += (last - first) // _SLOTS_A_CHORE
    seen = array_at(space.seen, (space.most_slots,), np.uint64)
    moves = array_at(space.move_tally, (space.tally_mask + 1,), np.uint64)
    families = array_at(space.family_tally, (space.tally_mask + 1,), np.uint32)
    for slot in range(first, last):
        seen[np.uint64(slot)] = 0
    for slot in range(first, min(last, space.tally_mask + 1)):
        moves[np.uint64(slot)] = families[np.uint64(slot)] = 0


@inline
def is_new(space: Record, key: Hash, moves: int) -> bool:
    """Remember a key, and say whether it was new or, where length matters, reached sooner.

    53 bits of it are kept. A false hit only hides a position from a search that proves nothing.
    """
    low_bits = np.uint64(2 * MAX_LINE - 1)
    key = key & ~low_bits | np.uint64(1 if space.stop_at_win else 1 + moves)  # 0 marks a free slot
    seen, slot = array_at(space.seen, (space.most_slots,), np.uint64), slot_of(key, space.slot_mask)
    while seen[np.uint64(slot)] != 0:
        if seen[np.uint64(slot)] ^ key <= low_bits:
            if seen[np.uint64(slot)] <= key:
                return False
            break
        slot = (slot + 1) & space.slot_mask
    seen[np.uint64(slot)] = key
    return True
