"""How well our figures foretold the players' results, as data and as a picture."""

from pathlib import Path
from typing import Any

import numpy as np

from spiderbank_bank.difficulty import difficulty
from spiderbank_bank.drawing import plotting
from spiderbank_bank.grades.tiers import TIERS
from spiderbank_bank.model import Bank, named_key
from spiderbank_bank.results.blend import predicted
from spiderbank_bank.results.statistics import Values, bounds, pairs_in_order, win_rate

_BANDS = 8
_SURE = 3.3
"""Standard errors. Luck takes one deal in a thousand that far."""
_MUCH = 2
"""Times the predicted odds."""
_MOST_DOTS = 5000


def report(bank: Bank, plays: Values, wins: Values) -> dict[str, Any]:
    """Of a bank that holds these results."""
    assert bank.results
    played = plays > 0
    deals = [entry for entry, is_played in zip(bank.deals, played, strict=True) if is_played]
    plays, wins = plays[played], wins[played]
    columns: dict[str, list[Any]] = {
        "grade": [entry.grade for entry in deals],
        "tier": [entry.tier and TIERS.index(entry.tier) for entry in deals],
        "chance": [entry.chance for entry in deals],
        "difficulty": [difficulty(bank, entry) if bank.playtest else None for entry in deals],
    }
    known = {
        name: np.array(values, float) for name, values in columns.items() if None not in values
    }

    def rate(chosen: Any) -> dict[str, Any]:
        return win_rate(plays[chosen], wins[chosen])

    def bands(values: Values) -> list[dict[str, Any]]:
        edges = np.quantile(values, np.arange(1, _BANDS) / _BANDS)
        band = np.searchsorted(edges, values, "right")
        return [
            {"mean": round(float(values[band == one].mean()), 4)} | rate(band == one)
            for one in np.unique(band)
        ]

    expected = np.array([predicted(bank.results, entry) for entry in deals])
    low, high = bounds(wins / plays, plays, _SURE)
    odds = (wins + 0.5) * (1 - expected) / np.maximum((plays - wins + 0.5) * expected, 1e-9)

    def surprises(chosen: Any) -> list[dict[str, Any]]:
        return [
            named_key(deals[at])
            | {"plays": int(plays[at]), "wins": int(wins[at])}
            | {
                "predicted": round(float(expected[at]), 4),
                "won_by_players": deals[at].won_by_players,
            }
            for at in np.argsort(-abs(wins / plays - expected), kind="stable")
            if chosen[at]
        ]

    tiers = known.get("tier", np.array([]))
    return win_rate(plays, wins) | {
        "predicts": {
            name: pairs_in_order(values if name == "chance" else -values, plays, wins)
            for name, values in known.items()
        },
        "tiers": {TIERS[int(tier)]: rate(tiers == tier) for tier in np.unique(tiers)},
        "bands": {name: bands(known[name]) for name in ("grade", "chance") if name in known},
        "harder": surprises((high < expected) & (odds < 1 / _MUCH)),
        "easier": surprises((low > expected) & (odds > _MUCH)),
        "fit": bank.results.to_dict(),
    }


def plot(path: Path, bank: Bank, plays: Values, wins: Values, found: dict[str, Any]) -> None:
    assert bank.results
    with plotting(path, 2, 3.6) as ((by_grade, by_chance), (by_tier, by_deal)):
        by_grade.set_title(f"{bank.name}, {found['plays']:,} plays, 95% intervals", loc="left")
        for axes, name in ((by_grade, "grade"), (by_chance, "chance")):
            bands = found["bands"].get(name, [])
            _draw_rates(axes, name, [band["mean"] for band in bands], bands)
        _draw_rates(by_tier, "tier", list(found["tiers"]), list(found["tiers"].values()))
        most = np.argsort(-plays)[: min(np.count_nonzero(plays), _MOST_DOTS)]
        expected = [predicted(bank.results, bank.deals[at]) for at in most]
        by_deal.scatter(expected, wins[most] / plays[most], 6, "grey", alpha=0.4, linewidths=0)
        for kind, colour in (("harder", "#d55e00"), ("easier", "#009e73")):
            points = [(deal["predicted"], deal["wins"] / deal["plays"]) for deal in found[kind]]
            by_deal.scatter(*np.reshape(points, (-1, 2)).T, 16, colour, label=f"much {kind}")
        by_deal.plot([0, 1], [0, 1], color="black", linewidth=0.6)
        by_deal.set(xlabel="predicted for each deal", ylabel="won by players")
        by_deal.legend(frameon=False, fontsize="small")


def _draw_rates(axes: Any, name: str, places: list[Any], rates: list[dict[str, Any]]) -> None:
    won, low, high = (np.array([rate[key] for rate in rates]) for key in ("won", "low", "high"))
    axes.errorbar(
        places, won, [abs(won - low), abs(high - won)], fmt="o-", color="#0072b2", capsize=3
    )
    axes.set(xlabel=name if rates else f"no {name}", ylabel="won by players", ylim=(0, 1.02))
