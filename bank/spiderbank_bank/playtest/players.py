"""Playing one deal many times, with no sight of a hidden card and no undo."""

import logging
from dataclasses import replace
from typing import NamedTuple

from spiderbank_bank.model import Bank, Playtest, players_of
from spiderbank_solver.checks import check_integer
from spiderbank_solver.errors import InputError
from spiderbank_solver.game.history import winning_score
from spiderbank_solver.game.notation import format_moves
from spiderbank_solver.game.position import Position
from spiderbank_solver.game.record import Rules
from spiderbank_solver.host.player_name import player_name as player_name
from spiderbank_solver.host.playing import play_varied
from spiderbank_solver.host.solving import require_win
from spiderbank_solver.limits import MAX_PLAYERS, PLAYTEST_BUDGET, PLAYTEST_GAMES, Pause

_log = logging.getLogger("spiderbank")


class Played(NamedTuple):
    chance: float
    par: int | None = None
    fair_solution: str | None = None


def check_games(games: object) -> int | None:
    return None if games is None else check_integer("games", games, 1, MAX_PLAYERS)


def new_playtest(rules: Rules, games: int | None, min_chance: float | None = None) -> Playtest:
    return Playtest(
        player=player_name(rules),
        budget=PLAYTEST_BUDGET,
        games=games or PLAYTEST_GAMES,
        min_chance=min_chance,
    )


def as_played_now(rules: Rules, playtest: Playtest) -> Playtest:
    """A later player brings its own budget, so that its name stands for one scale."""
    if playtest.player == player_name(rules):
        return playtest
    return replace(playtest, player=player_name(rules), budget=PLAYTEST_BUDGET)


def tell_of_mixed_players(name: object, bank: Bank) -> None:
    if len(players := players_of(bank)) > 1:
        shares = " and ".join(f"{count:,} by {player!r}" for player, count in players.items())
        _log.warning(
            "%s now holds deals played by different players: %s. Their chances are not on one "
            "scale until you run playtest --force.",
            name,
            shares,
        )


def check_player(rules: Rules, playtest: Playtest) -> None:
    if playtest.player != player_name(rules):
        raise InputError(
            f"a worker has player {player_name(rules)}, not {playtest.player}: "
            "install the same on all"
        )


def play_position(position: Position, playtest: Playtest, pause: Pause) -> Played | None:
    """None if the chance is too low to collect. The median win gives par, and is the one kept."""
    wins, chance = [], 1.0
    for player in range(playtest.games):
        if (line := play_varied(position, player, budget=playtest.budget, pause=pause)) is not None:
            wins.append(line)
        # The most that it can still be, and after the last game what it is.
        chance = round((len(wins) + playtest.games - 1 - player) / playtest.games, 4)
        if chance < (playtest.min_chance or 0):
            return None
    if not wins:
        return Played(0.0)
    line = sorted(wins, key=len)[len(wins) // 2]
    require_win(position, line)
    return Played(chance, winning_score(position, len(line)), format_moves(line))
