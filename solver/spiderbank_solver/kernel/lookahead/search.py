"""Looking ahead without going round in circles, though no call remembers another.

Each move is a step of some length (see `steps.py`). The search rates every position within a
distance, the largest that it can finish inside the budget, and heads for the best, less a cost
for the distance. One move on, that position is nearer, and everything as near was searched before,
so it is found again. So the best rating strictly rises until a card is turned, a run is cleared or
the stock is dealt, and none of those can be undone.

Any reason to stop early must keep that true: if it holds of some positions, it holds of more.
"""

import numpy as np

from spiderbank_solver.kernel.bits import mix, slot_of
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.lookahead.features import (
    empty_columns,
    face_down_cards,
    sum_up,
)
from spiderbank_solver.kernel.lookahead.network import rate
from spiderbank_solver.kernel.lookahead.piles import lay_out, move_cards, plain_fill, settle
from spiderbank_solver.kernel.lookahead.queues import clear_queues, draw_horizon, pop, push
from spiderbank_solver.kernel.lookahead.steps import SHORTEST_SPLIT, list_steps, step_length
from spiderbank_solver.kernel.lookahead.storage import (
    LEVEL_RING,
    MAX_POSITIONS,
    MOVE_BITS,
    pile_at,
    position_at,
    seen_slots,
    word_at,
)
from spiderbank_solver.kernel.lookahead.workspace import MAX_DISTANCE
from spiderbank_solver.kernel.memory import copy_record
from spiderbank_solver.kernel.table import NO_MOVE, UNSEEN, too_few_cards

HOPELESS, BREAKTHROUGH, WINS = -(1 << 50), 1 << 40, 1 << 45
MOVE_MASK = (1 << MOVE_BITS) - 1

_DISTANCE_COST = 200
_FILL_COST = 1400
_TURN_BONUS = 600_000
"""Without it the network, which has seen little of hasty deals, makes too many."""
_SURE = 3_500_000
"""A rating so high that a sixteenth of the budget will do."""
_PREFERENCE = 1 << 19
"""The range of a numbered player's likes and dislikes."""

_SPLITS = 0
_AFTER_TURN = 1
_MOST_NEW_PILES = 128


@routine
def _queue_moves(space: Record, number: int, splits: bool) -> None:
    """Splits are many and seldom reached, so one edge stands in for them until they are due."""
    count, distance, least = (
        list_steps(space, position_at(space, number), splits),
        space.distance,
        0,
    )
    if splits:
        distance, least = distance - SHORTEST_SPLIT, SHORTEST_SPLIT
    elif space.tops[UNSEEN] == 0 or not space.stops_at_turn:
        distance += _AFTER_TURN * (space.tops[UNSEEN] != 0)
        push(space, number << MOVE_BITS | _SPLITS, distance + SHORTEST_SPLIT, 0)
    for index in range(count):
        step = space.steps[index]
        length = max(step_length(space, step), least)
        push(space, number << MOVE_BITS | step.move, distance + length, 1)
    if space.promised > space.budget:
        draw_horizon(space)


@inline
def _preference(space: Record) -> int:
    """How a numbered player likes the column that `space.rated` turns a card in, at this point."""
    turned = 0
    for column in range(space.table.columns):
        turned |= (pile_at(space, space.rated.piles[column]).top == UNSEEN) << column
    choice = mix(mix(np.uint64(space.player), space.root_face_down), turned)
    return slot_of(choice, _PREFERENCE - 1) - _PREFERENCE // 2


@routine
def worth(space: Record, number: int) -> int:
    """What a position is worth: as it would be dealt onto, unless it has just turned a card."""
    table, fills = space.table, 0
    copy_record(space.rated, position_at(space, number))
    while True:
        sum_up(space, space.rated)
        if empty_columns(space) == 0 or table.stock_rows == 0:
            break
        move = plain_fill(space, space.rated)
        if move == NO_MOVE:
            break
        move_cards(space, space.rated, move)
        fills += 1
    cards = space.tallies.cards
    if cards == 0 and table.stock_rows == 0:
        return WINS
    if too_few_cards(table, cards, table.stock_rows):
        return HOPELESS
    value = space.rating = rate(space)
    turns = face_down_cards(space) < space.root_face_down
    if space.player and turns:
        value += _preference(space)
    if table.stock_rows == 0:
        return int(value + BREAKTHROUGH * (turns | (cards < space.root_cards)))
    return int(value - fills * _FILL_COST + _TURN_BONUS * turns)


