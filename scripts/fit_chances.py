"""Fit a ready game's curves for `chance`, and write them to its network's file.

    scripts/python scripts/fit_chances.py wisp-4suit --deals 2000

It plays seeds from 500,000 up. Games at the default budget are slow, so curves may be fitted at a
smaller one, and then raised by the shortfall that benchmarks/fair_player.py finds at the default.
"""

import click
from training.calibration import calibrated, raised
from training.games import kept_games
from training.networks import load_network, write_network

from spiderbank_solver.data_files import DATA
from spiderbank_solver.game.catalog import READY
from spiderbank_solver.limits import HINT_BUDGET

FIRST_SEED = 500_000


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("game", type=click.Choice(list(READY)))
@click.option("--deals", default=2000, type=click.IntRange(0), help="0 starts from the present.")
@click.option("--budget", default=HINT_BUDGET, type=click.IntRange(1))
@click.option("--raise-by", default=0.0, help="Log-odds to add to every curve.")
@click.option("--jobs", default=2, type=click.IntRange(1), help="Threads.")
def main(game: str, deals: int, budget: int, raise_by: float, jobs: int) -> None:
    network = load_network(game)
    if deals:
        seeds = range(FIRST_SEED, FIRST_SEED + deals)
        games = kept_games(network, READY[game], seeds, budget, jobs)
        network["chances"] = calibrated(games)
        click.echo(f"It won {sum(one.won for one in games)} of {deals} games.")
    if raise_by:
        network["chances"] = raised(network["chances"], raise_by)
    write_network(DATA / f"{game}-network.json", network)


if __name__ == "__main__":
    main()
