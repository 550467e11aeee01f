"""From a grade to its tier. Banks store both, so a grader's cut-offs never change."""

from bisect import bisect_right

from spiderbank_solver.checks import check_choice
from spiderbank_solver.game.catalog import GAMES

TIERS = ("easy", "medium", "hard", "expert")
GRADER = 1


def tier_of(game: str, suits: int, grade: float) -> str:
    return TIERS[bisect_right(GAMES[game].tier_cut_offs[suits], grade)]


def check_tier(tier: object) -> str | None:
    return None if tier is None else check_choice("tier", tier, TIERS)
