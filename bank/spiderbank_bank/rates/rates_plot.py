"""Win rates as a picture. Needs the `plot` extra."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from spiderbank_bank.drawing import plotting
from spiderbank_bank.rates.win_rate import Rate
from spiderbank_solver.game.catalog import title_of

_SUIT_COLOURS = {1: "#0072b2", 2: "#e69f00", 3: "#cc79a7", 4: "#009e73"}
_DASHES = ("-", "--", ":", "-.", (0, (5, 1, 1, 1, 1, 1)))
_WON, _UNKNOWN, _LOST = "#4c9a6a", "#f0c24b", "#b5483f"


def plot_rates(rates: Sequence[Rate], path: Path) -> None:
    with plotting(path, 1, max(4.4, 0.55 * len(rates))) as ((shares, budgets),):
        _draw_shares(shares, rates)
        _draw_settled(budgets, rates)


def _name(rate: Rate) -> str:
    return f"{title_of(rate.game)}, {rate.suits} suit{'s' * (rate.suits > 1)}"


def _draw_shares(axes: Any, rates: Sequence[Rate]) -> None:
    names, left = [_name(rate) for rate in rates], [0.0] * len(rates)
    for verdict, colour in (("won", _WON), ("unknown", _UNKNOWN), ("lost", _LOST)):
        shares = [100 * getattr(rate, verdict) / rate.deals for rate in rates]
        axes.barh(names, shares, left=left, color=colour, label=verdict, height=0.65)
        left = [edge + share for edge, share in zip(left, shares, strict=True)]
    for row, rate in enumerate(rates):
        low, high = rate.interval
        text = f"{rate.won / rate.deals:.2%} won; winnable {low:.2%} to {high:.2%}"
        axes.text(
            1.5, row, text, va="center", color="white" if rate.won * 3 > rate.deals * 2 else "black"
        )
    if rates[0].player:
        played = [100 * (rate.player_won or 0) / rate.deals for rate in rates]
        rows = [row + 0.33 for row in range(len(rates))]
        axes.plot(played, rows, "k^", label=f"{rates[0].player} player", clip_on=False)
    axes.set(xlim=(0, 100), xlabel="% of deals")
    sizes = " or ".join(f"{size:,}" for size in sorted({rate.deals for rate in rates}))
    axes.set_title(f"{sizes} deals each, at {rates[0].budget:,} nodes")
    axes.invert_yaxis()
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.14), ncols=4, frameon=False)


def _draw_settled(axes: Any, rates: Sequence[Rate]) -> None:
    games = list(dict.fromkeys(rate.game for rate in rates))
    for rate in rates:
        axes.plot(
            [max(budget, 1) for budget, _ in rate.settled],
            [100 * settled / rate.deals for _, settled in rate.settled],
            linestyle=_DASHES[games.index(rate.game) % len(_DASHES)],
            color=_SUIT_COLOURS[rate.suits],
            label=_name(rate),
        )
    axes.set(xscale="log", ylim=(0, 101), xlabel="budget (nodes)", ylabel="% won or proved lost")
    axes.set_title("Deals settled, by budget")
    axes.grid(alpha=0.25)
    axes.legend(loc="lower right", frameon=False)
