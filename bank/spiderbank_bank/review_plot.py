"""The chance through a reviewed game, as a picture."""

from pathlib import Path
from typing import Any

from spiderbank_bank.drawing import plotting
from spiderbank_solver.errors import InputError

_MARKS = {"mistakes": ("mistake", "v", "#d55e00"), "bad_luck": ("bad luck", "o", "#56b4e9")}


def plot_review(review: dict[str, Any], path: Path) -> None:
    if review["chances"] is None:
        raise InputError("this game has no chance to plot: run calibrate on its rules first")
    percents = [100 * chance for chance in review["chances"]]
    with plotting(path, 1, 4, columns=1) as ((axes,),):
        axes.plot(percents, color="#333333")
        axes.set(xlabel="moves played", ylabel="a fair player's chance (%)", ylim=(-2, 102))
        for key, (label, marker, colour) in _MARKS.items():
            if numbers := [remark["number"] for remark in review[key]]:
                heights = [percents[number] for number in numbers]
                axes.scatter(numbers, heights, 70, colour, marker=marker, label=label, zorder=3)
        if (point := review["turning_point"]) and point["latest"]:
            span = point["earliest"] - 1, point["latest"]
            axes.axvspan(*span, color="#e69f00", alpha=0.25, label="where it was lost")
        if axes.get_legend_handles_labels()[0]:
            axes.legend(frameon=False)
