"""Whole games played by the engine's own players: for grades, playtests and win rates."""

from spiderbank_solver.game.notation import Move
from spiderbank_solver.game.position import Position
from spiderbank_solver.host.engine import ask
from spiderbank_solver.host.marshalling import moves_in
from spiderbank_solver.interface.structs import VERDICT
from spiderbank_solver.limits import Pause, never_stop


def grade_position(position: Position) -> float:
    """From 0, if every imperfect player wins, to 100."""
    success: float = ask("grade", position).success / 2000
    return round(100 * (1 - success / 100), 2)


def hints_win(position: Position, mode: str, budget: int, pause: Pause = never_stop) -> bool:
    """Whether following the top hint, with no undo, wins."""
    reply = ask("play_out", position, mode=mode, budget=budget, pause=pause)
    return bool(reply.solved.verdict == VERDICT["won"])


def play_varied(position: Position, player: int, *, budget: int, pause: Pause) -> list[Move] | None:
    """The moves by which fair player number `player`, from 0, wins with no undo. None if it loses.

    Each player has fixed preferences of its own about which card to turn next.
    """
    reply = ask("play_out", position, player=player + 1, budget=budget, pause=pause)
    return moves_in(reply.solved, "solution")
