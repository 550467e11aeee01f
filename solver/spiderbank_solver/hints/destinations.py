"""Where a double-tapped card or run should go. The browser kit's hints.js chooses the same."""

from spiderbank_solver.checks import check_integer
from spiderbank_solver.game.notation import Move
from spiderbank_solver.game.position import Position
from spiderbank_solver.game.rules import legal_moves, play
from spiderbank_solver.hints.explaining import cannot_deal_again, run_length
from spiderbank_solver.input.position_data import check_position


def best_destination(position: Position, column: int, count: int | None = None) -> Move | None:
    """The best move for the top `count` cards of a column, or for its top run. None if it has none.

    It looks at no hidden card: own suit first, then the shortest run of another, then a gap.
    """
    position = check_position(position)
    column = check_integer("column", column, 1, len(position.columns))
    source = position.columns[column - 1]
    count = run_length(source.up) if count is None else check_integer("count", count, 1, 104)

    def merit(move: Move) -> tuple[bool, int]:
        onto, keeps_going = position.columns[move.target - 1].up, True
        if onto and onto[-1][1] == source.up[-1][1]:
            keeps_going = not cannot_deal_again(play(position, move))
            return keeps_going, run_length(onto)
        return keeps_going, -run_length(onto) if onto else -100

    moves = [move for move in legal_moves(position) if (move.source, move.count) == (column, count)]
    return max(moves, key=merit, default=None)
