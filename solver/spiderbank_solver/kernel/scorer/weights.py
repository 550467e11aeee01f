"""The scorer's tuned weights."""

import json
from functools import cache

from spiderbank_solver.data_files import DATA
from spiderbank_solver.kernel.scorer.workspace import SCORER_TERMS


@cache
def scorer_weights(game: str, suits: int, file: str = "scorer.json") -> tuple[int, ...]:
    weights = json.loads((DATA / file).read_text(encoding="utf-8"))[game][str(suits)]
    return tuple(weights[term] for term in SCORER_TERMS)
