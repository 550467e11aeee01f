"""Looking ahead without going round in circles, though no call remembers another.

Each move is a step of some length (see `steps.py`). The search rates every position
within a distance, the largest that it can finish inside the budget, and heads for the best, less a
toll for the distance. One move on, that position is nearer, and everything as near was searched
before, so it is found again. So the best rating strictly rises until a card is turned, a run is
cleared or the stock is dealt, and none of those can be undone.

Any reason to stop early must keep that true: if it holds of some positions, it holds of more.
"""

import numpy as np

from spiderbank_solver.kernel.bits import DEAL, mix, slot_of, unpack_move
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.lookahead.network import chance_of, rate
from spiderbank_solver.kernel.lookahead.piles import EMPTY_PILES, lay_out, move_cards, plain_fill
from spiderbank_solver.kernel.lookahead.steps import (
    LEVEL_RING,
    SHORTEST_SPLIT,
    list_steps,
    step_length,
)
from spiderbank_solver.kernel.lookahead.workspace import (
    MAX_DISTANCE,
    MAX_EDGES,
    MAX_LINE,
    MAX_PILES,
    MAX_POSITIONS,
    MOST_MOVES,
)
from spiderbank_solver.kernel.table import NO_MOVE, RELAXED, UNSEEN, make_move

_TOLL = 200
_FILL_TOLL = 1400
_TURN_BONUS = 600_000
"""Without it the network, which has seen little of hasty deals, makes too many."""
_SURE = 3_500_000
"""A rating so high that a sixteenth of the budget will do."""
_TASTE = 1 << 19
"""The range of a numbered player's likes and dislikes."""

_HOPELESS, _BREAKTHROUGH, _WON = -(1 << 50), 1 << 40, 1 << 45
_SPLITS = 0
_AFTER_TURN = 1
_LEAST_BUDGET = 200
_LAST_RESORT, _MOST_LAST_RESORT = 8, 100_000
"""How many times the budget is spent before the game is called stuck, and up to how many nodes."""
_MOST_NEW_PILES = 64


@inline
def _queue(space: Record, parent: int, move: int, distance: int) -> None:
    if distance < space.horizon:
        edge, level = space.edges[space.edge_count], distance & LEVEL_RING - 1
        edge.parent, edge.move, edge.next = parent, move, space.newest_edge[level]
        space.newest_edge[level] = space.edge_count
        space.waiting[level] += move != _SPLITS
        space.edge_count += 1


@inline
def _draw_horizon(space: Record, distance: int, budget: int) -> None:
    """Find the least distance that the moves already queued put beyond the budget."""
    nodes = space.nodes
    for ahead in range(distance, min(distance + LEVEL_RING, space.horizon)):
        nodes += space.waiting[ahead & LEVEL_RING - 1]
        if nodes > budget:
            space.horizon = ahead
            return


@routine
def _queue_moves(space: Record, number: int, distance: int, splits: bool) -> None:
    """Splits are many and seldom reached, so one edge stands in for them until they are due."""
    count, least = list_steps(space, space.positions[number].piles, splits), 0
    if splits:
        distance, least = distance - SHORTEST_SPLIT, SHORTEST_SPLIT
    elif space.tops[UNSEEN] == 0 or not space.stops_at_turn:
        distance += _AFTER_TURN * (space.tops[UNSEEN] != 0)
        _queue(space, number, _SPLITS, distance + SHORTEST_SPLIT)
    for index in range(count):
        step = space.steps[index]
        _queue(space, number, step.move, distance + max(step_length(space, step), least))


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
def _take_up(space: Record, number: int) -> bool:
    """Copy a position to `space.rated`, and say whether it has an empty column."""
    empties = 0
    for column in range(space.table.columns):
        space.rated[column] = space.positions[number].piles[column]
        empties += space.rated[column] < EMPTY_PILES
    return empties > 0


@inline
def _taste(space: Record) -> int:
    """How a numbered player likes the column that `space.rated` turns a card in, at this point."""
    turned = 0
    for column in range(space.table.columns):
        turned |= (space.piles[space.rated[column]].top == UNSEEN) << column
    choice = mix(mix(np.uint64(space.player), space.root_face_down), turned)
    return slot_of(choice, _TASTE - 1) - _TASTE // 2


@routine
def worth(space: Record, number: int) -> int:
    """What a position is worth: as it would be dealt onto, unless it has just turned a card."""
    table, fills = space.table, 0
    if _take_up(space, number) and table.stock_rows:
        fills = _fill_table(space, MAX_DISTANCE) - MAX_DISTANCE
    cards, face_down = _cards_and_face_down(space)
    if cards == 0 and table.stock_rows == 0:
        return _WON
    if cards < table.columns and table.stock_rows and table.deal_rule != RELAXED:
        return _HOPELESS
    value = space.rating = rate(space)
    turns = face_down < space.root_face_down
    if turns and space.player:
        value += _taste(space)
    if table.stock_rows == 0:
        return int(value + _BREAKTHROUGH * (turns or cards < space.root_cards))
    return int(value - fills * _FILL_TOLL + _TURN_BONUS * turns)


