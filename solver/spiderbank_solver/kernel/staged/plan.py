"""From tuned weights to the settings of each stage of one round."""

import numpy as np

from spiderbank_solver.kernel.jit import Array, Record, inline, routine
from spiderbank_solver.kernel.memory import array_at
from spiderbank_solver.kernel.staged.workspace import (
    COST_TERMS,
    GUIDE,
    JUDGE,
    LARGEST_WEIGHT,
    TERM_COUNT,
)

_COSTS = len(COST_TERMS)
_MOVE = COST_TERMS.index("move")
_ADDED_JITTER = 30
_WORD = 0xFFFFFFFF


@inline
def _noise(seed: int, term: int) -> float:
    """From -1 to 1, by mulberry32."""
    state = seed + (term + 1) * 0x6D2B79F5 & _WORD
    mixed = (state ^ state >> 15) * (state | 1) & _WORD
    mixed ^= mixed + (mixed ^ mixed >> 7) * (mixed | 61) & _WORD
    return (mixed ^ mixed >> 14) / 2147483648.0 - 1


@inline
def _jittered(weight: int, noise: float, percent: int, least: int) -> int:
    # Each of these operations is rounded the same way on every machine.
    moved = int(np.rint(weight + (abs(weight) + _ADDED_JITTER) * noise * (percent / 100)))
    return min(max(moved, least), LARGEST_WEIGHT)


@routine
def make_plan(
    space: Record, weights: Array, game_rows: int, seed: int, percent: int, breadth: int,
    ordered: int,
) -> None:  # fmt: skip
    """Move each term by up to `percent`. `game_rows` is how often a whole game deals.

    A term has a value for the first stage, the last before a deal, and the endgame. The stages
    between the first two take values in between.
    """
    rows = space.table.stock_rows
    game_rows = max(game_rows, rows, 2)  # borrowed weights may be for a shorter game
    for term in range(TERM_COUNT):
        noise = _noise(seed, term)
        least = 0 if term >= 2 * _COSTS or term % _COSTS == _MOVE else -LARGEST_WEIGHT
        first = _jittered(weights[term, 0], noise, percent, least)
        rise = _jittered(weights[term, 1], noise, percent, least) - first
        endgame = _jittered(weights[term, 2], noise, percent, least)
        for stage in range(rows + 1):
            between = first + rise * (game_rows - rows + stage) // (game_rows - 1)
            terms = array_at(space.plan[stage], (TERM_COUNT,), np.int32)
            terms[term] = between if stage < rows else endgame
    for stage in range(rows + 1):
        space.plan[stage].breadth = breadth
        space.plan[stage].ordered = ordered * (stage < rows)  # order only matters to a deal


@inline
def _add_price(costs: Record, price: int) -> None:
    costs.move += price
    costs.off_suit += price
    costs.misfit += price
    costs.footing += price
    costs.footing_king += price
    costs.cleared -= price


@routine
def charge_for_waste(space: Record, price: int, by_judge: bool) -> None:
    """Make the plan pay for wasted moves, which wins less often but sooner.

    Every run but a finished one needs a move to join it to the next. So moves made plus runs is the
    least that a win from here can take, and only a move that joins nothing raises it.
    `by_judge` puts more of the charge into the choice of starts, which finds other wins.
    """
    for stage in range(space.table.stock_rows + 1):
        settings = space.plan[stage]
        _add_price(settings.costs[GUIDE], price)
        judge_price = price * 6 // 5 if by_judge else price * 2 // 3
        _add_price(settings.costs[JUDGE], judge_price)
        settings.carry = max(settings.carry, min(judge_price, 400 if by_judge else 256))
        if by_judge:
            settings.foresight >>= 1
