"""Looking ahead without going round in circles, though no call remembers another.

Each move is a step of some length, short if it looks useful. The search rates every position
within a distance, the largest that it can finish inside the budget, and heads for the best, less a
toll for the distance. One move on, that position is nearer, and everything as near was searched
before, so it is found again. So the best rating strictly rises until a card is turned, a run is
cleared or the stock is dealt, and none of those can be undone.
"""

import numpy as np

from spiderbank_solver.kernel.bits import DEAL, lowest_bit, pack_move, rank_of, slot_of
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.lookahead.features import ON_FIT, ON_TABLE
from spiderbank_solver.kernel.lookahead.network import rate
from spiderbank_solver.kernel.lookahead.piles import lay_out, move_cards, plain_fill
from spiderbank_solver.kernel.lookahead.workspace import (
    LEVEL_RING,
    MAX_EDGES,
    MAX_PILES,
    MAX_PLAN,
    MAX_POSITIONS,
)
from spiderbank_solver.kernel.table import NO_MOVE, UNSEEN

# The length of each kind of step. With _AFTER_TURN added, each must stay below LEVEL_RING.
_FREES = 1
_TO_EMPTY = 2
_SPLIT_LONGER = 2
_SIDEWAYS = 3
_SPLIT = 6
_SPLIT_TO_EMPTY = 10
_AFTER_TURN = 1

_TOLL = 700
_TURN_BONUS = 600_000
"""Without it the network, which has seen little of hasty deals, makes too many."""

_HOPELESS, _BREAKTHROUGH, _WINNING = -(1 << 50), 1 << 40, 1 << 45
_SPLITS = -1
_LEAST_BUDGET = 200
_LAST_RESORT = 8
"""How many times the budget is spent before the game is called stuck."""
_MOST_MOVES, _MOST_NEW_PILES = 512, 64


@inline
def _queue(space: Record, parent: int, move: int, distance: int) -> None:
    edge = space.edges[space.edge_count]
    edge.parent, edge.move, edge.next = parent, move, space.newest_edge[distance % LEVEL_RING]
    space.newest_edge[distance % LEVEL_RING] = space.edge_count
    space.edge_count += 1


@inline
def _step(pile: Record, onto: Record, count: int) -> int:
    suited = onto.top == pile.top + count
    if count < pile.length:
        if onto.cards == 0:
            return _SPLIT_TO_EMPTY
        return _SPLIT_LONGER if suited and onto.length + count > pile.length else _SPLIT
    if onto.cards == 0:
        return _TO_EMPTY
    return _SIDEWAYS if pile.link == ON_FIT and not suited else _FREES


@routine
def _queue_moves(space: Record, number: int, distance: int, splits: bool) -> None:
    """Splits are many and seldom reached, so one edge stands in for them until they are due."""
    piles, tops, columns = space.positions[number].piles, space.tops, space.table.columns
    for rank in range(16):
        tops[rank] = 0
    spared = 0
    for column in range(columns):
        tops[rank_of(space.piles[piles[column]].top)] |= 1 << column
        spared |= (piles[column] == 1) << column
    if tops[UNSEEN] and space.stops_at_turn:
        return
    dealt_to = tops[0] & ~spared
    empties = dealt_to & -dealt_to | spared & -spared  # one of each kind
    if splits:
        distance -= _SPLIT_LONGER
    else:
        distance += _AFTER_TURN * (tops[UNSEEN] != 0)
        _queue(space, number, _SPLITS, distance + _SPLIT_LONGER)
    for source in range(columns):
        pile = space.piles[piles[source]]
        for count in range(1 if splits else max(pile.length, 1), pile.length + (not splits)):
            targets = tops[rank_of(pile.top) + count] | empties
            while targets:
                target = lowest_bit(targets)
                targets &= targets - 1
                onto = space.piles[piles[target]]
                is_idle = (
                    count == pile.length and pile.link == ON_TABLE and piles[target] == pile.below
                )
                if not is_idle:
                    step = _step(pile, onto, count)
                    _queue(space, number, pack_move(source, target, count), distance + step)


@routine
def _fill_table(space: Record, plan_length: int) -> int:
    """Fill the empty columns of `space.rated`, adding the moves to a plan. Returns its length."""
    while True:
        move = plain_fill(space, space.rated)
        if move == NO_MOVE:
            return plan_length
        move_cards(space, space.rated, move)
        space.plan[plan_length] = move
        plan_length += 1


@inline
def _cards_and_face_down(space: Record) -> tuple[int, int]:
    cards, face_down = 0, 0
    for column in range(space.table.columns):
        pile = space.piles[space.rated[column]]
        cards += pile.cards
        face_down += pile.hidden - (pile.top == UNSEEN)
    return cards, face_down


