"""The solve and the proof, run on their own in memory that the test chooses."""

import numpy as np
from training.encoding import decode_finding, encode_position

from spiderbank_solver.game.rules import why_no_win
from spiderbank_solver.host.engine import nearest_game
from spiderbank_solver.host.weights import weights_blob
from spiderbank_solver.kernel.jit import allocate
from spiderbank_solver.kernel.proof.entries import begin_proof, step_proof
from spiderbank_solver.kernel.proof.workspace import PROOF
from spiderbank_solver.kernel.requests.workspace import WEIGHTS
from spiderbank_solver.kernel.solve.entries import begin_solve, step_solve
from spiderbank_solver.kernel.solve.workspace import SOLVE
from spiderbank_solver.kernel.states import PAUSED

PROVING, SOLVING = allocate(PROOF), allocate(SOLVE)
_WHOLE = np.empty(300 * 10**6, np.uint8)  # its pages cost nothing until they are used
MEMORY = _WHOLE[-_WHOLE.ctypes.data % 64 :]
_ADDRESS = MEMORY.ctypes.data


def start_proof(position, size=4 * 10**6, *, two_rows=False):
    PROVING["table"] = encode_position(position)
    begin_proof(PROVING, _ADDRESS, size)
    if two_rows:  # as in a proof that has grown large
        PROVING["two_rows_from"] = 0


def prove(position, budget=10**6, size=4 * 10**6, *, two_rows=False, slice_nodes=10**6):
    start_proof(position, size, two_rows=two_rows)
    while (state := step_proof(PROVING, budget, slice_nodes)) == PAUSED:
        pass
    return _replayed(position, decode_finding(PROVING, state))


def start_solve(position, budget, size, shorten=0):
    weights = weights_blob(nearest_game(position.rules))
    SOLVING["table"] = encode_position(position)
    SOLVING["tuning"] = np.frombuffer(weights, WEIGHTS, 1)[0]["tuning"]
    begin_solve(SOLVING, budget, shorten, _ADDRESS, size)


def solve(position, budget=10**6, size=299 * 10**6, *, shorten=0, slice_nodes=10**6):
    start_solve(position, budget, size, shorten)
    while (state := step_solve(SOLVING, slice_nodes)) == PAUSED:
        pass
    return _replayed(position, decode_finding(SOLVING, state))


def _replayed(position, found):
    assert found.line is None or why_no_win(position, found.line) is None
    return found
