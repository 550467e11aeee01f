"""Counting the plays and wins of each deal in a studio's table, a row at a time."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from spiderbank_bank.listing import Index, why_unknown
from spiderbank_bank.model import EXPLICIT, Bank
from spiderbank_solver.errors import InputError, naming, quote
from spiderbank_solver.game.catalog import NAMED_GAMES
from spiderbank_solver.input.json_text import plain_name
from spiderbank_solver.input.tables import flag_of, read_table
from spiderbank_solver.input.text import file_lines

# Each in order of preference: beside a seed, a log's `id` is the row's own.
_SEEDS = ("seed", "dealseed", "gameseed", "dealnumber", "gamenumber")
_IDS = ("dealid", "deal", "levelid", "id")
_WINS = ("wins", "gameswon", "won", "win", "iswon", "iswin", "result", "outcome", "status")
_PLAYS = ("plays", "gamesplayed", "games", "played", "attempts", "starts", "total", "count", "n")
_LOSSES = ("losses", "gameslost", "lost")
_WON = "won win w victory success solved complete completed"
_LOST = "lost loss lose l defeat fail failed stuck quit abandoned resigned gaveup"
_OUTCOMES = dict.fromkeys(_WON.split(), True) | dict.fromkeys(_LOST.split(), False)
_COUNT = re.compile(
    r"([0-9]{1,15})(?:[.,]00?)?|[1-9][0-9]{0,2}(?:(?:[,' ]|\.(?!000))[0-9]{3}){1,4}"
)
_MOST_NAMED = 1000
_MOST_STRAY_KEYS = 10_000


class Columns(NamedTuple):
    key: int
    won: int
    plays: int | None
    lost: int | None


@dataclass
class Tally:
    plays: list[int]
    wins: list[int]
    columns: list[str] = field(default_factory=list)
    rows: Counter[str] = field(default_factory=Counter)
    """How many were used, unmatched, of other games, or had no result."""
    unmatched: list[dict[str, Any]] = field(default_factory=list)
    """The first row of each key that matched nothing, up to a limit."""


def tally(
    path: str, bank: Bank, id_column: str | None, won_column: str | None, encoding: str | None
) -> Tally:
    keys = (*_IDS, *_SEEDS) if bank.numbering == EXPLICIT else (*_SEEDS, *_IDS)
    wanted = [plain_name(id_column)] if id_column else keys
    wins = [plain_name(won_column)] if won_column else _WINS
    table = read_table(file_lines(path, encoding), lambda row: bool(_columns(row, wanted, wins)))
    if not (columns := _columns(table.header, wanted, wins)):
        raise InputError(
            f"{path} has no header with {id_column or 'seed or id'} and "
            f"{won_column or 'won or wins'}: --id-column and --won-column name other columns"
        )
    counter = _Counter(bank, table.header, columns)
    for line, cells, _ in table.rows:
        try:
            counter.add(line, cells)
        except InputError as error:
            raise InputError(f"{path}: line {line}: {error}") from None
    with naming(path):
        return counter.finished()


def _columns(header: list[str], keys: Sequence[str], wins: Sequence[str]) -> Columns | None:
    names = [plain_name(cell) for cell in header]
    key, won, plays, lost = (
        next((names.index(name) for name in wanted if name in names), None)
        for wanted in (keys, wins, _PLAYS, _LOSSES)
    )
    return None if key is None or won is None else Columns(key, won, plays, lost)


class _Counter:
    def __init__(self, bank: Bank, header: list[str], columns: Columns) -> None:
        self._bank, self._header, self._columns = bank, header, columns
        used = sorted(at for at in columns if at is not None)
        self._tally = Tally([0] * len(bank.deals), [0] * len(bank.deals), [header[i] for i in used])
        names = map(plain_name, header)
        self._variant = [(at, n) for at, n in enumerate(names) if n in ("game", "suits", "bank")]
        self._variant = [(at, name) for at, name in self._variant if at not in used]
        self._index, self._named = Index(bank), set[str]()
        self._places = {entry.key: place for place, entry in enumerate(bank.deals)}
        self._place = lru_cache(len(bank.deals) + _MOST_STRAY_KEYS)(self._find)
        self._is_other = lru_cache(_MOST_STRAY_KEYS)(self._names_another_game)
        self._may_be_flags = plain_name(header[columns.won]) not in ("wins", "gameswon")
        self._grouped_at: int | None = None

    def add(self, line: int, cells: list[str]) -> None:
        counted, columns = self._tally, self._columns
        if len(cells) != (width := len(self._header)):
            if any(cells[width:]):
                raise InputError(
                    "it has more cells than the header: quote a cell that holds a comma"
                )
            cells += [""] * (width - len(cells))
        if self._variant and any(self._is_other(name, cells[at]) for at, name in self._variant):
            counted.rows["other_games"] += 1
        elif (place := self._place(key := cells[columns.key])) is None:
            if key != self._header[columns.key]:  # as where files were joined
                self._miss(line, key)
        elif not cells[columns.won]:
            counted.rows["no_result"] += 1
        else:
            plays, wins = self._result(cells)
            if plays > 1 and counted.plays[place] and cells[columns.won].isdecimal():
                self._grouped_at = self._grouped_at or line
            counted.plays[place] += plays
            counted.wins[place] += wins
            counted.rows["used"] += 1

    def _find(self, key: str) -> int | None:
        entry = self._index.find_cell(key)
        return None if entry is None else self._places[entry.key]

    def _names_another_game(self, column: str, cell: str) -> bool:
        """Every game has a seed 1. A column called `game` may just as well count the games."""
        if column == "suits":
            return cell[:1].isdecimal() and cell[0] != str(self._bank.suits)
        if column == "bank":
            return cell not in ("", self._bank.name) and "suit" in cell
        others = {plain_name(name) for name in NAMED_GAMES} - {plain_name(self._bank.game)}
        return plain_name(cell) in others

    def _miss(self, line: int, key: str) -> None:
        self._tally.rows["unmatched"] += 1
        if key not in self._named and len(self._named) < _MOST_NAMED:
            self._named.add(key)
            self._tally.unmatched.append({"line": line, "key": key[:200]})

    def _result(self, cells: list[str]) -> tuple[int, int]:
        _, won_at, plays_at, lost_at = self._columns
        won, is_won = cells[won_at], _outcome(cells[won_at])
        if plays_at is not None:
            plays = _count(cells[plays_at])
            wins = _count(won) if is_won is None or won[0].isdecimal() else plays * is_won
        elif lost_at is not None and won[0].isdecimal():
            wins = _count(won)
            plays = wins + _count(cells[lost_at])
        elif is_won is None:
            cure = ": totals need a column of plays" if won[0].isdecimal() else ""
            raise InputError(f"{quote(won)} is neither a win nor a loss{cure}")
        else:
            return 1, is_won
        if wins > plays:
            raise InputError(f"it has {wins:,} wins in {plays:,} plays")
        self._may_be_flags &= wins <= 1 and plays_at is not None
        return plays, wins

    def finished(self) -> Tally:
        counted = self._tally
        if self._grouped_at and self._may_be_flags:
            raise InputError(
                f"line {self._grouped_at} repeats a deal, and the column of wins is only ever "
                "0 or 1: call it wins if it counts them, or else write true and false"
            )
        if not any(counted.plays):
            example = "".join(
                f"; line {miss['line']} has {quote(miss['key'])}{why_unknown(miss['key'])}"
                for miss in counted.unmatched[:1]
            )
            raise InputError(f"no row has a result for a deal of {self._bank.name}{example}")
        return counted


@lru_cache(100)
def _outcome(cell: str) -> bool | None:
    flag = flag_of(cell)
    return _OUTCOMES.get(plain_name(cell)) if flag is None else flag


def _count(cell: str) -> int:
    if not (match := _COUNT.fullmatch(cell)):
        raise InputError(f"{quote(cell)} is not a count of games")
    return int(match[1] or re.sub(r"\D", "", cell))
