"""Which files in `data/` hold a game's weights. What it lacks, it borrows."""

from collections.abc import Iterator
from pathlib import Path

from spiderbank_solver.game.catalog import NAMED_GAMES, READY

DATA = Path(__file__).parent / "data"


def lenders(key: str) -> Iterator[str]:
    """A ready game's own key, and then those that it borrows from."""
    game, suits = READY[key].name, READY[key].suits
    for name in filter(None, (game, NAMED_GAMES[game].like)):
        yield from (f"{name}-{suits}suit", f"{name}-4suit")


def data_file(key: str, kind: str) -> Path:
    """The file of that kind, such as `network` or `win`, for a ready game."""
    return next(path for name in lenders(key) if (path := DATA / f"{name}-{kind}.json").exists())
