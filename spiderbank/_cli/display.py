"""Boards, solutions and tables as text for a terminal."""

import json
from collections.abc import Sequence
from itertools import zip_longest

import click

from spiderbank_bank.rules_file import rules_file_content
from spiderbank_solver.game.catalog import is_named, title_of
from spiderbank_solver.game.history import Game
from spiderbank_solver.game.notation import Move, parse_moves
from spiderbank_solver.game.position import Position
from spiderbank_solver.game.record import Rules


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def title(rules: Rules) -> str:
    parts = [title_of(rules.name), plural(rules.suits, "suit")]
    parts += [f"{rules.deal} dealing"] if rules.deal != "strict" else []
    return ", ".join(parts + (["runs stay"] if rules.runs == "stay" else []))


def board(position: Position) -> str:
    """Face-down cards are in brackets. Each column's top card is its lowest on the screen."""
    columns = [
        [click.style(f"[{card}]", dim=True) for card in down] + [f" {_card(card)} " for card in up]
        for down, up in position.columns
    ]
    own = None if is_named(position.rules) else rules_file_content(position.rules)
    lines = [title(position.rules), *([f"Rules: {json.dumps(own)}"] if own else []), ""]
    lines.append(" ".join(f"{number:>3} " for number in range(1, len(columns) + 1)))
    lines += [" ".join(row) for row in zip_longest(*columns, fillvalue="    ")]
    lines.append("")
    for number, first in enumerate(range(0, len(position.stock), len(columns)), 1):
        cards = position.stock[first : first + len(columns)]
        lines.append(f"Deal {number}: {' '.join(map(_card, cards))}")
    if not position.stock:
        lines.append("The stock is empty.")
    if position.runs_cleared:
        lines.append(f"Cleared: {plural(position.runs_cleared, 'run')}")
    return "\n".join(line.rstrip() for line in lines)


def _card(card: str) -> str:
    return click.style(card, fg="red") if card[1] in "HD" else card


def show_notes(notes: Sequence[str]) -> None:
    for note in notes:
        click.echo(f"Note: {note}.")


def numbered_move(number: int, move: Move, before: Position, after: Position) -> str:
    words = ""
    if not move.is_deal and not move.is_removal:
        cards = before.columns[move.source - 1].up[-move.count :]
        onto = before.columns[move.target - 1].up[-1:] or ("an empty column",)
        words = f"{cards[0]}{f'..{cards[-1]}' if move.count > 1 else ''} onto {onto[0]}"
    if cleared := after.runs_cleared - before.runs_cleared:
        words += f"{', ' if words else ''}clears {plural(cleared, 'run')}"
    return f"{number:>4}. {move!s:<8} {words}".rstrip()


def numbered_moves(position: Position, solution: str) -> str:
    game, lines = Game(position), []
    for number, move in enumerate(parse_moves(solution), 1):
        before = game.position
        game.play(move)
        lines.append(numbered_move(number, move, before, game.position))
    return "\n".join(
        [*lines, "", f"Won in {plural(len(lines), 'move')}. Final score: {game.score}."]
    )


def table(rows: Sequence[Sequence[object]]) -> str:
    """The first row is the heading. The first column is set left, and the others right."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in cells
    )
