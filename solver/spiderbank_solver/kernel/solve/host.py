"""Python's side of a solve: load a position, step, and read the verdict."""

import json
import threading
from functools import cache

from spiderbank_solver.data_files import DATA, data_file, lenders, nearest_game
from spiderbank_solver.game.catalog import READY
from spiderbank_solver.game.numbering import deal
from spiderbank_solver.game.position import Position
from spiderbank_solver.host.solving import Finding
from spiderbank_solver.kernel import states
from spiderbank_solver.kernel.encoding import decode_finding, encode_position
from spiderbank_solver.kernel.jit import Record, allocate
from spiderbank_solver.kernel.proof.host import proof_store
from spiderbank_solver.kernel.solve.entries import begin_solve, step_solve
from spiderbank_solver.kernel.solve.workspace import AIMS, SOLVE, TUNING
from spiderbank_solver.kernel.staged.weights import read_weights
from spiderbank_solver.kernel.warm_up import warms_up
from spiderbank_solver.limits import SLICE_NODES, Limits, Pause, never_stop


class _Workspace(threading.local):
    def __init__(self) -> None:
        self.space = allocate(SOLVE)


_workspace = _Workspace()


@cache
def load_tuning(game: str, suits: int) -> Record:
    key, tuning = f"{game}-{suits}suit", allocate(TUNING)
    schedules = json.loads((DATA / "schedules.json").read_text(encoding="utf-8"))
    schedule = next(schedules[name] for name in lenders(key) if name in schedules)
    styles = schedule.pop("styles")
    tuning["suits"], tuning["stock_rows"] = suits, len(READY[key].stock_lengths) - 1
    for name, value in schedule.items():
        tuning[name] = value
    tuning["style_count"] = len(styles)
    tuning["styles"][: len(styles)] = [(AIMS.index(aim), *rest) for aim, *rest in styles]
    tuning["weights"] = [read_weights(data_file(key, aim)) for aim in AIMS]
    return tuning


@warms_up("the solver")
def warm_up() -> None:
    _run(deal("spiderette", 1, 0), Limits(budget=100), never_stop)


def find_verdict(position: Position, limits: Limits, pause: Pause) -> Finding:
    """Its line has not been replayed yet."""
    warm_up()
    return _run(position, limits, pause)


def _run(position: Position, limits: Limits, pause: Pause) -> Finding:
    space = _workspace.space
    space["table"] = encode_position(position)
    lender = READY[nearest_game(position.rules)]
    space["tuning"] = load_tuning(lender.name, lender.suits)
    with proof_store((limits.memory - 330) * 10**6, limits.budget) as (store, size):
        state = begin_solve(space, limits.budget, limits.shorten, store, size)
        while state == states.PAUSED:
            pause()
            state = step_solve(space, SLICE_NODES)
    return decode_finding(space, state)
