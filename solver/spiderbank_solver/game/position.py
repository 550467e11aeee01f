"""A position: plain, immutable data."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from spiderbank_solver.checks import check_flag
from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.game.notation import RANKS, UNKNOWN
from spiderbank_solver.game.record import Rules
from spiderbank_solver.game.stated_rules import StatedRules, check_rules, rules_to_json


class Column(NamedTuple):
    """A column's face-down and face-up cards, each from bottom to top."""

    down: tuple[str, ...]
    up: tuple[str, ...]


@dataclass(frozen=True, slots=True, init=False)
class Position:
    """The table and the stock. Get one from `deal`, `parse_position` or `play`."""

    rules: Rules
    columns: tuple[Column, ...]
    stock: tuple[str, ...]
    cleared: tuple[str, ...]
    """The suit of each run that has left, sorted. Where `??` hides one, it is left out."""

    def __init__(
        self,
        *,
        game: str | None = None,
        suits: int | None = None,
        columns: tuple[Column, ...],
        stock: tuple[str, ...],
        relaxed: bool | None = None,
        cleared: tuple[str, ...] = (),
        rules: StatedRules = None,
    ) -> None:
        """`game`, `suits` and `relaxed` overrule a record, so `dataclasses.replace` takes them."""
        if not isinstance(rules, Rules):
            rules = check_rules(game, suits, False if relaxed is None else relaxed, rules)
        else:
            if game not in (None, rules.name) or suits not in (None, rules.suits):
                kept = {"deal": rules.deal, "runs": rules.runs}
                rules = check_rules(game or rules.name, suits or rules.suits, rules=kept)
            if relaxed is not None and check_flag("relaxed", relaxed) != rules.relaxed:
                rules = replace(rules, deal="relaxed" if relaxed else "strict")
        object.__setattr__(self, "rules", rules)
        object.__setattr__(self, "columns", columns)
        object.__setattr__(self, "stock", stock)
        object.__setattr__(self, "cleared", cleared)

    @property
    def game(self) -> str:
        return self.rules.name

    @property
    def suits(self) -> int:
        return self.rules.suits

    @property
    def relaxed(self) -> bool:
        return self.rules.relaxed

    @property
    def is_won(self) -> bool:
        return not self.stock and not any(column.up for column in self.columns)

    @property
    def runs_cleared(self) -> int:
        cards = len(self.stock) + sum(len(down) + len(up) for down, up in self.columns)
        return len(self.rules.pack) - cards // len(RANKS)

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
        data |= rules_to_json(self.rules)
        if 0 < len(self.cleared) == self.runs_cleared:
            suits = {*self.cleared, *(card[-1] for _, up in self.columns for card in up)}
            # Otherwise the cards that are left tell which have gone.
            is_even = len({self.rules.pack.count(suit) for suit in self.rules.pack}) == 1
            if self.has_unknown_cards or not (is_even and suits <= set(self.rules.pack)):
                data["cleared"] = list(self.cleared)
        return data


def require_position(value: object) -> Position:
    """Only its type. What goes to compiled code needs `check_position`, which is far slower."""
    if not isinstance(value, Position):
        raise InputError(f"expected a Position, not {quote(value)}: see parse_position")
    return value
