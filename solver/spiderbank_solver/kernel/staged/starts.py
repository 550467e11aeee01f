"""From one stage to the next: choose the positions to deal from, and deal."""

import numpy as np

from spiderbank_solver.kernel import frontier
from spiderbank_solver.kernel.bits import DEAL, FULL_RUN, mix, pack_move, rank_of, slot_of
from spiderbank_solver.kernel.jit import Hash, Record, inline, routine
from spiderbank_solver.kernel.staged.costs import (
    cleared_cost,
    dealt_cost,
    run_cost,
    set_prices,
    stacked_cost,
)
from spiderbank_solver.kernel.staged.piles import deal_row, is_empty, play
from spiderbank_solver.kernel.staged.search import visit
from spiderbank_solver.kernel.staged.seen import forget, is_new
from spiderbank_solver.kernel.staged.workspace import JUDGE, MAX_LINE, MAX_POSITIONS, MAX_STARTS
from spiderbank_solver.kernel.table import RELAXED, card_count, stock_card

_FILLS_PER_START = 4
_SPARE_FILLS = 64
_POSITIONS_PER_DEAL = (_FILLS_PER_START + 1) * MAX_STARTS + _SPARE_FILLS


@inline
def _judged(space: Record, position: Record) -> int:
    """The position's cost as the next deal would leave it."""
    cost = position.dealt_cost + position.cleared * cleared_cost(space, JUDGE)
    cost += position.moves * space.settings.costs[JUDGE].move
    return int(cost + space.prices[JUDGE].empty[position.empties & 15])


@inline
def _lifting_cost(space: Record, pile: Record, column: int, count: int) -> int:
    """Roughly how a column's judged cost changes when `count` cards leave it."""
    if count == pile.length:
        return int(space.piles[pile.below].dealt_cost - pile.dealt_cost)
    cost = run_cost(space, JUDGE, pile.head, pile.length - count)
    cost -= run_cost(space, JUDGE, pile.head, pile.length)
    spoils_a_join = stock_card(space.table, space.stage, column) == pile.top - 1
    return int(cost + space.settings.costs[JUDGE].off_suit * spoils_a_join)


@routine
def _cheapest_fill(space: Record, position: Record) -> int:
    """The best move into the first empty column, or DEAL if no column can spare a card."""
    target = 0
    while not is_empty(position.piles[target]):
        target += 1
    card = stock_card(space.table, space.stage, target)
    best_move, best_cost = DEAL, 1 << 30
    for source in range(space.table.columns):
        pile = space.piles[position.piles[source]]
        for count in range(1, pile.length + 1 - is_empty(pile.below)):
            cost = _lifting_cost(space, pile, source, count)
            cost += stacked_cost(space, JUDGE, space.piles[target], pile.top + count - 1, count, 0)
            if card and pile.top != card + 1:
                cost += space.prices[JUDGE].join[0, rank_of(pile.top), rank_of(card)]
            if cost < best_cost:
                best_move, best_cost = pack_move(source, target, count), cost
    return best_move


@inline
def _likeness(space: Record, position: Record, wanted: int) -> int:
    """The penalty for resembling the starts chosen so far."""
    settings, shared_piles = space.settings, 0
    for column in range(space.table.columns):
        shared_piles += space.move_tally[
            slot_of(space.piles[position.piles[column]].key, space.tally_mask), 0
        ]
    crowding = settings.twin_origin * space.origin_tally[position.origin] * 4
    crowding += settings.twin_piles * shared_piles
    twins = min(space.family_tally[position.family & space.tally_mask], 8)
    return int((settings.twin * twins >> 1) + crowding // (2 * wanted))


@inline
def _ordered_key(space: Record, position: Record) -> Hash:
    key = np.uint64(0)
    for column in range(space.table.columns):
        key = mix(key ^ space.piles[position.piles[column]].key, 1)
    return key


@inline
def _keep_start(space: Record, number: int) -> None:
    position = space.positions[number]
    space.family_tally[position.family & space.tally_mask] += 1
    space.origin_tally[position.origin] += 1
    for column in range(space.table.columns):
        space.move_tally[slot_of(space.piles[position.piles[column]].key, space.tally_mask), 0] += 1
    space.starts[space.start_count] = number
    space.start_count += 1


@routine
def choose_starts(space: Record, wanted: int) -> None:
    """Pick the stage's best positions to deal from, shunning near twins of those picked."""
    first, last = space.first_position, space.position_count
    for origin in range(space.start_count):
        space.origin_tally[origin] = 0
    space.start_count = 0
    frontier.clear(space.frontier)
    forget(space, 16 * wanted)
    base = _judged(space, space.positions[first]) - frontier.HEADROOM
    for number in range(first, last):
        if space.positions[number].cleared <= space.most_cleared:
            priority = (_judged(space, space.positions[number]) - base) >> 2
            frontier.push(space.frontier, space.links, number, priority)
    limit = last + _FILLS_PER_START * wanted + _SPARE_FILLS
    while (
        space.start_count < wanted and space.position_count < limit and space.nodes < space.budget
    ):
        number, priority = frontier.pop(space.frontier, space.links)
        if number < 0:
            break
        position = space.positions[number]
        position.standing = _judged(space, position) + _likeness(space, position, wanted)
        present = frontier.clamp((position.standing - base) >> 2)
        if present > priority + 8:
            frontier.push(space.frontier, space.links, number, present)
        elif position.empties and space.table.deal_rule != RELAXED:
            move = _cheapest_fill(space, position)
            if move != DEAL:
                space.nodes += 1
                filled = play(space, number, move)
                # Half-filled tables go on at once, or a small allowance would finish none of them.
                present = (_judged(space, space.positions[filled]) - base) >> 2
                if space.positions[filled].empties:
                    present = min(present, priority)
                frontier.push(space.frontier, space.links, filled, present)
        elif is_new(space, _ordered_key(space, position)):
            _keep_start(space, number)


@routine
def enter_stage(space: Record, stage: int) -> None:
    """Take up a stage's weights."""
    space.stage = stage
    space.settings = space.plan[stage]
    table = space.table
    space.most_cleared = table.runs
    if stage < table.stock_rows and table.deal_rule != RELAXED:  # enough must be left to deal onto
        space.most_cleared = (card_count(table) + (stage - 1) * table.columns) // FULL_RUN
    for view in range(2):
        set_prices(space.settings.costs[view], space.prices[view])
    for column in range(space.table.columns):
        space.piles[column].stage = stage
        space.piles[column].dealt_cost = dealt_cost(space, space.piles[column], column)


@routine
def open_starts(space: Record, allowance: int) -> None:
    """Deal from each chosen position, except in the first stage, and queue their moves."""
    space.first_position = space.position_count if space.stage else 0
    room = allowance * 3 // 5 + space.start_count + 16
    reserve = _POSITIONS_PER_DEAL * (space.table.stock_rows - space.stage)
    space.position_limit = min(space.position_count + room, MAX_POSITIONS - reserve)
    space.choice_count = 0
    frontier.clear(space.frontier)
    forget(space, room)
    for depth in range(MAX_LINE):
        space.depth_tally[depth] = 0
    best = space.positions[space.starts[0]].standing
    for index in range(space.start_count):
        number = space.starts[index]
        behind = min(max(space.positions[number].standing - best, -4096), 4096)
        if space.stage:
            if space.nodes >= space.budget:
                return
            number = deal_row(space, number)
            space.nodes += 1
        position = space.positions[number]
        position.origin, position.bias = index, space.settings.carry * behind >> 8
        space.origin_tally[index] = 0
        if is_new(space, position.key):
            visit(space, number)
