"""One figure that orders deals, from 0 for the easiest to 100."""

import logging
from collections.abc import Sequence

from spiderbank_bank.model import Bank, Entry, players_of

_log = logging.getLogger("spiderbank")


def difficulty(bank: Bank, entry: Entry) -> float | None:
    """The percentage of playtest games lost, with the grade counted as one game more.

    So the grade orders the deals of one chance, and never overturns the chance.
    """
    if not bank.playtest or entry.chance is None:
        return entry.grade
    games, grade = bank.playtest.games, 50 if entry.grade is None else entry.grade
    return round((100 * games * (1 - entry.chance) + grade) / (games + 1), 4)


def note_mixed_players(banks: Sequence[Bank]) -> None:
    """Each game has its own player, so those of two games differ only if their version does."""
    versions = {
        (player.rsplit("-", 1)[0], bank.playtest.budget)
        for bank in banks
        if bank.playtest
        for player in players_of(bank)
    }
    if len(versions) > 1 or any(len(players_of(bank)) > 1 for bank in banks):
        _log.warning(
            "These chances are of different players, and compare only roughly. "
            "playtest --force puts them on one scale."
        )
