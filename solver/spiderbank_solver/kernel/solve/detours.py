"""Dropping detours from a win: cards that move twice where once, or never, would do."""

from spiderbank_solver.kernel.bits import DEAL, pack_move, unpack_move
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.memory import copy_record
from spiderbank_solver.kernel.solve.workspace import DROPPING_DETOURS
from spiderbank_solver.kernel.table import can_move, is_same, make_move

_REACH = 24
"""How many moves may lie between the two legs of a detour."""
_NOWHERE = -1
_NODES_A_TRY = 8


@routine
def _take_shortcut(space: Record, first: int, last: int, place: int, direct: int) -> bool:
    """Try the moves between two legs without them, and with `direct` put in at `place`."""
    old, new, length = space.trials[1], space.trials[2], last - first - (place == _NOWHERE)
    copy_record(new, space.trials[0])
    for index in range(length):
        move = direct if index == place else space.line[first + 1 + index - (0 <= place < index)]
        if not can_move(new, move):
            return False
        make_move(new, move)
        space.shortcut[index] = move
    copy_record(old, space.trials[0])
    for index in range(first, last + 1):
        make_move(old, space.line[index])
    if not is_same(old, new):
        return False
    saved = last + 1 - first - length
    space.line_length -= saved
    for index in range(first, space.line_length):
        is_new = index < first + length
        space.line[index] = space.shortcut[index - first] if is_new else space.line[index + saved]
    return True


@inline
def _drop_detour(space: Record, first: int) -> bool:
    home, stop, count = unpack_move(space.line[first])
    for last in range(first, min(first + _REACH, space.line_length)):
        if space.line[last] == DEAL:
            return False
        source, target, moved = unpack_move(space.line[last])
        if source == stop and moved == count:
            direct = pack_move(home, target, count)
            if target == home:
                return _take_shortcut(space, first, last, _NOWHERE, direct)
            return _take_shortcut(space, first, last, 0, direct) or _take_shortcut(
                space, first, last, last - first - 1, direct
            )
    return False


@inline
def begin_dropping_detours(space: Record) -> None:
    """`trials[0]` follows the line for its `kept` moves."""
    copy_record(space.trials[0], space.table)
    space.phase, space.kept, space.detour_from = DROPPING_DETOURS, 0, 0


@routine
def drop_detours(space: Record, nodes: int) -> bool:
    """Work for about as long as that many nodes take, and say whether the line is finished."""
    while space.detour_from < space.line_length:
        first = space.detour_from
        if space.kept < first:
            make_move(space.trials[0], space.line[space.kept])
            space.kept += 1
            nodes -= 1
        elif _drop_detour(space, first):
            begin_dropping_detours(space)
            space.detour_from = max(first - _REACH, 0)
        else:
            space.detour_from += 1
            nodes -= _NODES_A_TRY
        if nodes <= 0:
            return False
    return True
