"""The search within one stage, the play between two deals.

It always takes the cheapest queued move, so it dives while a line improves and backs up to the
best open position when it stops. Penalties for sameness keep it off Spider's wide plateaus.
"""

import numpy as np

from spiderbank_solver.kernel.bits import lowest_bit, pack_move, rank_of, slot_of, unpack_move
from spiderbank_solver.kernel.capacities import MAX_LEGAL_MOVES
from spiderbank_solver.kernel.jit import Hash, Record, inline, routine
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
from spiderbank_solver.kernel.staged.workspace import GUIDE, JUDGE, MAX_LINE, RAMP


@routine
def set_penalties(space: Record) -> None:
    """Steep at first and then flat, so that a penalty bites early but stays finite."""
    settings, penalties = space.settings, space.penalties
    family, origin, depth = settings.family, settings.same_origin, settings.same_depth
    repeat, worse = settings.repeat, settings.repeat_worse << 6
    for count in range(RAMP + 1):
        ramp = min(count * 16, count * 8 + 8, count + 56)
        penalties.family[count], penalties.repeat[0, count] = family * ramp, repeat * ramp
        penalties.origin[count], penalties.depth[count] = origin * ramp, depth * ramp
        penalties.repeat[1, count] = repeat * ramp + worse
    penalties.repeat[1, 0] = 0


@inline
def _capped(count: int) -> Hash:
    return min(np.uint64(count), np.uint64(RAMP))


@inline
def _crowding(space: Record, position: Record) -> int:
    """The penalty that all of a position's moves share."""
    penalty = space.penalties.origin[_capped(space.origin_tally[position.origin] >> 2)]
    at_depth = space.depth_tally[position.moves & MAX_LINE - 1]
    return int(penalty + space.penalties.depth[_capped(at_depth >> 2)])


@inline
def _family_penalty(space: Record, family: int) -> int:
    return int(space.penalties.family[_capped(family_tally(space, family).count)])


@inline
def _repeat_penalty(space: Record, slot: int, standing: int) -> int:
    tally = move_tally(space, slot)
    is_worse = np.uint64(tally.best_standing <= standing)
    return int(space.penalties.repeat[is_worse, _capped(tally.count)])


@routine
def write_line(space: Record, number: int) -> None:
    """Put the moves that lead to a position in `line`."""
    space.line_length = position_at(space, number).moves
    for index in range(space.line_length - 1, -1, -1):
        space.line[index] = position_at(space, number).move
        number = position_at(space, number).parent


@inline
def _offer(space: Record, number: int, move: int, targets: int, crowding: int) -> None:
    """Score and queue `move`, which lacks its target, to each of the `targets` bits."""
    position, (source, _, count) = position_at(space, number), unpack_move(move)
    stack, standing = stack_at(space, position.stacks[source]), position.standing
    head, rest = stack.top + count - 1, standing - stack.cost[GUIDE]
    family, empties = np.int64(position.family), np.int64(position.empties)
    if count == stack.length:
        under = stack_at(space, stack.below)
        rest += under.cost[GUIDE]
        family += under.anchor - stack.anchor
        empties += is_empty(stack.below)
    else:
        rest += resized_cost(space, GUIDE, stack, stack.length - count) + space.settings.split
    family &= space.tally_mask
    crowding += _family_penalty(space, family)
    while targets and space.nodes < space.budget:
        target = lowest_bit(targets) & 15
        targets &= targets - 1
        onto = stack_at(space, position.stacks[target])
        cost = rest + landed_cost(space, GUIDE, onto, head, count) - onto.cost[GUIDE]
        cost += space.prices[GUIDE].empty[(empties - (onto.top == 0)) & 15]
        cost = frontier.clamp(cost >> 2)
        slot = slot_of(stack.key * np.uint64(3) + onto.key, space.tally_mask)
        priority = cost + (crowding + _repeat_penalty(space, slot, standing) >> 8)
        item = space.choice_count
        space.choice_count = item + 1
        space.nodes += 1
        choice = choice_at(space, item)
        choice.parent, choice.move = number, move | pack_move(0, target, 0)
        choice.cost, choice.family, choice.slot = cost, family, slot
        frontier.push(space, item, priority)


