"""Putting the legal moves of `engine.seen` in order, and the best place for given cards."""

from spiderbank_solver.interface.shapes import NONE
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.memory import copy_record
from spiderbank_solver.kernel.requests.explaining import explain
from spiderbank_solver.kernel.requests.judge import (
    DEAL_MOVE,
    UNKNOWN_CARD,
    cannot_deal_again,
    card_from_top,
    column_at,
    list_moves,
    parts_of,
    play,
    run_length,
)
from spiderbank_solver.kernel.requests.searches import lay_table, searches_move
from spiderbank_solver.kernel.requests.structs import FAIR, SOLVE_MODE
from spiderbank_solver.kernel.scorer import entries as scorer


@routine
def look(engine: Record, position: Record, mode: int) -> None:
    """Put what the mode may see in `engine.seen`, and list its moves. No peek sees the stock."""
    seen = engine.seen
    copy_record(seen, position)
    if mode != SOLVE_MODE:
        for index in range(seen.stock.count):
            seen.stock.items[index] = UNKNOWN_CARD
    if mode == FAIR:
        for number in range(seen.columns.count):
            column = seen.columns.items[number]
            for index in range(column.face_down):
                column.cards.items[index] = UNKNOWN_CARD
    list_moves(engine.request.rules, seen, engine.legal)
    mark_all(engine, False)


@inline
def mark_all(engine: Record, loses: bool) -> None:
    for index in range(engine.legal.count):
        engine.loses[index] = loses


@inline
def count_losing(engine: Record) -> int:
    count = 0
    for index in range(engine.legal.count):
        count += engine.loses[index]
    return count


@routine
def _score(engine: Record, peek: bool) -> None:
    """The scorer's scores, doubled to leave the deal a place between those that help and not."""
    space, legal, scores = engine.scorer, engine.legal, engine.scores
    copy_record(space.weights, engine.weights.scorer)
    lay_table(engine.request.rules, engine.seen, space.table)
    space.peek = peek
    scorer.score_moves(space)
    highest, lowest = -(1 << 40), 1 << 40
    for index in range(legal.count):
        scores[index] = legal.items[index] == DEAL_MOVE
        for place in range(space.count):
            if space.moves[place] == searches_move(legal.items[index]):
                scores[index] = 2 * space.scores[place]
        highest = max(highest, scores[index])
    for index in range(legal.count):
        if engine.plan.count > 0 and legal.items[index] == engine.plan.items[0]:
            highest = scores[index] = max(highest, 0) + 1
        lowest = min(lowest, scores[index])
    if count_losing(engine) < legal.count:
        for index in range(legal.count):
            scores[index] -= engine.loses[index] * (highest - lowest + 1)


@routine
def rank(engine: Record, peek: bool) -> None:
    """The scorer's order, led by the first move of `engine.plan`. An empty plan means stuck."""
    _score(engine, peek)
    hints, plan, order = engine.reply.hints.hints, engine.plan, engine.order
    hints.count = engine.legal.count
    for index in range(hints.count):
        place = index
        while place > 0 and engine.scores[order[place - 1]] < engine.scores[index]:
            order[place] = order[place - 1]
            place -= 1
        order[place] = index
    for place in range(hints.count):
        hint, index = hints.items[place], order[place]
        hint.move, hint.score = engine.legal.items[index], engine.scores[index]
        hint.loses = engine.loses[index]
        plan_length = plan.count if plan.count > 0 and hint.move == plan.items[0] else 0
        helps = hint.score > 0 and plan.count != 0
        explain(engine, hint, helps, plan_length, engine.scorer.closing != 0)


@inline
def _merit(engine: Record, move: int) -> int:
    """Out, or onto its own suit, unless that loses; then a short run of another; then a space."""
    rules, position = engine.request.rules, engine.seen
    source, target, _ = parts_of(move)
    copy_record(engine.after, position)
    play(rules, engine.after, move)
    if cannot_deal_again(rules, engine.after) and not cannot_deal_again(rules, position):
        return -1000
    if target == 0:
        return 100
    onto = column_at(position, target)
    if onto.cards.count == 0:
        return -100
    if card_from_top(onto, 1) >> 4 != card_from_top(column_at(position, source), 1) >> 4:
        return -run_length(onto)
    return run_length(onto) - 1000 * cannot_deal_again(rules, engine.after)


@routine
def best_destination(engine: Record) -> int:
    request, best, best_merit = engine.request, NONE, 0
    look(engine, engine.reply.position, FAIR)
    top_run = run_length(column_at(engine.seen, request.column))
    for index in range(engine.legal.count):
        move = engine.legal.items[index]
        source, _, count = parts_of(move)
        if source == request.column and count == (request.count if request.count > 0 else top_run):
            merit = _merit(engine, move)
            if best == NONE or merit > best_merit:
                best, best_merit = move, merit
    return best
