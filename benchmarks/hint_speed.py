"""How long a hint takes in a warm process, on positions from the fair player's own games.

    mkdir /tmp/last && git archive e23852b | tar -x -C /tmp/last
    scripts/python benchmarks/hint_speed.py --against /tmp/last

The two versions take turns on each position, each at its own default budget.
"""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from itertools import product
from pathlib import Path

import click
from timing import spread_in_ms

import spiderbank as sb

_PLAYER_BUDGET = 3000
_WORKER = """
import json, sys, time
import spiderbank as sb
for mode in ("fair", "solve"):
    sb.hint(sb.deal("spider", 1, 0), mode=mode)
for request in sys.stdin:
    data, mode = json.loads(request)
    position, start = sb.parse_position(data), time.process_time()
    sb.hint(position, mode=mode)
    print(time.process_time() - start, flush=True)
"""


def positions_played(game: str, suits: int, games: int) -> list[sb.Position]:
    """Won and lost games alike, so that `solve` also meets positions that it cannot settle."""
    positions = []
    for seed in range(1, games + 1):
        position = sb.deal(game, suits, seed)
        while (reply := sb.hint(position, budget=_PLAYER_BUDGET)).status == "playing":
            positions.append(position)
            if reply.hints[0].reason == "no_progress":
                break
            position = sb.play(position, reply.hints[0].move)
    return positions


def worker(checkout: Path) -> subprocess.Popen[str]:
    paths = os.pathsep.join(str(checkout / part) for part in ("", "bank", "solver"))
    return subprocess.Popen(
        [sys.executable, "-c", _WORKER],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        cwd=checkout,
        env=os.environ | {"PYTHONPATH": paths},
    )


def seconds(version: subprocess.Popen[str], position: sb.Position, mode: str) -> float:
    assert version.stdin
    assert version.stdout
    print(json.dumps([position.to_dict(), mode]), file=version.stdin, flush=True)
    return float(version.stdout.readline())


@click.command(help=__doc__)
@click.option("--games", default=4)
@click.option("--positions", "wanted", default=100)
@click.option("--mode", "modes", multiple=True, default=("fair", "peek", "solve"))
@click.option("--against", type=click.Path(exists=True, path_type=Path), help="Another checkout.")
def main(games: int, wanted: int, modes: tuple[str, ...], against: Path | None) -> None:
    with ExitStack() as stack:
        checkouts = filter(None, (Path(__file__).parent.parent, against))
        versions = [stack.enter_context(worker(path.resolve())) for path in checkouts]
        for game, suits in product(("spider", "spiderette"), (1, 2, 4)):
            played = positions_played(game, suits, games)
            positions = [played[index * len(played) // wanted] for index in range(wanted)]
            for mode in modes:
                turns = [[seconds(one, at, mode) for one in versions] for at in positions]
                ours, *theirs = zip(*turns, strict=True)
                ratios = "".join(f"; {sum(ours) / sum(each):.2f} of the other's" for each in theirs)
                click.echo(f"{game}, {suits} suits, {mode}: {spread_in_ms(ours)}{ratios}")


if __name__ == "__main__":
    main()
