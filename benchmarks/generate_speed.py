"""Banked deals a CPU second from the default `generate`, against another version and the peer.

    mkdir /tmp/first && git archive ebe963c | tar -x -C /tmp/first
    scripts/python benchmarks/generate_speed.py --against /tmp/first --peer PATH

The two versions take turns on batches of the same seeds, so that both meet the same noise.
`--scaling` instead times one worker and two by the clock, so it needs two idle cores.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import geometric_mean, mean, median
from typing import Any

import click
from peer import solve_with_peer

import spiderbank as sb

_BATCH = 100
_PEER_DEALS = 20
_WORKER = """
import json, sys, tempfile, time
import spiderbank as sb
for request in sys.stdin:
    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        (made,) = sb.generate(out=folder, **json.loads(request))
        seconds = time.process_time() - start
    deals = [(entry.seed, entry.grade, len(entry.solution.split())) for entry in made.bank.deals]
    print(json.dumps([seconds, deals]), flush=True)
"""


class Version:
    def __init__(self, stack: ExitStack, checkout: Path) -> None:
        paths = os.pathsep.join(str(checkout / part) for part in ("", "bank", "solver"))
        if not (checkout / "solver" / "spiderbank_solver").exists():
            paths = str(checkout)
        self._process = stack.enter_context(
            subprocess.Popen(
                [sys.executable, "-c", _WORKER],
                cwd=checkout,
                env=os.environ | {"PYTHONPATH": paths},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
        )

    def generate(self, **request: Any) -> Any:
        assert self._process.stdout is not None
        print(json.dumps(request), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())


def compare(versions: list[Version], game: str, suits: int, deals: int) -> list[float]:
    """Each version's deals a CPU second."""
    seconds, banked = [0.0] * len(versions), [dict[int, Any]() for _ in versions]
    for version in versions:
        version.generate(game=game, suits=suits, count=5, start_seed=100_000)
    for _ in range(deals // _BATCH):
        start = max(banked[0], default=0) + 1
        for index, version in enumerate(versions):
            took, entries = version.generate(game=game, suits=suits, count=_BATCH, start_seed=start)
            seconds[index] += took
            banked[index] |= {seed: rest for seed, *rest in entries}
    shared = set(banked[0]).intersection(*banked)
    if any(len({found[seed][0] for found in banked}) > 1 for seed in shared):
        raise click.ClickException("the two versions give different grades")
    rates = [deals // _BATCH * _BATCH / took for took in seconds]
    for name, rate, found in zip(("this", "other"), rates, banked, strict=False):
        moves = [found[seed][1] for seed in shared]
        click.echo(
            f"{game}, {suits} suits, {name}: {rate:.1f} deals a CPU second; "
            f"moves: median {median(moves)}, mean {mean(moves):.2f}"
        )
    return rates


def scaling(deals: int) -> None:
    for game, suits in (("spider", 2), ("spiderette", 4)):
        sb.solve(sb.deal(game, suits, 1))
        seconds = {1: 0.0, 2: 0.0}
        for jobs in (1, 2, 2, 1):
            with tempfile.TemporaryDirectory() as folder:
                start = time.perf_counter()
                sb.generate(game, suits, count=deals, out=folder, jobs=jobs)
                seconds[jobs] += time.perf_counter() - start
        click.echo(
            f"{game}, {suits} suits: two workers are {seconds[1] / seconds[2]:.2f} times one"
        )


@click.command(help=__doc__)
@click.option("--deals", default=1000, type=click.IntRange(_BATCH))
@click.option("--against", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--peer", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--scaling", "is_scaling", is_flag=True)
def main(deals: int, against: Path | None, peer: Path | None, is_scaling: bool) -> None:
    if is_scaling:
        scaling(deals)
        return
    ratios = []
    with ExitStack() as stack:
        checkouts = filter(None, (Path(__file__).parent.parent, against))
        versions = [Version(stack, checkout.resolve()) for checkout in checkouts]
        for game in ("spider", "spiderette"):
            for suits in (1, 2, 4):
                ours, *other = compare(versions, game, suits, deals)
                if other:
                    ratios.append(ours / other[0])
                    click.echo(f"  {ratios[-1]:.2f} times the other version")
                if peer and game == "spider":
                    seeds = range(1, _PEER_DEALS + 1)
                    runs = [solve_with_peer(peer, sb.deal(game, suits, seed)) for seed in seeds]
                    rate = sum(bool(length) for length, _ in runs) / sum(took for _, took in runs)
                    click.echo(f"  {ours / rate:.0f} times the peer's {rate:.2f} wins a CPU second")
    if ratios:
        click.echo(f"geometric mean: {geometric_mean(ratios):.2f} times the other version")


if __name__ == "__main__":
    main()
