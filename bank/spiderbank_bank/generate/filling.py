"""Filling one bank: deciding what an existing file allows, scanning, and recording the scans."""

import logging
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from spiderbank_bank.generate.earlier_ids import as_banked
from spiderbank_bank.grades.adding import calibrated
from spiderbank_bank.grades.tiers import GRADER, tier_of
from spiderbank_bank.model import Bank, Entry, Scan, variant_of
from spiderbank_bank.opening import read_bank
from spiderbank_bank.own_deals.deal_file import OwnDeals
from spiderbank_bank.playtest.players import as_played_now
from spiderbank_bank.results.blend import with_predictions
from spiderbank_bank.run.driver import Bar, outcomes_in_order
from spiderbank_bank.run.journal import Journal, job_settings, journal_path, stored_journal
from spiderbank_bank.run.tasks import Item, Job, Outcome
from spiderbank_bank.run.workers import Workers
from spiderbank_bank.verifying import require_sound
from spiderbank_solver.errors import InputError, naming
from spiderbank_solver.game.numbering import last_seed

_LONGEST_DROUGHT = 20_000
"""With this many seeds in a row and no win, the budget is hopeless."""
_log = logging.getLogger("spiderbank")


@dataclass(frozen=True)
class Order:
    """One bank to fill."""

    path: Path
    job: Job
    bank: Bank
    """What it starts from: the file's content, or a bank with no deals."""
    count: int
    start: int
    own: OwnDeals | None
    is_recalibrated: bool = False
    """Whether `bank` has gained a calibration that the file lacks."""

    @property
    def next_number(self) -> int:
        return max((scan.last + 1 for scan in self.bank.scans), default=self.start)

    @property
    def last_number(self) -> int:
        return self.own.total if self.own else last_seed(self.bank.numbering)

    @property
    def is_filled(self) -> bool:
        return len(self.bank.deals) >= self.count or self.next_number > self.last_number

    @property
    def settings(self) -> dict[str, Any]:
        return job_settings(self.job, self.own.digest(self.own.total) if self.own else None)

    def journal_path(self) -> Path:
        place = self.path.parent, self.bank.name, self.settings
        return stored_journal(*place) or journal_path(*place)


@dataclass(frozen=True)
class Asked:
    """What the caller said of each deal. None follows an existing bank."""

    grade: bool | None
    tier: str | None
    playtest: bool | None
    games: int | None
    min_chance: float | None


def on_existing(order: Order, asked: Asked, *, force: bool, jobs: int) -> Order:
    """The order as it stands with the file that is already there, if that may be kept."""
    if force or not order.path.exists():
        earlier = _with_runs_leaving(order)
        return _noting_the_rule(earlier) if earlier and earlier.journal_path().exists() else order
    try:
        stored = read_bank(order.path)
        order = replace(order, own=order.own and as_banked(order.own, stored))
        if stored.rules.runs == "leave" and (earlier := _with_runs_leaving(order)):
            order = _noting_the_rule(earlier)
        with naming(f"{order.path} is a different bank"):
            if stored.name != order.bank.name:
                raise InputError(f"its header is that of {stored.name}")
            bank = calibrated(stored, order.bank.rules)
            if fault := _difference(order, bank, asked.grade) or _playtest_difference(bank, asked):
                raise InputError(fault)
        require_sound(stored, order.path, jobs=jobs)
    except InputError as error:
        raise InputError(f"{error}; use --force to replace it") from None
    job = replace(
        order.job,
        variant=variant_of(bank),
        grade=bank.grader is not None,
        playtest=bank.playtest and as_played_now(bank.rules, bank.playtest),
    )
    return replace(order, bank=bank, job=job, is_recalibrated=bank is not stored)


def _with_runs_leaving(order: Order) -> Order | None:
    """What is stored keeps its rule for runs, unless the caller stated one."""
    if not order.job.variant.runs_stay_by_default:
        return None
    variant = order.job.variant.with_runs_leaving()
    bank = replace(order.bank, rules=variant.rules)
    return replace(order, bank=bank, job=replace(order.job, variant=variant))


def _noting_the_rule(order: Order) -> Order:
    _log.warning(
        "%s keeps its rule that finished runs leave at once. --runs stay --force makes it anew.",
        order.path,
    )
    return order


