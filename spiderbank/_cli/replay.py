"""The replay command."""

import json
import os
from collections.abc import Sequence
from typing import Any

import click

from spiderbank._cli import options
from spiderbank._cli.deal import check_source, request_data, sourced
from spiderbank._cli.display import board, numbered_move, plural, show_notes
from spiderbank._cli.filtering import run_filter
from spiderbank_solver.errors import IllegalMoveError, InputError, naming
from spiderbank_solver.game.history import Game
from spiderbank_solver.game.notation import UNKNOWN, Move
from spiderbank_solver.game.position import Position
from spiderbank_solver.input.game_logs import is_printed_win, line_in, played_moves
from spiderbank_solver.input.requests import Request, check_moves, parse_request
from spiderbank_solver.input.text import MAX_POSITION_BYTES, read_text


@click.command()
@click.argument("file", required=False)
@sourced
@click.option("--moves", metavar="TEXT", help='The moves, such as "3-7 5-2x3 deal".')
@click.option("--moves-from", metavar="FILE", help="A file that holds the moves.")
@click.option("--show", is_flag=True, help="Show the table after each move.")
@options.as_json
def replay(
    file: str | None,
    moves: str | None,
    moves_from: str | None,
    show: bool,
    as_json: bool,
    **seed_options: Any,
) -> int:
    """Check a line of moves on a numbered deal, or on the position or typed board in FILE.

    The exit code is 1 if a move is illegal. With - for FILE, read one JSON position a line, each
    with its "solution", and write one JSON reply a line.
    """
    check_source(file, seed_options)
    if moves is not None and moves_from is not None:
        raise InputError("give --moves or --moves-from, not both")
    text = moves if moves_from is None else read_text(moves_from, MAX_POSITION_BYTES)
    if text is None and file and file != "-" and os.path.isfile(file):
        whole = read_text(file, MAX_POSITION_BYTES)
        text = whole if is_printed_win(whole) else None
    with naming(moves_from or "--moves"):
        given = None if text is None else played_moves(text, solution_first=True)

    def replayed(data: Any) -> tuple[Request, tuple[Move, ...], list[Position], dict[str, Any]]:
        request = parse_request(data)
        line = request.moves + (_own_line(data, request) if given is None else given)
        positions, reply = _play(request.start, line)
        return request, line, positions, reply | request.noted()

    if file == "-":
        run_filter(lambda data: replayed(data)[-1], seed_options)
        return 0
    data = request_data(file, seed_options)
    with naming(file or "the deal"):
        request, line, positions, reply = replayed(data)
    if as_json:
        shown = {"positions": [position.to_dict() for position in positions[1:]]} if show else {}
        click.echo(json.dumps(reply | shown))
    else:
        _show(line, positions, reply, every_table=show)
        show_notes(request.notes)
    return 1 if reply["illegal"] else 0


def _own_line(data: dict[str, Any], request: Request) -> tuple[Move, ...]:
    """What the file adds to its `moves`."""
    if request.moves:
        return request.line or ()
    try:
        line = line_in(data)
    except InputError:
        raise InputError("give the moves with --moves or --moves-from") from None
    return check_moves("its moves", line)


def _play(start: Position, line: Sequence[Move]) -> tuple[list[Position], dict[str, Any]]:
    """The position before the moves and after each that is legal, and the reply."""
    game, positions, illegal = Game(start), [start], None
    for number, move in enumerate(line, 1):
        if any(UNKNOWN in column.up for column in game.position.columns):
            raise InputError(f"move {number - 1} turns up a ?? card: give it, to check the rest")
        try:
            game.play(move)
        except IllegalMoveError as error:
            illegal = {"number": number, "move": str(move), "reason": str(error)}
            break
        positions.append(game.position)
    reply = {"won": game.position.is_won, "played": len(game.moves), "score": game.score}
    return positions, reply | {"illegal": illegal, "position": game.position.to_dict()}


def _show(
    line: Sequence[Move], positions: list[Position], reply: dict[str, Any], *, every_table: bool
) -> None:
    click.echo(f"{board(positions[0])}\n")
    for number, after in enumerate(positions[1:], 1):
        click.echo(numbered_move(number, line[number - 1], positions[number - 1], after))
        if every_table:
            click.echo(f"\n{board(after)}\n")
    if reply["played"] and not every_table:
        click.echo("" if reply["won"] else f"\n{board(positions[-1])}\n")
    played = plural(reply["played"], "move")
    if illegal := reply["illegal"]:
        click.echo(f"Move {illegal['number']} ({illegal['move']}) is illegal: {illegal['reason']}.")
    elif reply["won"]:
        click.echo(f"Won in {played}. Final score: {reply['score']}.")
    else:
        click.echo(f"Legal, but not won after {played}.")
