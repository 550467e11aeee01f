"""A game in progress: history, score and undo on top of the reference rules."""

from spiderbank_solver.errors import IllegalMoveError
from spiderbank_solver.game.notation import Move, parse_move
from spiderbank_solver.game.position import Position, require_position
from spiderbank_solver.game.rules import play

_OPENING_SCORE = 500
_RUN_SCORE = 100


def winning_score(start: Position, moves: int) -> int:
    """The score of a game that is won from `start` in that many moves."""
    return _OPENING_SCORE - moves + _RUN_SCORE * (len(start.rules.pack) - start.runs_cleared)


class Game:
    """Play from `start`, where the score is 500."""

    def __init__(self, start: Position) -> None:
        self._positions = [require_position(start)]
        self._moves: list[Move] = []

    @property
    def position(self) -> Position:
        return self._positions[-1]

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(self._moves)

    @property
    def score(self) -> int:
        runs = self.position.runs_cleared - self._positions[0].runs_cleared
        return _OPENING_SCORE - len(self._moves) + _RUN_SCORE * runs

    def play(self, move: Move | str) -> None:
        """Make a move. An illegal one raises `IllegalMoveError` and changes nothing."""
        move = move if isinstance(move, Move) else parse_move(move)
        self._positions.append(play(self.position, move))
        self._moves.append(move)

    def undo(self) -> Move:
        """Take back the last move, with its score, and return it."""
        if not self._moves:
            raise IllegalMoveError("there is no move to undo")
        self._positions.pop()
        return self._moves.pop()
