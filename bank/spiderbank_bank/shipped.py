"""The banks inside the package. Nothing here loads Numba."""

import datetime
import random
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from spiderbank_bank.export.daily import check_date
from spiderbank_bank.grades.tiers import check_tier
from spiderbank_bank.model import Bank
from spiderbank_bank.storage import read_bank_file
from spiderbank_solver.game.catalog import GAMES, SUIT_COUNTS, check_game, check_suits
from spiderbank_solver.game.position import Position

FOLDER = Path(__file__).parent / "data"
FIRST_DAY = datetime.date(2026, 1, 1)
BANK_SIZE = 1000
"""The daily deal cycles through this many, and would even if the banks grew."""
NAMES = {f"{game}-{suits}suit": (game, suits) for game in GAMES for suits in SUIT_COUNTS}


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
    """One of the six ready-made banks of 1000 graded deals."""
    return _load(check_game(game), check_suits(suits))


def shipped_banks() -> list[Bank]:
    return [_load(*variant) for variant in NAMES.values()]


@cache
def _load(game: str, suits: int) -> Bank:
    return read_bank_file(str(FOLDER / f"{game}-{suits}suit.json"))


def pick_deal(
    game: str, suits: int, *, tier: str | None = None, date: datetime.date | str | None = None
) -> PickedDeal:
    """A winnable deal from a shipped bank: the deal of that `date`, or else one at random."""
    bank, tier = shipped_bank(game, suits), check_tier(tier)
    entries = [entry for entry in bank.deals[:BANK_SIZE] if tier in (None, entry.tier)]
    if date is None:
        entry = random.choice(entries)
    else:
        entry = entries[(check_date(date) - FIRST_DAY).days % len(entries)]
    assert entry.seed is not None and entry.tier is not None and entry.grade is not None
    return PickedDeal(entry.seed, entry.tier, entry.grade, bank.position(entry), entry.solution)
