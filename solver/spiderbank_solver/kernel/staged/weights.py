"""The staged search's files of tuned weights."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from spiderbank_solver.data_files import DATA
from spiderbank_solver.kernel.staged.workspace import COST_TERMS, SEARCH_TERMS

TERMS = (*(f"{view}.{term}" for view in ("guide", "judge") for term in COST_TERMS), *SEARCH_TERMS)
"""In the order of the SETTINGS record."""

Weights = NDArray[np.float64]
"""A row for each term: its value in the first stage, before the last deal, and after it."""


def weights_path(game: str, suits: int, aim: str) -> Path:
    # Only four suits give enough hard deals to tune on.
    return DATA / f"{game}-{4 if aim == 'hard' else suits}suit-{aim}.json"


def read_weights(path: Path) -> Weights:
    data = json.loads(path.read_text(encoding="utf-8"))
    return np.array([data[term] for term in TERMS], dtype=np.float64)


def write_weights(path: Path, weights: Weights) -> None:
    rows = np.rint(weights).astype(int).tolist()
    lines = [f' "{term}": {row}' for term, row in zip(TERMS, rows, strict=True)]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
