"""Fit a ready game's curves for `chance`, and write them to its network's file.

    scripts/python scripts/fit_chances.py wisp-4suit --deals 2000

It plays seeds from 500,000 up, and keeps the games in build/games.
"""

import click
from training.calibration import calibrated
from training.games import kept_games
from training.networks import load_network, write_network

from spiderbank_solver.data_files import DATA
from spiderbank_solver.game.catalog import READY
from spiderbank_solver.limits import HINT_BUDGET

FIRST_SEED = 500_000


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("game", type=click.Choice(list(READY)))
@click.option("--deals", default=2000, type=click.IntRange(1))
@click.option("--budget", default=HINT_BUDGET, type=click.IntRange(1), help="Nodes a hint.")
@click.option("--jobs", default=2, type=click.IntRange(1), help="Threads.")
def main(game: str, deals: int, budget: int, jobs: int) -> None:
    network, seeds = load_network(game), range(FIRST_SEED, FIRST_SEED + deals)
    games = kept_games(network, READY[game], seeds, budget, jobs)
    network["chances"] = calibrated(games)
    click.echo(f"It won {sum(one.won for one in games)} of {deals} games.")
    write_network(DATA / f"{game}-network.json", network)


if __name__ == "__main__":
    main()
