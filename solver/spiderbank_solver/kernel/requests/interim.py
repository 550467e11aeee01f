"""The searches' entries, as the requests call them."""

from spiderbank_solver.kernel.jit import Record, routine
from spiderbank_solver.kernel.lookahead.entries import plan_moves, play_by_lookahead


@routine
def lookahead_bytes(budget: int) -> int:
    return 0


@routine
def begin_plan(space: Record, budget: int, address: int, size: int) -> None:
    space.stops_at_turn, space.line_length = 0, 0
    plan_moves(space, budget)


@routine
def step_plan(space: Record, nodes: int) -> int:
    return 1


@routine
def begin_game(space: Record, budget: int, address: int, size: int) -> None:
    space.stops_at_turn, space.line_length, space.plan[1010] = space.player > 0, 0, budget


@routine
def step_game(space: Record, nodes: int) -> int:
    return play_by_lookahead(space, space.plan[1010], nodes)
