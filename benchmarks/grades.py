"""Checks the shipped banks' grades against a player that had no part in them.

    scripts/python benchmarks/grades.py

The grader's players use the one-move scorer. This one uses the lookahead, with a small budget and
a network that is disturbed afresh for each game.
"""

import click
import numpy as np
from numpy.typing import NDArray

import spiderbank as sb
from spiderbank_bank.grades.tiers import TIERS
from spiderbank_solver.kernel import states
from spiderbank_solver.kernel.encoding import encode_position
from spiderbank_solver.kernel.lookahead import entries
from spiderbank_solver.kernel.lookahead.weights import load_network
from spiderbank_solver.kernel.lookahead.workspace import LOOKAHEAD

_BUDGET = 200
_NOISE = 12


def win_rates(positions: list[sb.Position], games: int) -> NDArray[np.float64]:
    generator, space = np.random.default_rng(1), np.zeros(1, LOOKAHEAD)[0]
    won = np.zeros(len(positions))
    tables = [encode_position(position) for position in positions]
    for _ in range(games):
        space["network"] = load_network(positions[0].game, positions[0].suits)
        weights = space["network"]["column_in"]
        weights += generator.normal(0, _NOISE, weights.shape).astype(np.int32)
        for index, table in enumerate(tables):
            space["table"] = table
            won[index] += entries.play_by_lookahead(space, _BUDGET, 2**60) == states.WON
    return won / games


def ranks(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Ties share their mean rank."""
    ordered = np.sort(values)
    return (np.searchsorted(ordered, values) + np.searchsorted(ordered, values, "right")) / 2


@click.command(help=__doc__)
@click.option("--deals", default=400)
@click.option("--games", default=40, help="Games on each deal.")
def main(deals: int, games: int) -> None:
    for game in ("spider", "spiderette"):
        for suits in (1, 2, 4):
            bank = sb.shipped_bank(game, suits)
            chosen = bank.deals[:deals]
            rates = win_rates([bank.position(entry) for entry in chosen], games)
            grades = np.array([entry.grade for entry in chosen], float)
            tiers = np.array([entry.tier for entry in chosen])
            by_tier = ", ".join(f"{tier} {rates[tiers == tier].mean():.1%}" for tier in TIERS)
            correlation = np.corrcoef(ranks(-grades), ranks(rates))[0, 1]
            click.echo(f"{game}, {suits} suits: {by_tier}; rank correlation {correlation:.2f}")


if __name__ == "__main__":
    main()
