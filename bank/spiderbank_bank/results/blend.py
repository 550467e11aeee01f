"""A players' win rate for every deal: its own results, drawn toward what our figures predict."""

import math
from dataclasses import replace

from spiderbank_bank.model import Bank, Entry, Results

_MARGIN = 0.01
"""Added to a share and to its complement, so that 0 and 1 have odds."""


def figures(entry: Entry) -> dict[str, float]:
    """The log odds of a win by each figure that the deal has."""
    shares = {
        "chance": entry.chance,
        "grade": None if entry.grade is None else 1 - entry.grade / 100,
    }
    return {
        name: math.log((share + _MARGIN) / (1 - share + _MARGIN))
        for name, share in shares.items()
        if share is not None
    }


def predicted(results: Results, entry: Entry) -> float:
    terms = (getattr(results, name) * value for name, value in figures(entry).items())
    return (1 + math.tanh((results.intercept + sum(terms)) / 2)) / 2


def blended(results: Results, entry: Entry, plays: int = 0, wins: int = 0) -> Entry:
    rate = (wins + results.worth * predicted(results, entry)) / (plays + results.worth)
    return replace(entry, won_by_players=round(rate, 4), plays=plays)


def with_predictions(bank: Bank) -> Bank:
    """Deals that joined the bank after its results get the prediction alone."""
    if not (results := bank.results):
        return bank
    deals = (blended(results, e) if e.won_by_players is None else e for e in bank.deals)
    return replace(bank, deals=tuple(deals))
