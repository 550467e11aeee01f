"""A line of moves as a file holds it."""

import re

from spiderbank_solver.errors import InputError, naming
from spiderbank_solver.game.notation import DEAL, Move, parse_move
from spiderbank_solver.input.json_text import parse_json, plain_keys, split_title
from spiderbank_solver.input.requests import check_move_count, check_moves
from spiderbank_solver.input.text import split_lines, tidy_text
from spiderbank_solver.input.titles import is_comment

_OUR_NUMBERED_MOVE = re.compile(
    r"\s*[0-9]{1,5}\. +(\S+)(?: +(?:\S+ onto (?:an empty column|\w\w),? ?)?(?:clears . runs?)?)?"
)
_NUMBER = re.compile(r"(?<!\S)[0-9]{1,5}[.):](?=\s)")
_ARROW = re.compile(r" ?(?:->|\u2192|>|[-\u2013]) ?")
_COOLO_MOVE = re.compile(r"Move ([0-9]{1,2}) cards from ([0-9]{1,2}) to ([0-9]{1,2})\b")
_COOLO_DEAL, _COOLO_CLEARING = "Draw another talon", "Move a sequence from"


def read_moves(text: str) -> tuple[Move, ...]:
    """Read bare or numbered moves, what `solve` prints, or what coolo/spider does."""
    if json_text := split_title(text)[1]:
        data = parse_json(json_text)
        return check_moves("moves", line_in(data) if isinstance(data, dict) else data)
    lines = list(enumerate(split_lines(tidy_text(text)), 1))
    if is_printed_win(text):
        lines = [(number, line) for number, line in lines if _NUMBER.match(line.lstrip())]
    moves: list[Move] = []
    for number, line in lines:
        if line.strip():
            with naming(f"line {number}"):
                moves += _moves_in(line.rstrip(), len(moves))
    return check_moves("moves", moves)


def is_printed_win(text: str) -> bool:
    """Whether it is all that `solve` printed: a table, and then the moves."""
    return any(line.startswith("Won in ") for line in split_lines(text))


def line_in(data: dict[str, object]) -> str | list[str]:
    """The moves of a reply, a picked deal or an entry of a bank."""
    fields = plain_keys(data)
    lines = (fields.get(key) for key in ("solution", "line", "moves"))
    line = next((line for line in lines if isinstance(line, str | list)), None)
    if line is None:
        raise InputError('it has no "solution", "line" or "moves"')
    return line


def _moves_in(line: str, before: int) -> list[Move]:
    if is_comment(line) or line.startswith("```") or _COOLO_CLEARING in line:
        return []
    if _COOLO_DEAL in line:
        return [DEAL]
    if match := _COOLO_MOVE.search(line):
        return [parse_move(f"{match[2]}-{match[3]}x{match[1]}")]
    if match := _OUR_NUMBERED_MOVE.fullmatch(line):
        line = match[1]
    line = _ARROW.sub("-", _NUMBER.sub("", line.partition(" #")[0]))
    words = re.findall(r"[^\s,;\"]+", line)
    check_move_count(before + len(words))
    return [parse_move(word) for word in words]
