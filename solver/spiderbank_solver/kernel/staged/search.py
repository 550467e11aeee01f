"""The search within one stage, the play between two deals.

It always takes the cheapest queued move, so it dives while a line improves and backs up to the
best open position when it stops. Penalties for sameness keep it off Spider's wide plateaus.
"""

import numpy as np

from spiderbank_solver.kernel import simd
from spiderbank_solver.kernel.bits import MAX_COLUMNS, lowest_bit, pack_move, slot_of, unpack_move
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
        rest += space.landing[source, under.top & 63]
    else:
        rest += resized_cost(space, GUIDE, stack, stack.length - count) + space.settings.split
        rest += space.landing[source, head + 1 & 63]
    rest -= space.landing[source, stack.top & 63]
    family &= space.tally_mask
    crowding += _family_penalty(space, family)
    while targets and space.nodes < space.budget:
        target = lowest_bit(targets) & 15
        targets &= targets - 1
        onto = stack_at(space, position.stacks[target])
        cost = rest + landed_cost(space, GUIDE, onto, head, count) - onto.cost[GUIDE]
        cost += space.prices[GUIDE].empty[(empties - (onto.top == 0)) & 15]
        cost += space.landing[target, stack.top & 63] - space.landing[target, onto.top & 63]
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
def _find_sources(space: Record, position: Record, matched: int) -> tuple[int, int, int, int]:
    """A bit for each column whose run fits another, could go to an empty one, or could split.

    Last comes a bit for each top card. Cards fit by their `matched` bits. A split makes a longer
    run only on a run that has the card above this one's head. It has no branch to guess wrong.
    """
    columns, rows = min(space.table.columns, MAX_COLUMNS), space.rows
    fits = covers = splits = top_cards = 0
    for column in range(columns):
        stack = stack_at(space, position.stacks[column])
        rows.tops[column], rows.offered[column] = stack.top, stack.top & matched
        rows.heads[column], rows.wanted[column] = stack.head, stack.head + 1 & matched
        covers |= (not is_empty(stack.below)) << column
        top_cards |= 1 << stack.top
    tops, heads, wanted = simd.load(rows.tops), simd.load(rows.heads), simd.load(rows.wanted)
    for column in range(columns):
        below_top = rows.tops[column] - 1
        fits |= simd.equal_to(wanted, rows.offered[column])
        has_top = simd.above(heads, below_top) & ~simd.above(tops, below_top)
        splits |= has_top & ~simd.above(heads, rows.heads[column] - 1)
    return fits, covers, splits, top_cards


@inline
def _offer_moves(space: Record, number: int, only_joins: bool) -> None:
    """Queue the moves worth trying. Leaving the others out is a heuristic, and proves nothing."""
    position, settings, rows = position_at(space, number), space.settings, space.rows
    matched, every = 63 if only_joins else 15, (1 << space.table.columns) - 1
    fits, shifts, splits, top_cards = _find_sources(space, position, matched)
    empties = simd.equal_to(simd.load(rows.tops), 0) & every
    one_empty, is_broad = empties & -empties & only_joins - 1, np.int64(settings.breadth != 0)
    # The parent could have sent the cards that just moved anywhere but to a later empty one.
    _, just_moved, just_count = unpack_move(position.move)
    again = (rows.heads[just_moved] - rows.tops[just_moved] + 1 == just_count) << just_moved
    fits &= ~again
    shifts = (shifts & ~again | -np.int64(settings.ordered != 0)) & -np.int64(one_empty != 0)
    splits = int(splits | -is_broad) & only_joins - 1
    sources, crowding = (fits | shifts | splits) & every & ~empties, _crowding(space, position)
    while sources:
        source = lowest_bit(sources) & 15
        sources &= sources - 1
        top, head = rows.tops[source], rows.heads[source]
        length = head - top + 1
        counts = (top_cards >> top | -is_broad) & -(splits >> source & 1) & (1 << length) - 1
        counts &= ~((source == just_moved) << just_count | 1)
        counts |= ((fits | shifts) >> source & 1) << length
        while counts:
            count = lowest_bit(counts)
            counts &= counts - 1
            targets = simd.equal_to(simd.load(rows.offered), top + count & matched) & every
            if count == length:
                targets = targets & -(fits >> source & 1) | one_empty & -(shifts >> source & 1)
            elif is_broad:
                targets |= one_empty * (settings.breadth == 2)
            else:
                targets &= simd.equal_to(simd.load(rows.tops), top + count)
                targets &= simd.above(simd.load(rows.heads), head)
            _offer(space, number, pack_move(source, 0, count), targets, crowding)


@inline
def _spare_moves(space: Record, position: Record) -> int:
    """How many more moves may join nothing. Each run but a finished one needs one that does."""
    joins_needed = position.runs + position.cleared - space.unjoined
    return int(space.line_limit - 1 - position.moves - joins_needed)


@routine
def visit(space: Record, number: int) -> None:
    """Note a win, or queue the position's moves."""
    position, settings = position_at(space, number), space.settings
    cost = position.cost + position.cleared * cleared_cost(space, GUIDE)
    if space.stage == space.table.stock_rows:
        if _spare_moves(space, position) < 0:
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
    _offer_moves(space, number, _spare_moves(space, position) == 0)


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
        if _spare_moves(space, parent) < 0:  # a shorter win has turned up since
            continue
        penalty = _crowding(space, parent) + _family_penalty(space, choice.family)
        penalty += _repeat_penalty(space, choice.slot, parent.standing)
        present = frontier.clamp(choice.cost + (penalty >> 8))
        if present > priority + max(space.settings.patience >> 2, 0):
            frontier.push(space, item, present)
        elif is_new(space, key_after(space, parent, choice.move), parent.moves + 1):
            tally = move_tally(space, choice.slot)
            best = tally.best_standing + ((tally.count == 0) << 40)
            tally.best_standing = min(best, parent.standing)
            tally.count += 1
            visit(space, play(space, choice.parent, choice.move))
    return False
