"""The search within one stage, the play between two deals.

It always takes the cheapest queued move, so it dives while a line improves and backs up to the
best open position when it stops. Penalties for sameness keep it off Spider's wide plateaus.
"""

import numpy as np

from spiderbank_solver.kernel.bits import lowest_bit, pack_move, rank_of, slot_of, unpack_move
from spiderbank_solver.kernel.capacities import MAX_LEGAL_MOVES
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.staged import frontier
from spiderbank_solver.kernel.staged.costs import cleared_cost, landed_cost, resized_cost
from spiderbank_solver.kernel.staged.stacks import is_empty, key_after, play
from spiderbank_solver.kernel.staged.tables import (
    choice_at,
    family_tally,
    is_new,
    move_tally,
    position_at,
    stack_at,
    time_left,
)
from spiderbank_solver.kernel.staged.workspace import GUIDE, JUDGE


@inline
def _ramp(count: int) -> int:
    """Steep at first and then flat, so that a penalty bites early but stays finite."""
    return min(min(count * 16, count * 8 + 8), min(count + 56, 256))


@inline
def _priority(space: Record, position: Record, choice: Record) -> int:
    settings, tally = space.settings, move_tally(space, choice.slot)
    sameness = settings.family * _ramp(family_tally(space, choice.family).count)
    sameness += settings.repeat * _ramp(tally.count)
    sameness += settings.same_origin * _ramp(space.origin_tally[position.origin] >> 2)
    sameness += settings.same_depth * _ramp(space.depth_tally[position.moves] >> 2)
    worse = (tally.count > 0) & (tally.best_standing <= position.standing)
    return int(choice.cost + ((sameness >> 6) + settings.repeat_worse * worse >> 2))


@inline
def _record_win(space: Record, number: int) -> None:
    space.line_length = space.line_limit = position_at(space, number).moves
    for index in range(space.line_length - 1, -1, -1):
        space.line[index] = position_at(space, number).move
        number = position_at(space, number).parent


@inline
def _offer(space: Record, number: int, source: int, count: int, targets: int) -> None:
    """Score and queue the moves of `count` cards from `source` to each of the `targets` bits."""
    position, settings = position_at(space, number), space.settings
    stack = stack_at(space, position.stacks[source])
    head, rest = stack.top + count - 1, position.standing - stack.cost[GUIDE]
    family, empties = np.int64(position.family), np.int64(position.empties)
    if count == stack.length:
        under = stack_at(space, stack.below)
        rest += under.cost[GUIDE]
        family += under.anchor - stack.anchor
        empties += is_empty(stack.below)
    else:
        rest += resized_cost(space, GUIDE, stack, stack.length - count) + settings.split
    while targets and space.nodes < space.budget:
        target = lowest_bit(targets) & 15
        targets &= targets - 1
        onto = stack_at(space, position.stacks[target])
        cost = rest + landed_cost(space, GUIDE, onto, head, count) - onto.cost[GUIDE]
        cost += space.prices[GUIDE].empty[(empties - (onto.top == 0)) & 15]
        item = space.choice_count
        space.choice_count += 1
        space.nodes += 1
        choice = choice_at(space, item)
        choice.parent, choice.move = number, pack_move(source, target, count)
        choice.cost = frontier.clamp(cost >> 2)
        choice.family = family & space.tally_mask
        choice.slot = slot_of(stack.key * np.uint64(3) + onto.key, space.tally_mask)
        priority = _priority(space, position, choice)
        frontier.push(space, item, priority)


@routine
def _offer_moves(space: Record, number: int) -> None:
    """Queue the moves worth trying. Leaving the others out is a heuristic, and proves nothing."""
    position, columns = position_at(space, number), space.table.columns
    breadth, tops = space.settings.breadth, space.tops
    for rank in range(16):
        tops[rank] = 0
    top_cards = 0
    for column in range(columns):
        top = stack_at(space, position.stacks[column]).top & 63
        tops[rank_of(top)] |= 1 << column
        top_cards |= 1 << top
    one_empty = tops[0] & -tops[0]
    _, just_moved, just_count = unpack_move(position.move)
    for source in range(columns):
        stack = stack_at(space, position.stacks[source])
        if stack.length == 0:
            continue
        # Bit n is set where moving n cards is worth a look.
        counts = 1 << stack.length
        counts |= counts - 1 if breadth else top_cards >> stack.top & counts - 1
        counts &= ~1
        if source == just_moved and not space.settings.ordered:
            counts &= ~(1 << just_count)  # the parent could move these cards there at once
        while counts:
            count = lowest_bit(counts)
            counts &= counts - 1
            head = stack.top + count - 1
            targets = tops[rank_of(head + 1)] & ~(1 << source)
            if count == stack.length:
                if not is_empty(stack.below) or space.settings.ordered:
                    targets |= one_empty
            elif breadth == 0:
                others = targets
                while others:
                    target = lowest_bit(others) & 15
                    others &= others - 1
                    onto = stack_at(space, position.stacks[target])
                    if onto.top != head + 1 or onto.length + count <= stack.length:
                        targets ^= 1 << target
            elif breadth == 2:
                targets |= one_empty
            if targets:
                _offer(space, number, source, count, targets)


@routine
def visit(space: Record, number: int) -> None:
    """Note a win, or queue the position's moves."""
    position, settings = position_at(space, number), space.settings
    cost = position.cost + position.cleared * cleared_cost(space, GUIDE)
    if space.stage == space.table.stock_rows:
        joins_needed = position.runs - (space.table.runs - position.cleared)
        if position.moves + joins_needed >= space.line_limit:
            return
        if position.runs == 0:
            _record_win(space, number)
            return
    else:
        if position.moves + 2 >= space.line_limit or position.cleared > space.most_cleared:
            return
        dealt = position.dealt_cost + position.cleared * cleared_cost(space, JUDGE)
        cost += settings.foresight * (dealt - cost) >> 9
    cost += settings.costs[GUIDE].move * position.moves + position.bias
    if space.choice_count == 0:
        space.base_cost = cost - frontier.HEADROOM
    position.standing = cost - space.base_cost
    family_tally(space, position.family & space.tally_mask).count += 1
    space.origin_tally[position.origin] += 1
    space.depth_tally[position.moves] += 1
    _offer_moves(space, number)


@inline
def has_room_for_moves(space: Record) -> bool:
    return bool(space.choice_count + MAX_LEGAL_MOVES <= 2 * space.capacity)


@routine
def explore(space: Record) -> bool:
    """Search until the slice ends, or else return False when the stage does."""
    while space.nodes < min(space.stage_end, space.budget):
        if space.line_length >= 0 and space.stop_at_win:
            return False
        if space.position_count >= space.position_limit or not has_room_for_moves(space):
            return False
        if time_left(space) <= 0:
            return True
        space.chores += 1
        item, priority = frontier.pop(space)
        if item < 0:
            return False
        choice = choice_at(space, item)
        parent = position_at(space, choice.parent)
        present = frontier.clamp(_priority(space, parent, choice))
        if present > priority + max(space.settings.patience >> 2, 0):
            frontier.push(space, item, present)
        elif is_new(space, key_after(space, parent, choice.move)):
            tally = move_tally(space, choice.slot)
            tally.best_standing = (
                min(tally.best_standing, parent.standing) if tally.count else parent.standing
            )
            tally.count += 1
            visit(space, play(space, choice.parent, choice.move))
    return False