@inline
def _take_up(space: Record, number: int) -> None:
    for column in range(space.table.columns):
        space.rated[column] = space.positions[number].piles[column]


@routine
def worth(space: Record, number: int) -> int:
    """The rating of a position: as it would be dealt onto, unless it has just turned a card."""
    table = space.table
    _take_up(space, number)
    fills = _fill_table(space, 0) if table.stock_rows else 0
    cards, face_down = _cards_and_face_down(space)
    if table.stock_rows == 0:
        breakthrough = cards < space.root_cards or face_down < space.root_face_down
        return rate(space) + _BREAKTHROUGH * breakthrough if cards else _WINNING
    if cards < table.columns and not table.relaxed:
        return _HOPELESS
    return int(
        rate(space) - fills * _TO_EMPTY * _TOLL + _TURN_BONUS * (face_down < space.root_face_down)
    )


@inline
def _is_new(space: Record, position: Record) -> bool:
    key = np.uint64(0)
    for column in range(space.table.columns):
        key += space.piles[position.piles[column]].key
    key |= np.uint64(1)  # 0 marks a free slot
    slot = slot_of(key, space.slot_mask)
    while space.seen[slot] != 0:
        if space.seen[slot] == key:
            return False
        slot = (slot + 1) & space.slot_mask
    space.seen[slot], position.slot = key, slot
    return True


@inline
def _begin(space: Record, budget: int) -> None:
    for number in range(space.position_count):
        space.seen[space.positions[number].slot] = 0
    space.slot_mask = 255
    while space.slot_mask < 2 * budget:
        space.slot_mask = 2 * space.slot_mask + 1
    for level in range(LEVEL_RING):
        space.newest_edge[level] = -1
    space.position_count, space.edge_count, space.nodes, space.best = 1, 0, 0, 0
    space.is_cut_short = False
    lay_out(space, space.positions[0].piles)
    _is_new(space, space.positions[0])
    _take_up(space, 0)
    space.root_cards, space.root_face_down = _cards_and_face_down(space)


@routine
def _search(space: Record, budget: int) -> int:
    """Set `space.best` to the position to head for, and return its rating."""
    budget = min(max(budget, _LEAST_BUDGET), MAX_POSITIONS - 3)
    _begin(space, budget)
    taken, best, best_worth = 0, 0, worth(space, 0)
    if best_worth == _HOPELESS:
        return best_worth
    _queue_moves(space, 0, 0, False)
    for distance in range(1, MAX_PLAN):
        settled_worth, level = best_worth, distance % LEVEL_RING
        while space.newest_edge[level] >= 0:
            edge, number = space.edges[space.newest_edge[level]], space.position_count
            space.newest_edge[level] = edge.next
            taken += 1
            if edge.move == _SPLITS:
                _queue_moves(space, edge.parent, distance, True)
                if space.edge_count > MAX_EDGES - _MOST_MOVES:
                    space.is_cut_short = True
                    return settled_worth
                continue
            space.nodes += 1
            space.positions[number] = space.positions[edge.parent]
            position = space.positions[number]
            position.parent, position.move = edge.parent, edge.move
            move_cards(space, position.piles, edge.move)
            if _is_new(space, position):
                space.position_count += 1
                value = worth(space, number)
                if value != _HOPELESS:
                    _queue_moves(space, number, distance, False)
                    if value - _TOLL * distance > best_worth:
                        best, best_worth = number, value - _TOLL * distance
            if (
                space.nodes > budget
                or space.edge_count > MAX_EDGES - _MOST_MOVES
                or space.pile_count > MAX_PILES - _MOST_NEW_PILES
            ):
                space.is_cut_short = True
                return settled_worth
        space.best = best
        if taken == space.edge_count or best_worth > _WINNING // 2:
            break
    return best_worth


@routine
def look_ahead(space: Record, budget: int) -> None:
    """Put the moves to make from `space.table` in `space.plan`. None means stuck."""
    table, value = space.table, _search(space, budget)
    if table.stock_rows == 0 and value < _BREAKTHROUGH // 2 and space.is_cut_short:
        value = _search(space, _LAST_RESORT * max(budget, _LEAST_BUDGET))
    space.plan_length, number = 0, space.best
    while number:
        space.plan_length += 1
        number = space.positions[number].parent
    number = space.best
    for index in range(space.plan_length - 1, -1, -1):
        space.plan[index] = space.positions[number].move
        number = space.positions[number].parent
    if table.stock_rows == 0 or value == _HOPELESS:
        return
    turned = False
    _take_up(space, space.best)
    space.plan_length = _fill_table(space, space.plan_length)
    for column in range(table.columns):
        turned |= space.piles[space.rated[column]].top == UNSEEN
    if not turned:
        space.plan[space.plan_length] = DEAL
        space.plan_length += 1
