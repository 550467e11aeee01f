"""How hard a deal is for players who do not peek."""

from solver.position import Position


def grade_position(position: Position) -> float:
    """From 0, if every player wins, to 100, if none gets anywhere."""
    from solver.hints.players import imperfect_progress  # only now, because it loads Numba

    progress = imperfect_progress(position)
    return round(100 * (1 - sum(progress) / len(progress)), 1)
