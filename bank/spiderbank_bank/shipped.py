"""The banks inside the package. Nothing here loads Numba."""

import datetime
import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from spiderbank_bank.export.daily import check_date
from spiderbank_bank.grades.tiers import check_tier
from spiderbank_bank.model import Bank
from spiderbank_bank.storage import read_bank_file
from spiderbank_solver.errors import InputError
from spiderbank_solver.game.catalog import READY
from spiderbank_solver.game.notation import Move, format_moves, parse_moves, removal
from spiderbank_solver.game.numbering import OURS, check_variant
from spiderbank_solver.game.position import Position
from spiderbank_solver.game.record import Rules
from spiderbank_solver.game.rules import play, refusal
from spiderbank_solver.game.stated_rules import StatedRules, check_rules

FOLDER = Path(__file__).parent / "data"
FIRST_DAY = datetime.date(2026, 1, 1)
BANK_SIZE = 1000
"""The daily deal cycles through at most this many, so a bank with fewer may never grow."""
FIRST_SIX = tuple(f"{game}-{suits}suit" for game in ("spider", "spiderette") for suits in (1, 2, 4))
"""What `export` writes unasked: a front end made for these cannot play the others."""


@dataclass(frozen=True)
class PickedDeal:
    seed: int
    tier: str
    grade: float
    position: Position
    solution: str

    def to_dict(self) -> dict[str, object]:
        return vars(self) | {"position": self.position.to_dict()}


def shipped_bank(game: str, suits: int) -> Bank:
    """One of the ready-made banks of graded deals."""
    return _load(_ready_key(check_rules(game, suits)))


def shipped_banks(names: Iterable[str] = READY) -> list[Bank]:
    return [_load(name) for name in names]


def _ready_key(rules: Rules) -> str:
    if rules.key not in READY:
        raise InputError(
            f"{rules.key} has no ready-made bank, so make one with generate. "
            f"The ready-made banks are {', '.join(READY)}"
        )
    return rules.key


@cache
def _load(key: str) -> Bank:
    return read_bank_file(str(FOLDER / f"{key}.json"))


def pick_deal(
    game: str | None,
    suits: int | None,
    *,
    tier: str | None = None,
    date: datetime.date | str | None = None,
    rules: StatedRules = None,
) -> PickedDeal:
    """A winnable deal from a shipped bank: the deal of that `date`, or else one at random.

    The banks' rules are the strictest, so `rules` changes the solution and not the deal.
    """
    variant = check_variant(game, suits, False, OURS, rules)
    bank, tier = _load(_ready_key(variant.rules)), check_tier(tier)
    entries = [entry for entry in bank.deals[:BANK_SIZE] if tier in (None, entry.tier)]
    if date is None:
        entry = random.choice(entries)
    else:
        entry = entries[(check_date(date) - FIRST_DAY).days % len(entries)]
    assert entry.seed is not None and entry.tier is not None and entry.grade is not None
    position, solution = variant.deal(entry.seed), entry.solution
    if variant.rules.runs == "stay":
        solution = _with_removals(position, solution)
    return PickedDeal(entry.seed, entry.tier, entry.grade, position, solution)


def _with_removals(position: Position, solution: str) -> str:
    line, removals = [], [removal(column + 1) for column in range(len(position.columns))]
    for move in parse_moves(solution):
        step: Move | None = move
        while step:
            position = play(position, step)
            line.append(step)
            step = next((each for each in removals if not refusal(position, each)), None)
    return format_moves(line)
