"""What a move does, and how to say so to a player. The browser kit's hints.js says the same."""

from collections.abc import Sequence

from spiderbank_solver.game.notation import RANKS, SUITS, UNKNOWN, Move
from spiderbank_solver.game.position import Position
from spiderbank_solver.game.rules import play
from spiderbank_solver.hints.result import Hint

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_RANK_NAMES = dict(zip(RANKS, ["ace", *_NUMBERS[1:10], "jack", "queen", "king"], strict=True))
_SUIT_NAMES = dict(zip(SUITS, ("spades", "hearts", "diamonds", "clubs"), strict=True))


def card_name(card: str) -> str:
    return f"the {_RANK_NAMES[card[0]]} of {_SUIT_NAMES[card[1]]}"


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
    if loses:
        too_few = "clears_run" in effects and cannot_deal_again(after)
        why = "Leaves too few cards to deal again" if too_few else "The game is lost after this"
        reason, text = "no_progress", why
    elif move.is_deal:
        count = min(len(position.stock), len(position.columns))
        reason, text = "deal", f"Deals {_NUMBERS[count - 1]} new cards"
    elif helps:
        reason, text = _purpose(position, move, after, effects, plan, closing)
    else:
        reason, text = "no_progress", "Leads nowhere for now"
    cards = () if move.is_deal else position.columns[move.source - 1].up[-move.count :]
    return Hint(
        move=move, score=score, reason=reason, text=text, cards=cards, effects=effects, loses=loses
    )


def _purpose(
    position: Position,
    move: Move,
    after: Position,
    effects: Sequence[str],
    plan: Sequence[Move],
    closing: bool,
) -> tuple[str, str]:
    source, target = position.columns[move.source - 1], position.columns[move.target - 1]
    head = source.up[-move.count]
    if "clears_run" in effects:
        return "clears_run", f"Clears a run of {_SUIT_NAMES[head[1]]}"
    if "turns_card" in effects:
        card = source.down[-1]
        return "turns_card", f"Turns over {'a hidden card' if card == UNKNOWN else card_name(card)}"
    if "empties_column" in effects:
        return "empties_column", f"Empties column {move.source}"
    built, had = run_length(after.columns[move.target - 1].up), run_length(source.up)
    if built > had:
        return "builds_suit", f"Builds a run of {_NUMBERS[built - 1]} {_SUIT_NAMES[head[1]]}"
    goal, moves = _goal(position, plan)
    must_fill = position.stock and not position.relaxed and _empties(after) < _empties(position)
    if must_fill and (goal == "deal" and moves <= _empties(position) if plan else closing):
        return "fills_to_deal", f"Fills column {move.target}, so that you can deal"
    if goal not in (None, "deal"):
        return "prepares", f"Prepares to {goal}, in {moves} moves"
    uncovered = source.up[-move.count - 1 : -move.count]
    if uncovered:
        return "uncovers_card", f"Uncovers {card_name(uncovered[0])}"
    place = f"onto {card_name(target.up[-1])}" if target.up else f"to column {move.target}"
    return "prepares", f"Moves {card_name(head)} {place}"


def _goal(position: Position, plan: Sequence[Move]) -> tuple[str | None, int]:
    """The first thing that a plan achieves, and how many moves of cards that takes."""
    empties = _empties(position)
    for number, move in enumerate(plan, 1):
        if move.is_deal:
            return "deal", number - 1
        before, position = position, play(position, move)
        effects = effects_of(before, move, position)
        if "clears_run" in effects:
            return "clear a run", number
        if "turns_card" in effects:
            return "turn over a hidden card", number
        if _empties(position) > empties:
            return "empty a column", number
        built = run_length(position.columns[move.target - 1].up)
        if built > run_length(before.columns[move.source - 1].up):
            return "build a longer run of one suit", number
    return None, 0


def _empties(position: Position) -> int:
    return sum(not column.up for column in position.columns)
