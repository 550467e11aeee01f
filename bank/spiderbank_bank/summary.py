"""A bank in a few figures."""

from collections import Counter
from collections.abc import Sequence
from statistics import median_low
from typing import Any

from spiderbank_bank.grades.tiers import TIERS
from spiderbank_bank.model import identity, players_of
from spiderbank_bank.opening import BankLike, open_bank


def info(bank: BankLike) -> dict[str, Any]:
    """A bank in a few figures, as `info --json` prints them."""
    bank = open_bank(bank).bank
    lengths = [len(entry.solution.split()) for entry in bank.deals]
    tiers = Counter(entry.tier for entry in bank.deals)
    won, lost, unknown, other_tiers, low_chance = (
        sum(getattr(scan, key) for scan in bank.scans)
        for key in ("won", "lost", "unknown", "other_tiers", "low_chance")
    )
    chances = [entry.chance for entry in bank.deals if entry.chance is not None]
    return identity(bank) | {
        "deals": len(bank.deals),
        "scanned": won + lost + unknown + other_tiers + low_chance,
        "won": won,
        "lost": lost,
        "unknown": unknown,
        "other_tiers": other_tiers,
        "low_chance": low_chance,
        "dropped": bank.dropped,
        "left_out_share": round(unknown / max(won + lost + unknown + low_chance, 1), 6),
        "grader": bank.grader,
        "tiers": None if tiers[None] == len(bank.deals) else {tier: tiers[tier] for tier in TIERS},
        "moves": _spread(lengths),
        "playtest": bank.playtest and bank.playtest.to_dict(),
        "players": dict(players_of(bank)),
        "chance": _spread(chances),
        "par": _spread([entry.par for entry in bank.deals if entry.par is not None]),
        "never_won_fairly": chances.count(0) if chances else None,
        "scans": [scan.to_dict() for scan in bank.scans],
    }


def _spread(values: Sequence[float]) -> dict[str, float] | None:
    if not values:
        return None
    return {"least": min(values), "median": median_low(values), "most": max(values)}
