"""The one place where a reader decides which game some cards belong to."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from spiderbank_solver.errors import InputError
from spiderbank_solver.game.catalog import GAMES, check_game
from spiderbank_solver.game.notation import RANKS


class Shape(NamedTuple):
    name: str
    heights: tuple[int, ...]
    size: int
    stock_lengths: tuple[int, ...]


SHAPES = {
    name: Shape(name, game.heights, game.runs * len(RANKS), game.stock_lengths)
    for name, game in GAMES.items()
}
WIDTHS = tuple(len(game.heights) for game in SHAPES.values())
PACK_SIZES = tuple(game.size for game in SHAPES.values())


def game_of(fields: Mapping[str, Any], *, width: int | None = None, size: int = 0) -> Shape:
    """The game that the fields name, or else the usual one of that many columns or cards."""
    games = [SHAPES[check_game(fields["game"])]] if "game" in fields else [*SHAPES.values()]
    if width is None:
        game = min(games, key=lambda game: abs(game.size - size))
        if size != game.size:
            cards = f"{size} card{'s' * (size != 1)}"
            raise InputError(f"it has {cards}, but {game.name} has {game.size}")
        return game
    for game in games:
        if len(game.heights) == width:
            return game
    widths = " and ".join(f"{game.name} has {len(game.heights)}" for game in games)
    raise InputError(f"{widths} columns, not {width}")
