"""A bank's deals as levels and dates see them: how hard each is, and which are spoken for."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from spiderbank_bank.difficulty import difficulty
from spiderbank_bank.export.documents import LISTS, file_name
from spiderbank_bank.export.earlier import Finder, key_of, read_export, records_in
from spiderbank_bank.grades.tiers import TIERS
from spiderbank_bank.model import Bank, Entry
from spiderbank_bank.results.blend import with_predictions
from spiderbank_solver.checks import check_choice
from spiderbank_solver.errors import InputError, naming, quote

Key = int | str
PLAYERS = "won_by_players"
SCALES = ("difficulty", PLAYERS)
_YEAR = 366
_CHOICES_A_LEVEL = 5


class Supply:
    def __init__(self, bank: Bank, by: str | None = None, retired: Iterable[Key] = ()) -> None:
        self.by_players = by == PLAYERS
        self.bank = _with_players_tiers(bank) if self.by_players else bank
        self.finder = Finder(self.bank)
        self.retired = set(retired)
        self.deals = [entry for entry in self.bank.deals if entry.key not in self.retired]
        if not self.deals:
            raise InputError(f"that would retire every deal of {bank.name}")
        self.levels: set[Key] = set()
        """The deals of this folder's levels."""
        self.elsewhere: set[Key] = set()
        """Those of other folders."""
        self._days_away: dict[Key, int] = {}

    def difficulty(self, entry: Entry) -> float:
        if self.by_players:
            return 100 * (1 - (entry.won_by_players or 0))
        return difficulty(self.bank, entry) or 0

    def is_fair(self, entry: Entry) -> bool:
        """A deal that no fair player won makes a poor level."""
        return entry.chance != 0

    @cached_property
    def ranked(self) -> list[Entry]:
        return sorted([e for e in self.deals if self.is_fair(e)] or self.deals, key=self.difficulty)

    def occupy(self, key: Key, days_away: int = 0) -> None:
        """Note that a deal has a date that far from today, or is another folder's level."""
        self._days_away[key] = min(days_away, self._days_away.get(key, days_away))

    def is_free(self, entry: Entry) -> bool:
        return entry.key not in self._days_away and entry.key not in self.levels

    def unused(self) -> list[Entry]:
        """Those that are not levels yet."""
        return [entry for entry in self.deals if entry.key not in self.levels]

    def choices(self, count: int, among: Collection[Entry] | None = None) -> list[Entry]:
        """What to choose `count` deals from. For want of free ones, those dated farthest off."""
        among = self.unused() if among is None else among
        if len(fair := [entry for entry in among if self.is_fair(entry)]) < count:
            return fair + [entry for entry in among if not self.is_fair(entry)][: count - len(fair)]
        free = [entry for entry in fair if self.is_free(entry)]
        if (short := count - len(free)) <= 0:
            return free
        taken = sorted((e for e in fair if not self.is_free(e)), key=self._distance, reverse=True)
        # Where none is a year off, the curve still needs a choice of tiers.
        far = sum(self._distance(entry) > _YEAR for entry in taken) or len(taken) // 2
        return free + taken[: max(short, min(far, _CHOICES_A_LEVEL * max(short, 4)))]

    def _distance(self, entry: Entry) -> int:
        return -1 if entry.key in self.levels else self._days_away.get(entry.key, 0)

    def like(self, retired: Entry, among: Collection[Entry]) -> Entry:
        """The nearest in difficulty that has its tier, as far as there is a choice."""
        if not among:
            raise InputError(f"{self.bank.name} has no deal left to replace {quote(retired.key)}")
        alike = [entry for entry in among if entry.tier == retired.tier] or among
        wanted = self.difficulty(retired)
        return min(self.choices(1, alike), key=lambda entry: abs(self.difficulty(entry) - wanted))


def _with_players_tiers(bank: Bank) -> Bank:
    """Each tier is a quarter of the bank, in the order of the players' win rates."""
    if not bank.results:
        raise InputError(f"{bank.name} has no {PLAYERS}: the results command adds it")
    deals = list(with_predictions(bank).deals)
    order = sorted(range(len(deals)), key=lambda place: -(deals[place].won_by_players or 0))
    for rank, place in enumerate(order):
        deals[place] = replace(deals[place], tier=TIERS[len(TIERS) * rank // len(deals)])
    return replace(bank, deals=tuple(deals))


def open_supply(
    folder: Path, bank: Bank, by: str | None, retire: Iterable[Key], *, force: bool
) -> Supply:
    """It follows an earlier export's scale, and what was retired stays so."""
    retired, finder = set(retire), Finder(bank)
    for path in (folder / file_name(bank, kind) for kind in LISTS):
        try:
            data = noted_in(path)
            with naming(str(path)):
                by = by or (check_choice("by", data["by"], SCALES) if "by" in data else None)
                for deal in records_in(data, "retired"):
                    named = key_of(deal), deal.get("digest")
                    if (fault := finder.why_not(*named)) and not force:
                        raise InputError(f"its retired deal {quote(named[0])} {fault}")
                    retired |= {entry.key} if (entry := finder.find(*named)) else set()
        except InputError as error:
            if not force:
                raise InputError(f"{error}; use --force to replace it") from None
    return Supply(bank, by, retired)


def noted_in(path: Path) -> dict[str, Any]:
    """A list of deals, if it holds more than its bank can give again."""
    content = path.read_bytes() if path.is_file() else b""
    is_noted = b'"retired"' in content or PLAYERS.encode() in content
    return read_export(path, path.suffixes[-2][1:]) if is_noted else {}
