"""Looking ahead without going round in circles, though no call remembers another.

Each move is a step of some length, short if it looks useful. The search rates every position
within a distance, the largest that it can finish inside the budget, and heads for the best, less a
toll for the distance. One move on, that position is nearer, and everything as near was searched
before, so it is found again. So the best rating strictly rises until a card is turned, a run is
cleared or the stock is dealt, and none of those can be undone.
"""

import numpy as np

from solver.kernel.bits import DEAL, lowest_bit, pack_move, rank_of, slot_of
from solver.kernel.hinting.features import ON_FIT, ON_TABLE
from solver.kernel.hinting.network import rate
from solver.kernel.hinting.outlook import (
    LEVEL_RING,
    MAX_EDGES,
    MAX_PILES,
    MAX_PLAN,
    MAX_POSITIONS,
)
from solver.kernel.hinting.piles import lay_out, move_cards, plain_fill
from solver.kernel.hinting.table import NO_MOVE, UNSEEN
from solver.kernel.jit import Record, inline, routine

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

_HOPELESS, _BREAKTHROUGH, _WON = -(1 << 50), 1 << 40, 1 << 45
_SPLITS = -1
_LEAST_BUDGET = 200
_LAST_RESORT = 8
"""How many times the budget is spent before the game is called stuck."""
_MOST_MOVES, _MOST_NEW_PILES = 512, 64


@inline
def _queue(outlook: Record, parent: int, move: int, distance: int) -> None:
    edge = outlook.edges[outlook.edge_count]
    edge.parent, edge.move, edge.next = parent, move, outlook.newest_edge[distance % LEVEL_RING]
    outlook.newest_edge[distance % LEVEL_RING] = outlook.edge_count
    outlook.edge_count += 1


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
def _queue_moves(outlook: Record, number: int, distance: int, splits: bool) -> None:
    """Splits are many and seldom reached, so one edge stands in for them until they are due."""
    piles, tops, columns = outlook.positions[number].piles, outlook.tops, outlook.table.columns
    for rank in range(16):
        tops[rank] = 0
    spared = 0
    for column in range(columns):
        tops[rank_of(outlook.piles[piles[column]].top)] |= 1 << column
        spared |= (piles[column] == 1) << column
    if tops[UNSEEN] and outlook.stops_at_turn:
        return
    dealt_to = tops[0] & ~spared
    empties = dealt_to & -dealt_to | spared & -spared  # one of each kind
    if splits:
        distance -= _SPLIT_LONGER
    else:
        distance += _AFTER_TURN * (tops[UNSEEN] != 0)
        _queue(outlook, number, _SPLITS, distance + _SPLIT_LONGER)
    for source in range(columns):
        pile = outlook.piles[piles[source]]
        for count in range(1 if splits else max(pile.length, 1), pile.length + (not splits)):
            targets = tops[rank_of(pile.top) + count] | empties
            while targets:
                target = lowest_bit(targets)
                targets &= targets - 1
                onto = outlook.piles[piles[target]]
                is_idle = (
                    count == pile.length and pile.link == ON_TABLE and piles[target] == pile.below
                )
                if not is_idle:
                    step = _step(pile, onto, count)
                    _queue(outlook, number, pack_move(source, target, count), distance + step)


@routine
def _fill_table(outlook: Record, plan_length: int) -> int:
    """Fill the empty columns of `outlook.rated`, adding the moves to a plan. Returns its length."""
    while True:
        move = plain_fill(outlook, outlook.rated)
        if move == NO_MOVE:
            return plan_length
        move_cards(outlook, outlook.rated, move)
        outlook.plan[plan_length] = move
        plan_length += 1


@inline
def _cards_and_secrets(outlook: Record) -> tuple[int, int]:
    cards, secrets = 0, 0
    for column in range(outlook.table.columns):
        pile = outlook.piles[outlook.rated[column]]
        cards += pile.cards
        secrets += pile.hidden - (pile.top == UNSEEN)
    return cards, secrets


@inline
def _take_up(outlook: Record, number: int) -> None:
    for column in range(outlook.table.columns):
        outlook.rated[column] = outlook.positions[number].piles[column]


@routine
def worth(outlook: Record, number: int) -> int:
    """The rating of a position: as it would be dealt onto, unless it has just turned a card."""
    table = outlook.table
    _take_up(outlook, number)
    fills = _fill_table(outlook, 0) if table.deals else 0
    cards, secrets = _cards_and_secrets(outlook)
    if table.deals == 0:
        breakthrough = cards < outlook.root_cards or secrets < outlook.root_secrets
        return rate(outlook) + _BREAKTHROUGH * breakthrough if cards else _WON
    if cards < table.columns and not table.relaxed:
        return _HOPELESS
    return int(
        rate(outlook) - fills * _TO_EMPTY * _TOLL + _TURN_BONUS * (secrets < outlook.root_secrets)
    )