@inline
def _find_sources(space: Record, position: Record) -> int:
    """A bit for each column that may have a move worth trying. It has no branch to guess wrong.

    Bit n of a column's `counts` is set where moving n cards is worth a look, and its `targets` are
    those of its whole run. `tops` has the columns by the rank of their top card.
    """
    columns, tops, settings = space.table.columns, space.tops, space.settings
    for rank in range(16):
        tops[rank] = 0
    top_cards = in_top_runs = 0
    for column in range(columns):
        stack = stack_at(space, position.stacks[column])
        tops[rank_of(stack.top)] |= 1 << column
        top_cards |= 1 << stack.top
        in_top_runs |= (1 << stack.length) - 1 << stack.top
    one_empty, sources, is_broad = tops[0] & -tops[0], 0, np.int64(settings.breadth != 0)
    _, just_moved, just_count = unpack_move(position.move)
    for source in range(columns):
        stack = stack_at(space, position.stacks[source])
        # The parent could have sent the cards that just moved anywhere but to a later empty one.
        again = (source == just_moved) << just_count
        is_again, is_ordered = again >> stack.length & 1, np.int64(settings.ordered != 0)
        may_shift = np.int64(not is_empty(stack.below)) & ~is_again | is_ordered
        targets = tops[rank_of(stack.head + 1)] & ~(1 << source) & is_again - 1
        targets |= one_empty & -may_shift
        # A split makes a longer run only on a run that has the card above this one's head.
        splits = top_cards >> stack.top & -(in_top_runs >> stack.head + 1 & 1) | -is_broad
        counts = ((targets != 0) << stack.length | splits & ~again & (1 << stack.length) - 1) & ~1
        space.counts[source], space.targets[source] = counts, targets
        sources |= (counts != 0) << source
    return sources


@inline
def _split_targets(space: Record, position: Record, source: int, count: int) -> int:
    stack, tops = stack_at(space, position.stacks[source]), space.tops
    targets = tops[rank_of(stack.top + count)] & ~(1 << source)
    if space.settings.breadth == 2:
        return int(targets | tops[0] & -tops[0])
    others = 0 if space.settings.breadth else targets
    while others:
        target = lowest_bit(others) & 15
        others &= others - 1
        onto = stack_at(space, position.stacks[target])
        targets ^= ((onto.top != stack.top + count) | (onto.head <= stack.head)) << target
    return int(targets)


@inline
def _offer_moves(space: Record, number: int) -> None:
    """Queue the moves worth trying. Leaving the others out is a heuristic, and proves nothing."""
    position = position_at(space, number)
    sources, crowding = _find_sources(space, position), _crowding(space, position)
    while sources:
        source = lowest_bit(sources) & 15
        sources &= sources - 1
        counts, length = space.counts[source], stack_at(space, position.stacks[source]).length
        while counts:
            count, targets = lowest_bit(counts), space.targets[source]
            counts &= counts - 1
            if count != length:
                targets = _split_targets(space, position, source, count)
            _offer(space, number, pack_move(source, 0, count), targets, crowding)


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
            write_line(space, number)
            space.line_limit = space.line_length
            return
        if cost < space.closest_cost:
            space.closest, space.closest_cost = number, cost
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
    space.depth_tally[position.moves & MAX_LINE - 1] += 1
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
        penalty = _crowding(space, parent) + _family_penalty(space, choice.family)
        penalty += _repeat_penalty(space, choice.slot, parent.standing)
        present = frontier.clamp(choice.cost + (penalty >> 8))
        if present > priority + max(space.settings.patience >> 2, 0):
            frontier.push(space, item, present)
        elif is_new(space, key_after(space, parent, choice.move)):
            tally = move_tally(space, choice.slot)
            best = tally.best_standing + ((tally.count == 0) << 40)
            tally.best_standing = min(best, parent.standing)
            tally.count += 1
            visit(space, play(space, choice.parent, choice.move))
    return False
