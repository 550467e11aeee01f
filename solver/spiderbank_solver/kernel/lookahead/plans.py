"""From a search to the moves to make, and the chance that they give."""

from spiderbank_solver.kernel.bits import DEAL, FULL_RUN, OUT, pack_move, unpack_move
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.lookahead.features import sum_up, turned_cards
from spiderbank_solver.kernel.lookahead.network import chance_of
from spiderbank_solver.kernel.lookahead.search import (
    BREAKTHROUGH,
    HOPELESS,
    MOVE_MASK,
    WINS,
    begin_search,
    search,
    worth,
)
from spiderbank_solver.kernel.lookahead.stacks import move_cards, plain_fill
from spiderbank_solver.kernel.lookahead.storage import (
    LEAST_NODES,
    MAX_NODES,
    MOVE_BITS,
    column_count,
    position_at,
    stack_at,
    take_memory,
)
from spiderbank_solver.kernel.lookahead.workspace import MAX_LINE, MAX_PLAN
from spiderbank_solver.kernel.memory import copy_record
from spiderbank_solver.kernel.table import NO_MOVE, make_move

_LAST_RESORT, _MOST_LAST_RESORT = 8, 100_000
"""How many times the budget is spent before the game is called stuck, and up to how many nodes."""
_FUEL_TO_BEGIN = 30
"""About what it costs to lay a position out and write its plan, in nodes."""


@inline
def _bounded(budget: int) -> int:
    return min(max(budget, LEAST_NODES), MAX_NODES)


@inline
def most_nodes(budget: int) -> int:
    """Of any one search for a plan."""
    return max(_bounded(budget), min(_LAST_RESORT * _bounded(budget), _MOST_LAST_RESORT))


@routine
def prepare(space: Record, budget: int, address: int, size: int) -> None:
    take_memory(space, most_nodes(budget), address, size)
    space.plan_budget, space.last_budget = min(_bounded(budget), space.most_nodes), space.most_nodes
    space.keeps_stacks = space.player > 0
    space.is_searching, space.plan_length, space.line_length = False, 0, 0
    space.chance = space.root_chance = 0


@inline
def _append(space: Record, move: int) -> None:
    space.plan[space.plan_length] = move
    space.plan_length += 1


@inline
def _cards_in(space: Record, column: int) -> int:
    return int(stack_at(space, space.rated.stacks[column]).cards)


@inline
def _write_removals(space: Record, column: int, cards: int) -> None:
    """A column of `space.rated` would hold that many cards, had no run gone."""
    for _ in range(space.table.runs_stay * (cards - _cards_in(space, column)) // FULL_RUN):
        _append(space, pack_move(column, OUT, FULL_RUN))


@routine
def _write_move(space: Record, move: int) -> None:
    source, target, count = unpack_move(move)
    left, grown = _cards_in(space, source) - count, _cards_in(space, target) + count
    move_cards(space, space.rated, move)
    _append(space, move)
    _write_removals(space, source, left)
    _write_removals(space, target, grown)


@inline
def _write_plan(space: Record) -> None:
    first, number = MAX_PLAN, space.best
    while number:  # the way there is kept at the far end, until it is written at the near one
        first, edge = first - 1, position_at(space, number).edge + 0
        space.plan[first], number = edge & MOVE_MASK, edge >> MOVE_BITS
    copy_record(space.rated, position_at(space, 0))
    for column in range(column_count(space)):
        _write_removals(space, column, space.table.heights[column])
    for index in range(first, MAX_PLAN):
        _write_move(space, space.plan[index])
    while space.table.stock_rows:
        move = plain_fill(space, space.rated)
        if move == NO_MOVE:
            return
        _write_move(space, move)


@inline
def take_up(space: Record, number: int) -> int:
    """Returns the position's worth."""
    copy_record(space.rated, position_at(space, number))
    sum_up(space, space.rated)
    return worth(space, space.rated)


@inline
def conclude(space: Record) -> None:
    """Leaves the best position in `space.rated`, with its features and its rating."""
    space.plan_length, space.chance, space.root_chance = 0, 0, 0
    if space.best_worth == HOPELESS:
        return
    _write_plan(space)
    space.root_chance = 1000 if take_up(space, 0) == WINS else chance_of(space, space.rating)
    if take_up(space, space.best) == WINS:
        space.chance = 1000
        return
    if space.table.stock_rows and not turned_cards(space):
        _append(space, DEAL)
    if space.plan_length or turned_cards(space):
        space.chance = chance_of(space, space.rating)


@routine
def look_ahead(space: Record) -> bool:
    """Begin or go on with a plan for `space.table`. Says whether it is ready; empty means stuck."""
    budget = space.plan_budget
    while True:
        if not space.is_searching:
            space.fuel -= _FUEL_TO_BEGIN
            begin_search(space, budget)
        search(space)
        if space.is_searching:
            return False
        is_stuck = space.table.stock_rows == 0 and space.best_worth < BREAKTHROUGH // 2
        if not (is_stuck and space.is_cut_short and space.budget < space.last_budget):
            conclude(space)
            return True
        budget = space.last_budget


@routine
def follow_plan(space: Record) -> bool:
    """Play as much of the plan as a new search would seldom change, adding it to `space.line`.

    That takes a third of the time of planning every move, for whole games that need not be the
    hints' own. Returns whether it dealt, turned or cleared.
    """
    table = space.table
    for index in range(min(space.plan_length, MAX_LINE - space.line_length)):
        move = space.plan[index]
        source, target, count = unpack_move(move)
        turns = 0 < table.hidden[source] == table.heights[source] - count and target != OUT
        if (move == DEAL and index > 0) or (turns and index > 1 and space.is_cut_short):
            break
        space.line[space.line_length] = move
        space.line_length += 1
        if make_move(table, move):
            return True
    return False
