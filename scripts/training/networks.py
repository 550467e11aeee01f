"""The network's files, as the kernel's record."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from spiderbank_solver.data_files import data_file
from spiderbank_solver.kernel.jit import Record
from spiderbank_solver.kernel.lookahead.workspace import NETWORK


@cache
def load_network(key: str) -> Record:
    return read_network(data_file(key, "network"))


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
