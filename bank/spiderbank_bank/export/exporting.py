"""Exporting banks into a folder: every file is planned and checked before any is written."""

import datetime
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spiderbank_bank.export import levels as level_file
from spiderbank_bank.export import neighbours
from spiderbank_bank.export.daily import Week, check_date, check_week, open_calendar
from spiderbank_bank.export.documents import KINDS, compact, deal_documents, file_name
from spiderbank_bank.export.earlier import read_export
from spiderbank_bank.export.supply import PLAYERS, SCALES, open_supply
from spiderbank_bank.files import locked, prepare_folder, sweep_drafts, write_together
from spiderbank_bank.listing import Index, why_unknown
from spiderbank_bank.model import Bank
from spiderbank_bank.opening import BankLike, Named, open_banks
from spiderbank_bank.run.workers import check_jobs
from spiderbank_bank.shipped import FIRST_DAY, FIRST_SIX, shipped_banks
from spiderbank_bank.storage import MAX_BANK_DEALS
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
    curve: str | None
    retire: list[int | str]
    avoid: list[str]
    by: str | None


def check_wishes(
    cards: object,
    ids: object,
    daily: object,
    week: object,
    levels: object,
    force: object,
    jobs: object,
    *,
    curve: object = None,
    retire: object = (),
    avoid: object = (),
    by: object = None,
) -> Wishes:
    if check_switch("cards", cards) & check_switch("ids", ids):
        raise InputError("give --cards or --ids, not both")
    if curve is not None and levels is None:
        raise InputError("a curve needs levels: give their count with --levels")
    return Wishes(
        bool(cards),
        bool(ids),
        None if daily is None else check_date(daily),
        check_week(week),
        None if levels is None else check_integer("levels", levels, 1, MAX_BANK_DEALS),
        check_switch("force", force),
        check_jobs(jobs),
        None if curve is None else check_choice("curve", curve, level_file.CURVES),
        check_several("retire", retire),
        [check_path("avoid", one) for one in check_several("avoid", avoid)],
        None if by is None else check_choice("by", by, SCALES),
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
    curve: str | None = None,
    retire: int | str | Iterable[int | str] = (),
    avoid: PathLike | Iterable[PathLike] = (),
    by: str | None = None,
    force: bool = False,
    jobs: int | None = 1,
) -> list[Path]:
    """Verify a bank or several, write their files for a front end into `out`, and return those.

    An empty list stands for the ready-made Spider and Spiderette at 1, 2 and 4 suits.
    `daily` is the first date of a calendar, and
    `week` its seven tiers, Monday first. A calendar or levels that are there already keep their
    deals, and grow. New ones keep clear of each other, and of those in the folders to `avoid`.
    `retire` lists deals to replace, by seed or id, or as `BANK:KEY`.
    If anything fails, no file is changed.
    """
    folder = Path(check_path("out", out))
    wishes = check_wishes(
        cards, ids, daily, week, levels, force, jobs, curve=curve, retire=retire, avoid=avoid, by=by
    )
    named = distinct(open_banks(bank), lambda bank: bank.name)
    with ExitStack() as stack:
        named = named or ready_made(shipped_banks(FIRST_SIX), folder, wishes)
        files = plan_export(stack, folder, named, wishes)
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


def ready_made(banks: list[Bank], folder: Path, wishes: Wishes) -> list[Named]:
    """Nobody named these banks, so they may not take the place of anybody's own."""
    for bank in banks:
        path = folder / file_name(bank, "solutions")
        if path.exists() and not wishes.force and not _has_the_deals_of(bank, path):
            raise InputError(
                f"{path} is of another bank: name your banks, or use --force to replace it"
            )
    return [Named(bank.name, bank) for bank in banks]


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
    retiring = _to_retire(banks, wishes.retire)  # first, so that a slip is refused at once
    for bank in banks:
        stack.enter_context(locked(folder / f"{bank.name}.export"))
        for kind in KINDS:
            sweep_drafts(folder / file_name(bank, kind))
    if wishes.levels or (folder / level_file.FILE_NAME).exists():
        stack.enter_context(locked(folder / level_file.FILE_NAME))
    for name, bank in named:
        require_sound(bank, name, jobs=wishes.jobs)
    supplies = [
        open_supply(folder, bank, wishes.by, retire, force=wishes.force)
        for bank, retire in zip(banks, retiring, strict=True)
    ]
    documents: dict[str, Any] = {}
    for supply in supplies:
        # A file of an earlier export, left as it was, would disagree with the new ones.
        there = [kind for kind in KINDS if (folder / file_name(supply.bank, kind)).exists()]
        by = PLAYERS if supply.by_players else None
        documents |= deal_documents(supply.bank, there, supply.retired, by, **how)
    if remembered := neighbours.avoid(folder, wishes.avoid, supplies):
        documents[neighbours.FILE_NAME] = remembered
    # Published dates come first, then levels, which are choosy, and new dates take what is left.
    calendars = []
    for supply in supplies:
        if calendar := open_calendar(
            folder, supply, wishes.daily, wishes.week, usual_start=usual_start, force=wishes.force
        ):
            if calendar.start == usual_start == FIRST_DAY and not calendar.week:
                calendar = calendar.grown()  # a ready-made site has the dates that `pick` gives
            calendar.occupy(supply)
            calendars.append((calendar, supply))
    if levels := level_file.next_levels(
        folder / level_file.FILE_NAME,
        supplies,
        wishes.levels,
        wishes.curve,
        force=wishes.force,
        **how,
    ):
        documents[level_file.FILE_NAME] = levels
    for calendar, supply in calendars:
        grown = calendar.without_retired(supply).grown(supply)
        documents[file_name(supply.bank, "daily")] = grown.to_dict()
    return {folder / name: compact(content) for name, content in documents.items()}


def _to_retire(banks: Sequence[Bank], keys: Sequence[int | str]) -> list[list[int | str]]:
    """For each bank, its own among the keys."""
    indexes, chosen = [Index(bank) for bank in banks], [list[int | str]() for _ in banks]
    for key in keys:
        found = [
            (place, entry)
            for place, (bank, index) in enumerate(zip(banks, indexes, strict=True))
            if (entry := index.find(key) or index.find(str(key).removeprefix(f"{bank.name}:")))
        ]
        if not found:
            raise InputError(f"no bank named has a deal {quote(key)} to retire{why_unknown(key)}")
        (place, entry), *others = found
        if others:
            example = f"{banks[place].name}:{key}"
            raise InputError(f"several banks have a deal {quote(key)}: name one, as in {example}")
        chosen[place].append(entry.key)
    return chosen
