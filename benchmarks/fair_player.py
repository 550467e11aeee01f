"""How often the top fair hint wins, and whether its `chance` was true, on the same games.

    scripts/python benchmarks/fair_player.py --plot chance.png spider-4suit=200 wisp-4suit

Name each game, with its number of deals or without. That takes hours of CPU for all ten, so the
games are kept in build/games. Delete that folder after a change to the lookahead's logic.
"""

import sys
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray

from spiderbank_bank.rates.win_rate import wilson
from spiderbank_solver.game.catalog import READY
from spiderbank_solver.limits import HINT_BUDGET

sys.path.append(str(Path(__file__).parent.parent / "scripts"))
from training.calibration import chances_given
from training.games import kept_games
from training.networks import load_network

_ENOUGH_GAMES = 50
"""A tenth of the scale that fewer games passed through says too little."""


@dataclass(frozen=True)
class Played:
    won: bool
    chances: NDArray[np.float64]
    """Given before each move that was in doubt."""
    results_less_luck: NDArray[np.float64]


@dataclass(frozen=True)
class Tenth:
    said: float
    won: float
    margin: float
    """95%. The positions of one game share its result, so it is worked out game by game."""


def played(game: str, suits: int, seeds: Sequence[int], budget: int, jobs: int) -> list[Played]:
    network = load_network(key := f"{game}-{suits}suit")
    games = kept_games(network, READY[key], seeds, budget, jobs)
    return [
        Played(one.won, chances_given(one, network["chances"]), one.results_less_luck)
        for one in games
    ]


def tenths(games: Sequence[Played], *, less_luck: bool) -> list[Tenth]:
    totals, found = np.zeros((10, 3, len(games))), []
    for index, game in enumerate(games):
        places = np.minimum(game.chances * 10, 9).astype(int)
        results = game.results_less_luck if less_luck else np.full(len(places), game.won)
        for row, weights in enumerate((None, game.chances, results)):
            totals[:, row, index] = np.bincount(places, weights, 10)
    for count, said, wins in totals:
        if np.count_nonzero(count) >= _ENOUGH_GAMES:
            won = wins.sum() / count.sum()
            margin = 1.96 * np.linalg.norm(wins - count * won) / count.sum()
            found.append(Tenth(said.sum() / count.sum(), won, margin))
    return found


def summary(games: Sequence[Played]) -> str:
    wins = sum(game.won for game in games)
    low, high = wilson(wins, len(games))
    lines = [f"won {wins / len(games):.1%} ({low:.1%} to {high:.1%}) of {len(games)}"]
    for name, less_luck in (("as played", False), ("less luck", True)):
        errors = " ".join(
            f"{100 * (tenth.said - tenth.won):+.1f}±{100 * tenth.margin:.1f}"
            for tenth in tenths(games, less_luck=less_luck)
        )
        lines.append(f"  points by which each tenth was too high, {name}: {errors}")
    return "\n".join(lines)


def draw(results: dict[str, list[Played]], path: Path) -> None:
    from matplotlib.figure import Figure

    down = 1 + (len(results) > 3)
    across = -(-len(results) // down)
    figure = Figure(figsize=(3 * across, 3.1 * down), dpi=90, layout="constrained")
    panels = np.ravel(figure.subplots(down, across, sharex=True, sharey=True))
    for axes, (name, games) in zip(panels, results.items(), strict=False):
        points = [astuple(tenth) for tenth in tenths(games, less_luck=False)]
        axes.fill_between([0, 1], [-0.04, 0.96], [0.04, 1.04], color="#dddddd")
        axes.errorbar(*np.reshape(points, (-1, 3)).T, fmt="o", color="#0072b2", markersize=4)
        axes.set(xlim=(0, 1), ylim=(0, 1), title=f"{name}: {len(games):,} games")
    figure.supxlabel("chance given (the grey band is 4 points either way)")
    figure.supylabel("share that went on to win")
    figure.savefig(path)


@click.command(help=__doc__)
@click.argument("names", nargs=-1)
@click.option("--deals", default=2000)
@click.option("--start-seed", default=1)
@click.option("--budget", default=HINT_BUDGET)
@click.option("--jobs", default=2)
@click.option("--plot", type=Path)
def main(
    names: Sequence[str], deals: int, start_seed: int, budget: int, jobs: int, plot: Path | None
) -> None:
    results = {}
    for key, _, count in (name.partition("=") for name in names or READY):
        rules, seeds = READY[key], range(start_seed, start_seed + int(count or deals))
        results[key] = played(rules.name, rules.suits, seeds, budget, jobs)
        click.echo(f"{key}: {summary(results[key])}")
    if plot:
        draw(results, plot)


if __name__ == "__main__":
    main()
