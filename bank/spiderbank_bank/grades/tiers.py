"""From a grade to its tier. Banks store both, so a grader's cut-offs never change."""

from bisect import bisect_right

from spiderbank_solver.checks import check_choice
from spiderbank_solver.errors import InputError
from spiderbank_solver.game.record import Rules

TIERS = ("easy", "medium", "hard", "expert")
GRADER = 1
CUT_OFFS = {
    "spider-1suit": (31.2, 41.9, 55.1),
    "spider-2suit": (75.2, 78.5, 82.0),
    "spider-4suit": (85.5, 87.1, 89.1),
    "spiderette-1suit": (41.8, 56.4, 73.5),
    "spiderette-2suit": (80.8, 84.4, 87.5),
    "spiderette-4suit": (86.8, 89.0, 91.0),
    "spider-3suit": (81.26, 83.8, 86.08),
    "wisp-4suit": (82.6, 85.43, 88.35),
    "simple-simon-4suit": (71.22, 79.25, 85.94),
    "open-spider-4suit": (66.71, 70.42, 74.22),
}
"""The lowest grade of medium, hard and expert."""


def cut_offs(rules: Rules) -> tuple[float, ...] | None:
    """None for a game that has not been calibrated."""
    return rules.tiers or CUT_OFFS.get(rules.key)


def tier_of(rules: Rules, grade: float) -> str | None:
    lowest = cut_offs(rules)
    return TIERS[bisect_right(lowest, grade)] if lowest else None


def require_tiers(rules: Rules) -> None:
    if not cut_offs(rules):
        raise InputError(f"{rules.key} has no tiers yet: the calibrate command gives it some")


def check_tier(tier: object) -> str | None:
    return None if tier is None else check_choice("tier", tier, TIERS)
