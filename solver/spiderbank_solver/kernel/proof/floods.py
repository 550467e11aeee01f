"""The members of a flood: each is stored once, and the likeliest has its moves tried first."""

import numpy as np

from spiderbank_solver.kernel.bits import (
    DEAL,
    FULL_RUN,
    MAX_COLUMNS,
    OUT,
    lowest_bit,
    mix,
    pack_move,
    rank_of,
    unpack_move,
)
from spiderbank_solver.kernel.jit import Array, Record, inline, routine
from spiderbank_solver.kernel.memory import array_at
from spiderbank_solver.kernel.proof import index
from spiderbank_solver.kernel.proof.index import indexed
from spiderbank_solver.kernel.proof.stacks import EMPTY, stack_at
from spiderbank_solver.kernel.proof.workspace import RANKINGS
from spiderbank_solver.kernel.states import GAVE_UP
from spiderbank_solver.kernel.table import SHORT, may_deal_onto_empty

_FIRST_RANKING = 24
_MOST_USES = 32
_STALENESS = np.array([uses.bit_length() for uses in range(_MOST_USES + 1)], np.int8)

MEMBER = indexed(
    stacks=("u4", MAX_COLUMNS), parent="u4", next_waiting="u4", move="i2", has_moved="i1"
)


@inline
def member_at(space: Record, number: int) -> Record:
    return array_at(space.members.records, (space.members.capacity,), MEMBER)[np.uint64(number)]


@inline
def _is_rearranged(space: Record, flood: Record, stacks: Array) -> bool:
    """Whether the child has these stacks, but for the order of columns that get no more cards.

    No rule tells such columns apart. Those that trade places count as read to the table.
    """
    columns, moved = space.table.columns, 0
    for column in range(columns):
        if stacks[column] != space.child[column]:
            if column < flood.dealt_to:
                return False
            moved |= 1 << column
    unmatched = moved
    for column in range(columns if moved else 0):
        if moved >> column & 1:
            other = 0
            while not (unmatched >> other & 1 and stacks[other] == space.child[column]):
                other += 1
                if other == columns:
                    return False
            unmatched ^= 1 << other
    for column in range(columns if moved else 0):
        if moved >> column & 1:
            flood.unread[column] = 0
    return True


@inline
def _disorder(space: Record, flood: Record) -> int:
    """Lower for fewer runs, and for a column that few members have. It only orders the search.

    Most members only combine columns that others have had, and so open no new way out.
    """
    runs, rarest = 0, _MOST_USES
    for column in range(space.table.columns):
        stack = stack_at(space, space.child[column])
        uses = np.int64(stack.uses) * (stack.flood == flood.serial)
        stack.flood, stack.uses = flood.serial, min(uses + 1, _MOST_USES)
        runs, rarest = runs + stack.layers, min(rarest, uses)
    return int(3 * runs + _STALENESS[rarest])


@inline
def _queue(space: Record, flood: Record, number: int, ranking: int) -> None:
    """The newest goes first: a line that is followed up leaves a plateau sooner."""
    member_at(space, number).next_waiting = flood.newest[ranking] * (flood.occupied >> ranking & 1)
    flood.newest[ranking] = number
    flood.occupied |= 1 << ranking


@routine
def admit(space: Record, flood: Record, move: int) -> None:
    """Make `space.child` a member that waits its turn, unless it is one already."""
    columns, digest = space.table.columns, np.uint64(flood.first)
    for column in range(columns):
        place = column + 1 if column < flood.dealt_to else 0
        digest += mix(np.uint64(place << 32), space.child[column])
    short_hash = index.shorten(mix(digest, 0))
    number = index.newest(space.members, short_hash)
    while number >= flood.first:
        member = member_at(space, number)
        if member.hash == short_hash and _is_rearranged(space, flood, member.stacks):
            return
        number = member.older
    if index.room(space.members) < 1:
        space.state = GAVE_UP
        return
    number = index.append(space.members, short_hash)
    member, disorder = member_at(space, number), _disorder(space, flood)
    member.parent, member.move, member.has_moved = flood.member, move, False
    for column in range(columns):
        member.stacks[column] = space.child[column]
    if number == flood.first:
        flood.first_disorder = disorder
    ranking = min(max(disorder - flood.first_disorder + _FIRST_RANKING, 0), RANKINGS - 1)
    _queue(space, flood, number, ranking)