def _playtest_difference(bank: Bank, asked: Asked) -> str | None:
    if not (done := bank.playtest):
        return "it is not playtested (the playtest command does that)" if asked.playtest else None
    if asked.playtest is False:
        return "it is playtested"
    if asked.games not in (None, done.games):
        return f"it was playtested with --games {done.games}"
    if asked.min_chance != done.min_chance:
        least = f"--min-chance {done.min_chance}" if done.min_chance else "no --min-chance"
        return f"it was made with {least}"
    return None


def _difference(order: Order, bank: Bank, grade: bool | None) -> str | None:
    limits = order.job.limits
    assert limits is not None
    if bank.tier != order.bank.tier:
        return f"it collects {bank.tier or 'all'} deals"
    if bank.grader not in (None, GRADER):
        return f"it was graded by grader {bank.grader}, not {GRADER}"
    if grade is not None and grade != (bank.grader is not None):
        return "it is not graded (the grade command adds grades)" if grade else "it is graded"
    if len(bank.deals) > order.count:
        return f"it holds {len(bank.deals)} deals, more than {order.count}"
    if not bank.scans:
        return None
    first, last = min(scan.first for scan in bank.scans), max(bank.scans, key=lambda s: s.last)
    if order.own and last.source != order.own.digest(last.last):
        return "it was made from other deals, or one of them has changed"
    if first != order.start:
        return f"it starts at seed {first}"
    if replace(order, bank=bank).is_filled:  # nothing to add, so this can only mean to redo it
        for setting, value in vars(limits).items():
            if getattr(last, setting) not in (value, None):
                return f"it was made with --{setting} {getattr(last, setting)}"
    return None


def fill(order: Order, workers: Workers, journal: Journal, *, progress: bool) -> Bank:
    bank, own = order.bank, order.own
    deals, scans, drought = list(bank.deals), list(bank.scans), 0
    if own:
        items: Iterable[Item] = own.items(order.next_number)
    else:
        items = map(Item, range(order.next_number, order.last_number + 1))
    outcomes = outcomes_in_order(order.job, items, workers, journal, order.count - len(deals))
    total = min(order.count, own.total) if own else order.count
    with closing(outcomes), Bar(bank.name, total, shown=progress, done=len(deals)) as bar:
        for outcome in outcomes:
            _tally(scans, outcome, order.job)
            drought += 1
            if outcome.verdict == "won":
                deals.append(_entry(outcome, order))
                bar.update()
                drought = 0
            elif drought >= _LONGEST_DROUGHT and not own:
                lower = (
                    ", or lower --min-chance" if bank.playtest and bank.playtest.min_chance else ""
                )
                advice = f"raise the budget{lower}, or check that these rules can be won"
                raise InputError(f"no win in {drought:,} seeds in a row: {advice}")
    if not own and len(deals) < order.count:
        raise InputError(f"the seeds end at {order.last_number}, with only {len(deals)} deals won")
    if own:
        scans = [replace(scan, source=own.digest(scan.last)) for scan in scans]
    return with_predictions(replace(bank, scans=tuple(scans), deals=tuple(deals)))


def _tally(scans: list[Scan], outcome: Outcome, job: Job) -> None:
    """Count an outcome in the last scan if it carries on from it, so growing leaves no seam."""
    assert job.limits is not None
    settings: dict[str, Any] = vars(job.limits) | {"solver": outcome.solver}
    number = outcome.number
    carried = settings | {"last": number - 1}
    if not scans or any(getattr(scans[-1], key) != value for key, value in carried.items()):
        scans.append(Scan(first=number, last=number, won=0, lost=0, unknown=0, **settings))
    count = {outcome.verdict: getattr(scans[-1], outcome.verdict) + 1}
    scans[-1] = replace(scans[-1], last=number, **count)


def _entry(outcome: Outcome, order: Order) -> Entry:
    assert outcome.solution is not None
    bank, grade = order.bank, outcome.grade
    tier = None if grade is None else tier_of(bank.rules, grade)
    played = outcome.played(bank.playtest)
    entry = Entry(seed=outcome.number, solution=outcome.solution, grade=grade, tier=tier, **played)
    if order.own:
        deal = order.own.deals[outcome.number - 1]
        return replace(
            entry, seed=None, id=deal.id, position=replace(deal.position, rules=bank.rules)
        )
    return entry
