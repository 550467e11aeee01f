"""What the proof settles, and whether the plain exhaustive pass ever disagrees with it.

scripts/python benchmarks/proofs.py --deals 1000 --budget 1e7
"""

import json
import sys
import time
from collections import Counter
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from statistics import geometric_mean

import click

import spiderbank as sb

TESTS = Path(__file__).parent.parent / "tests"
sys.path += [str(TESTS), str(TESTS.parent / "scripts")]
second_opinion = import_module("exhaustive").second_opinion
ENDGAMES = TESTS / "cases/endgames.json"
STORE_BYTES = 10**9


def compare(name: str, positions: Sequence[sb.Position], budget: int, pass_budget: int) -> bool:
    started = time.process_time()
    results = [sb.solve(position, budget=budget) for position in positions]
    seconds, tally = time.process_time() - started, Counter(found.verdict for found in results)
    checks = [
        (second_opinion(position, pass_budget, STORE_BYTES), found)
        for position, found in zip(positions, results, strict=True)
        if found.verdict == "lost"
    ]
    ratios = [second.nodes / found.nodes for second, found in checks if second.verdict == "lost"]
    refuted = sum(second.verdict == "won" for second, _ in checks)
    click.echo(
        f"| {name} | {tally['won']} / {tally['lost']} / {tally['unknown']} | {seconds:.1f} "
        f"| {len(ratios)} | {refuted} | {geometric_mean(ratios or [1]):.1f} |"
    )
    return not refuted


@click.command(help=__doc__)
@click.option("--deals", default=1000, help="Spiderette seeds from 1 to this.")
@click.option("--budget", default=1e7, help="Nodes for a deal. An endgame gets 1e6.")
@click.option("--pass-budget", default=1e7, help="Nodes for the exhaustive pass on each loss.")
def main(deals: int, budget: float, pass_budget: float) -> None:
    sb.solve(sb.deal("spiderette", 1, 0))
    click.echo("| | won / lost / unknown | CPU s | confirmed | refuted | pass's nodes over ours |")
    cases = json.loads(ENDGAMES.read_text(encoding="utf-8"))
    endgames = [sb.parse_position(case["position"]) for case in cases]
    agreed = compare("endgames", endgames, 10**6, int(pass_budget))
    for suits in (1, 2, 4):
        positions = [sb.deal("spiderette", suits, seed) for seed in range(1, deals + 1)]
        agreed &= compare(f"Spiderette, {suits}", positions, int(budget), int(pass_budget))
    if not agreed:
        raise click.ClickException("the exhaustive pass won a position that was called lost")


if __name__ == "__main__":
    main()
