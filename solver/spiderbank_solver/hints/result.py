"""What a caller gets back."""

from dataclasses import dataclass
from typing import Any, Literal

from spiderbank_solver.game.notation import Move
from spiderbank_solver.search.solve import Verdict

MODES = ("fair", "peek", "solve")
Status = Literal["playing", "won", "lost"]


@dataclass(frozen=True, kw_only=True)
class Hint:
    move: Move
    score: int
    """Only orders the moves of one reply."""
    reason: str
    text: str
    cards: tuple[str, ...]
    effects: tuple[str, ...]
    """Any of `turns_card`, `clears_run` and `empties_column`."""
    loses: bool = False
    """Whether the game is proved lost after this move."""
    detail: str = ""
    """Which sentence `text` is. The fields below hold the facts in it."""
    turned: str | None = None
    uncovered: str | None = None
    onto: str | None = None
    dealt: int | None = None
    run_length: int | None = None
    run_suit: str | None = None
    goal: str | None = None
    goal_moves: int | None = None
    plan: tuple[Move, ...] = ()
    """The moves that a hint which prepares something has in mind, beginning with its own."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "move": str(self.move),
            "score": self.score,
            "reason": self.reason,
            "text": self.text,
            "from": self.move.source or None,
            "to": self.move.target or None,
            "count": self.move.count,
            "cards": list(self.cards),
            "effects": list(self.effects),
            "loses": self.loses,
            "detail": self.detail,
            "turned": self.turned,
            "uncovered": self.uncovered,
            "onto": self.onto,
            "dealt": self.dealt,
            "run_length": self.run_length,
            "run_suit": self.run_suit,
            "goal": self.goal,
            "goal_moves": self.goal_moves,
            "plan": list(map(str, self.plan)),
        }


@dataclass(frozen=True, kw_only=True)
class HintResult:
    status: Status
    mode: str
    """The mode that ranked the moves: `peek` if `solve` ran out of budget."""
    hints: tuple[Hint, ...]
    """Every legal move, best first."""
    verdict: Verdict | None = None
    """From `solve` mode: whether the position can still be won."""
    line: str | None = None
    """From `solve` mode: a replayed win that begins with the top hint."""
    undo: int | None = None
    """From `solve` mode, if it has no win: how many moves back it found one."""
    undo_line: str | None = None
    message: str | None = None
    chance: float | None = None
    """From `fair` mode, unless the budget is 0: how often this player wins from here."""

    @property
    def used_hidden_cards(self) -> bool:
        return self.mode != "fair"

    def to_dict(self) -> dict[str, Any]:
        data = {key: value for key, value in vars(self).items() if value is not None}
        hints = [hint.to_dict() for hint in data.pop("hints")]
        return data | {"used_hidden_cards": self.used_hidden_cards, "hints": hints}
