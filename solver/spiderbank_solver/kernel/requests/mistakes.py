"""The fair half of a review: the chance after each move, mistakes and bad luck.

A move is worth the chance that it leaves before any card that it shows is seen. The fall to that
is the player's doing, and the change on seeing the card is luck. A quick look at every move finds
suspects, and only a full hint's search can convict one.
"""

from spiderbank_solver.interface.shapes import NONE
from spiderbank_solver.interface.structs import MAX_REMARKS
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.memory import copy_record
from spiderbank_solver.kernel.requests.bisection import position_at
from spiderbank_solver.kernel.requests.checking import shows_unknown_card
from spiderbank_solver.kernel.requests.fair_hints import true_chance
from spiderbank_solver.kernel.requests.judge import DEAL_MOVE, cannot_deal_again, is_won, play
from spiderbank_solver.kernel.requests.ranking import look, rank
from spiderbank_solver.kernel.requests.searches import start_plan
from spiderbank_solver.kernel.requests.structs import FAIR
from spiderbank_solver.limits import HINT_BUDGET

_BEGUN, _RATED_BEFORE, _RATED_AFTER = range(3)
_QUICK_BUDGET = 500
_SUSPECTS = 5
# In thousandths.
_LEAST_SUSPICION = 20
_LEAST_MISTAKE = 30
_LEAST_BAD_LUCK = 100


@routine
def _rate(engine: Record, position: Record, budget: int) -> bool:
    """Set `engine.chance`, at once or by a search."""
    rules, engine.plan.count = engine.request.rules, NONE
    if is_won(position) or cannot_deal_again(rules, position):
        engine.chance = engine.chance_as_it_is = 1000 * is_won(position)
        return False
    return start_plan(engine, position, False, budget)


@routine
def _advance_weighing(engine: Record, point: int, budget: int, weighs_all: bool) -> bool:
    """Set `before`, and `worth` for the move made there. A move that shows nothing is worth the
    next point's chance, so unless it `weighs_all`, that is left as NONE.
    """
    state, request = engine.reviewing, engine.request
    if state.weighing == _BEGUN:
        state.weighing = _RATED_BEFORE
        look(engine, position_at(engine, point), FAIR)
        return _rate(engine, engine.seen, budget)
    if state.weighing == _RATED_BEFORE:
        state.before = state.worth = engine.chance
        move = request.moves.items[point] if point < request.moves.count else NONE
        state.is_advised = engine.plan.count > 0 and engine.plan.items[0] == move
        if weighs_all:
            rank(engine, False)
            copy_record(state.mistake.better, engine.reply.hints.hints.items[0])
            engine.reply.hints.hints.count = 0
        if move == DEAL_MOVE:
            state.worth = engine.chance_as_it_is
        elif move != NONE:
            copy_record(engine.after, engine.seen)
            play(request.rules, engine.after, move)
            if not (weighs_all or shows_unknown_card(engine.after)):
                state.worth = NONE
            elif not state.is_advised:
                state.weighing = _RATED_AFTER
                return _rate(engine, engine.after, budget)
    else:
        state.worth = engine.chance
    state.weighing = _BEGUN
    return True


@inline
def _fall(engine: Record, high: int, low: int) -> int:
    """As the reply gives it: calibrated, or NONE."""
    high = true_chance(engine, high)
    return NONE if high == NONE else max(high - true_chance(engine, low), 0)


@routine
def _take_largest(falls: Record, least: int) -> int:
    best = NONE
    for point in range(falls.count):
        if falls.items[point] >= least:
            best, least = point, falls.items[point] + 1
    if best != NONE:
        falls.items[best] = 0
    return best


@routine
def _list_bad_luck(engine: Record) -> None:
    review, state = engine.reply.review, engine.reviewing
    chances = review.chances.items
    while review.bad_luck.count < MAX_REMARKS:
        point = _take_largest(state.luck, _LEAST_BAD_LUCK)
        if point == NONE:
            return
        remark = review.bad_luck.items[review.bad_luck.count]
        remark.number, remark.move = point + 1, engine.request.moves.items[point]
        remark.cost = _fall(engine, state.worths.items[point], chances[point + 1])
        review.bad_luck.count += 1


@routine
def advance_chances(engine: Record) -> bool:
    state, chances, point = engine.reviewing, engine.reply.review.chances, engine.cursor
    length = engine.request.moves.count
    if not _advance_weighing(engine, point, _QUICK_BUDGET, False):
        return False
    chances.items[point] = state.before
    if point:
        last = point - 1
        is_plain = state.worths.items[last] == NONE
        worth = state.before if is_plain else state.worths.items[last]
        state.luck.items[last] = worth - state.before
        state.suspicion.items[last] *= chances.items[last] - worth
    if point < length:
        state.worths.items[point], state.suspicion.items[point] = state.worth, not state.is_advised
        engine.cursor += 1
        return False
    state.luck.count = state.suspicion.count = length
    _list_bad_luck(engine)
    for index in range(length + 1):
        chances.items[index] = true_chance(engine, chances.items[index])
    chances.count = NONE if chances.items[0] == NONE else length + 1
    return True


@inline
def _convict(engine: Record, point: int) -> None:
    """Keep the worst, in order."""
    state, mistakes = engine.reviewing, engine.reply.review.mistakes
    mistake, fall, place = state.mistake, state.before - state.worth, mistakes.count
    mistake.number, mistake.move = point + 1, engine.request.moves.items[point]
    mistake.cost = _fall(engine, state.before, state.worth)
    while place > 0 and state.falls[place - 1] < fall:
        if place < MAX_REMARKS:
            copy_record(mistakes.items[place], mistakes.items[place - 1])
            state.falls[place] = state.falls[place - 1]
        place -= 1
    if place < MAX_REMARKS:
        copy_record(mistakes.items[place], mistake)
        state.falls[place], mistakes.count = fall, min(mistakes.count + 1, MAX_REMARKS)


@routine
def advance_mistakes(engine: Record) -> bool:
    state = engine.reviewing
    if state.weighing == _BEGUN:
        state.suspect = _take_largest(state.suspicion, _LEAST_SUSPICION)
        if state.suspect == NONE or engine.cursor == _SUSPECTS:
            return True
        engine.cursor += 1
    if _advance_weighing(engine, state.suspect, HINT_BUDGET, True):
        is_same = state.mistake.better.move == engine.request.moves.items[state.suspect]
        if not is_same and state.before - state.worth >= _LEAST_MISTAKE:
            _convict(engine, state.suspect)
    return False
