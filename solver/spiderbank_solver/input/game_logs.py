"""Moves as people and games keep them: a solution, or the log of a played game."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from spiderbank_solver.capacities import MAX_COLUMNS
from spiderbank_solver.errors import InputError, naming, quote
from spiderbank_solver.game.notation import Move, parse_move
from spiderbank_solver.input.cards import whole_number
from spiderbank_solver.input.json_text import parse_json, plain_keys, plain_name, split_title
from spiderbank_solver.input.requests import check_move_count
from spiderbank_solver.input.tables import read_table
from spiderbank_solver.input.text import split_lines, tidy_text
from spiderbank_solver.input.titles import is_comment

MAX_EVENTS = 100_000
_DEALS = ("deal", "dealt", "draw", "stock", "dealrow", "dealcards", "dealstock")
_RESTARTS = ("restart", "reset", "replay", "retry", "restartgame")
_STARTS = ("start", "new", "newgame", "startgame", "gamestart")
_ASIDES = "move hint flip reveal pause resume save win won lose lost quit end gameover complete"
"""Events that move no card, or that the rules bring about."""
_OUT = ("out", "foundation", "foundations", "off")
_KEYS = {
    "kind": ("action", "type", "event", "kind", "move", "op"),
    "source": ("from", "source", "src", "fromcolumn", "fromcol", "frompile"),
    "target": ("to", "target", "dest", "dst", "destination", "tocolumn", "tocol", "topile"),
    "count": ("count", "cards", "n", "numcards", "cardcount", "length", "size", "steps"),
}
_DEPTH_KEYS = {"index", "cardindex", "fromindex", "startindex", "depth", "row", "card"}
_LOG_KEYS = ("moves", "log", "events", "history", "actions")

_TIME = re.compile(
    r"""(?ix) (?<![\w.:-]) (?: (?:t|ts|time)= | @ | \+ )? (?:
        (?:[0-9]{4}[-/][0-9]{2}[-/][0-9]{2} | [0-9]{1,2}[/.][0-9]{1,2}[/.][0-9]{4})  # a date
        (?:T[0-9:.Z+-]+)?
      | [0-9]{1,2}(?::[0-9]{2})+ (?:,[0-9]{3}(?![0-9-]) | \.[0-9]+)?  # a time of day
        (?:Z | \ ?[AP]M | [+-][0-9]{2}:[0-9]{2})?
      | [0-9]+ (?:\.[0-9]+)? m?s | [0-9]+\.[0-9]+ | [0-9]{4,} | (?<=[=@+])[0-9]+
      ) :? (?![\w-])
    | \[[0-9]+\] | (?<!\S)[0-9]{1,5}[.):](?=\s) | ^\s*[0-9]+[\s,;|]+(?=[a-z]|[0-9]+-) """
)
_OUR_MOVE = re.compile(
    r"\s*[0-9]{1,5}\. +(\S+)(?: +(?:\S+ onto (?:an empty column|\w\w),? ?)?(?:clears . runs?)?)?"
)
_ARROW = re.compile(r"(?<=[0-9]) ?(?:->|\u2192|>|[-\u2013]|to\b) ?(?=[0-9]|out)", re.IGNORECASE)
_WORD = re.compile(r"(?i)(?:un|re)do ?[x\u00d7*]? ?[0-9]{1,3}(?![\w-])|new game|[^\s,;|\"[\]()]+")
_COOLO_MOVE = re.compile(r"(?i)Move ([0-9]{1,2}) cards? from ([0-9]{1,2}) to ([0-9]{1,2})\b")


def played_moves(log: object, first_column: int = 1) -> tuple[Move, ...]:
    """The moves that stand at the end of a log, after its undos, redos and restarts.

    `log` is text or JSON data, and `first_column` is its number for the leftmost column.
    """
    moves, undone = list[Move](), list[Move]()
    for number, (place, event) in enumerate(_events(log), 1):
        if number > MAX_EVENTS:
            raise InputError(f"the log is over the limit of {MAX_EVENTS:,} events")
        with naming(place):
            word = plain_name(event) if isinstance(event, str) else ""
            if steps := re.fullmatch(r"(un|re)do(?:x?([0-9]{1,5}))?", word):
                source, target = (moves, undone) if steps[1] == "un" else (undone, moves)
                for _ in range(min(int(steps[2] or 1), len(source))):
                    target.append(source.pop())
            elif word in _RESTARTS:
                moves, undone = [], []
            elif word in _STARTS and moves:
                raise InputError("another game starts here: give the log of one game")
            elif word not in (*_STARTS, *_ASIDES.split()):
                moves.append(_move("deal" if word in _DEALS else event, first_column))
                undone.clear()
    check_move_count(len(moves))
    return tuple(moves)


def _move(event: object, first_column: int) -> Move:
    if isinstance(event, Move):
        return event
    if isinstance(event, str) and (parts := re.match(r"([0-9]{1,2})-([0-9]{1,2})?", event)):
        columns = [int(column) + 1 - first_column for column in parts.groups() if column]
        if 0 in columns:
            raise InputError(f"{quote(event)} has a column 0: to review it, give --first-column 0")
        event = "-".join([*map(str, columns), ""][:2]) + event[parts.end() :]
    return parse_move(event)


def _events(log: object) -> Iterator[tuple[str, object]]:
    if isinstance(log, str):
        yield from _text_events(log)
    elif isinstance(log, Mapping):
        fields = plain_keys(log)
        logs = [fields[key] for key in _LOG_KEYS if isinstance(fields.get(key), list)]
        yield from _events(logs[0] if logs and "solution" not in fields else line_in(fields))
    elif isinstance(log, Iterable) and not isinstance(log, bytes):
        for number, entry in enumerate(log, 1):
            yield from _entry(f"move {number}", entry)
    elif log is not None:
        raise InputError(f"moves must be text or a list, not {quote(log)}")


def _text_events(text: str) -> Iterator[tuple[str, object]]:
    lines, json_text = split_lines(tidy_text(text)), split_title(text)[1].strip()
    if json_text and not re.match(r"\{.*\}\s*[\r\n]\s*\{", json_text):
        yield from _events(parse_json(json_text))
        return
    table = read_table(lines, _is_header)
    if table.header and not json_text:
        for row in (row for row in table.rows if row.cells != table.header and row.text != "```"):
            fields = dict(zip(table.header, row.cells, strict=False))
            yield from () if is_comment(row.text) else _entry(f"line {row.line}", fields)
        return
    is_win = is_printed_win(text)
    for number, line in enumerate(lines, 1):
        if line.strip() and (not is_win or _OUR_MOVE.fullmatch(line.rstrip())):
            with naming(f"line {number}"):
                entry = parse_json(line) if line.lstrip()[0] == "{" else line
            yield from _entry(f"line {number}", entry)


def _is_header(cells: list[str]) -> bool:
    names = set(map(plain_name, cells))
    has_both = all(names.intersection(_KEYS[key]) for key in ("source", "target"))
    is_words = not re.search("[0-9]", "".join(cells))
    return is_words and (has_both or bool(names.intersection(_KEYS["kind"])))


def _entry(place: str, entry: object) -> list[tuple[str, object]]:
    with naming(place):
        if isinstance(entry, list | tuple) and 2 <= len(entry) <= 3:
            entry = dict(zip(("from", "to", "count"), entry, strict=False))
        if isinstance(entry, Mapping):
            entry = _as_text(plain_keys(entry))
    return [(place, word) for word in (_words(entry) if isinstance(entry, str) else [entry])]


def _as_text(fields: dict[str, Any]) -> str:
    given = {key: value for key, value in fields.items() if value not in (None, "")}
    kinds = [given[key] for key in _KEYS["kind"] if key in given]
    source, target, count = (
        next((given[key] for key in _KEYS[part] if key in given), None)
        for part in ("source", "target", "count")
    )
    count = len(count) if isinstance(count, list) else count
    word = plain_name(str(kinds[0])) if kinds else "move"
    if word in ("undo", "redo"):  # with columns, its count is of the cards that go back
        return f"{word} x{given.get('steps') or (source is None and whole_number(count)) or 1}"
    if plain_name(str(source)) in _DEALS and word.startswith("move"):
        return "deal"
    if plain_name(str(target)) in _OUT:
        return f"{whole_number(source)}-out"
    if not word.startswith("move"):
        return word if word.isalpha() else str(kinds[0])
    if source is None and kinds[1:]:
        return _as_text(kinds[1] if isinstance(kinds[1], dict) else {"action": kinds[1]})
    if count is None and given.keys() & _DEPTH_KEYS:
        raise InputError('it does not say how many cards move: give a "count"')
    numbers = [whole_number(value) for value in (source, target, 1 if count is None else count)]
    if None in numbers or max(filter(None, numbers[:2]), default=0) > MAX_COLUMNS:
        raise InputError('a move must have columns like {"from": 3, "to": 7, "count": 2}')
    return "{}-{}x{}".format(*numbers)


def _words(line: str) -> list[str]:
    if is_comment(line) or line.startswith("```") or "Move a sequence from" in line:
        return []
    if "Draw another talon" in line:  # coolo/spider's words
        return ["deal"]
    if match := _COOLO_MOVE.search(line):
        return [f"{match[2]}-{match[3]}x{match[1]}"]
    if match := _OUR_MOVE.fullmatch(line.rstrip()):
        return [match[1]]
    line = _TIME.sub(" ", _ARROW.sub("-", line.partition(" #")[0]))
    return _WORD.findall(re.sub(r"(?<=[0-9]) [x\u00d7](?=[0-9])", "x", line))


def is_printed_win(text: str) -> bool:
    """Whether it is all that `solve` printed: a table, and then the moves."""
    return any(line.startswith("Won in ") for line in split_lines(text))


def line_in(data: Mapping[str, object]) -> str | list[str]:
    """The moves of a reply, a picked deal or an entry of a bank."""
    lines = map(plain_keys(data).get, ("solution", "line", "moves"))
    line = next((line for line in lines if isinstance(line, str | list)), None)
    if line is None:
        raise InputError('it has no "solution", "line" or "moves"')
    return line
