"""Adding grades to a bank that was made without them."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from spiderbank_bank.files import locked
from spiderbank_bank.grades.tiers import GRADER, tier_of
from spiderbank_bank.model import Bank, variant_of
from spiderbank_bank.opening import read_bank
from spiderbank_bank.run.driver import Bar, open_workers, outcomes_in_order
from spiderbank_bank.run.journal import Journal
from spiderbank_bank.run.tasks import Item, Job
from spiderbank_bank.run.workers import check_jobs
from spiderbank_bank.storage import write_bank
from spiderbank_bank.verifying import require_sound
from spiderbank_solver.checks import check_path, check_switch
from spiderbank_solver.errors import InputError
from spiderbank_solver.input.text import PathLike


def grade(path: PathLike, *, jobs: int | None = 1, progress: bool = False) -> Bank:
    """Give each deal in a bank file its grade and tier. A graded bank is left as it is."""
    path, jobs = Path(check_path("a bank", path)), check_jobs(jobs)
    progress = check_switch("progress", progress)
    if (bank := read_bank(path)).grader == GRADER:
        return bank
    with locked(path):
        bank = read_bank(path)  # again, now that no other run can change it
        if bank.grader not in (None, GRADER):
            raise InputError(f"{path} was graded by grader {bank.grader}, not {GRADER}")
        require_sound(bank, path, jobs=jobs)
        job, deals = Job(variant_of(bank), None, grade=True), []
        items = (Item(number, bank.position(entry)) for number, entry in enumerate(bank.deals))
        with (
            open_workers([job], jobs, None) as workers,
            closing(outcomes_in_order(job, items, workers, Journal())) as outcomes,
            Bar(bank.name, len(bank.deals), shown=progress) as bar,
        ):
            for entry, outcome in zip(bank.deals, outcomes, strict=True):
                assert outcome.grade is not None
                tier = tier_of(bank.game, bank.suits, outcome.grade)
                deals.append(replace(entry, grade=outcome.grade, tier=tier))
                bar.update()
        bank = replace(bank, grader=GRADER, deals=tuple(deals))
        write_bank(path, bank)
    return bank
