"""Strength and speed for each game and suit count, and with --peer the ratios to that solver.

scripts/python benchmarks/strength.py --peer PATH
"""

import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any

import click
from peer import solve_with_peer
from timing import peak_megabytes, spread_in_ms, timed

import spiderbank as sb
from spiderbank_solver.game.catalog import READY

_TIMED_BUDGET = 10**6


@dataclass(frozen=True)
class Settings:
    deals: int
    start_seed: int
    budget: int
    memory: int
    sample: int
    peer: Path | None


def median_length(results: list[sb.SolveResult]) -> float:
    return median(len(result.solution.split()) for result in results if result.solution)


def wins(results: list[sb.SolveResult]) -> int:
    return sum(result.verdict == "won" for result in results)


def measure_search(positions: list[sb.Position], settings: Settings) -> None:
    results, seconds = timed(partial(sb.solve, budget=_TIMED_BUDGET), positions)
    nodes = sum(result.nodes for result in results)
    print(f"  at 10^6 nodes, replay included: {spread_in_ms(seconds)}")
    print(
        f"  {wins(results) / sum(seconds):.1f} wins and "
        f"{nodes / sum(seconds) / 1e6:.2f} million nodes a CPU second"
    )
    print(
        f"  median {median(r.nodes for r in results):.0f} nodes, {median_length(results):.0f} moves"
    )
    results = [
        sb.solve(position, budget=settings.budget, memory=settings.memory)
        if result.verdict == "unknown" and settings.budget > _TIMED_BUDGET
        else result
        for position, result in zip(positions, results, strict=True)
    ]
    # A budget only cuts the search short, so one run tells what every smaller one would find.
    for power in range(4, len(str(settings.budget))):
        tally = Counter(r.verdict if r.nodes <= 10**power else "unknown" for r in results)
        print(
            f"  10^{power} nodes: {tally['won']} won, {tally['lost']} lost, "
            f"{tally['unknown']} unknown"
        )
    print(f"  peak memory {peak_megabytes()} MB")


def measure_shortening(positions: list[sb.Position], peer: Path | None) -> None:
    rates = []
    for level in range(4):  # `shortest.py` measures the slow level 4
        results, seconds = timed(partial(sb.solve, budget=_TIMED_BUDGET, shorten=level), positions)
        rates.append(wins(results) / sum(seconds))
        print(
            f"  first {len(positions)}, --shorten {level}: {wins(results)} won, median "
            f"{median_length(results)} moves, {1000 * sum(seconds) / len(seconds):.1f} ms a deal"
        )
    if peer and positions[0].game == "spider":
        runs = [solve_with_peer(peer, position) for position in positions]
        lengths, total = [length for length, _ in runs if length], sum(s for _, s in runs)
        ratios = ", ".join(f"{rate * total / len(lengths):.1f}" for rate in rates)
        print(
            f"  peer: {len(lengths)} won, median {median(lengths)} moves, "
            f"{1000 * total / len(runs):.1f} ms a deal"
        )
        print(f"  our wins a CPU second over the peer's, at --shorten 0 to 3: {ratios}")


def measure(game: str, suits: int, settings: Settings) -> None:
    print(f"{game}, {suits} suits")
    seeds = range(settings.start_seed, settings.start_seed + settings.deals)
    positions = [sb.deal(game, suits, seed) for seed in seeds]
    sb.solve(sb.deal(game, suits, 0), budget=10**5, shorten=1)
    measure_search(positions, settings)
    measure_shortening(positions[: settings.sample], settings.peer)


@click.command(help=__doc__)
@click.option("--game", "games", multiple=True, default=list(READY), type=click.Choice(list(READY)))
@click.option("--deals", default=1000)
@click.option("--start-seed", default=1)
@click.option("--budget", default=10**7, help="The largest budget, at least 10^6.")
@click.option("--memory", default=500)
@click.option("--sample", default=40, help="Deals for shortening and for the peer.")
@click.option("--peer", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(games: list[str], **settings: Any) -> None:
    os.environ |= {"OPENBLAS_NUM_THREADS": "1", "PYTHONUNBUFFERED": "1"}
    for rules in map(READY.__getitem__, games):
        # A process of its own, so that the peak memory is this game's.
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            process.submit(measure, rules.name, rules.suits, Settings(**settings)).result()


if __name__ == "__main__":
    main()