@inline
def _is_new(space: Record, position: Record) -> bool:
    """One part of the key gives the slot, and another is kept in it. 0 marks a free one."""
    slot, mark = np.int64(position.key >> np.uint64(32)), np.int64(position.key) & 0xFFFFFFFF | 1
    while True:
        word = word_at(space.seen_address, slot & space.seen_mask)
        if word.value == mark:
            return False
        if word.value == 0:
            word.value = mark
            return True
        slot += 1


@inline
def _is_sure_of(space: Record, value: int) -> bool:
    return bool(value > _SURE + (_TURN_BONUS if space.table.stock_rows else BREAKTHROUGH))


@routine
def begin_search(space: Record, budget: int) -> None:
    """The root is `space.table`, less the finished runs that lie on it and may be removed."""
    seen, slots, root = space.seen_address, seen_slots(budget), position_at(space, 0)
    for slot in range(slots):
        word_at(seen, slot).value = 0
    clear_queues(space, MAX_DISTANCE + LEVEL_RING)
    space.budget, space.seen_mask, space.position_count = budget, slots - 1, 1
    space.nodes, space.distance, space.best, space.leader, space.is_cut_short = 0, 0, 0, 0, False
    lay_out(space, root)
    sum_up(space, root)
    space.root_cards, space.root_face_down = space.tallies.cards, face_down_cards(space)
    for column in range(space.table.columns):
        if pile_at(space, root.piles[column]).is_unsettled:
            settle(space, root, column)
    _is_new(space, root)
    space.best_worth = space.leader_worth = worth(space, 0)
    space.is_sure = _is_sure_of(space, space.best_worth)
    space.is_searching = space.best_worth != HOPELESS
    _queue_moves(space, 0, False)
    space.distance = 1


@inline
def _visit(space: Record, edge: int) -> None:
    number = space.position_count
    position = position_at(space, number)
    copy_record(position, position_at(space, edge >> MOVE_BITS))
    move_cards(space, position, edge & MOVE_MASK)
    if not _is_new(space, position):
        return
    position.edge, space.position_count = edge, number + 1
    value = worth(space, number)
    if value == HOPELESS:
        return
    if space.distance + 1 < space.horizon:
        _queue_moves(space, number, False)
    space.is_sure |= _is_sure_of(space, value)
    if value - _DISTANCE_COST * space.distance > space.leader_worth:
        space.leader, space.leader_worth = number, value - _DISTANCE_COST * space.distance


@inline
def _finish_distance(space: Record) -> None:
    space.best, space.best_worth = space.leader, space.leader_worth
    space.waiting[space.distance & LEVEL_RING - 1] = 0
    space.distance += 1
    space.is_searching = not (
        space.untaken == 0
        or space.best_worth > WINS // 2
        or (space.is_sure and 16 * space.nodes > space.budget)
        or space.distance == MAX_DISTANCE
    )


@routine
def search(space: Record) -> None:
    """Go on until `best` is the position to head for, or the fuel is spent."""
    while space.is_searching and space.fuel > 0:
        level = space.distance & LEVEL_RING - 1
        if space.distance >= space.horizon:
            space.is_searching, space.is_cut_short = False, True
        elif space.tips[level] == 0:
            _finish_distance(space)
        else:
            edge = pop(space, level)
            space.fuel -= 1
            if edge & MOVE_MASK == _SPLITS:
                _queue_moves(space, edge >> MOVE_BITS, True)
                continue
            space.nodes += 1
            _visit(space, edge)
            is_full = space.position_count == MAX_POSITIONS
            if is_full or space.pile_count > space.most_piles - _MOST_NEW_PILES:
                space.horizon = space.distance
