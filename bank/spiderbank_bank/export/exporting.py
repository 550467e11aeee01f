"""Exporting banks into a folder: every file is planned and checked before any is written."""

import datetime
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spiderbank_bank.export import levels as level_file
from spiderbank_bank.export.daily import Week, check_date, check_week, next_calendar
from spiderbank_bank.export.documents import KINDS, compact, deal_documents, file_name
from spiderbank_bank.export.earlier import read_export
from spiderbank_bank.files import locked, prepare_folder, sweep_drafts, write_together
from spiderbank_bank.model import Bank
from spiderbank_bank.opening import BankLike, Named, open_banks
from spiderbank_bank.run.workers import check_jobs
from spiderbank_bank.shipped import shipped_banks
from spiderbank_bank.storage import MAX_BANK_DEALS
from spiderbank_bank.verifying import require_sound
from spiderbank_solver.checks import check_integer, check_path, check_switch
from spiderbank_solver.errors import InputError
from spiderbank_solver.input.text import PathLike


@dataclass(frozen=True)
class Wishes:
    """The options of an export."""

    cards: bool
    ids: bool
    daily: datetime.date | None
    week: Week | None
    levels: int | None
    force: bool
    jobs: int


def check_wishes(
    cards: object,
    ids: object,
    daily: object,
    week: object,
    levels: object,
    force: object,
    jobs: object,
) -> Wishes:
    if check_switch("cards", cards) & check_switch("ids", ids):
        raise InputError("give --cards or --ids, not both")
    return Wishes(
        bool(cards),
        bool(ids),
        None if daily is None else check_date(daily),
        check_week(week),
        None if levels is None else check_integer("levels", levels, 1, MAX_BANK_DEALS),
        check_switch("force", force),
        check_jobs(jobs),
    )


def export(
    bank: BankLike | Iterable[BankLike],
    *,
    out: PathLike,
    cards: bool = False,
    ids: bool = False,
    daily: datetime.date | str | None = None,
    week: str | Iterable[str] | None = None,
    levels: int | None = None,
    force: bool = False,
    jobs: int | None = 1,
) -> list[Path]:
    """Verify a bank or several, write their files for a front end into `out`, and return those.

    An empty list stands for the ready-made banks. `daily` is the first date of a calendar, and
    `week` its seven tiers, Monday first. A calendar or levels that are there already keep their
    deals, and only `force` can change them. If anything fails, no file is changed.
    """
    folder = Path(check_path("out", out))
    wishes = check_wishes(cards, ids, daily, week, levels, force, jobs)
    named = distinct(open_banks(bank), lambda bank: bank.name)
    with ExitStack() as stack:
        files = plan_export(stack, folder, named or ready_made(folder, wishes), wishes)
        write_together(files)
    return list(files)


def distinct(named: list[Named], slot: Callable[[Bank], str]) -> list[Named]:
    """These banks, if each holds deals and no two would take the same `slot`."""
    taken = set()
    for name, bank in named:
        if not bank.deals:
            raise InputError(f"{name} holds no deals")
        if slot(bank) in taken:
            raise InputError(f"{name} is a second bank of {slot(bank)}: give one")
        taken.add(slot(bank))
    return named


def ready_made(folder: Path, wishes: Wishes) -> list[Named]:
    """Nobody named these banks, so they may not take the place of anybody's own."""
    for bank in shipped_banks():
        path = folder / file_name(bank, "solutions")
        if path.exists() and not wishes.force and not _has_the_deals_of(bank, path):
            raise InputError(
                f"{path} is of another bank: name your banks, or use --force to replace it"
            )
    return [Named(bank.name, bank) for bank in shipped_banks()]


def _has_the_deals_of(bank: Bank, path: Path) -> bool:
    try:
        solutions = read_export(path, "solutions").get("solutions")
    except InputError:
        return False
    return isinstance(solutions, dict) and [*solutions] == [str(e.key) for e in bank.deals]


def plan_export(
    stack: ExitStack,
    folder: Path,
    named: Sequence[Named],
    wishes: Wishes,
    usual_start: datetime.date | None = None,
) -> dict[Path, bytes]:
    """The content of each file to write. The locks that cover them go on the `stack`."""
    prepare_folder(folder)
    banks, how = [bank for _, bank in named], {"cards": wishes.cards, "ids": wishes.ids}
    documents: dict[str, Any] = {}
    for bank in banks:
        stack.enter_context(locked(folder / f"{bank.name}.export"))
        for kind in KINDS:
            sweep_drafts(folder / file_name(bank, kind))
    if wishes.levels or (folder / level_file.FILE_NAME).exists():
        stack.enter_context(locked(folder / level_file.FILE_NAME))
    for name, bank in named:
        require_sound(bank, name, jobs=wishes.jobs)
        # A file of an earlier export, left as it was, would disagree with the new ones.
        there = [kind for kind in KINDS if (folder / file_name(bank, kind)).exists()]
        documents |= deal_documents(bank, there, **how)
        calendar = next_calendar(
            folder, bank, wishes.daily, wishes.week, usual_start=usual_start, force=wishes.force
        )
        if calendar:
            documents[file_name(bank, "daily")] = calendar.to_dict()
    if levels := level_file.next_levels(folder, banks, wishes.levels, force=wishes.force, **how):
        documents[level_file.FILE_NAME] = levels
    return {folder / name: compact(content) for name, content in documents.items()}
