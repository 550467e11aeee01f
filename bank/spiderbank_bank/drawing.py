"""Drawing a picture to a file. Needs the `plot` extra."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from spiderbank_bank.files import prepare_folder, write_atomically
from spiderbank_solver.checks import check_path
from spiderbank_solver.errors import InputError, import_extra

_FORMATS = ("png", "svg", "pdf")


def check_plot_path(plot: object) -> Path:
    """Run before the measuring, so that none of it is wasted."""
    path = Path(check_path("a plot", plot))
    import_extra("matplotlib.figure", "plot", "a plot")
    if path.suffix.lower()[1:] not in _FORMATS or path.is_dir():
        raise InputError(f"cannot plot to {path}: name a file that ends in .png, .svg or .pdf")
    prepare_folder(path.parent)
    return path


@contextmanager
def plotting(path: Path, rows: int, inches_a_row: float, columns: int = 2) -> Iterator[Any]:
    """Gives that many rows of charts, and then writes them."""
    library: Any = import_extra("matplotlib.figure", "plot", "a plot")
    figure = library.Figure(figsize=(11, rows * inches_a_row), dpi=110, layout="constrained")
    yield figure.subplots(rows, columns, squeeze=False)
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    content = io.BytesIO()
    figure.savefig(content, format=path.suffix.lower()[1:])
    write_atomically(path, content.getvalue())
