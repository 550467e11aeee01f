"""A bank in a few figures."""

from collections import Counter
from statistics import median_low
from typing import Any

from spiderbank_bank.grades.tiers import TIERS
from spiderbank_bank.model import Bank, identity
from spiderbank_bank.opening import BankLike, open_bank


def info(bank: BankLike) -> dict[str, Any]:
    """A bank in a few figures, as `info --json` prints them."""
    return _summarise(open_bank(bank).bank)


def _summarise(bank: Bank) -> dict[str, Any]:
    lengths = [len(entry.solution.split()) for entry in bank.deals]
    tiers = Counter(entry.tier for entry in bank.deals)
    won, lost, unknown, other_tiers = (
        sum(getattr(scan, key) for scan in bank.scans)
        for key in ("won", "lost", "unknown", "other_tiers")
    )
    moves = lengths and {"least": min(lengths), "median": median_low(lengths), "most": max(lengths)}
    return identity(bank) | {
        "deals": len(bank.deals),
        "scanned": won + lost + unknown + other_tiers,
        "lost": lost,
        "unknown": unknown,
        "other_tiers": other_tiers,
        "left_out_share": round(unknown / max(won + lost + unknown, 1), 6),
        "tiers": None if tiers[None] == len(bank.deals) else {tier: tiers[tier] for tier in TIERS},
        "moves": moves or None,
        "scans": [scan.to_dict() for scan in bank.scans],
    }
