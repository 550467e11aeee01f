"""Building piles, and the positions that moves and deals make of them."""

import numpy as np

from spiderbank_solver.kernel.bits import DEAL, FULL_RUN, MAX_COLUMNS, mix, rank_of, unpack_move
from spiderbank_solver.kernel.jit import Hash, Record, inline, routine
from spiderbank_solver.kernel.staged.costs import dealt_cost, stacked_cost
from spiderbank_solver.kernel.staged.workspace import GUIDE, JUDGE
from spiderbank_solver.kernel.table import stock_card


@inline
def is_empty(pile_number: int) -> bool:
    return pile_number < MAX_COLUMNS


@inline
def _key(under: Record, head: int, length: int, on_hidden: int) -> Hash:
    return mix(under.key, head | length << 8 | on_hidden << 16)


@inline
def _price(space: Record, pile: Record, column: int) -> None:
    under = space.piles[pile.below]
    pile.stage = space.stage
    pile.cost[GUIDE] = stacked_cost(space, GUIDE, under, pile.head, pile.length, pile.on_hidden)
    if space.stage < space.table.stock_rows:
        pile.cost[JUDGE] = stacked_cost(space, JUDGE, under, pile.head, pile.length, pile.on_hidden)
        pile.dealt_cost = dealt_cost(space, pile, column)


@routine
def _stack(space: Record, column: int, below: int, head: int, length: int, on_hidden: int) -> int:
    """A new pile: a run on top of pile `below`."""
    number: int = space.pile_count
    space.pile_count += 1
    pile, under = space.piles[np.uint32(number)], space.piles[np.uint32(below)]
    pile.below, pile.head, pile.length, pile.on_hidden = below, head, length, on_hidden
    pile.top = head - length + 1
    pile.key = _key(under, head, length, on_hidden)
    pile.beneath = under.beneath | ((1 << under.length) - 1) << under.top
    pile.hidden = under.hidden + on_hidden
    pile.runs = under.runs + 1
    misfit = (under.top != 0) & (rank_of(under.top) != rank_of(head) + 1)
    pile.misfits = under.misfits + misfit
    pile.anchor = np.int32(mix(under.key, head)) if misfit | on_hidden else under.anchor
    _price(space, pile, column)
    return number


@inline
def _count_in(position: Record, pile: Record, sign: int) -> None:
    position.key += pile.key * np.uint64(sign)
    position.cost += pile.cost[GUIDE] * sign
    position.dealt_cost += pile.dealt_cost * sign
    position.family += pile.anchor * sign
    position.runs += pile.runs * sign
    position.empties += (pile.top == 0) * sign


@inline
def _put(space: Record, position: Record, column: int, number: int) -> None:
    _count_in(position, space.piles[position.piles[column]], -1)
    position.piles[column] = number
    _count_in(position, space.piles[position.piles[column]], 1)


@routine
def add_up(space: Record, position: Record) -> None:
    """Bring a position's piles to the present stage's weights, and sum them afresh."""
    position.key = position.cost = position.dealt_cost = position.family = 0
    position.runs = position.empties = 0
    for column in range(space.table.columns):
        number, stale = position.piles[column], 0
        while space.piles[number].stage != space.stage:
            space.chain[stale] = number
            stale += 1
            number = space.piles[number].below
        for index in range(stale - 1, -1, -1):
            _price(space, space.piles[space.chain[index]], column)
        _count_in(position, space.piles[position.piles[column]], 1)


@inline
def _joined(space: Record, column: int, below: int, head: int, length: int) -> int:
    """A new pile: a face-up run on pile `below`, one with its top run if the two fit."""
    pile, on_hidden = space.piles[below], 0
    if pile.top == head + 1:
        below, on_hidden, head, length = pile.below, pile.on_hidden, pile.head, pile.length + length
    return _stack(space, column, below, head, length, on_hidden)


@inline
def _settle(space: Record, position: Record, column: int, number: int) -> None:
    """Put a pile in a column, less the finished runs on top of it."""
    while space.piles[number].length == FULL_RUN:
        position.cleared += 1
        number = space.piles[number].below
    _put(space, position, column, number)


@inline
def _land(space: Record, position: Record, column: int, head: int, length: int) -> None:
    _settle(space, position, column, _joined(space, column, position.piles[column], head, length))


@inline
def _uncovered_key(space: Record, number: int) -> Hash:
    while space.piles[number].length == FULL_RUN:
        number = space.piles[number].below
    return space.piles[number].key


@inline
def key_after(space: Record, position: Record, move: int) -> Hash:
    """The key that `play` would give, without building anything."""
    source, target, count = unpack_move(move)
    pile, onto = space.piles[position.piles[source]], space.piles[position.piles[target]]
    key = position.key - pile.key - onto.key
    under, head = space.piles[pile.below], pile.top + count - 1
    if count == pile.length:
        key += _uncovered_key(space, pile.below)
    else:
        key += _key(under, pile.head, pile.length - count, pile.on_hidden)
    if onto.top != head + 1:
        return key + _key(onto, head, count, 0)
    if onto.length + count == FULL_RUN:
        return key + _uncovered_key(space, onto.below)
    return key + _key(space.piles[onto.below], onto.head, onto.length + count, onto.on_hidden)


@inline
def _child(space: Record, parent: int, move: int) -> int:
    number: int = space.position_count
    space.position_count += 1
    space.positions[np.uint32(number)] = space.positions[np.uint32(parent)]
    position = space.positions[np.uint32(number)]
    position.parent, position.move = parent, move
    position.moves += 1
    return number


@routine
def play(space: Record, parent: int, move: int) -> int:
    """A new position: `parent` after a legal move of cards."""
    number = _child(space, parent, move)
    position = space.positions[np.uint32(number)]
    source, target, count = unpack_move(move)
    pile = space.piles[position.piles[source]]
    if count == pile.length:
        _settle(space, position, source, pile.below)
    else:
        rest = _stack(space, source, pile.below, pile.head, pile.length - count, pile.on_hidden)
        _put(space, position, source, rest)
    _land(space, position, target, pile.top + count - 1, count)
    return number


@routine
def deal_row(space: Record, parent: int) -> int:
    """A new position: `parent` after the deal that opens the present stage."""
    number = _child(space, parent, DEAL)
    position = space.positions[number]
    add_up(space, position)
    for column in range(space.table.columns):
        card = stock_card(space.table, space.stage - 1, column)
        if card:
            _land(space, position, column, card, 1)
    return number


@routine
def lay_out(space: Record, ordered: int) -> None:
    """Make position 0. Unless `ordered`, positions that differ only in column order share a key."""
    cards, root = space.table, space.positions[0]
    space.pile_count, space.position_count = MAX_COLUMNS, 1
    root.move = root.moves = root.cleared = root.standing = 0
    for column in range(cards.columns):
        root.piles[column] = column
        space.piles[column].key = mix(np.uint64(ordered), column * ordered)
        for height in range(cards.heights[column]):
            card = cards.cards[column, height]
            if height <= cards.hidden[column]:
                root.piles[column] = _stack(
                    space, column, root.piles[column], card, 1, min(height, 1)
                )
            else:
                root.piles[column] = _joined(space, column, root.piles[column], card, 1)
    add_up(space, root)