@inline
def _is_new(space: Record, position: Record) -> bool:
    key = position.key | np.uint64(1)  # 0 marks a free slot
    slot = slot_of(key, space.slot_mask)
    while space.seen[slot] != 0:
        if space.seen[slot] == key:
            return False
        slot = (slot + 1) & space.slot_mask
    space.seen[slot], position.slot = key, slot
    return True


@inline
def _take_step(space: Record, edge: Record) -> bool:
    """Make the position that an edge leads to, and say whether it is new."""
    space.positions[space.position_count] = space.positions[edge.parent]
    position = space.positions[space.position_count]
    position.parent, position.move = edge.parent, edge.move
    piles, (source, target, _) = position.piles, unpack_move(edge.move)
    position.key -= space.piles[piles[source]].key + space.piles[piles[target]].key
    move_cards(space, piles, edge.move)
    position.key += space.piles[piles[source]].key + space.piles[piles[target]].key
    return _is_new(space, position)


@inline
def _begin(space: Record, budget: int) -> None:
    for number in range(space.position_count):
        space.seen[space.positions[number].slot] = 0
    space.slot_mask = 255
    while space.slot_mask < budget + budget // 4:
        space.slot_mask = 2 * space.slot_mask + 1
    for level in range(LEVEL_RING):
        space.newest_edge[level], space.waiting[level] = -1, 0
    space.position_count, space.edge_count, space.nodes, space.best = 1, 0, 0, 0
    space.is_cut_short, space.horizon = False, MAX_DISTANCE + LEVEL_RING
    root = space.positions[0]
    lay_out(space, root.piles)
    root.key = 0
    for column in range(space.table.columns):
        root.key += space.piles[root.piles[column]].key
    _is_new(space, root)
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
    sure = _SURE + (_TURN_BONUS if space.table.stock_rows else _BREAKTHROUGH)
    is_sure = best_worth > sure
    _queue_moves(space, 0, 0, False)
    for distance in range(1, MAX_DISTANCE):
        settled_worth, level = best_worth, distance & LEVEL_RING - 1
        _draw_horizon(space, distance, budget)
        if distance == space.horizon:
            space.is_cut_short = True
            break
        while space.newest_edge[level] >= 0:
            edge, number = space.edges[space.newest_edge[level]], space.position_count
            space.newest_edge[level] = edge.next
            taken += 1
            space.nodes += edge.move != _SPLITS
            if edge.move == _SPLITS:
                _queue_moves(space, edge.parent, distance, True)
            elif _take_step(space, edge):
                space.position_count += 1
                value = worth(space, number)
                if value != _HOPELESS:
                    if distance + 1 < space.horizon:
                        _queue_moves(space, number, distance, False)
                    is_sure |= value > sure
                    if value - _TOLL * distance > best_worth:
                        best, best_worth = number, value - _TOLL * distance
            if (
                space.nodes > budget
                or space.edge_count > MAX_EDGES - MOST_MOVES
                or space.pile_count > MAX_PILES - _MOST_NEW_PILES
            ):
                space.is_cut_short = True
                return settled_worth
        space.best, space.waiting[level] = best, 0
        if taken == space.edge_count or best_worth > _WON // 2:
            break
        if is_sure and 16 * space.nodes > budget:
            break
    return best_worth


@inline
def _judge_chance(space: Record, value: int) -> None:
    """Leaves the best position in `space.rated`, and its rating in `space.rating`."""
    worth(space, space.best)
    if value > _WON // 2:
        space.chance = 1000
    elif space.plan_length == 0:
        space.chance = 0
    else:
        space.chance = min(max(chance_of(space, space.rating), 1), 999)


@routine
def look_ahead(space: Record, budget: int) -> None:
    """Put the moves to make from `space.table` in `space.plan`. None means stuck."""
    table, value = space.table, _search(space, budget)
    more = min(_LAST_RESORT * max(budget, _LEAST_BUDGET), _MOST_LAST_RESORT)
    is_stuck = table.stock_rows == 0 and value < _BREAKTHROUGH // 2
    if is_stuck and space.is_cut_short and more > budget:
        value = _search(space, more)
    space.plan_length, number = 0, space.best
    while number:
        space.plan_length += 1
        number = space.positions[number].parent
    number = space.best
    for index in range(space.plan_length - 1, -1, -1):
        space.plan[index] = space.positions[number].move
        number = space.positions[number].parent
    if table.stock_rows and value != _HOPELESS:
        turned = False
        _take_up(space, space.best)
        space.plan_length = _fill_table(space, space.plan_length)
        for column in range(table.columns):
            turned |= space.piles[space.rated[column]].top == UNSEEN
        if not turned:
            space.plan[space.plan_length] = DEAL
            space.plan_length += 1
    _judge_chance(space, value)


@routine
def follow_plan(space: Record) -> bool:
    """Play as much of the plan as a new search would seldom change, adding it to `space.line`.

    That takes a third of the time of planning every move, for whole games that need not be the
    hints' own. Returns whether it dealt, turned or cleared.
    """
    table = space.table
    for index in range(min(space.plan_length, MAX_LINE - space.line_length)):
        move = space.plan[index]
        source, _, count = unpack_move(move)
        turns = 0 < table.hidden[source] == table.heights[source] - count
        if (move == DEAL and index > 0) or (turns and index > 1 and space.is_cut_short):
            break
        space.line[space.line_length] = move
        space.line_length += 1
        if make_move(table, move):
            return True
    return False
