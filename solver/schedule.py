"""Which rounds the search runs, in what order. It never depends on the budget or the seed."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from solver.position import Position
from solver.weights import Plan, jittered_plan


class _Style(NamedTuple):
    aim: str
    breadth: int = 0
    ordered: bool = False


class _Pace(NamedTuple):
    styles: tuple[_Style, ...]
    """Taken in turn after the opening rounds, because different settings win different deals."""
    opening_rounds: int
    jitter_percent: int
    growth_percent: int
    largest_allowance: int


_PLAIN = _Style("win")
_PACES = {
    "spider": _Pace(
        (_PLAIN, _Style("hard", 1), _PLAIN, _Style("hard", 2, True)), 7, 25, 150, 1_000_000
    ),
    "spiderette": _Pace(
        (_Style("hard", 1, True), _PLAIN, _Style("hard", 1), _Style("hard", 2, True)),
        3,
        35,
        135,
        300_000,
    ),
}
_FIRST_ALLOWANCE = {
    ("spider", 1): 1300,
    ("spider", 2): 2000,
    ("spider", 4): 7000,
    ("spiderette", 1): 600,
    ("spiderette", 2): 1000,
    ("spiderette", 4): 4000,
}
_MOST_STOCK_FOR_A_PROOF = 24


@dataclass(frozen=True)
class Round:
    plan: Plan
    allowance: int
    proof_allowance: int
    """What the exhaustive pass may spend if the round fails."""


def rounds(position: Position) -> Iterator[Round]:
    game, pace = position.game, _PACES[position.game]
    allowance = _FIRST_ALLOWANCE[game, position.suits]
    for number in count():
        style = pace.styles[number % len(pace.styles)] if number >= pace.opening_rounds else _PLAIN
        plan = jittered_plan(
            game,
            4 if style.aim == "hard" else position.suits,  # only four suits give enough hard deals
            style.aim,
            seed=number,
            percent=pace.jitter_percent if number else 0,
            breadth=style.breadth,
            ordered=style.ordered,
        )
        yield Round(plan, allowance, _proof_allowance(position, number, allowance))
        allowance = min(allowance * pace.growth_percent // 100, pace.largest_allowance)


def _proof_allowance(position: Position, number: int, allowance: int) -> int:
    """The longer no win turns up, the likelier a loss; but early Spider is too large to exhaust."""
    if len(position.stock) > _MOST_STOCK_FOR_A_PROOF:
        return allowance // 50
    return allowance * min(number + 3, 40) // (8 * position.suits)
