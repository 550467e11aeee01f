"""The hint weights in `solver/data`, as the kernel's records."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from solver.kernel.hinting.outlook import NETWORK
from solver.kernel.hinting.scorer import SCORER_TERMS
from solver.kernel.jit import Record

DATA = Path(__file__).parent.parent / "data"


@cache
def scorer_weights(game: str, suits: int, file: str = "scorer.json") -> tuple[int, ...]:
    weights = json.loads((DATA / file).read_text(encoding="utf-8"))[game][str(suits)]
    return tuple(weights[term] for term in SCORER_TERMS)


def network_path(game: str, suits: int) -> Path:
    return DATA / f"{game}-{suits}suit-network.json"


@cache
def load_network(game: str, suits: int) -> Record:
    return read_network(network_path(game, suits))


def read_network(path: Path) -> Record:
    network: Record = np.zeros(1, NETWORK)[0]
    for layer, weights in json.loads(path.read_text(encoding="utf-8")).items():
        network[layer] = weights
    return network


def write_network(path: Path, network: Record) -> None:
    layers = (
        f'"{layer}":{json.dumps(network[layer].tolist(), separators=(",", ":"))}'
        for layer in network.dtype.names
    )
    path.write_text("{" + ",\n".join(layers) + "}\n", encoding="utf-8")
