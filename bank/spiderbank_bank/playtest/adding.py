"""Playtesting a bank that is already made."""

import hashlib
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from spiderbank_bank.export.earlier import cards_digest
from spiderbank_bank.files import locked
from spiderbank_bank.model import PLAYTEST_KEYS, Bank, Entry, variant_of
from spiderbank_bank.opening import is_ready_made, read_bank
from spiderbank_bank.playtest.players import check_games, new_playtest, tell_of_mixed_players
from spiderbank_bank.run.driver import Bar, open_workers, outcomes_in_order
from spiderbank_bank.run.journal import job_settings, journal_path, open_journal, stored_journal
from spiderbank_bank.run.tasks import Item, Job
from spiderbank_bank.run.workers import check_jobs, check_scheduler
from spiderbank_bank.storage import write_bank
from spiderbank_bank.verifying import require_sound
from spiderbank_solver.checks import check_path, check_switch
from spiderbank_solver.errors import InputError
from spiderbank_solver.input.text import PathLike


def playtest(
    path: PathLike,
    *,
    games: int | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    force: bool = False,
    progress: bool = False,
) -> Bank:
    """Have fair players play each deal of a bank file `games` times, and store what they found.

    A playtested bank is left as it is, whichever player it names, unless `force` is given.
    """
    name, games, jobs = check_path("a bank", path), check_games(games), check_jobs(jobs)
    force, progress = check_switch("force", force), check_switch("progress", progress)
    scheduler, path = check_scheduler(scheduler), Path(name)
    if _is_done(name, bank := read_bank(name), games, force):
        return bank
    if is_ready_made(name):
        raise InputError(f"{name} is ready-made: copy it with select {name} --out DIR first")
    with locked(path):
        if _is_done(name, bank := read_bank(name), games, force):  # now that no run can change it
            return bank
        tested = new_playtest(bank.rules, games or (bank.playtest.games if bank.playtest else None))
        bank = _without_playtest(bank)
        require_sound(bank, name, jobs=jobs)
        job, deals = Job(variant_of(bank), None, playtest=tested), []
        settings = job_settings(job, _digest(bank))
        place = path.parent, f"playtest-{path.stem}", settings
        # `force` asks for one player's figures, so it takes up no earlier player's.
        progress_path = (not force and stored_journal(*place)) or journal_path(*place)
        items = (Item(number, bank.position(entry)) for number, entry in enumerate(bank.deals))
        with (
            open_workers([job], jobs, scheduler) as workers,
            open_journal(progress_path, settings) as journal,
            closing(outcomes_in_order(job, items, workers, journal)) as outcomes,
            Bar(bank.name, len(bank.deals), shown=progress) as bar,
        ):
            for entry, outcome in zip(bank.deals, outcomes, strict=True):
                deals.append(replace(entry, **outcome.played(tested)))
                bar.update()
            bank = replace(bank, playtest=tested, deals=tuple(deals))
            write_bank(path, bank)
            journal.discard()
    tell_of_mixed_players(name, bank)
    return bank


def _is_done(name: str, bank: Bank, games: int | None, force: bool) -> bool:
    if force:
        return False
    if bank.playtest and games not in (None, bank.playtest.games):
        raise InputError(
            f"{name} was playtested with --games {bank.playtest.games}; use --force to do it anew"
        )
    added = {key for entry in bank.deals for key in entry._extra or () if key in PLAYTEST_KEYS}
    added |= {"playtest"} & {*(bank._extra or ())}
    if added:
        raise InputError(f'{name} has a key "{min(added)}" of your own; use --force to replace it')
    return bank.playtest is not None


def _without_playtest(bank: Bank) -> Bank:
    cleared: dict[str, Any] = dict.fromkeys(PLAYTEST_KEYS)

    def stripped(entry: Entry) -> Entry:
        added = {k: v for k, v in (entry._extra or {}).items() if k not in PLAYTEST_KEYS}
        return replace(entry, **cleared, _extra=added or None)

    added = {key: value for key, value in (bank._extra or {}).items() if key != "playtest"}
    return replace(
        bank, playtest=None, deals=tuple(map(stripped, bank.deals)), _extra=added or None
    )


def _digest(bank: Bank) -> str:
    """Progress is kept by each deal's place, so it holds only while the deals are the same."""
    deals = [cards_digest(e.position) if e.position else e.seed for e in bank.deals]
    return hashlib.sha256(repr(deals).encode()).hexdigest()[:16]
