"""Moves as people and games keep them: a solution, or the log of a played game."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from spiderbank_solver.capacities import MAX_COLUMNS
from spiderbank_solver.errors import InputError, naming, quote
from spiderbank_solver.game.notation import Move, parse_move
from spiderbank_solver.input.cards import whole_number
from spiderbank_solver.input.json_text import parse_json, plain_keys, plain_name, split_title
from spiderbank_solver.input.requests import check_move_count
from spiderbank_solver.input.tables import FLAGS, read_table
from spiderbank_solver.input.text import split_lines, tidy_text
from spiderbank_solver.input.titles import is_comment

MAX_EVENTS = 100_000
_DEALS = ("deal", "dealt", "draw", "stock", "dealrow", "dealcards", "dealstock")
_RESTARTS = ("restart", "reset", "replay", "retry", "restartgame")
_STARTS = ("start", "new", "newgame", "startgame", "gamestart")
_ASIDES = "move hint flip reveal pause resume save win won lose lost quit end gameover complete"
"""Events that move no card, or that the rules bring about."""
_LOG_LEVELS = ("info", "debug")
_ABOUT_A_MOVE = ("undo", "redo", "hint")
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


def played_moves(
    log: object, first_column: int = 1, *, solution_first: bool = False
) -> tuple[Move, ...]:
    """The moves that stand at the end of a log, after its undos, redos and restarts.

    `log` is text or JSON data, and `first_column` is its number for the leftmost column. Of an
    object with both, the moves played are taken, or with `solution_first` the solution.
    """
    moves, undone = list[Move](), list[Move]()
    for number, (place, event) in enumerate(_events(log, solution_first), 1):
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


def _events(log: object, solution_first: bool) -> Iterator[tuple[str, object]]:
    if isinstance(log, str):
        yield from _text_events(log, solution_first)
    elif isinstance(log, Mapping):
        fields = plain_keys(log)
        logs = [fields[key] for key in _LOG_KEYS if isinstance(fields.get(key), list)]
        logs += [fields["moves"]] if isinstance(fields.get("moves"), str) else []
        has_answer = solution_first and any(map(fields.get, ("solution", "line")))
        yield from _events(logs[0] if logs and not has_answer else line_in(fields), solution_first)
    elif isinstance(log, Iterable) and not isinstance(log, bytes):
        yield from _flattened(_entry(f"move {n}", entry) for n, entry in enumerate(log, 1))
    elif log is not None:
        raise InputError(f"moves must be text or a list, not {quote(log)}")


def _text_events(text: str, solution_first: bool) -> Iterator[tuple[str, object]]:
    lines, json_text = split_lines(tidy_text(text)), split_title(text)[1].strip()
    if json_text and not re.match(r"\{.*\}\s*[\r\n]\s*\{", json_text):
        yield from _events(parse_json(json_text), solution_first)
        return
    table = read_table(lines, _is_header)
    if table.header and not json_text:
        yield from _flattened(
            _entry(f"line {row.line}", dict(zip(table.header, row.cells, strict=False)))
            for row in table.rows
            if row.cells != table.header and row.text != "```" and not is_comment(row.text)
        )
    else:
        yield from _flattened(_line_entries(lines, is_printed_win(text)))


def _line_entries(lines: list[str], is_win: bool) -> Iterator[list[tuple[str, object]]]:
    for number, line in enumerate(lines, 1):
        if line.strip() and (not is_win or _OUR_MOVE.fullmatch(line.rstrip())):
            with naming(f"line {number}"):
                entry = parse_json(line) if line.lstrip()[0] == "{" else line
            yield _entry(f"line {number}", entry)


def _flattened(entries: Iterable[list[tuple[str, object]]]) -> Iterator[tuple[str, object]]:
    """Where every entry is one event, `undo 3-7` names a move, and does not play it."""
    told = list(islice(filter(None, entries), MAX_EVENTS + 1))
    events = [_without_named_move(entry) for entry in told]
    is_one_each = len(told) > 1 and all(len(entry) <= 1 for entry in events)
    return chain.from_iterable(events if is_one_each else told)


def _without_named_move(entry: list[tuple[str, object]]) -> list[tuple[str, object]]:
    events = [event for event in entry if plain_name(str(event[1])) != "move"]
    words = [plain_name(str(word)) for _, word in events]
    if len(words) == 2 and words[0] in _ABOUT_A_MOVE:
        return events[:1] if words[1] in _DEALS or words[1][:1].isdecimal() else events
    return events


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
    marks = {key for key, value in given.items() if FLAGS.get(str(value).lower())}
    if marks & {"undone", "isundone"}:
        return ""
    if marks & {"undo", "isundo"}:
        return "undo"
    if word in ("undo", "redo"):  # with columns, its count is of the cards that go back
        if source is None and "steps" not in given and (whole_number(count) or 0) > 1:
            raise InputError(f'this {word} may count cards or moves: for moves, call it "steps"')
        return f"{word} x{given.get('steps') or 1}"
    if plain_name(str(source)) in _DEALS and word.startswith("move"):
        return "deal"
    if plain_name(str(target)) in _OUT:
        return f"{whole_number(source)}-out"
    if not word.startswith("move") or (source is None and not word.isalpha()):
        return word if word.isalpha() and not word.startswith(_ABOUT_A_MOVE) else str(kinds[0])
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
    words = _WORD.findall(re.sub(r"(?<=[0-9]) [x\u00d7](?=[0-9])", "x", line))
    return [word for word in words if plain_name(word) not in _LOG_LEVELS]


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
