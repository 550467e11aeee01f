"""A position: plain, immutable data."""

from dataclasses import dataclass
from typing import NamedTuple

from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.game.catalog import GAMES
from spiderbank_solver.game.notation import RANKS, SUITS, UNKNOWN


class Column(NamedTuple):
    """A column's face-down and face-up cards, each from bottom to top."""

    down: tuple[str, ...]
    up: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Position:
    """The table and the stock. Get one from `deal`, `parse_position` or `play`."""

    game: str
    suits: int
    columns: tuple[Column, ...]
    stock: tuple[str, ...]
    relaxed: bool = False
    cleared: tuple[str, ...] = ()
    """The suit of each run that has left, sorted. Where `??` hides one, it is left out."""

    @property
    def is_won(self) -> bool:
        return not self.stock and not any(column.up for column in self.columns)

    @property
    def runs_cleared(self) -> int:
        cards = len(self.stock) + sum(len(down) + len(up) for down, up in self.columns)
        return GAMES[self.game].runs - cards // len(RANKS)

    @property
    def has_unknown_cards(self) -> bool:
        return UNKNOWN in self.stock or any(UNKNOWN in down + up for down, up in self.columns)

    def to_dict(self) -> dict[str, object]:
        """The position as JSON data, which `parse_position` reads back."""
        data: dict[str, object] = {
            "game": self.game,
            "suits": self.suits,
            "columns": [{"down": list(down), "up": list(up)} for down, up in self.columns],
            "stock": list(self.stock),
        }
        if self.relaxed:
            data["relaxed"] = True
        if 0 < len(self.cleared) == self.runs_cleared:
            suits = {*self.cleared, *(card[-1] for _, up in self.columns for card in up)}
            # Otherwise the cards that are left tell which have gone.
            if self.has_unknown_cards or not suits <= set(SUITS[: self.suits]):
                data["cleared"] = list(self.cleared)
        return data


def require_position(value: object) -> Position:
    """Only its type. What goes to compiled code needs `check_position`, which is far slower."""
    if not isinstance(value, Position):
        raise InputError(f"expected a Position, not {quote(value)}: see parse_position")
    return value
