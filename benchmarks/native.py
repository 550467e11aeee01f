"""The Linux x86-64 library against Python's own engine: its speed, its steps and its size.

scripts/python benchmarks/native.py
"""

import ctypes
import mmap
import tempfile
import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import click
from timing import percentile

from spiderbank_solver import compiler
from spiderbank_solver.compiler import engine, native
from spiderbank_solver.host.marshalling import c_type
from spiderbank_solver.host.weights import weights_blob
from spiderbank_solver.interface.structs import GAME, KIND, MODE, REPLY, REQUEST, WEIGHTS

_MEMORY = 64 * 10**6
_WORK = {
    "fair hint": ("hint", {"mode": MODE["fair"]}),
    "peek hint": ("hint", {"mode": MODE["peek"]}),
    "solve hint": ("hint", {"mode": MODE["solve"]}),
    "solve": ("solve", {"budget": 10**6, "shorten": 1}),
    "winnable deal": ("winnable_deal", {}),
    "grade": ("grade", {}),
    "review": ("review", {"budget": 10**5}),
}
_GAMES = (("spider", 4), ("spider", 2), ("spiderette", 4), ("simple-simon", 4))


class Host:
    def __init__(self, functions: Any) -> None:
        self.functions, self.reply = functions, c_type(REPLY)()
        self.memory = (ctypes.c_char * _MEMORY).from_buffer(mmap.mmap(-1, _MEMORY))
        ctypes.memset(self.memory, 1, _MEMORY)  # or the steps would time the system's paging
        functions.create(self.memory, _MEMORY)

    def steps(self, request: Any, nodes: int) -> list[float]:
        """The CPU seconds that `begin` took, and then each step."""
        functions, address = self.functions, ctypes.addressof(request)
        weights = weights_blob(
            WEIGHTS.values[functions.nearest_weights(ctypes.byref(request.rules))]
        )
        functions.load_weights(self.memory, weights, len(weights))
        times = [time.thread_time()]
        result = functions.begin(self.memory, address) or 1
        times.append(time.thread_time())
        while result == 1:
            result = functions.step(self.memory, nodes)
            times.append(time.thread_time())
        if result or functions.read(self.memory, ctypes.byref(self.reply), REPLY.size):
            raise click.ClickException(f"a request ended with {result}")
        return [after - before for before, after in pairwise(times)]


def _requests(host: Host, name: str, deals: int) -> Iterator[Any]:
    """Each some way into a game that is played by its peeking hints."""
    for game, suits in _GAMES:
        for seed in range(1, deals + 1):
            request = c_type(REQUEST)()
            host.functions.default_request(ctypes.byref(request), REQUEST.size, KIND["deal"])
            host.functions.named_rules(ctypes.byref(request.rules), GAME[game], suits)
            request.seed = seed
            host.steps(request, 1000)
            request.position = host.reply.position
            request.kind, request.mode, request.budget = KIND["hint"], MODE["peek"], 300
            while request.moves_count < seed % 5 * 12:
                host.steps(request, 1000)
                if not host.reply.hints.hints_count:
                    break
                request.moves[request.moves_count] = host.reply.hints.hints[0].move
                request.moves_count += 1
            kind, numbers = _WORK[name]
            for field, number in {"kind": KIND[kind], "budget": -1, **numbers}.items():
                setattr(request, field, number)
            yield request


@click.command(help=__doc__)
@click.option("--deals", default=10, help="Of each of four games.")
@click.option("--sizes", is_flag=True, help="Build every target, and give its size too.")
def main(deals: int, sizes: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "libspiderbank.so")
        path.write_bytes(native.build("linux-x64")[path.name])
        library = ctypes.CDLL(str(path))
    addresses = [
        ctypes.cast(library[each.name], ctypes.c_void_p).value for each in engine.exports()
    ]
    hosts = Host(compiler.load()), Host(engine.functions_at(addresses))
    for name in _WORK:
        totals, longest = [0.0, 0.0], {1: [0.0], 1000: [0.0]}
        for request in _requests(hosts[0], name, deals):
            runs = [[sum(host.steps(request, 10**5)) for host in hosts] for _ in range(3)]
            totals = [total + min(run[side] for run in runs) for side, total in enumerate(totals)]
            for nodes, steps in longest.items():
                # The lesser of two runs, since an interrupt is charged to whichever step it hits.
                steps += map(min, hosts[1].steps(request, nodes), hosts[1].steps(request, nodes))
        click.echo(
            f"{name}: {totals[1] / totals[0]:.2f} of Python's time; longest step of 1 node "
            f"{1000 * max(longest[1]):.2f} ms, of 1,000 {1000 * max(longest[1000]):.2f} ms "
            f"(median {1000 * percentile(longest[1000], 50):.2f})"
        )
    weights = max(len(weights_blob(game)) for game in WEIGHTS.values)
    click.echo(f"one game's weights: {weights // 1000} kB")
    for target in native.TARGETS if sizes else ["linux-x64"]:
        size, processors = (
            max(map(len, native.build(target).values())),
            native.TARGETS[target].triples,
        )
        click.echo(f"{target}: {size // 1000} kB, for {len(processors)} processor(s)")


if __name__ == "__main__":
    main()
