"""Checks the ready-made banks' chances and grades against games that had no part in either.

    scripts/python benchmarks/difficulty.py

The full-strength fair player plays each deal with face-down cards once. Those are the games of
`fair_player.py`, which keeps them.
"""

from itertools import pairwise

import click
import numpy as np
from fair_player import played
from numpy.typing import NDArray

import spiderbank as sb
from spiderbank_bank.grades.tiers import TIERS
from spiderbank_bank.shipped import shipped_banks
from spiderbank_solver.host.playing import play_varied
from spiderbank_solver.limits import HINT_BUDGET, never_stop

Values = NDArray[np.float64]
_RESAMPLES = 2000
_OTHER_BUDGETS = (200, 300, 500, 700)
_BANDS = (0.0, 0.1, 0.3, 0.6, 0.9, 1.01)


def ranks(values: Values) -> Values:
    """From 1. Ties share their mean rank."""
    ordered = np.sort(values)
    return (np.searchsorted(ordered, values) + np.searchsorted(ordered, values, "right") + 1) / 2


def pairs_in_order(ease: Values, won: NDArray[np.bool_]) -> float:
    """How often a deal that was won is rated easier than one that was lost: the area under ROC."""
    wins, losses = won.sum(), (~won).sum()
    if not wins or not losses:
        return np.nan
    return float((ranks(ease)[won].sum() - wins * (wins + 1) / 2) / (wins * losses))


def compare(bank: sb.Bank, deals: int, jobs: int) -> tuple[Values, Values]:
    entries = [entry for entry in bank.deals if int(entry.key) <= deals]
    games = played(bank.game, bank.suits, [int(entry.key) for entry in entries], HINT_BUDGET, jobs)
    won = np.array([game.won for game in games])
    chances = np.array([entry.chance for entry in entries], float)
    ease = -np.array([entry.grade for entry in entries], float)
    samples = np.random.default_rng(1).integers(len(won), size=(_RESAMPLES, len(won)))
    leads = [pairs_in_order(chances[s], won[s]) - pairs_in_order(ease[s], won[s]) for s in samples]
    low, high = np.nanpercentile(leads, [2.5, 97.5])
    click.echo(
        f"{bank.name}: won {won.sum()} of {len(won)}; pairs in order by chance "
        f"{pairs_in_order(chances, won):.3f}, by grade {pairs_in_order(ease, won):.3f}; "
        f"the lead is {low:+.3f} to {high:+.3f} (95%)"
    )
    return chances, won.astype(float)


def describe_tiers(bank: sb.Bank) -> None:
    chances = np.array([entry.chance for entry in bank.deals], float)
    grades = np.array([entry.grade for entry in bank.deals], float)
    tiers = np.array([entry.tier for entry in bank.deals])
    by_tier = ", ".join(f"{tier} {chances[tiers == tier].mean():.1%}" for tier in TIERS)
    correlation = np.corrcoef(ranks(-grades), ranks(chances))[0, 1]
    click.echo(f"{bank.name}: mean chance {by_tier}; rank correlation {correlation:.2f}")


def describe_open_game(bank: sb.Bank) -> None:
    """With no card to turn, a deal's playtest games are all alike. Other budgets give others."""
    lost = np.array(
        [
            [not play_varied(position, 0, budget=n, pause=never_stop) for n in _OTHER_BUDGETS]
            for position in map(bank.position, bank.deals)
        ]
    )
    grades = np.array([entry.grade for entry in bank.deals], float)
    tiers = np.array([entry.tier for entry in bank.deals])
    by_tier = ", ".join(f"{tier} {1 - lost[tiers == tier].mean():.1%}" for tier in TIERS)
    correlation = np.corrcoef(ranks(grades), ranks(lost.mean(axis=1)))[0, 1]
    agreement = np.corrcoef(lost.T)[np.triu_indices(len(_OTHER_BUDGETS), 1)].mean()
    click.echo(
        f"{bank.name} at other budgets: won {by_tier}; rank correlation {correlation:.2f}; "
        f"of one game with another {agreement:.2f}"
    )


@click.command(help=__doc__)
@click.option("--deals", default=1000, help="The last seed to play.")
@click.option("--jobs", default=2)
def main(deals: int, jobs: int) -> None:
    closed = [bank for bank in shipped_banks() if any(bank.rules.face_down)]
    chances, won = np.concatenate([compare(bank, deals, jobs) for bank in closed], axis=1)
    for low, high in pairwise(_BANDS):
        if (band := (low <= chances) & (chances < high)).any():
            click.echo(f"chance from {low}: {band.sum()} deals, {won[band].mean():.1%} won")
    for bank in shipped_banks():
        describe_tiers(bank)
        if not any(bank.rules.face_down):
            describe_open_game(bank)


if __name__ == "__main__":
    main()
