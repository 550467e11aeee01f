"""The searches' entries, as the requests call them."""

from spiderbank_solver.kernel.jit import Record, routine
from spiderbank_solver.kernel.lookahead.entries import plan_moves, play_by_lookahead
from spiderbank_solver.kernel.proof.entries import begin_proof, step_proof  # noqa: F401
from spiderbank_solver.kernel.solve.entries import begin_solve, step_solve  # noqa: F401


@routine
def solve_bytes(budget: int, shorten: int) -> int:
    return max(170_000_000, 100 * budget)


@routine
def proof_bytes(budget: int) -> int:
    return 20_000_000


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
