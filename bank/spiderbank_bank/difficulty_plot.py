"""A bank's spread of difficulty, as a picture."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from spiderbank_bank.drawing import check_plot_path, plotting
from spiderbank_bank.grades.tiers import TIERS
from spiderbank_bank.model import Bank
from spiderbank_bank.opening import BankLike, open_banks
from spiderbank_solver.errors import InputError
from spiderbank_solver.input.text import PathLike

_TIER_COLOURS = {"easy": "#009e73", "medium": "#56b4e9", "hard": "#e69f00", "expert": "#d55e00"}
_MOST_BANKS = 24
_MOST_BARS = 50


def plot_difficulty(banks: BankLike | Iterable[BankLike], *, out: PathLike) -> Path:
    """Draw the grades and chances of a bank or several to a .png, .svg or .pdf file."""
    named = open_banks(banks)
    if not 1 <= len(named) <= _MOST_BANKS:
        raise InputError(f"a plot takes from 1 to {_MOST_BANKS} banks, not {len(named)}")
    for name, bank in named:
        if not bank.deals or (bank.grader is None and not bank.playtest):
            raise InputError(f"{name} has no graded or playtested deals to plot")
    path = check_plot_path(out)
    with plotting(path, len(named), 4 if len(named) == 1 else 2.4) as rows:
        for (_, bank), (grades, chances) in zip(named, rows, strict=True):
            _draw(grades, bank, "grade", _MOST_BARS, "grade (higher is harder)")
            games = bank.playtest.games if bank.playtest else 1
            bars = min(games, _MOST_BARS)  # each centred on a share that the games can give
            edges = [(bar - 0.5) / bars for bar in range(bars + 2)]
            _draw(chances, bank, "chance", edges, "chance (share of fair games won)")
            grades.set_title(f"{bank.name}, {len(bank.deals):,} deals", loc="left")
    return path


def _draw(axes: Any, bank: Bank, figure: str, bins: int | list[float], label: str) -> None:
    axes.set(xlabel=label, ylabel="deals")
    by_tier = {
        tier: values
        for tier in (*TIERS, None)
        if (
            values := [
                value
                for entry in bank.deals
                if entry.tier == tier and (value := getattr(entry, figure)) is not None
            ]
        )
    }
    if not by_tier:
        lack = "not graded" if figure == "grade" else "not playtested"
        axes.text(0.5, 0.5, lack, ha="center", color="grey", transform=axes.transAxes)
        axes.set(xticks=[], yticks=[])
        return
    colours = [_TIER_COLOURS.get(tier or "", "grey") for tier in by_tier]
    names = [tier or "no tier" for tier in by_tier]
    axes.hist(list(by_tier.values()), bins, stacked=True, color=colours, label=names, rwidth=0.9)
    axes.legend(frameon=False, fontsize="small")
