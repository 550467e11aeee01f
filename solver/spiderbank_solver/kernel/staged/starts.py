"""From one stage to the next: choose the positions to deal from, and deal."""

import numpy as np

from spiderbank_solver.kernel.bits import (
    DEAL,
    FULL_RUN,
    MAX_COLUMNS,
    mix,
    pack_move,
    rank_of,
    slot_of,
)
from spiderbank_solver.kernel.jit import Hash, Record, inline, routine
from spiderbank_solver.kernel.memory import copy_record
from spiderbank_solver.kernel.staged import frontier
from spiderbank_solver.kernel.staged.costs import (
    cleared_cost,
    dealt_cost,
    run_cost,
    set_landing,
    set_prices,
    stacked_cost,
)
from spiderbank_solver.kernel.staged.search import has_room_for_moves, set_penalties, visit
from spiderbank_solver.kernel.staged.stacks import deal_row, is_empty, play
from spiderbank_solver.kernel.staged.tables import (
    begin_forgetting,
    family_tally,
    is_new,
    move_tally,
    position_at,
    stack_at,
    time_left,
)
from spiderbank_solver.kernel.staged.workspace import (
    CHOOSING,
    JUDGE,
    MAX_LINE,
    MAX_STARTS,
    PROPOSING,
)
from spiderbank_solver.kernel.table import STRICT, card_count, may_deal_onto_empty, stock_card

_FILLS_PER_START = 4
_SPARE_FILLS = 64
_POSITIONS_PER_DEAL = (_FILLS_PER_START + 1) * MAX_STARTS + _SPARE_FILLS
_CHORES_A_DEAL = 8


@inline
def _judged(space: Record, position: Record) -> int:
    """The position's cost as the next deal would leave it."""
    cost = position.dealt_cost + position.cleared * cleared_cost(space, JUDGE)
    cost += position.moves * space.settings.costs[JUDGE].move
    return int(cost + space.prices[JUDGE].empty[position.empties & 15])


@inline
def _lifting_cost(space: Record, stack: Record, column: int, count: int) -> int:
    """Roughly how a column's judged cost changes when `count` cards leave it."""
    if count == stack.length:
        return int(stack_at(space, stack.below).dealt_cost - stack.dealt_cost)
    cost = run_cost(space, JUDGE, stack.head, stack.length - count)
    cost -= run_cost(space, JUDGE, stack.head, stack.length)
    spoils_a_join = space.next_row[column] == stack.top - 1
    return int(cost + space.settings.costs[JUDGE].off_suit * spoils_a_join)


@routine
def _cheapest_fill(space: Record, position: Record) -> int:
    """The best move into the first empty column, or DEAL if no column can spare a card."""
    target = 0
    while not is_empty(position.stacks[target]):
        target += 1
    card = space.next_row[target]
    best_move, best_cost = DEAL, 1 << 30
    for source in range(space.table.columns):
        stack = stack_at(space, position.stacks[source])
        for count in range(1, stack.length + 1 - is_empty(stack.below)):
            cost = _lifting_cost(space, stack, source, count)
            cost += stacked_cost(
                space, JUDGE, stack_at(space, target), stack.top + count - 1, count, 0
            )
            if card and stack.top != card + 1:
                cost += space.prices[JUDGE].join[0, rank_of(stack.top), rank_of(card)]
            if cost < best_cost:
                best_move, best_cost = pack_move(source, target, count), cost
    return best_move


