"""A win rate, and its bounds."""

import math
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import Any

from spiderbank_bank.model import complete_rules, present
from spiderbank_solver.game.numbering import Variant, seed_to_json
from spiderbank_solver.game.record import Rules

_Z = NormalDist().inv_cdf(0.975)


def wilson(wins: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval."""
    centre = wins + _Z**2 / 2
    spread = _Z * math.sqrt(wins * (trials - wins) / trials + _Z**2 / 4)
    low, high = ((centre + sign * spread) / (trials + _Z**2) for sign in (-1, 1))
    return low if wins else 0.0, high if wins < trials else 1.0


@dataclass(frozen=True, kw_only=True)
class Rate:
    game: str
    suits: int
    relaxed: bool
    numbering: str
    rules: Rules = field(default=None, repr=False)  # type: ignore[assignment]
    start_seed: int
    budget: int
    deals: int
    won: int
    lost: int
    unknown: int
    settled: tuple[tuple[int, int], ...] = field(repr=False)
    """Pairs of a smaller budget and how many deals it would have won or proved lost."""
    player: str | None = None
    hint_budget: int | None = None
    player_won: int | None = None

    def __post_init__(self) -> None:
        complete_rules(self)

    @property
    def interval(self) -> tuple[float, float]:
        """95% bounds on the winnable share. Unknowns count as lost below, and as won above."""
        return wilson(self.won, self.deals)[0], wilson(self.won + self.unknown, self.deals)[1]

    @property
    def player_interval(self) -> tuple[float, float] | None:
        return None if self.player_won is None else wilson(self.player_won, self.deals)

    def to_dict(self) -> dict[str, Any]:
        data = Variant(self.rules, self.numbering).to_dict() | present(
            **vars(self) | {"rules": None}
        )
        data["start_seed"] = seed_to_json(self.start_seed)
        data["settled"] = [list(pair) for pair in data.pop("settled")]
        data["low"], data["high"] = (round(bound, 6) for bound in self.interval)
        if bounds := self.player_interval:
            data["player_low"], data["player_high"] = (round(bound, 6) for bound in bounds)
        return data
