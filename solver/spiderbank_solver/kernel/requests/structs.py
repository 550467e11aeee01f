"""The interface's structs as the kernel's records, and its choices as numbers.

A list becomes a record of `count` and `items`. Cards and moves are signed here, because Numba
makes a float of an unsigned number and a signed one.
"""

from functools import cache
from typing import Any

import numpy as np

from spiderbank_solver.capacities import MAX_MOVES
from spiderbank_solver.interface import structs
from spiderbank_solver.interface.functions import RESULT
from spiderbank_solver.interface.shapes import SIZES, Struct
from spiderbank_solver.kernel.jit import record


@cache
def _record(struct: Struct) -> np.dtype[np.void]:
    fields: dict[str, Any] = {}
    for name, storage, length, _, _ in struct.members:
        kind = _record(storage) if isinstance(storage, Struct) else f"i{SIZES[storage]}"
        if length:
            kind = record(count=fields.pop(f"{name}_count"), items=(kind, length))
        fields[name] = kind
    made = record(**fields)
    assert made.itemsize == struct.size, struct.name
    return made


RULES, POSITION = _record(structs.RULES), _record(structs.POSITION)
REQUEST, REPLY = _record(structs.REQUEST), _record(structs.REPLY)
MISTAKE = _record(structs.MISTAKE)
LINE = record(count="i4", items=("i2", MAX_MOVES))

OK, MORE = RESULT["ok"], RESULT["paused"]
BAD_ARGUMENT, WRONG_VERSION = RESULT["bad_argument"], RESULT["wrong_version"]
TOO_LITTLE_MEMORY, NOT_CREATED = RESULT["too_little_memory"], RESULT["not_created"]
BAD_WEIGHTS, WRONG_WEIGHTS = RESULT["bad_weights"], RESULT["wrong_weights"]
BAD_RULES, BAD_POSITION = RESULT["bad_rules"], RESULT["bad_position"]
UNKNOWN_CARDS, ILLEGAL_MOVE = RESULT["unknown_cards"], RESULT["illegal_move"]
OUT_OF_ORDER, REPLAY_FAILED = RESULT["out_of_order"], RESULT["replay_failed"]

PLAY, DEAL, WINNABLE_DEAL, SOLVE, HINT, DESTINATION, REVIEW, GRADE, PLAY_OUT = range(
    len(structs.KIND.values)
)
FAIR, PEEK, SOLVE_MODE = range(len(structs.MODE.values))
PLAYING, IS_WON, IS_LOST = range(len(structs.STATUS.values))
WON, LOST, UNKNOWN = range(len(structs.VERDICT.values))
STRICT, RELAXED, SHORT = range(len(structs.DEAL_RULE.values))
LEAVE, STAY = range(len(structs.RUNS_RULE.values))