@inline
def _offer(flood: Record, move: int) -> None:
    flood.moves[flood.move_count] = move
    flood.move_count += 1


@inline
def _offer_moves_to_empties(space: Record, flood: Record, stacks: Array, empties: int) -> None:
    """Empty columns that get no more cards are alike, and such a column gains nothing by moving."""
    while empties:
        target = lowest_bit(empties)
        empties = empties & empties - 1 if target < flood.dealt_to else 0
        for source in range(space.table.columns):
            stack = stack_at(space, stacks[source])
            most = stack.length
            if stack.below == EMPTY and min(source, target) >= flood.dealt_to:
                most -= 1
                flood.unread[source] = 0
            for count in range(most, 0, -1):
                _offer(flood, pack_move(source, target, count))


@inline
def _may_deal_onto_empties(space: Record, flood: Record, stacks: Array) -> bool:
    """The short rule refuses for the number of cards, so enough of them must count as read."""
    table, cards, in_top_runs = space.table, 0, 0
    for column in range(table.columns):
        cards += stack_at(space, stacks[column]).cards
        in_top_runs += stack_at(space, stacks[column]).length
    if table.deal_rule == SHORT and in_top_runs < table.columns <= cards:
        for column in range(table.columns):
            flood.unread[column] = 0
    return may_deal_onto_empty(table, cards)


@inline
def _is_plain_exit(space: Record, stacks: Array, move: int) -> bool:
    source, target, count = unpack_move(move)
    stack = stack_at(space, stacks[source])
    is_misfit = rank_of(stack_at(space, stack.below).end) != rank_of(stack.head) + 1
    is_lift = count == stack.length and stack.below != EMPTY and is_misfit
    return bool(move == DEAL or target == OUT or is_lift)


@inline
def _put_off_exits(space: Record, flood: Record, member: Record, ranking: int) -> None:
    """Keep its other moves, and queue it again, behind the tidier members that those may make.

    The second time, keep the exits. An exit from a tidy member is the likeliest to win.
    """
    kept = 0
    for number in range(flood.move_count):
        move = flood.moves[number]
        if _is_plain_exit(space, member.stacks, move) == member.has_moved:
            flood.moves[kept] = move
            kept += 1
    if 0 < kept < flood.move_count:
        flood.move_count = kept
        if not member.has_moved:
            member.has_moved = True
            _queue(space, flood, flood.member, max(ranking - 1, 0))


@routine
def take_next_member(space: Record, flood: Record) -> None:
    """List its legal moves, and count its top runs and empty columns as read."""
    ranking = lowest_bit(flood.occupied)
    flood.member = flood.newest[ranking]
    member, columns, empties = member_at(space, flood.member), space.table.columns, 0
    flood.newest[ranking] = member.next_waiting
    if not member.next_waiting:
        flood.occupied ^= 1 << ranking
    flood.move_count, flood.moves_tried = 0, 0
    for source in range(columns):
        stack = stack_at(space, member.stacks[source])
        flood.unread[source] = min(flood.unread[source], stack.layers - 1)
        if stack.length == 0:
            empties |= 1 << source
            continue
        if stack.length == FULL_RUN:
            _offer(flood, pack_move(source, OUT, FULL_RUN))
        for target in range(columns):
            count = rank_of(stack_at(space, member.stacks[target]).end) - rank_of(stack.end)
            if 1 <= count <= stack.length:
                _offer(flood, pack_move(source, target, count))
    _offer_moves_to_empties(space, flood, member.stacks, empties)
    if flood.dealt_to and (not empties or _may_deal_onto_empties(space, flood, member.stacks)):
        _offer(flood, DEAL)
    _put_off_exits(space, flood, member, ranking)
