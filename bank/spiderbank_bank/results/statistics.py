"""Fitting our figures to players' results, and judging them. Arrays have a value for each deal."""

import numpy as np
from numpy.typing import NDArray

from spiderbank_bank.model import Bank, Results
from spiderbank_bank.results.blend import figures

Values = NDArray[np.float64]
_Z = 1.96
_ROUNDS = 40
# What is believed before any result, which matters only while there are few.
_INTERCEPT_DOUBT, _SLOPE_DOUBT = 3.0, 0.5
_SPREAD, _SPREAD_DOUBT = 0.05, 0.05
_SPREAD_RANGE = 0.005, 0.5


def fit(bank: Bank, plays: Values, wins: Values) -> Results:
    """A logistic regression in which deals also differ by themselves, as in a beta-binomial.

    That `spread` is the share of the variance in one play that is the deal's own.
    """
    rows = [figures(entry) for entry in bank.deals]
    names = sorted({name for row in rows for name in row})
    x = np.array([[1.0, *(row.get(name, 0.0) for name in names)] for row in rows])
    centre = np.r_[0.0, x[:, 1:].mean(axis=0)]
    x, n, won = (x - centre)[plays > 0], plays[plays > 0], wins[plays > 0]
    believed = np.array([0.0, *(1 / len(names) for _ in names)])
    trust = np.array([_INTERCEPT_DOUBT, *(_SLOPE_DOUBT for _ in names)]) ** -2
    weights, spread = np.zeros_like(believed), _SPREAD
    for _ in range(_ROUNDS):
        rate = np.clip((1 + np.tanh(x @ weights / 2)) / 2, 1e-6, 1 - 1e-6)
        discount, variance, miss = 1 / (1 + (n - 1) * spread), rate * (1 - rate), won - n * rate
        slope = x.T @ (discount * miss) - trust * (weights - believed)
        curve = (x.T * (discount * n * variance)) @ x + np.diag(trust)
        weights += np.clip(np.linalg.solve(curve, slope), -1, 1)
        # Each pair of plays of one deal shows how much more alike they are than chance allows.
        alike = (miss**2 - won * (1 - rate) ** 2 - (n - won) * rate**2) * discount**2
        pairs, prior = n * (n - 1) * discount**2 * variance, 2 * variance.mean() / _SPREAD_DOUBT**2
        spread = np.clip((alike.sum() + prior * _SPREAD) / (pairs.sum() + prior), *_SPREAD_RANGE)
    fitted = dict(zip(names, weights[1:], strict=True))
    fitted |= {"intercept": weights[0] - weights @ centre, "worth": 1 / spread - 1}
    return Results(**{name: round(float(value), 4) for name, value in fitted.items()})


def pairs_in_order(ease: Values, plays: Values, wins: Values) -> dict[str, float] | None:
    """How often a won game's deal is rated easier than a lost game's: the area under ROC.

    Plays of one deal are not independent, so the 95% interval is worked out deal by deal.
    """
    losses, deals = plays - wins, np.count_nonzero(plays)
    if not wins.any() or not losses.any() or deals < 2:
        return None
    _, tie = np.unique(ease, return_inverse=True)
    won, lost = (np.bincount(tie, counts / counts.sum()) for counts in (wins, losses))
    lost_below, won_above = (lost.cumsum() - lost / 2)[tie], (1 - won.cumsum() + won / 2)[tie]
    area = wins @ lost_below / wins.sum()
    pull = wins * (lost_below - area) / wins.sum() + losses * (won_above - area) / losses.sum()
    # The second term keeps a few games that all fall in order from looking certain.
    variance = pull @ pull * deals / (deals - 1) + (0.5 / min(wins.sum(), losses.sum())) ** 2
    margin = _Z * np.sqrt(variance)
    return _rounded(auc=area, low=max(area - margin, 0), high=min(area + margin, 1))


def win_rate(plays: Values, wins: Values) -> dict[str, float]:
    """That of some played deals, with a 95% interval that is widened for how much they differ."""
    total, deals = plays.sum(), len(plays)
    rate = wins.sum() / total
    scatter = ((wins - plays * rate) ** 2).sum() * deals / max(deals - 1, 1)
    widening = max(scatter / (total * rate * (1 - rate)), 1) if 0 < rate < 1 else 1
    low, high = bounds(rate, total / widening, _Z)
    return {"deals": deals, "plays": int(total)} | _rounded(won=rate, low=low, high=high)


def bounds(rate: Values, plays: Values, z: float) -> tuple[Values, Values]:
    """Wilson's score interval."""
    centre = rate * plays + z**2 / 2
    margin = z * np.sqrt(plays * rate * (1 - rate) + z**2 / 4)
    return (centre - margin) / (plays + z**2), (centre + margin) / (plays + z**2)


def _rounded(**values: object) -> dict[str, float]:
    return {name: abs(round(float(np.asarray(value)), 4)) for name, value in values.items()}
