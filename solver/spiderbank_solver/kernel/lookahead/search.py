"""Looking ahead without going round in circles, though no call remembers another.

Each move is a step of some length (see `steps.py`). The search rates every position within a
distance, the largest that it can finish inside the budget, and heads for the best, less a cost
for the distance. One move on, that position is nearer, and everything as near was searched before,
so it is found again. So the best rating strictly rises until a card is turned, a run is cleared or
the stock is dealt, and none of those can be undone.

Any reason to stop early must keep that true: if it holds of some positions, it holds of more.
"""

import numpy as np

from spiderbank_solver.kernel import simd
from spiderbank_solver.kernel.bits import mix, slot_of
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.lookahead.features import (
    cards_on_table,
    empty_columns,
    face_down_cards,
    sum_up,
    turned_cards,
)
from spiderbank_solver.kernel.lookahead.network import rate, rate_supply
from spiderbank_solver.kernel.lookahead.queues import (
    clear_queues,
    draw_horizon,
    pop,
    push,
    slot_and_mark,
)
from spiderbank_solver.kernel.lookahead.stacks import (
    key_after,
    lay_out,
    move_cards,
    plain_fill,
    settle,
)
from spiderbank_solver.kernel.lookahead.steps import list_steps, shortest_split, survey
from spiderbank_solver.kernel.lookahead.storage import (
    LEVEL_RING,
    MAX_POSITIONS,
    MOVE_BITS,
    clear,
    column_count,
    position_at,
    seen_at,
    seen_slots,
    stack_at,
)
from spiderbank_solver.kernel.lookahead.workspace import MAX_DISTANCE
from spiderbank_solver.kernel.memory import copy_record
from spiderbank_solver.kernel.table import NO_MOVE, UNSEEN, too_few_cards

HOPELESS, BREAKTHROUGH, WINS = -(1 << 50), 1 << 40, 1 << 45
MOVE_MASK = (1 << MOVE_BITS) - 1

_DISTANCE_COST = 200
_FILL_COST = 1400
TURN_BONUS = 600_000
"""Without it the network, which has seen little of hasty deals, makes too many."""
_SURE = 3_500_000
"""A rating so high that a sixteenth of the budget will do."""
_PREFERENCE = 1 << 19
"""The range of a numbered player's likes and dislikes."""

_SPLITS = 0
_MOST_NEW_STACKS = 128


@inline
def _queue_steps(space: Record, number: int, splits: bool, distance: int) -> None:
    position = position_at(space, number)
    for index in range(list_steps(space, position, splits, space.horizon - distance)):
        step = space.steps[index]
        length = max(step.length, shortest_split(space) * splits)
        key = key_after(space, position, space.tallies.key, step.move)
        push(space, distance + length, number << MOVE_BITS | step.move, key, 1)
    if space.promised > space.budget:
        draw_horizon(space)


@routine
def _queue_splits(space: Record, number: int) -> None:
    sum_up(space, position_at(space, number))
    survey(space, position_at(space, number))
    _queue_steps(space, number, True, space.distance - shortest_split(space))


@routine
def _queue_moves(space: Record, number: int) -> None:
    """Splits are many and seldom reached, so one edge stands in for them until they are due.

    The position is summed up. Nothing is planned past an unknown card that turns.
    """
    table, due = space.table, space.distance + shortest_split(space)
    if turned_cards(space) or too_few_cards(table, cards_on_table(space), table.stock_rows):
        return
    survey(space, position_at(space, number))
    if due < space.horizon:
        push(space, due, number << MOVE_BITS | _SPLITS, np.uint64(0), 0)
    _queue_steps(space, number, False, space.distance)


@inline
def _preference(space: Record, position: Record) -> int:
    """How a numbered player likes the column that a position turns a card in, at this point."""
    turned = 0
    for column in range(column_count(space)):
        turned |= (stack_at(space, position.stacks[column]).top == UNSEEN) << column
    choice = mix(mix(np.uint64(space.player), space.root_face_down), turned)
    return slot_of(choice, _PREFERENCE - 1) - _PREFERENCE // 2


