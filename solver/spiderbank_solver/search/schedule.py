"""Which rounds the search runs, in what order. It never depends on the budget or the seed."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from spiderbank_solver.game.catalog import GAMES, PLAIN
from spiderbank_solver.game.position import Position
from spiderbank_solver.search.weights import Plan, jittered_plan

_MOST_STOCK_FOR_A_PROOF = 24


@dataclass(frozen=True)
class Round:
    plan: Plan
    allowance: int
    proof_allowance: int
    """What the exhaustive pass may spend if the round fails."""


def rounds(position: Position) -> Iterator[Round]:
    game, pace = position.game, GAMES[position.game]
    allowance = pace.first_allowance[position.suits]
    for number in count():
        style = pace.styles[number % len(pace.styles)] if number >= pace.opening_rounds else PLAIN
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
