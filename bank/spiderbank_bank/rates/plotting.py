"""Win rates as a picture. Needs the `plot` extra."""

from __future__ import annotations

import io
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spiderbank_bank.files import prepare_folder, write_atomically
from spiderbank_solver.errors import InputError, import_extra
from spiderbank_solver.input.values import check_path

if TYPE_CHECKING:
    from spiderbank_bank.rates.measuring import Rate

_FORMATS = ("png", "svg", "pdf")
_SUIT_COLOURS = {1: "#0072b2", 2: "#e69f00", 4: "#009e73"}
_WON, _UNKNOWN, _LOST = "#4c9a6a", "#f0c24b", "#b5483f"


def check_plot_path(plot: object) -> Path:
    """Run before the measuring, so that none of it is wasted."""
    path = Path(check_path("plot", plot))
    import_extra("matplotlib.figure", "plot", "a plot")
    if path.suffix.lower()[1:] not in _FORMATS or path.is_dir():
        raise InputError(f"cannot plot to {path}: name a file that ends in .png, .svg or .pdf")
    prepare_folder(path.parent)
    return path


def plot_rates(rates: Sequence[Rate], path: Path) -> None:
    library: Any = import_extra("matplotlib.figure", "plot", "a plot")
    figure = library.Figure(figsize=(11, 4.4), dpi=110, layout="constrained")
    shares, budgets = figure.subplots(1, 2)
    _draw_shares(shares, rates)
    _draw_settled(budgets, rates)
    for axes in (shares, budgets):
        axes.spines[["top", "right"]].set_visible(False)
    content = io.BytesIO()
    figure.savefig(content, format=path.suffix.lower()[1:])
    write_atomically(path, content.getvalue())


def _name(rate: Rate) -> str:
    return f"{rate.game.title()}, {rate.suits} suit{'s' * (rate.suits > 1)}"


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
    axes.set_title(f"{rates[0].deals:,} deals each, at {rates[0].budget:,} nodes")
    axes.invert_yaxis()
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.14), ncols=4, frameon=False)


def _draw_settled(axes: Any, rates: Sequence[Rate]) -> None:
    for rate in rates:
        axes.plot(
            [max(budget, 1) for budget, _ in rate.settled],
            [100 * settled / rate.deals for _, settled in rate.settled],
            "-" if rate.game == "spider" else "--",
            color=_SUIT_COLOURS[rate.suits],
            label=_name(rate),
        )
    axes.set(xscale="log", ylim=(0, 101), xlabel="budget (nodes)", ylabel="% won or proved lost")
    axes.set_title("Deals settled, by budget")
    axes.grid(alpha=0.25)
    axes.legend(loc="lower right", frameon=False)
