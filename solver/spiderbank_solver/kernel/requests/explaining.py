"""What a move does, and what it is for."""

from spiderbank_solver.capacities import FULL_RUN
from spiderbank_solver.interface.shapes import NONE
from spiderbank_solver.interface.structs import (
    DETAIL,
    EFFECT,
    GOAL,
    MAX_PLAN,
    REASON,
    REASON_OF_DETAIL,
    SENTENCE,
)
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.memory import copy_record
from spiderbank_solver.kernel.requests.judge import (
    DEAL_MOVE,
    UNKNOWN_CARD,
    append,
    cannot_deal_again,
    card_from_top,
    column_at,
    must_fill,
    parts_of,
    play,
    run_length,
    tally,
)

(
    _CLEARS_RUN, _TURNS_CARD, _EMPTIES_COLUMN, _BUILDS_SUIT, _UNCOVERS_CARD, _FILLS_TO_DEAL, _DEAL,
    _PREPARES_GOAL, _MOVES_ONTO, _MOVES_TO_COLUMN, _LEADS_NOWHERE, _TOO_FEW_CARDS, _LOSES_GAME,
) = range(len(DETAIL.values))  # fmt: skip
# A detail is also the number of its sentence, and the first four are the goals.
assert SENTENCE.values[: len(DETAIL.values)] == DETAIL.values
assert DETAIL.values[: len(GOAL.values)] == GOAL.values
_TURNS_HIDDEN_CARD = SENTENCE["turns_hidden_card"]
_REASONS = tuple(REASON[reason] for reason in REASON_OF_DETAIL.values())
_TURNS, _CLEARS, _EMPTIES = (1 << effect for effect in range(len(EFFECT.values)))


@routine
def _play_for_effects(rules: Record, position: Record, move: int) -> int:
    cards, face_down, empty = tally(position)
    play(rules, position, move)
    cards_after, face_down_after, empty_after = tally(position)
    effects = _TURNS * (face_down_after < face_down) | _CLEARS * (cards_after < cards)
    return effects | _EMPTIES * (empty_after > empty)


@routine
def _first_goal(engine: Record, start: Record, plan_length: int) -> tuple[int, int]:
    """The detail of the first thing that the plan achieves, and its moves as far as that."""
    position, empty = engine.ahead, tally(start)[2]
    copy_record(position, start)
    for index in range(plan_length):
        move = engine.plan.items[index]
        if move == DEAL_MOVE:
            return _DEAL, index + 1
        source, target, _ = parts_of(move)
        run = run_length(column_at(position, source))
        effects = _play_for_effects(engine.request.rules, position, move)
        if effects & (_CLEARS | _TURNS):
            return _CLEARS_RUN if effects & _CLEARS else _TURNS_CARD, index + 1
        if tally(position)[2] > empty:
            return _EMPTIES_COLUMN, index + 1
        if run_length(column_at(position, target)) > run:
            return _BUILDS_SUIT, index + 1
    return NONE, plan_length


@inline
def _show_plan(engine: Record, hint: Record, steps: int) -> None:
    append(hint.plan, hint.move)
    for index in range(1, min(steps, MAX_PLAN)):
        append(hint.plan, engine.plan.items[index])


@routine
def _purpose(engine: Record, hint: Record, plan_length: int, is_closing: bool) -> int:
    """The detail of a move of cards that helps. Its facts go into the hint."""
    position, after = engine.seen, engine.after
    source = column_at(position, hint.source)
    if hint.effects & _CLEARS:
        hint.run_length, hint.run_suit = FULL_RUN, card_from_top(source, 1) >> 4
        return _CLEARS_RUN
    if hint.effects & _TURNS:
        card = source.cards.items[source.face_down - 1] if source.face_down else UNKNOWN_CARD
        hint.turned = NONE if card == UNKNOWN_CARD else card
        return _TURNS_CARD
    if hint.effects & _EMPTIES:
        return _EMPTIES_COLUMN
    built = run_length(column_at(after, hint.target))
    if built > run_length(source):
        hint.run_length, hint.run_suit = built, card_from_top(source, 1) >> 4
        return _BUILDS_SUIT
    goal, steps = _first_goal(engine, position, plan_length)
    empty = tally(position)[2]
    fills = position.stock.count > 0 and tally(after)[2] < empty
    is_due = goal == _DEAL and steps - 1 <= empty if plan_length else is_closing
    if fills and is_due and must_fill(engine.request.rules, position):
        return _FILLS_TO_DEAL
    if goal != NONE and goal != _DEAL:
        hint.goal, hint.goal_moves = goal, steps
        _show_plan(engine, hint, steps)
        return _PREPARES_GOAL
    if source.cards.count - source.face_down > hint.count:
        hint.uncovered = card_from_top(source, hint.count + 1)
        return _UNCOVERS_CARD
    _show_plan(engine, hint, steps)
    if column_at(position, hint.target).cards.count == 0:
        return _MOVES_TO_COLUMN
    hint.onto = card_from_top(column_at(position, hint.target), 1)
    return _MOVES_ONTO


@routine
def explain(engine: Record, hint: Record, helps: bool, plan_length: int, is_closing: bool) -> None:
    """Fill in a hint for `engine.seen`, from its `move` and whether a proof says that it `loses`.

    `plan_length` is 0 unless `engine.plan` begins with this move.
    """
    rules, position = engine.request.rules, engine.seen
    source, target, hint.count = parts_of(hint.move)
    hint.source, hint.target = source if source else NONE, target if target else NONE
    hint.turned = hint.uncovered = hint.onto = hint.dealt = NONE
    hint.run_length = hint.run_suit = hint.goal = hint.goal_moves = NONE
    hint.cards.count = hint.plan.count = hint.effects = 0
    strands = False
    if hint.move != DEAL_MOVE:  # a deal has no effects, so a fair reply gives no stock away
        for depth in range(hint.count, 0, -1):
            append(hint.cards, card_from_top(column_at(position, source), depth))
        copy_record(engine.after, position)
        hint.effects = _play_for_effects(rules, engine.after, hint.move)
        strands = cannot_deal_again(rules, engine.after)
    hint.loses |= strands
    if hint.loses:
        hint.detail = _TOO_FEW_CARDS if strands and hint.effects & _CLEARS else _LOSES_GAME
    elif hint.move == DEAL_MOVE:
        hint.detail, hint.dealt = _DEAL, min(position.stock.count, position.columns.count)
    else:
        hint.detail = _purpose(engine, hint, plan_length, is_closing) if helps else _LEADS_NOWHERE
    is_unseen = hint.detail == _TURNS_CARD and hint.turned == NONE
    hint.reason, hint.text = _REASONS[hint.detail], _TURNS_HIDDEN_CARD if is_unseen else hint.detail
