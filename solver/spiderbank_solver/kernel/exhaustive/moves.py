"""Every legal move, for the exhaustive pass. Nothing is pruned here."""

from spiderbank_solver.kernel.bits import DEAL, FULL_RUN, pack_move, rank_of, unpack_move
from spiderbank_solver.kernel.exhaustive.workspace import pile_number
from spiderbank_solver.kernel.jit import Array, Record, inline, routine
from spiderbank_solver.kernel.table import RELAXED, stock_card


@inline
def _joined(space: Record, number: int, head: int, length: int) -> int:
    pile = space.piles[number]
    if pile.top != head + 1:
        return pile_number(space, number, head, length, 0)
    return pile_number(space, pile.below, pile.head, pile.length + length, pile.on_hidden)


@inline
def _settled(space: Record, number: int) -> int:
    """A pile less the finished runs on top of it."""
    while space.piles[number].length == FULL_RUN:
        number = space.piles[number].below
    return number


@inline
def _landed(space: Record, number: int, head: int, length: int) -> int:
    return _settled(space, _joined(space, number, head, length))


@inline
def lay_out_fields(space: Record, fields: Array) -> None:
    table = space.table
    for column in range(table.columns):
        fields[column] = 0
        for height in range(table.heights[column]):
            card = table.cards[column, height]
            if height <= table.hidden[column]:
                fields[column] = pile_number(space, fields[column], card, 1, min(height, 1))
            else:
                fields[column] = _joined(space, fields[column], card, 1)
    fields[table.columns] = 0


@routine
def list_moves(space: Record) -> int:
    """Put the legal moves of `space.current` in `space.moves`, and count them."""
    fields, columns, total = space.current, space.table.columns, 0
    can_deal = fields[columns] < space.table.stock_rows
    for source in range(columns):
        pile = space.piles[fields[source]]
        if pile.length == 0:
            can_deal = can_deal and space.table.deal_rule == RELAXED
            continue
        for target in range(columns):
            if target == source:
                continue
            if fields[target] == 0:
                for count in range(1, pile.length + 1):
                    space.moves[total] = pack_move(source, target, count)
                    total += 1
            else:
                count = rank_of(space.piles[fields[target]].top) - rank_of(pile.top)
                if 1 <= count <= pile.length:
                    space.moves[total] = pack_move(source, target, count)
                    total += 1
    if can_deal:
        space.moves[total] = DEAL
        total += 1
    return total


@routine
def make_child(space: Record, move: int) -> None:
    """Put `space.current`, after a legal move, in `space.child`."""
    fields, child, columns = space.current, space.child, space.table.columns
    for field in range(len(fields)):
        child[field] = fields[field]
    if move == DEAL:
        for column in range(columns):
            card = stock_card(space.table, fields[columns], column)
            if card:
                child[column] = _landed(space, fields[column], card, 1)
        child[columns] += 1
        return
    source, target, count = unpack_move(move)
    pile = space.piles[fields[source]]
    if count == pile.length:
        child[source] = _settled(space, pile.below)
    else:
        left = pile.length - count
        child[source] = pile_number(space, pile.below, pile.head, left, pile.on_hidden)
    child[target] = _landed(space, fields[target], pile.top + count - 1, count)
