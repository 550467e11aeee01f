"""Measuring a game's own tiers and chances, which cannot be borrowed as its weights are."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from spiderbank_bank.files import locked, prepare_folder
from spiderbank_bank.generate.orders import GENERATE_BUDGET
from spiderbank_bank.rules_file import read_rules_file, write_rules_file
from spiderbank_bank.run.driver import Bar, open_workers, outcomes_in_order
from spiderbank_bank.run.journal import job_settings, journal_path, open_journal
from spiderbank_bank.run.tasks import Item, Job, Outcome
from spiderbank_bank.run.workers import check_jobs, check_scheduler
from spiderbank_solver.checks import check_integer, check_path, check_switch
from spiderbank_solver.errors import InputError
from spiderbank_solver.game.catalog import is_ready
from spiderbank_solver.game.numbering import OURS, Variant, check_variant
from spiderbank_solver.game.record import Rules
from spiderbank_solver.game.stated_rules import StatedRules
from spiderbank_solver.host.calibration import fit_chances
from spiderbank_solver.input.text import PathLike
from spiderbank_solver.limits import DEFAULT_MEMORY, HINT_BUDGET, check_limits

DEFAULT_DEALS = 1000
DEFAULT_GAMES = 500
FIRST_SEED = 100_000
"""Far from the seeds that go into banks."""
_MOST = 10**6
_SEEDS_FOR_A_WIN = 100
_NO_GRADE = 101.0


def calibrate(
    game: str | None,
    suits: int | None,
    *,
    out: PathLike,
    rules: StatedRules = None,
    deals: int = DEFAULT_DEALS,
    games: int = DEFAULT_GAMES,
    jobs: int | None = 1,
    scheduler: str | None = None,
    force: bool = False,
    progress: bool = False,
) -> Rules:
    """Write the game's rules to `out`, with tiers from `deals` wins and chances from `games` games.

    Banks store tiers, so those that `rules` or `out` has are kept, unless `force` is given.
    With `games=0`, chances are not measured.
    """
    record = check_variant(game, suits, False, OURS, rules).rules
    path, force = Path(check_path("out", out)), check_switch("force", force)
    deals, games = check_integer("deals", deals, 4, _MOST), check_integer("games", games, 0, _MOST)
    run = _Run(
        path, check_jobs(jobs), check_scheduler(scheduler), check_switch("progress", progress)
    )
    if is_ready(record):
        raise InputError(f"{record.key} comes calibrated")
    prepare_folder(path.parent)
    with locked(path):
        plain = replace(record, tiers=None, chances=None)
        kept = plain if force else _with_stored(record, path)
        kept = replace(kept, tiers=kept.tiers or run.tiers(plain, deals))
        kept = replace(kept, chances=run.chances(plain, games) if games else kept.chances)
        write_rules_file(path, kept)
        run.discard_progress()
    return kept


def quartiles(grades: list[float]) -> tuple[float, ...]:
    """Equal grades go to the easier tier, so a game that all players win has only easy deals."""
    grades = sorted(grades)
    below = (grades[len(grades) * quarter // 4 - 1] for quarter in (1, 2, 3))
    return tuple(next((grade for grade in grades if grade > last), _NO_GRADE) for last in below)


def _with_stored(record: Rules, path: Path) -> Rules:
    if not path.exists():
        return record
    try:
        asked = {"deal": record.deal, "runs": record.runs}
        stored = check_variant(
            record.name, record.suits, False, OURS, asked | read_rules_file(path)
        )
        found = stored.rules
        if replace(found, tiers=record.tiers, chances=record.chances) != record:
            raise InputError("it has other rules")
    except InputError as error:
        raise InputError(f"{path} is not this game's ({error}): --force replaces it") from None
    return replace(record, tiers=found.tiers or record.tiers, chances=found.chances)


class _Run:
    def __init__(self, path: Path, jobs: int, scheduler: str | None, progress: bool) -> None:
        self._path, self._jobs, self._scheduler, self._progress = path, jobs, scheduler, progress
        self._journals: list[Path] = []

    def tiers(self, rules: Rules, deals: int) -> tuple[float, ...]:
        job = Job(Variant(rules), check_limits(GENERATE_BUDGET, DEFAULT_MEMORY), grade=True)
        seeds = deals * _SEEDS_FOR_A_WIN
        outcomes = self._outcomes("tiers", job, seeds, deals)
        grades = [outcome.grade for outcome in outcomes if outcome.grade is not None]
        if len(grades) < deals:
            raise InputError(
                f"only {len(grades):,} of {seeds:,} deals were won, and tiers need {deals:,}"
            )
        return quartiles(grades)

    def chances(self, rules: Rules, games: int) -> tuple[int, ...]:
        job = Job(Variant(rules), None, player="fair", hint_budget=HINT_BUDGET, tallies=True)
        outcomes = self._outcomes("chances", job, games, games)
        return tuple(fit_chances([tuple(outcome.tally or ()) for outcome in outcomes]))

    def _outcomes(self, name: str, job: Job, seeds: int, wanted: int) -> Iterator[Outcome]:
        settings, items = job_settings(job), map(Item, range(FIRST_SEED, FIRST_SEED + seeds))
        self._journals.append(journal_path(self._path.parent, self._path.stem, settings))
        with (
            open_workers([job], self._jobs, self._scheduler) as workers,
            open_journal(self._journals[-1], settings) as journal,
            closing(outcomes_in_order(job, items, workers, journal, wanted)) as outcomes,
            Bar(name, wanted, shown=self._progress) as bar,
        ):
            for outcome in outcomes:
                bar.update(outcome.verdict == "won" or not job.limits)
                yield outcome

    def discard_progress(self) -> None:
        for path in self._journals:
            path.unlink(missing_ok=True)