@routine
def worth(space: Record, position: Record) -> int:
    """Of a position that is summed up: as it would be dealt onto, unless it has turned a card.

    If that takes any moves, they are made on `space.rated`.
    """
    table, fills = space.table, 0
    if table.stock_rows and (empty_columns(space) > 0) & (turned_cards(space) == 0):
        simd.store(space.rated.stacks, simd.load(position.stacks))
        position = space.rated
        while empty_columns(space):
            move = plain_fill(space, position)
            if move == NO_MOVE:
                break
            move_cards(space, position, move)
            sum_up(space, position)
            fills += 1
    cards = cards_on_table(space)
    if cards == 0 and table.stock_rows == 0:
        return WINS
    if too_few_cards(table, cards, table.stock_rows):
        return HOPELESS
    value = space.rating = rate(space, position)
    turns = face_down_cards(space) < space.root_face_down
    if space.player and turns:
        value += _preference(space, position)
    if table.stock_rows == 0:
        return int(value + BREAKTHROUGH * (turns | (cards < space.root_cards)))
    return int(value - fills * _FILL_COST + TURN_BONUS * turns)


@inline
def _place_among_seen(space: Record, slot: int, mark: int) -> Record:
    """It holds the mark, or else 0."""
    while seen_at(space, slot).value != mark and seen_at(space, slot).value != 0:
        slot += 1
    return seen_at(space, slot)


@routine
def _note_if_new(space: Record, position: Record) -> bool:
    """It also sums the position up."""
    sum_up(space, position)
    slot, mark = slot_and_mark(space.tallies.key)
    place = _place_among_seen(space, slot, mark)
    is_new, place.value = place.value == 0, mark
    return bool(is_new)


@inline
def _is_sure_of(space: Record, value: int) -> bool:
    return bool(value > _SURE + (TURN_BONUS if space.table.stock_rows else BREAKTHROUGH))


@routine
def begin_search(space: Record, budget: int) -> None:
    """The root is `space.table`, less the finished runs that lie on it and may be removed."""
    slots, root = seen_slots(budget), position_at(space, 0)
    clear(space.seen_address, 4 * slots)
    clear_queues(space, MAX_DISTANCE + LEVEL_RING)
    space.budget, space.seen_mask, space.position_count = budget, slots - 1, 1
    space.nodes, space.distance, space.best, space.leader, space.is_cut_short = 0, 0, 0, 0, False
    lay_out(space, root)
    rate_supply(space)
    sum_up(space, root)
    space.root_cards, space.root_face_down = cards_on_table(space), face_down_cards(space)
    for column in range(column_count(space)):
        if stack_at(space, root.stacks[column]).is_unsettled:
            settle(space, root, column)
    _note_if_new(space, root)
    _queue_moves(space, 0)
    space.best_worth = space.leader_worth = worth(space, root)
    space.is_sure = _is_sure_of(space, space.best_worth)
    space.is_searching = space.best_worth != HOPELESS
    space.distance = 1


@inline
def _visit(space: Record, queued: Record) -> None:
    number, edge = space.position_count, queued.edge + 0
    place = _place_among_seen(space, queued.slot, queued.mark)
    if place.value:
        return
    position = position_at(space, number)
    copy_record(position, position_at(space, edge >> MOVE_BITS))
    if not move_cards(space, position, edge & MOVE_MASK):
        place.value = queued.mark
        sum_up(space, position)
    elif not _note_if_new(space, position):
        return
    position.edge, space.position_count = edge, number + 1
    if space.distance + 1 < space.horizon:
        _queue_moves(space, number)
    value = worth(space, position)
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
            queued = pop(space, level)
            space.fuel -= 1
            if queued.edge & MOVE_MASK == _SPLITS:
                _queue_splits(space, queued.edge + 0 >> MOVE_BITS)
                continue
            space.nodes += 1
            _visit(space, queued)
            is_full = space.position_count == MAX_POSITIONS
            if is_full or space.stack_count > space.most_stacks - _MOST_NEW_STACKS:
                space.horizon = space.distance
