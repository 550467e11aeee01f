"""How far back a game could still be won."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import accumulate

from spiderbank_solver.game.notation import Move
from spiderbank_solver.game.position import Position
from spiderbank_solver.game.rules import play, why_no_win
from spiderbank_solver.input.requests import Request
from spiderbank_solver.limits import Limits, Pause
from spiderbank_solver.search.solve import solve_checked


def known_wins(request: Request) -> dict[Position, list[Move]]:
    """The rest of the request's `solution`, from each position on it."""
    if not request.solution or why_no_win(request.start, request.solution):
        return {}
    positions = accumulate(request.solution, play, initial=request.start)
    return {position: list(request.solution[index:]) for index, position in enumerate(positions)}


def last_winnable(
    request: Request, known: Mapping[Position, list[Move]], limits: Limits, pause: Pause
) -> tuple[int, list[Move]] | None:
    """How many moves to take back, and a win from there.

    A game that is lost stays lost, so bisect its history. That spends the budget once more.
    """
    if not request.moves or request.start.has_unknown_cards:
        return None
    history = list(accumulate(request.moves[:-1], play, initial=request.start))
    winnable = max((n for n, position in enumerate(history) if position in known), default=-1)
    doubtful = len(history)
    share = limits.budget // max((doubtful - winnable - 1).bit_length(), 1)
    while doubtful - winnable > 1:
        middle = (winnable + doubtful) // 2
        if solve_checked(
            history[middle], replace(limits, budget=share, shorten=0), pause=pause
        ).line:
            winnable = middle
        else:
            doubtful = middle
    if winnable < 0:  # with nothing else to offer, the opening is worth the whole budget
        winnable, share = 0, limits.budget
    position, limits = history[winnable], replace(limits, budget=share, shorten=1)
    line = known.get(position) or solve_checked(position, limits, pause=pause).line
    return (len(history) - winnable, line) if line else None
