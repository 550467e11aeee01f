"""A game as data: its opening, its pack and its rules."""

from dataclasses import dataclass
from typing import Literal, get_args

from spiderbank_solver.capacities import FULL_RUN
from spiderbank_solver.game.notation import RANKS

DealRule = Literal["strict", "relaxed", "short"]
RunsRule = Literal["leave", "stay"]
DEAL_RULES: tuple[DealRule, ...] = get_args(DealRule)
RUNS_RULES: tuple[RunsRule, ...] = get_args(RunsRule)


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """All that differs from one game to another. Every position carries one."""

    name: str
    heights: tuple[int, ...]
    """The cards in each column at the start."""
    face_down: tuple[int, ...]
    """How many of those are face down."""
    pack: str
    """The suit of each run. A position may use other suits in their place."""
    deal: DealRule = "strict"
    """With a column empty: never, always, or only with fewer cards than columns on the table."""
    runs: RunsRule = "leave"
    """Whether a finished run leaves at once, or stays until a move removes it."""
    tiers: tuple[float, ...] | None = None
    """For a calibrated game of a studio's own: the lowest grade of medium, hard and expert."""
    chances: tuple[int, ...] | None = None
    """For the same: in thousandths, how often it is won where its network says 0, 0.1, ... 1."""

    @property
    def suits(self) -> int:
        return len(set(self.pack))

    @property
    def relaxed(self) -> bool:
        return self.deal == "relaxed"

    @property
    def key(self) -> str:
        """Such as `spider-2suit`: what its banks and its weights are filed under."""
        return f"{self.name}-{self.suits}suit"

    @property
    def cards(self) -> list[str]:
        """The pack in order: Ace to King for each run."""
        return [rank + suit for suit in self.pack for rank in RANKS]

    @property
    def stock_lengths(self) -> tuple[int, ...]:
        """Every length that dealing can leave, longest first."""
        full = len(self.pack) * FULL_RUN - sum(self.heights)
        return (*range(full, 0, -len(self.heights)), 0)