@inline
def _likeness(space: Record, position: Record, wanted: int) -> int:
    """The penalty for resembling the starts chosen so far."""
    settings, shared_stacks = space.settings, 0
    for column in range(MAX_COLUMNS):
        if column == space.table.columns:  # a plain loop would be compiled to slow gathers
            break
        shared_stacks += move_tally(
            space, slot_of(stack_at(space, position.stacks[column]).key, space.tally_mask)
        ).count
    crowding = settings.twin_origin * space.origin_tally[position.origin] * 4
    crowding += settings.twin_stacks * shared_stacks
    twins = min(family_tally(space, position.family & space.tally_mask).count, 8)
    return int((settings.twin * twins >> 1) + crowding // (2 * wanted))


@inline
def _ordered_key(space: Record, position: Record) -> Hash:
    key = np.uint64(0)
    for column in range(space.table.columns):
        key = mix(key ^ stack_at(space, position.stacks[column]).key, 1)
    return key


@inline
def _keep_start(space: Record, number: int) -> None:
    position = position_at(space, number)
    family_tally(space, position.family & space.tally_mask).count += 1
    space.origin_tally[position.origin] += 1
    for column in range(space.table.columns):
        move_tally(
            space, slot_of(stack_at(space, position.stacks[column]).key, space.tally_mask)
        ).count += 1
    space.starts[space.start_count] = number
    space.start_count += 1


@inline
def _cards_on_table(space: Record, cleared: int) -> int:
    """In a stage that has a deal to come, so that every row before it was full."""
    return int(card_count(space.table) + space.stage * space.table.columns - cleared * FULL_RUN)


@inline
def _spare_positions(space: Record) -> int:
    """How many more fit, at two stacks each."""
    return int(space.capacity - max(space.position_count, (space.stack_count + 1) // 2))


@inline
def _is_vetted(space: Record) -> bool:
    return bool(space.table.stock_rows - space.stage <= space.vetted_rows)


@inline
def begin_choosing(space: Record, wanted: int) -> None:
    space.wanted_starts = wanted = min(max(wanted, 2), MAX_STARTS, space.capacity // 16)
    for origin in range(space.start_count):
        space.origin_tally[origin] = 0
    space.start_count, space.cursor = 0, space.first_position
    frontier.clear(space.frontier)
    rejects = (space.position_count - space.first_position) * _is_vetted(space)
    begin_forgetting(space, 16 * wanted + rejects)
    space.vetting_end = space.nodes + space.share // 4
    space.base_cost = _judged(space, position_at(space, space.first_position)) - frontier.HEADROOM
    fills = min(_FILLS_PER_START * wanted + _SPARE_FILLS, _spare_positions(space) // 2)
    space.position_limit = space.position_count + fills


@inline
def rank_positions(space: Record) -> bool:
    """Queue the stage's positions as the deal would leave them. Returns whether that is done."""
    first = space.cursor
    space.cursor = min(first + time_left(space), space.position_count)
    space.chores += space.cursor - first
    for number in range(first, space.cursor):
        position = position_at(space, number)
        if position.cleared <= space.most_cleared:
            priority = (_judged(space, position) - space.base_cost) >> 2
            frontier.push(space, number, priority)
    return bool(space.cursor == space.position_count)


@routine
def choose_starts(space: Record) -> bool:
    """Pick the best to deal from, shunning near twins. Returns whether that is done."""
    base, wanted = space.base_cost, space.wanted_starts
    while space.start_count < wanted and space.position_count < space.position_limit:
        if space.nodes >= space.budget:
            break
        if time_left(space) <= 0:
            return False
        space.chores += 1
        number, priority = frontier.pop(space)
        if number < 0:
            break
        position = position_at(space, number)
        position.standing = _judged(space, position) + _likeness(space, position, wanted)
        present = frontier.clamp((position.standing - base) >> 2)
        if present > priority + 8:
            frontier.push(space, number, present)
        elif position.empties and not may_deal_onto_empty(
            space.table, _cards_on_table(space, position.cleared)
        ):
            move = _cheapest_fill(space, position)
            if move != DEAL:
                space.nodes += 1
                filled = play(space, number, move)
                # Half-filled tables go on at once, or a small allowance would finish none of them.
                present = (_judged(space, position_at(space, filled)) - base) >> 2
                if position_at(space, filled).empties:
                    present = min(present, priority)
                frontier.push(space, filled, present)
        elif is_new(space, _ordered_key(space, position), 0):
            if _is_vetted(space):
                space.phase, space.candidate = PROPOSING, number
                return False
            _keep_start(space, number)
    return True


@routine
def end_vetting(space: Record, is_lost: bool) -> None:
    space.phase = CHOOSING
    if is_lost:  # so its near twins may well be
        family = position_at(space, space.candidate).family
        family_tally(space, family & space.tally_mask).count += 1
    else:
        _keep_start(space, space.candidate)
    if space.nodes >= space.vetting_end:
        space.wanted_starts = 0


@routine
def enter_stage(space: Record, stage: int) -> None:
    """Take up a stage's weights."""
    space.stage = stage
    copy_record(space.settings, space.plan[stage])
    table = space.table
    space.most_cleared = table.runs
    if stage < table.stock_rows and table.deal_rule == STRICT:
        space.most_cleared = (_cards_on_table(space, 0) - table.columns) // FULL_RUN
    space.most_removed = space.most_cleared if table.runs_stay else table.runs
    space.unjoined = table.runs if stage == table.stock_rows else MAX_LINE
    set_penalties(space)
    for view in range(2):
        set_prices(space.settings.costs[view], space.prices[view])
    for column in range(table.columns):
        space.next_row[column] = stock_card(table, stage, column)
        set_landing(space, column)
        empty = stack_at(space, column)
        empty.stage, empty.dealt_cost = stage, dealt_cost(space, empty, column)


@inline
def begin_opening(space: Record) -> None:
    space.first_position = space.position_count if space.stage else 0
    room = space.share * 3 // 5 + space.start_count + 16
    deals = space.table.stock_rows - space.stage
    reserve = deals * min(_POSITIONS_PER_DEAL, space.capacity // max(8 * space.table.stock_rows, 1))
    # A deal makes a stack in each column, where a position has room for two.
    spare = _spare_positions(space) - reserve - space.start_count * (MAX_COLUMNS // 2 - 1)
    space.position_limit = space.position_count + min(room, spare, space.most_slots * 3 // 4)
    space.choice_count = space.cursor = 0
    frontier.clear(space.frontier)
    begin_forgetting(space, room)
    for depth in range(MAX_LINE):
        space.depth_tally[depth] = 0
    space.best_standing = position_at(space, space.starts[0]).standing


@routine
def open_starts(space: Record) -> bool:
    """Deal from each start, but in the first stage, and queue its moves. Returns whether done."""
    while space.cursor < space.start_count and has_room_for_moves(space):
        index = space.cursor
        number = space.starts[index]
        behind = min(max(position_at(space, number).standing - space.best_standing, -4096), 4096)
        if space.stage:
            if space.nodes >= space.budget or _spare_positions(space) <= MAX_COLUMNS // 2:
                break
            if time_left(space) <= 0:
                return False
            number = deal_row(space, number)
            space.nodes += 1
            space.chores += _CHORES_A_DEAL
        position = position_at(space, number)
        position.origin, position.bias = index, space.settings.carry * behind >> 8
        space.origin_tally[index] = 0
        space.cursor += 1
        if is_new(space, position.key, position.moves):
            visit(space, number)
    return True
