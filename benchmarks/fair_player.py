"""How often the top fair hint wins, and whether its `chance` was true, on the same games.

    scripts/python benchmarks/fair_player.py --plot chance.png

That takes hours of CPU, so the games are kept in build/games, and no network plays one twice.
Delete that folder after a change to the lookahead's logic.
"""

import json
import zlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click
import numpy as np

import spiderbank as sb
from spiderbank_bank.rates.win_rate import wilson
from spiderbank_solver.host.weights import weights_blob
from spiderbank_solver.limits import HINT_BUDGET

_KEPT = Path(__file__).parent.parent / "build" / "games"
_ENOUGH_GAMES = 50
"""A tenth of the scale that fewer games passed through says too little."""

Played = tuple[bool, list[float]]
"""Whether a game was won, and the chance given before each move."""


@dataclass(frozen=True)
class Tenth:
    said: float
    won: float
    margin: float
    """95%. The positions of one game share its result, so it is worked out game by game."""


def play(game: str, suits: int, budget: int, seed: int) -> Played:
    position = sb.deal(game, suits, seed)
    chances: list[float] = []
    while not position.is_won:
        reply = sb.hint(position, budget=budget)
        chances.append(reply.chance or 0.0)
        if not reply.chance:
            break
        position = sb.play(position, reply.hints[0].move)
    return position.is_won, chances


def played(game: str, suits: int, seeds: Sequence[int], budget: int, jobs: int) -> list[Played]:
    network = zlib.crc32(weights_blob(f"{game}-{suits}suit"))
    _KEPT.mkdir(parents=True, exist_ok=True)
    with (_KEPT / f"{game}-{suits}-{budget}-{network}.jsonl").open("a+") as file:
        file.seek(0)
        games = dict(map(json.loads, file))
        new = [seed for seed in seeds if seed not in games]
        with ThreadPoolExecutor(jobs) as pool:
            results = pool.map(partial(play, game, suits, budget), new)
            for seed, result in zip(new, results, strict=True):
                games[seed] = result
                print(json.dumps([seed, result]), file=file, flush=True)
    return [games[seed] for seed in seeds]


def tenths(games: Sequence[Played]) -> list[Tenth]:
    counts, sums = np.zeros((2, 10, len(games)))
    results, found = np.array([won for won, _ in games]), []
    for index, (_, chances) in enumerate(games):
        places = np.minimum(np.array(chances) * 10, 9).astype(int)
        counts[:, index], sums[:, index] = (np.bincount(places, w, 10) for w in (None, chances))
    for count, said in zip(counts, sums, strict=True):
        if np.count_nonzero(count) >= _ENOUGH_GAMES:
            won = count @ results / count.sum()
            margin = 1.96 * np.linalg.norm(count * (results - won)) / count.sum()
            found.append(Tenth(said.sum() / count.sum(), won, margin))
    return found


def summary(games: Sequence[Played]) -> str:
    wins = sum(won for won, _ in games)
    low, high = wilson(wins, len(games))
    errors = " ".join(f"{100 * (tenth.said - tenth.won):+.1f}" for tenth in tenths(games))
    return (
        f"won {wins / len(games):.1%} ({low:.1%} to {high:.1%}) of {len(games)}; "
        f"points by which each tenth was too high: {errors}"
    )


def draw(results: dict[str, list[Played]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 6.2), dpi=90, layout="constrained")
    panels = np.ravel(figure.subplots(2, 3, sharex=True, sharey=True))
    for axes, (name, games) in zip(panels, results.items(), strict=False):
        points = [(tenth.said, tenth.won, tenth.margin) for tenth in tenths(games)]
        axes.fill_between([0, 1], [-0.05, 0.95], [0.05, 1.05], color="#dddddd")
        axes.errorbar(*np.reshape(points, (-1, 3)).T, fmt="o", color="#0072b2", markersize=4)
        axes.set(xlim=(0, 1), ylim=(0, 1), title=f"{name}: {len(games):,} games")
    figure.supxlabel("chance given (the grey band is 5 points either way)")
    figure.supylabel("share that went on to win")
    figure.savefig(path)


@click.command(help=__doc__)
@click.option("--game", "names", multiple=True, default=("spider", "spiderette"))
@click.option("--suits", "suit_counts", multiple=True, default=(1, 2, 4))
@click.option("--deals", default=1000)
@click.option("--start-seed", default=1)
@click.option("--budget", default=HINT_BUDGET)
@click.option("--jobs", default=2)
@click.option("--plot", type=Path)
def main(
    names: Sequence[str], suit_counts: Sequence[int], deals: int, start_seed: int, budget: int,
    jobs: int, plot: Path | None,
) -> None:  # fmt: skip
    results, seeds = {}, range(start_seed, start_seed + deals)
    for game in names:
        for suits in suit_counts:
            name = f"{game.title()}, {suits} suit{'s' * (suits > 1)}"
            results[name] = played(game, suits, seeds, budget, jobs)
            click.echo(f"{name}: {summary(results[name])}")
    if plot:
        draw(results, plot)


if __name__ == "__main__":
    main()
