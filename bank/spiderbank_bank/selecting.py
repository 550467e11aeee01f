"""Choosing and ordering some of a bank's deals."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from spiderbank_bank.grades.tiers import TIERS
from spiderbank_bank.listing import listed
from spiderbank_bank.model import Entry
from spiderbank_bank.opening import BankLike, open_bank
from spiderbank_bank.run.workers import check_jobs
from spiderbank_bank.storage import MAX_BANK_DEALS, bank_target, check_chance, write_new_bank
from spiderbank_bank.verifying import require_sound
from spiderbank_solver.checks import (
    check_choice,
    check_integer,
    check_path,
    check_several,
    check_switch,
)
from spiderbank_solver.errors import InputError
from spiderbank_solver.input.text import PathLike

SORTS = ("grade", "chance", "par")
_log = logging.getLogger("spiderbank")


def select(
    bank: BankLike,
    *,
    out: PathLike,
    tier: str | Iterable[str] | None = None,
    min_chance: float | None = None,
    max_chance: float | None = None,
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
    first, by `grade`, `chance` or `par`, and `reverse` the hardest. `count` then takes
    that many at most.
    """
    out, force, jobs = check_path("out", out), check_switch("force", force), check_jobs(jobs)
    tiers = (
        None
        if tier is None
        else [check_choice("tier", t, TIERS) for t in check_several("tier", tier)]
    )
    least, most = check_chance("min chance", min_chance), check_chance("max chance", max_chance)
    sort = None if sort is None else check_choice("sort", sort, SORTS)
    count = None if count is None else check_integer("count", count, 1, MAX_BANK_DEALS)
    reverse = check_switch("reverse", reverse)
    name, bank = open_bank(bank)
    if (tiers or sort == "grade") and bank.grader is None:
        raise InputError(f"{name} is not graded: the grade command adds grades and tiers")
    if ((least, most) != (None, None) or sort in ("chance", "par")) and not bank.playtest:
        raise InputError(f"{name} is not playtested: the playtest command adds chance and par")
    kept, dropped = listed(name, bank, "keep", keep), listed(name, bank, "drop", drop)
    require_sound(bank, name, jobs=jobs)
    deals = [
        entry
        for entry in (bank.deals if keep is None else kept.values())
        if (tiers is None or entry.tier in tiers)
        and (least or 0) <= (entry.chance or 0) <= (1 if most is None else most)
        and entry.key not in dropped
    ]
    if not deals:
        raise InputError(f"none of the deals of {name} is left")
    if sort:
        deals.sort(key=lambda entry: _difficulty(entry, sort))
    deals = deals[:: -1 if reverse else 1][:count]
    if count and len(deals) < count:
        _log.warning("Only %s of the %s deals asked for pass.", f"{len(deals):,}", f"{count:,}")
    left_out = bank.dropped + len(bank.deals) - len(deals)
    target = bank_target(out, bank)
    write_new_bank(target, replace(bank, deals=tuple(deals), dropped=left_out), force=force)
    return target


def _difficulty(entry: Entry, sort: str) -> tuple[float, float]:
    grade = entry.grade or 0
    if sort == "par":
        return float("inf") if entry.par is None else -entry.par, grade
    return -(entry.chance or 0) if sort == "chance" else 0, grade
