"""Choosing and ordering some of a bank's deals."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from numbers import Real
from pathlib import Path

from spiderbank_bank.difficulty import difficulty, note_mixed_players
from spiderbank_bank.grades.tiers import TIERS
from spiderbank_bank.listing import listed
from spiderbank_bank.model import Bank, Entry
from spiderbank_bank.opening import BankLike, open_bank
from spiderbank_bank.results.blend import with_predictions
from spiderbank_bank.run.workers import check_jobs
from spiderbank_bank.storage import MAX_BANK_DEALS, bank_target, write_new_bank
from spiderbank_bank.verifying import require_sound
from spiderbank_solver.checks import (
    check_choice,
    check_integer,
    check_path,
    check_several,
    check_switch,
)
from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.input.text import PathLike

SORTS = ("grade", "chance", "par", "difficulty", "won_by_players")
_log = logging.getLogger("spiderbank")


def select(
    bank: BankLike,
    *,
    out: PathLike,
    tier: str | Iterable[str] | None = None,
    min_chance: float | None = None,
    max_chance: float | None = None,
    min_difficulty: float | None = None,
    max_difficulty: float | None = None,
    min_won_by_players: float | None = None,
    max_won_by_players: float | None = None,
    keep: Iterable[int | str] | None = None,
    drop: Iterable[int | str] | None = None,
    sort: str | None = None,
    reverse: bool = False,
    count: int | None = None,
    force: bool = False,
    jobs: int | None = 1,
) -> Path:
    """Write the deals that pass every filter as a bank in the file or folder `out`, and return it.

    `keep` and `drop` list seeds or ids, and `keep` gives their order. `sort` puts the easiest
    first, by `grade`, `chance`, `par`, `difficulty` or `won_by_players`, and `reverse` the
    hardest. `count` then takes that many at most.
    """
    out, force, jobs = check_path("out", out), check_switch("force", force), check_jobs(jobs)
    tiers = (
        None
        if tier is None
        else [check_choice("tier", t, TIERS) for t in check_several("tier", tier)]
    )
    ranges = {
        "chance": _check_range("chance", min_chance, max_chance, 1),
        "difficulty": _check_range("difficulty", min_difficulty, max_difficulty, 100),
        "won_by_players": _check_range("won by players", min_won_by_players, max_won_by_players, 1),
    }
    bounded = {figure: ends for figure, ends in ranges.items() if ends}
    sort = None if sort is None else check_choice("sort", sort, SORTS)
    count = None if count is None else check_integer("count", count, 1, MAX_BANK_DEALS)
    reverse = check_switch("reverse", reverse)
    name, bank = open_bank(bank)
    _require_figures(name, bank, {*bounded, sort, "grade" if tiers else None})
    if {*bounded, sort} & {"chance", "difficulty", "par"}:
        note_mixed_players([bank])
    bank = with_predictions(bank)
    kept, dropped = listed(name, bank, "keep", keep), listed(name, bank, "drop", drop)
    require_sound(bank, name, jobs=jobs)
    deals = [
        entry
        for entry in (bank.deals if keep is None else kept.values())
        if (tiers is None or entry.tier in tiers)
        and all(low <= _figure(bank, entry, key) <= high for key, (low, high) in bounded.items())
        and entry.key not in dropped
    ]
    if not deals:
        raise InputError(f"none of the deals of {name} is left")
    if sort:
        deals.sort(key=lambda entry: _rank(bank, entry, sort))
    deals = deals[:: -1 if reverse else 1][:count]
    if count and len(deals) < count:
        _log.warning("Only %s of the %s deals asked for pass.", f"{len(deals):,}", f"{count:,}")
    left_out = bank.dropped + len(bank.deals) - len(deals)
    target = bank_target(out, bank)
    write_new_bank(target, replace(bank, deals=tuple(deals), dropped=left_out), force=force)
    return target


def _check_range(name: str, least: object, most: object, top: int) -> tuple[float, float] | None:
    def checked(end: str, value: object, default: int) -> float:
        if value is None:
            return default
        if isinstance(value, Real) and not isinstance(value, bool) and 0 <= float(value) <= top:
            return float(value)
        raise InputError(f"{end} {name} must be a number from 0 to {top}, not {quote(value)}")

    ends = checked("min", least, 0), checked("max", most, top)
    return None if least is None and most is None else ends


def _require_figures(name: str, bank: Bank, figures: set[str | None]) -> None:
    if bank.grader is None and (
        "grade" in figures or ("difficulty" in figures and not bank.playtest)
    ):
        raise InputError(f"{name} is not graded: the grade command adds grades and tiers")
    if figures & {"chance", "par"} and not bank.playtest:
        raise InputError(f"{name} is not playtested: the playtest command adds chance and par")
    if "won_by_players" in figures and not bank.results:
        raise InputError(f"{name} has no won_by_players: the results command adds it")


def _figure(bank: Bank, entry: Entry, name: str) -> float:
    return (difficulty(bank, entry) if name == "difficulty" else getattr(entry, name)) or 0


def _rank(bank: Bank, entry: Entry, sort: str) -> tuple[float, float]:
    if sort == "par" and entry.par is None:
        return float("inf"), entry.grade or 0
    sign = 1 if sort in ("grade", "difficulty") else -1
    return sign * _figure(bank, entry, sort), entry.grade or 0