@inline
def _is_new(outlook: Record, position: Record) -> bool:
    key = np.uint64(0)
    for column in range(outlook.table.columns):
        key += outlook.piles[position.piles[column]].key
    key |= np.uint64(1)  # 0 marks a free slot
    slot = slot_of(key, outlook.slot_mask)
    while outlook.seen[slot] != 0:
        if outlook.seen[slot] == key:
            return False
        slot = (slot + 1) & outlook.slot_mask
    outlook.seen[slot], position.slot = key, slot
    return True


@inline
def _begin(outlook: Record, budget: int) -> None:
    for number in range(outlook.position_count):
        outlook.seen[outlook.positions[number].slot] = 0
    outlook.slot_mask = 255
    while outlook.slot_mask < 2 * budget:
        outlook.slot_mask = 2 * outlook.slot_mask + 1
    for level in range(LEVEL_RING):
        outlook.newest_edge[level] = -1
    outlook.position_count, outlook.edge_count, outlook.nodes, outlook.best = 1, 0, 0, 0
    outlook.is_cut_short = False
    lay_out(outlook, outlook.positions[0].piles)
    _is_new(outlook, outlook.positions[0])
    _take_up(outlook, 0)
    outlook.root_cards, outlook.root_secrets = _cards_and_secrets(outlook)


@routine
def _search(outlook: Record, budget: int) -> int:
    """Set `outlook.best` to the position to head for, and return its rating."""
    budget = min(max(budget, _LEAST_BUDGET), MAX_POSITIONS - 3)
    _begin(outlook, budget)
    taken, best, best_worth = 0, 0, worth(outlook, 0)
    if best_worth == _HOPELESS:
        return best_worth
    _queue_moves(outlook, 0, 0, False)
    for distance in range(1, MAX_PLAN):
        settled_worth, level = best_worth, distance % LEVEL_RING
        while outlook.newest_edge[level] >= 0:
            edge, number = outlook.edges[outlook.newest_edge[level]], outlook.position_count
            outlook.newest_edge[level] = edge.next
            taken += 1
            if edge.move == _SPLITS:
                _queue_moves(outlook, edge.parent, distance, True)
                if outlook.edge_count > MAX_EDGES - _MOST_MOVES:
                    outlook.is_cut_short = True
                    return settled_worth
                continue
            outlook.nodes += 1
            outlook.positions[number] = outlook.positions[edge.parent]
            position = outlook.positions[number]
            position.parent, position.move = edge.parent, edge.move
            move_cards(outlook, position.piles, edge.move)
            if _is_new(outlook, position):
                outlook.position_count += 1
                value = worth(outlook, number)
                if value != _HOPELESS:
                    _queue_moves(outlook, number, distance, False)
                    if value - _TOLL * distance > best_worth:
                        best, best_worth = number, value - _TOLL * distance
            if (
                outlook.nodes > budget
                or outlook.edge_count > MAX_EDGES - _MOST_MOVES
                or outlook.pile_count > MAX_PILES - _MOST_NEW_PILES
            ):
                outlook.is_cut_short = True
                return settled_worth
        outlook.best = best
        if taken == outlook.edge_count or best_worth > _WON // 2:
            break
    return best_worth


@routine
def look_ahead(outlook: Record, budget: int) -> None:
    """Put the moves to make from `outlook.table` in `outlook.plan`. None means stuck."""
    table, value = outlook.table, _search(outlook, budget)
    if table.deals == 0 and value < _BREAKTHROUGH // 2 and outlook.is_cut_short:
        value = _search(outlook, _LAST_RESORT * max(budget, _LEAST_BUDGET))
    outlook.plan_length, number = 0, outlook.best
    while number:
        outlook.plan_length += 1
        number = outlook.positions[number].parent
    number = outlook.best
    for index in range(outlook.plan_length - 1, -1, -1):
        outlook.plan[index] = outlook.positions[number].move
        number = outlook.positions[number].parent
    if table.deals == 0 or value == _HOPELESS:
        return
    turned = False
    _take_up(outlook, outlook.best)
    outlook.plan_length = _fill_table(outlook, outlook.plan_length)
    for column in range(table.columns):
        turned |= outlook.piles[outlook.rated[column]].top == UNSEEN
    if not turned:
        outlook.plan[outlook.plan_length] = DEAL
        outlook.plan_length += 1
