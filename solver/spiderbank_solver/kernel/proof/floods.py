"""The members of a flood: each is stored once, and the tidiest has its moves tried first."""

import numpy as np

from spiderbank_solver.kernel.bits import DEAL, MAX_COLUMNS, lowest_bit, mix, pack_move, rank_of
from spiderbank_solver.kernel.jit import Array, Record, inline, routine
from spiderbank_solver.kernel.memory import record_at
from spiderbank_solver.kernel.proof import index
from spiderbank_solver.kernel.proof.index import indexed
from spiderbank_solver.kernel.proof.piles import GAP, pile_at
from spiderbank_solver.kernel.proof.workspace import RANKINGS
from spiderbank_solver.kernel.states import GAVE_UP
from spiderbank_solver.kernel.table import RELAXED, stock_card

_FIRST_RANKING = 40

MEMBER = indexed(piles=("u4", MAX_COLUMNS), parent="u4", next_waiting="u4", move="i2")
_MEMBER_BYTES = MEMBER.itemsize


@inline
def member_at(space: Record, number: int) -> Record:
    return record_at(space.members.records + number * _MEMBER_BYTES, MEMBER)


@inline
def _is_rearranged(space: Record, flood: Record, piles: Array) -> bool:
    """Whether the child has these piles, but for the order of columns that get no more cards.

    No rule tells such columns apart. Those that trade places count as read to the table.
    """
    columns, stock, moved = (
        space.table.columns,
        space.table.stock[flood.row * space.table.columns :],
        0,
    )
    for column in range(columns):
        if piles[column] != space.child[column]:
            if stock[column]:
                return False
            moved |= 1 << column
    unmatched = moved
    for column in range(columns if moved else 0):
        if moved >> column & 1:
            other = 0
            while not (unmatched >> other & 1 and piles[other] == space.child[column]):
                other += 1
                if other == columns:
                    return False
            unmatched ^= 1 << other
    for column in range(columns if moved else 0):
        if moved >> column & 1:
            flood.unread[column] = 0
    return True


@routine
def admit(space: Record, flood: Record, move: int) -> None:
    """Make `space.child` a member that waits its turn, unless it is one already."""
    columns, digest = space.table.columns, np.uint64(flood.first)
    for column in range(columns):
        place = column + 1 if stock_card(space.table, flood.row, column) else 0
        digest += mix(np.uint64(place << 32), space.child[column])
    short_hash = index.shorten(mix(digest, 0))
    number = index.newest(space.members, short_hash)
    while number >= flood.first:
        member = member_at(space, number)
        if member.hash == short_hash and _is_rearranged(space, flood, member.piles):
            return
        number = member.older
    if index.room(space.members) < 1:
        space.state = GAVE_UP
        return
    number = index.append(space.members, short_hash)
    member, disorder = member_at(space, number), 0
    member.parent, member.next_waiting, member.move = flood.member, 0, move
    for column in range(columns):
        member.piles[column] = space.child[column]
        disorder += 2 * pile_at(space, space.child[column]).layers + (space.child[column] != GAP)
    if number == flood.first:
        flood.first_disorder = disorder
    ranking = min(max(disorder - flood.first_disorder + _FIRST_RANKING, 0), RANKINGS - 1)
    if flood.occupied >> ranking & 1:
        member_at(space, flood.newest[ranking]).next_waiting = number
    else:
        flood.oldest[ranking] = number
        flood.occupied |= 1 << ranking
    flood.newest[ranking] = number


@inline
def _offer(flood: Record, move: int) -> None:
    flood.moves[flood.move_count] = move
    flood.move_count += 1


@inline
def _offer_gap_moves(space: Record, flood: Record, piles: Array, gaps: int) -> None:
    """Gaps that get no more cards are all alike, and such a column gains nothing by moving."""
    stock = space.table.stock[flood.row * space.table.columns :]
    while gaps:
        target = lowest_bit(gaps)
        gaps = gaps & gaps - 1 if stock[target] else 0  # the stock is dealt from the left
        for source in range(space.table.columns):
            pile = pile_at(space, piles[source])
            most = pile.length
            if pile.below == GAP and not stock[source] and not stock[target]:
                most -= 1
                flood.unread[source] = 0
            for count in range(most, 0, -1):
                _offer(flood, pack_move(source, target, count))


@routine
def take_next_member(space: Record, flood: Record) -> None:
    """List its legal moves, and count its top runs and gaps as read."""
    ranking = lowest_bit(flood.occupied)
    flood.member = flood.oldest[ranking]
    member, columns, gaps = member_at(space, flood.member), space.table.columns, 0
    flood.oldest[ranking] = member.next_waiting
    if not member.next_waiting:
        flood.occupied ^= 1 << ranking
    flood.move_count, flood.moves_tried = 0, 0
    for source in range(columns):
        pile = pile_at(space, member.piles[source])
        flood.unread[source] = min(flood.unread[source], pile.layers - 1)
        if pile.length == 0:
            gaps |= 1 << source
            continue
        for target in range(columns):
            count = rank_of(pile_at(space, member.piles[target]).end) - rank_of(pile.end)
            if 1 <= count <= pile.length:
                _offer(flood, pack_move(source, target, count))
    _offer_gap_moves(space, flood, member.piles, gaps)
    if flood.row < space.table.stock_rows and (space.table.deal_rule == RELAXED or not gaps):
        _offer(flood, DEAL)
