"""A reply of hints, as Python objects."""

from dataclasses import dataclass, fields
from typing import Any, Literal, Self

from spiderbank_solver.game.notation import Move, parse_move, parse_moves
from spiderbank_solver.host.solving import Verdict
from spiderbank_solver.interface.structs import HINT, MODE

MODES = MODE.values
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

    @classmethod
    def _from_json(cls, data: dict[str, Any]) -> Self:
        facts = {field.name: data[field.name] for field in fields(cls)}
        facts |= {key: tuple(facts[key]) for key in ("cards", "effects")}
        facts |= {"move": parse_move(data["move"]), "plan": tuple(parse_moves(data["plan"]))}
        return cls(**facts)

    def to_dict(self) -> dict[str, Any]:
        move = self.move
        data = vars(self) | {"from": move.source or None, "to": move.target or None}
        data |= {"move": str(move), "count": move.count, "plan": list(map(str, self.plan))}
        data |= {"cards": list(self.cards), "effects": list(self.effects)}
        return {field.key: data[field.key] for field in HINT.fields}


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

    @classmethod
    def _from_json(cls, data: dict[str, Any]) -> Self:
        facts = {field.name: data[field.name] for field in fields(cls) if field.name in data}
        facts["hints"] = tuple(map(Hint._from_json, data["hints"]))
        return cls(**facts)

    def to_dict(self) -> dict[str, Any]:
        data = {key: value for key, value in vars(self).items() if value is not None}
        hints = [hint.to_dict() for hint in data.pop("hints")]
        return data | {"used_hidden_cards": self.used_hidden_cards, "hints": hints}
