"""From a grade to its tier. Banks store both, so a grader's cut-offs never change."""

from bisect import bisect_right

from solver.errors import check_choice

TIERS = ("easy", "medium", "hard", "expert")
GRADER = 1

_CUT_OFFS = {
    ("spider", 1): (25.0, 50.0, 75.0),
    ("spider", 2): (25.0, 50.0, 75.0),
    ("spider", 4): (25.0, 50.0, 75.0),
    ("spiderette", 1): (25.0, 50.0, 75.0),
    ("spiderette", 2): (25.0, 50.0, 75.0),
    ("spiderette", 4): (25.0, 50.0, 75.0),
}
"""The lowest grade of medium, hard and expert."""


def tier_of(game: str, suits: int, grade: float) -> str:
    return TIERS[bisect_right(_CUT_OFFS[game, suits], grade)]


def check_tier(tier: object) -> str | None:
    return None if tier is None else check_choice("tier", tier, TIERS)
