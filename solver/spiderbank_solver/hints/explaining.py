"""What a move does, and what it is for. The browser kit's explaining.js finds the same."""

from collections.abc import Sequence
from typing import Any

from spiderbank_solver.game.notation import RANKS, UNKNOWN, Move
from spiderbank_solver.game.position import Position
from spiderbank_solver.game.rules import play
from spiderbank_solver.hints.result import Hint
from spiderbank_solver.hints.wording import worded


def run_length(cards: Sequence[str]) -> int:
    """The length of the run of one suit at the end of these cards."""
    length = min(len(cards), 1)
    while length < len(cards):
        upper, lower = cards[-length - 1], cards[-length]
        if upper[1] != lower[1] or RANKS.find(upper[0]) != RANKS.find(lower[0]) + 1:
            break
        length += 1
    return length


def cannot_deal_again(position: Position) -> bool:
    """Only a deal adds cards, so with too few to fill the table the game is lost."""
    cards = sum(len(down) + len(up) for down, up in position.columns)
    return bool(position.stock) and not position.relaxed and cards < len(position.columns)


def effects_of(before: Position, move: Move, after: Position) -> tuple[str, ...]:
    """A deal has none, so that a fair reply gives nothing of the stock away."""
    if move.is_deal:
        return ()
    touched = [(before.columns[n - 1], after.columns[n - 1]) for n in (move.source, move.target)]
    happened = {
        "turns_card": any(len(new.down) < len(old.down) for old, new in touched),
        "clears_run": after.runs_cleared > before.runs_cleared,
        "empties_column": _empties(after) > _empties(before),
    }
    return tuple(effect for effect, did in happened.items() if did)


def explain(
    position: Position,
    move: Move,
    score: int,
    *,
    helps: bool,
    closing: bool,
    plan: Sequence[Move] = (),
    loses: bool = False,
) -> Hint:
    """`plan` is the line that begins with this move, if a search chose it."""
    after = play(position, move)
    effects = effects_of(position, move, after)
    loses = loses or (not move.is_deal and cannot_deal_again(after))
    facts: dict[str, Any] = {"detail": "leads_nowhere"}
    if loses:
        too_few = "clears_run" in effects and cannot_deal_again(after)
        facts = {"detail": "too_few_cards" if too_few else "loses_game"}
    elif move.is_deal:
        facts = {"detail": "deal", "dealt": min(len(position.stock), len(position.columns))}
    elif helps:
        facts = _purpose(position, move, after, effects, plan, closing)
    cards = () if move.is_deal else position.columns[move.source - 1].up[-move.count :]
    facts |= {"move": move, "score": score, "cards": cards, "effects": effects, "loses": loses}
    return worded(Hint(reason="", text="", **facts))


def _purpose(
    position: Position,
    move: Move,
    after: Position,
    effects: Sequence[str],
    plan: Sequence[Move],
    closing: bool,
) -> dict[str, Any]:
    (down, up), target = position.columns[move.source - 1], position.columns[move.target - 1]
    if "clears_run" in effects:
        return {"detail": "clears_run", "run_length": len(RANKS), "run_suit": up[-1][1]}
    if "turns_card" in effects:
        return {"detail": "turns_card", "turned": None if down[-1] == UNKNOWN else down[-1]}
    if "empties_column" in effects:
        return {"detail": "empties_column"}
    built = run_length(after.columns[move.target - 1].up)
    if built > run_length(up):
        return {"detail": "builds_suit", "run_length": built, "run_suit": up[-1][1]}
    goal, steps = _first_goal(position, tuple(plan))
    empties = _empties(position)
    must_fill = position.stock and not position.relaxed and _empties(after) < empties
    if must_fill and (goal == "deal" and len(steps) - 1 <= empties if plan else closing):
        return {"detail": "fills_to_deal"}
    if goal not in (None, "deal"):
        return {"detail": "prepares_goal", "goal": goal, "goal_moves": len(steps), "plan": steps}
    if len(up) > move.count:
        return {"detail": "uncovers_card", "uncovered": up[-move.count - 1]}
    if target.up:
        return {"detail": "moves_onto", "onto": target.up[-1], "plan": steps or (move,)}
    return {"detail": "moves_to_column", "plan": steps or (move,)}


def _first_goal(position: Position, plan: tuple[Move, ...]) -> tuple[str | None, tuple[Move, ...]]:
    """The first thing that a plan achieves, and its moves as far as that."""
    empties = _empties(position)
    for number, move in enumerate(plan, 1):
        steps = plan[:number]
        if move.is_deal:
            return "deal", steps
        before, position = position, play(position, move)
        effects = effects_of(before, move, position)
        if "clears_run" in effects:
            return "clears_run", steps
        if "turns_card" in effects:
            return "turns_card", steps
        if _empties(position) > empties:
            return "empties_column", steps
        built = run_length(position.columns[move.target - 1].up)
        if built > run_length(before.columns[move.source - 1].up):
            return "builds_suit", steps
    return None, plan


def _empties(position: Position) -> int:
    return sum(not column.up for column in position.columns)
