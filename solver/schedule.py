"""Which rounds the search runs, in what order. It never depends on the budget or the seed."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from solver.position import Position
from solver.weights import Plan, jittered_plan

_FIRST_ALLOWANCE = {
    ("spider", 1): 1200,
    ("spider", 2): 2000,
    ("spider", 4): 7000,
    ("spiderette", 1): 600,
    ("spiderette", 2): 1000,
    ("spiderette", 4): 4000,
}
_LARGEST_ALLOWANCE = 1_000_000


@dataclass(frozen=True)
class Round:
    plan: Plan
    allowance: int
    proof_allowance: int
    """What the exhaustive pass may spend if the round fails."""


def rounds(position: Position) -> Iterator[Round]:
    allowance = _FIRST_ALLOWANCE[position.game, position.suits]
    for number in count():
        plan = jittered_plan(
            position.game,
            position.suits,
            "win",
            seed=number,
            percent=25 * (number > 0),
            breadth=0,
            ordered=False,
        )
        yield Round(plan, allowance, allowance // 4)
        allowance = min(allowance * 3 // 2, _LARGEST_ALLOWANCE)
