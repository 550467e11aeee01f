"""Adding grades or tiers to a bank that was made without them."""

import json
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from spiderbank_bank.files import locked
from spiderbank_bank.grades.tiers import GRADER, cut_offs, tier_of
from spiderbank_bank.model import Bank, variant_of
from spiderbank_bank.opening import read_bank
from spiderbank_bank.rules_file import rules_file_content
from spiderbank_bank.run.driver import Bar, open_workers, outcomes_in_order
from spiderbank_bank.run.journal import Journal
from spiderbank_bank.run.tasks import Item, Job
from spiderbank_bank.run.workers import check_jobs
from spiderbank_bank.storage import write_bank
from spiderbank_bank.verifying import require_sound
from spiderbank_solver.checks import check_path, check_switch
from spiderbank_solver.errors import InputError, naming
from spiderbank_solver.game.record import Rules
from spiderbank_solver.game.stated_rules import StatedRules, check_rules
from spiderbank_solver.input.text import PathLike


def grade(
    path: PathLike, *, rules: StatedRules = None, jobs: int | None = 1, progress: bool = False
) -> Bank:
    """Give each deal in a bank file its grade and tier. Those that it has are left as they are.

    `rules` is the bank's own game, as `calibrate` has since left it.
    """
    path, jobs = Path(check_path("a bank", path)), check_jobs(jobs)
    progress = check_switch("progress", progress)

    def as_asked(bank: Bank) -> Bank:
        if rules is None:
            return bank
        with naming(str(path)):
            return calibrated(bank, check_rules(bank.game, bank.suits, rules=rules))

    if as_asked(bank := read_bank(path)) == bank and bank.grader == GRADER:
        return bank
    with locked(path):
        bank = read_bank(path)  # again, now that no other run can change it
        if bank.grader not in (None, GRADER):
            raise InputError(f"{path} was graded by grader {bank.grader}, not {GRADER}")
        require_sound(bank, path, jobs=jobs)
        bank = as_asked(bank)
        if bank.grader is None:
            bank = _graded(bank, jobs, progress)
        write_bank(path, bank)
    return bank


def _graded(bank: Bank, jobs: int, progress: bool) -> Bank:
    job, deals = Job(variant_of(bank), None, grade=True), []
    items = (Item(number, bank.position(entry)) for number, entry in enumerate(bank.deals))
    with (
        open_workers([job], jobs, None) as workers,
        closing(outcomes_in_order(job, items, workers, Journal())) as outcomes,
        Bar(bank.name, len(bank.deals), shown=progress) as bar,
    ):
        for entry, outcome in zip(bank.deals, outcomes, strict=True):
            assert outcome.grade is not None
            tier = tier_of(bank.rules, outcome.grade)
            deals.append(replace(entry, grade=outcome.grade, tier=tier))
            bar.update()
    return replace(bank, grader=GRADER, deals=tuple(deals))


def calibrated(bank: Bank, rules: Rules) -> Bank:
    """The bank with the calibration of these rules, if they have one. A tier never changes."""
    own = bank.rules
    if replace(rules, tiers=own.tiers, chances=own.chances) != own:
        raise InputError(f"its rules are {json.dumps(rules_file_content(own))}")
    if rules.tiers and cut_offs(own) not in (None, rules.tiers):
        raise InputError("its tiers are those of another calibration")
    rules = replace(own, tiers=rules.tiers or own.tiers, chances=rules.chances or own.chances)
    if rules == own:
        return bank
    deals = (
        replace(
            entry,
            tier=None if entry.grade is None else tier_of(rules, entry.grade),
            position=entry.position and replace(entry.position, rules=rules),
        )
        for entry in bank.deals
    )
    return replace(bank, rules=rules, deals=tuple(deals))
