"""From a grade to its tier. Banks store both, so a grader's cut-offs never change."""

from bisect import bisect_right

from spiderbank_solver.checks import check_choice

TIERS = ("easy", "medium", "hard", "expert")
GRADER = 1
CUT_OFFS = {
    "spider-1suit": (31.2, 41.9, 55.1),
    "spider-2suit": (75.2, 78.5, 82.0),
    "spider-4suit": (85.5, 87.1, 89.1),
    "spiderette-1suit": (41.8, 56.4, 73.5),
    "spiderette-2suit": (80.8, 84.4, 87.5),
    "spiderette-4suit": (86.8, 89.0, 91.0),
}
"""The lowest grade of medium, hard and expert."""


def tier_of(game: str, suits: int, grade: float) -> str:
    return TIERS[bisect_right(CUT_OFFS[f"{game}-{suits}suit"], grade)]


def check_tier(tier: object) -> str | None:
    return None if tier is None else check_choice("tier", tier, TIERS)
