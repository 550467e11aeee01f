"""What tells one game from another: its table, its pack and its suits."""

from dataclasses import dataclass

from solver.errors import InputError, check_choice, quote
from solver.notation import RANKS, SUITS

SUIT_COUNTS = (1, 2, 4)


@dataclass(frozen=True)
class Layout:
    heights: tuple[int, ...]
    runs: int

    @property
    def stock_lengths(self) -> tuple[int, ...]:
        """Every length that dealing can leave, longest first."""
        full = self.runs * len(RANKS) - sum(self.heights)
        return (*range(full, 0, -len(self.heights)), 0)


LAYOUTS = {
    "spider": Layout(heights=(6, 6, 6, 6, 5, 5, 5, 5, 5, 5), runs=8),
    "spiderette": Layout(heights=(1, 2, 3, 4, 5, 6, 7), runs=4),
}


def check_game(game: object) -> str:
    return check_choice("game", game, LAYOUTS)


def check_suits(suits: object) -> int:
    if isinstance(suits, str) and suits.strip() in ("1", "2", "4"):
        return int(suits)
    if isinstance(suits, float) and suits in SUIT_COUNTS:
        return int(suits)
    if not isinstance(suits, bool) and hasattr(suits, "__index__") and suits in SUIT_COUNTS:
        return int(suits.__index__())
    raise InputError(f"suits must be 1, 2 or 4, not {quote(suits)}")


def pack(game: str, suits: int) -> list[str]:
    """The game's cards in order: one Ace-to-King set for each run to win."""
    return [rank + SUITS[k % suits] for k in range(LAYOUTS[game].runs) for rank in RANKS]
