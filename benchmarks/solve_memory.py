"""What less memory costs a solve of 10^6 nodes, and how long a step of 1,000 nodes takes.

scripts/python benchmarks/solve_memory.py
"""

import json
import sys
import time
from importlib import import_module
from pathlib import Path

import click
from timing import percentile

import spiderbank as sb
from spiderbank_solver.kernel.solve.entries import step_solve
from spiderbank_solver.kernel.states import GAVE_UP, PAUSED

TESTS = Path(__file__).parent.parent / "tests"
sys.path += [str(TESTS), str(TESTS.with_name("scripts"))]
searches = import_module("searches")
_BUDGET = 10**6
_EASY_NODES = 50_000


def is_unknown(position: sb.Position, size: int, steps: list[float]) -> bool:
    searches.start_solve(position, _BUDGET, size)
    state = PAUSED
    while state == PAUSED:
        start = time.thread_time()
        state = step_solve(searches.SOLVING, 1000)
        steps.append(time.thread_time() - start)
    return state == GAVE_UP


@click.command(help=__doc__)
@click.option("--deals", default=1000, help="Four-suit seeds from 1 to this.")
@click.option("--megabytes", "sizes", multiple=True, default=[299, 29])
def main(deals: int, sizes: list[int]) -> None:
    cases = json.loads((TESTS / "cases/endgames.json").read_text(encoding="utf-8"))
    positions = [sb.parse_position(case["position"]) for case in cases]
    positions += [sb.deal(g, 4, n) for g in ("spider", "spiderette") for n in range(1, deals + 1)]
    # Any of these sizes is ample for the others.
    hard = [p for p in positions if searches.solve(p, _EASY_NODES).verdict == "unknown"]
    for size in sizes:
        steps: list[float] = []
        unknown = sum(is_unknown(position, size * 10**6, steps) for position in hard)
        times = ", ".join(f"{n}%: {1000 * percentile(steps, n):.2f}" for n in (50, 99.9, 100))
        click.echo(f"{size} MB: {unknown} of {len(positions)} unknown; ms a step at {times}")


if __name__ == "__main__":
    main()
