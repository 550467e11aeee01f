"""The staged search's tuned weights, and the settings that one round makes of them."""

import json
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from spiderbank_solver.game.catalog import DATA, GAMES
from spiderbank_solver.game.numbering import mulberry32
from spiderbank_solver.kernel.staged.workspace import COST_TERMS, SEARCH_TERMS

TERMS = (*(f"{view}.{term}" for view in ("guide", "judge") for term in COST_TERMS), *SEARCH_TERMS)
"""In the order of the kernel's SETTINGS record."""

Weights = NDArray[np.float64]
"""A row for each term: its value in the first stage, before the last deal, and after it."""
Plan = NDArray[np.int32]
"""A SETTINGS record, as a row, for each stage from a new deal to the end."""

_ADDED_JITTER = 30
_NEVER_NEGATIVE = [
    index for index, term in enumerate(TERMS) if term in SEARCH_TERMS or term.endswith(".move")
]


def weights_path(game: str, suits: int, aim: str) -> Path:
    return DATA / f"{game}-{suits}suit-{aim}.json"


@cache
def load_weights(game: str, suits: int, aim: str) -> Weights:
    return read_weights(weights_path(game, suits, aim))


def read_weights(path: Path) -> Weights:
    data = json.loads(path.read_text(encoding="utf-8"))
    return np.array([data[term] for term in TERMS], dtype=np.float64)


def write_weights(path: Path, weights: Weights) -> None:
    rows = np.rint(weights).astype(int).tolist()
    lines = [f' "{term}": {row}' for term, row in zip(TERMS, rows, strict=True)]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def bounded(weights: Weights) -> Weights:
    weights = np.clip(weights, -4000, 4000)
    weights[_NEVER_NEGATIVE] = np.maximum(weights[_NEVER_NEGATIVE], 0)
    return weights


def make_plan(game: str, weights: Weights, *, breadth: int = 0, ordered: bool = False) -> Plan:
    """Stages between the first and the last before a deal take values in between.

    `breadth` 0 splits a run only to lengthen another, 1 onto any card, and 2 into a gap too.
    `ordered` tells positions apart by the order of their columns.
    """
    deals = len(GAMES[game].stock_lengths) - 1
    first, last, endgame = np.rint(bounded(weights)).astype(np.int32).T
    plan = np.empty((deals + 1, len(TERMS) + 2), dtype=np.int32)
    plan[:deals, :-2] = first + (last - first) * np.arange(deals)[:, None] // (deals - 1)
    plan[deals, :-2] = endgame
    plan[:, -2:] = breadth, ordered
    plan[deals, -1] = False  # order means nothing once the stock is gone
    return plan


@lru_cache(maxsize=1024)
def jittered_plan(
    game: str,
    suits: int,
    aim: str,
    *,
    seed: int,
    percent: int,
    breadth: int = 0,
    ordered: bool = False,
) -> Plan:
    """A plan with each term moved by up to `percent`, the same on every machine."""
    weights = load_weights(game, suits, aim)
    noise = np.fromiter(islice(mulberry32(seed), len(TERMS)), np.float64)[:, None] / 2**31 - 1
    shift = (np.abs(weights) + _ADDED_JITTER) * noise * (percent / 100)
    return make_plan(game, weights + shift, breadth=breadth, ordered=ordered)
