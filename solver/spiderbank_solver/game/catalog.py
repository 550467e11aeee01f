"""All that differs from one game to another, in one record for each."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from spiderbank_solver.checks import check_choice
from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.game.notation import RANKS, SUITS

SUIT_COUNTS = (1, 2, 4)
DATA = Path(__file__).parent.parent / "data"
"""The tuned weights, by game and suit count."""


class Style(NamedTuple):
    """How one round of the staged search looks for a win."""

    aim: str
    """Its weights: tuned to `win` any deal, on `hard` deals, or for `short` lines."""
    breadth: int = 0
    """0 splits a run only to lengthen another, 1 onto any card, and 2 into a gap too."""
    ordered: bool = False
    """Whether positions that differ only in the order of their columns count as different."""


@dataclass(frozen=True, kw_only=True)
class GameSpec:
    heights: tuple[int, ...]
    runs: int
    tier_cut_offs: dict[int, tuple[float, float, float]]
    """By suit count, the lowest grade of medium, hard and expert. Grader 1 never changes them."""
    first_allowance: dict[int, int]
    """By suit count, the nodes of the search's first round."""
    growth_percent: int
    largest_allowance: int
    jitter_percent: int
    """How far each later round moves each weight, at most."""
    opening_rounds: int
    styles: tuple[Style, ...]
    """Taken in turn after the opening rounds, because different settings win different deals."""

    @property
    def stock_lengths(self) -> tuple[int, ...]:
        """Every length that dealing can leave, longest first."""
        full = self.runs * len(RANKS) - sum(self.heights)
        return (*range(full, 0, -len(self.heights)), 0)


PLAIN = Style("win")
GAMES = {
    "spider": GameSpec(
        heights=(6, 6, 6, 6, 5, 5, 5, 5, 5, 5),
        runs=8,
        tier_cut_offs={1: (31.2, 41.9, 55.1), 2: (75.2, 78.5, 82.0), 4: (85.5, 87.1, 89.1)},
        first_allowance={1: 1300, 2: 2000, 4: 7000},
        growth_percent=150,
        largest_allowance=1_000_000,
        jitter_percent=25,
        opening_rounds=7,
        styles=(PLAIN, Style("hard", 1), PLAIN, Style("hard", 2, True)),
    ),
    "spiderette": GameSpec(
        heights=(1, 2, 3, 4, 5, 6, 7),
        runs=4,
        tier_cut_offs={1: (41.8, 56.4, 73.5), 2: (80.8, 84.4, 87.5), 4: (86.8, 89.0, 91.0)},
        first_allowance={1: 600, 2: 1000, 4: 4000},
        growth_percent=135,
        largest_allowance=300_000,
        jitter_percent=35,
        opening_rounds=3,
        styles=(Style("hard", 1, True), PLAIN, Style("hard", 1), Style("hard", 2, True)),
    ),
}


def check_game(game: object) -> str:
    return check_choice("game", game, GAMES)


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
    return [rank + SUITS[k % suits] for k in range(GAMES[game].runs) for rank in RANKS]
