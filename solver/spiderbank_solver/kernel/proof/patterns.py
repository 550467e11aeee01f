"""Lost positions, less the cards that played no part: any position with the same tops is lost too.

They are kept in a tree with one root for each row of the stock, and one level for each column.
A branch is a top part of that column, so a search follows every branch that fits.
"""

import numpy as np

from spiderbank_solver.kernel.bits import MAX_COLUMNS, mix
from spiderbank_solver.kernel.jit import Array, Record, inline, routine
from spiderbank_solver.kernel.memory import array_at
from spiderbank_solver.kernel.proof import index
from spiderbank_solver.kernel.proof.index import indexed
from spiderbank_solver.kernel.proof.stacks import ANYTHING, stack_at

_PROBES_A_NODE = 4

BRANCH = indexed(
    parent="u4",
    part="u4",
    followers="u4",  # a bit for each part that follows it, shared by many, to save most probes
)


@inline
def _branch_at(space: Record, number: int) -> Record:
    return array_at(space.patterns.records, (space.patterns.capacity,), BRANCH)[np.uint64(number)]


@inline
def _follower_bit(part: int) -> int:
    return 1 << (part * 0x9E3779B1 >> 27 & 31)


@inline
def _hash(parent: int, part: int) -> int:
    return index.shorten(mix(np.uint64(0), parent << 32 | part))


@inline
def _find(space: Record, parent: int, part: int) -> int:
    number = index.newest(space.patterns, _hash(parent, part))
    while number:
        branch = _branch_at(space, number)
        if branch.parent == parent and branch.part == part:
            break
        number = branch.older
    return number


@inline
def _grow(space: Record, parent: int, part: int) -> int:
    number = index.append(space.patterns, _hash(parent, part))
    branch = _branch_at(space, number)
    branch.parent, branch.part, branch.followers = parent, part, 0
    return number


@routine
def forget_patterns(space: Record) -> None:
    """Leave only the roots: that of a row has the row's number plus one."""
    index.empty(space.patterns)
    for row in range(space.table.stock_rows + 1):
        _grow(space, 0, row)


@routine
def remember_loss(space: Record, stacks: Array, row: int, unread: Array) -> None:
    if index.room(space.patterns) < MAX_COLUMNS:
        forget_patterns(space)  # they only save work
    number = row + 1
    for column in range(space.table.columns):
        part = stacks[column]
        for _ in range(unread[column]):
            part = stack_at(space, part).top_part
        stack_at(space, part).in_patterns |= 1 << column
        parent = _branch_at(space, number)
        found = _find(space, number, part) if parent.followers & _follower_bit(part) else 0
        parent.followers |= _follower_bit(part)
        number = found or _grow(space, number, part)
    space.uncounted += 1


@routine
def is_known_loss(space: Record, unread: Array) -> bool:
    """Whether a pattern fits `space.child`. If so, the layers that it names count as read."""
    columns = space.table.columns
    for column in range(columns):
        count, part = 0, space.child[column]
        while part != ANYTHING:
            space.parts[column, count] = part
            count += stack_at(space, part).in_patterns >> column & 1
            part = stack_at(space, part).top_part
        if count == 0:
            return False
        space.part_counts[column] = count
    column, probes = 0, 0
    space.branches[0], space.choices[0] = space.child_row + 1, space.part_counts[0]
    while 0 <= column < columns:
        if space.choices[column] == 0:
            column -= 1
            continue
        space.choices[column] -= 1  # the shortest first, since they say the most
        parent, part = space.branches[column], space.parts[column, space.choices[column]]
        if _branch_at(space, parent).followers & _follower_bit(part):
            probes += 1
            space.branches[column + 1] = _find(space, parent, part)
            if space.branches[column + 1]:
                column += 1
                if column < columns:
                    space.choices[column] = space.part_counts[column]
    space.uncounted += probes // _PROBES_A_NODE
    if column < 0:
        return False
    for column in range(columns):
        read = stack_at(space, space.parts[column, space.choices[column]]).layers
        unread[column] = min(unread[column], stack_at(space, space.child[column]).layers - read)
    return True
