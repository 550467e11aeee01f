"""Measuring how many deals can be won, by the solver and by following hints."""

import logging
import os
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from itertools import accumulate, islice
from pathlib import Path
from typing import Any, NamedTuple

from spiderbank_bank.drawing import check_plot_path
from spiderbank_bank.files import locked, prepare_folder, write_atomically, writing
from spiderbank_bank.model import EXPLICIT, game_fields
from spiderbank_bank.own_deals.deal_file import DealFile, OwnDeals
from spiderbank_bank.rates.rates_plot import plot_rates
from spiderbank_bank.rates.win_rate import Rate
from spiderbank_bank.run.driver import Bar, open_workers, outcomes_in_order
from spiderbank_bank.run.journal import Journal, job_settings, journal_path, open_journal
from spiderbank_bank.run.tasks import Item, Job, Outcome
from spiderbank_bank.run.workers import check_jobs, check_scheduler
from spiderbank_bank.sheets import Sheet
from spiderbank_solver.checks import (
    check_choice,
    check_integer,
    check_path,
    check_several,
    check_switch,
)
from spiderbank_solver.errors import InputError
from spiderbank_solver.game.numbering import Variant, check_start_seed, check_variants
from spiderbank_solver.game.stated_rules import StatedRules
from spiderbank_solver.input.text import PathLike
from spiderbank_solver.limits import (
    DEFAULT_BUDGET,
    DEFAULT_MEMORY,
    HINT_BUDGET,
    MAX_BUDGET,
    check_limits,
)

DEFAULT_DEALS = 100
MAX_SAMPLE = 10**7
_STEPS_PER_DECADE = 4
_log = logging.getLogger("spiderbank")


class _Sample(NamedTuple):
    """The deals of one rate."""

    job: Job
    start: int
    size: int
    own: OwnDeals | None = None

    @property
    def name(self) -> str:
        return self.job.variant.name

    @property
    def settings(self) -> dict[str, Any]:
        source = self.own.digest(self.own.total) if self.own else None
        return job_settings(self.job, source) | {"start": self.start}

    def journal_paths(self, chosen: PathLike | None) -> list[Path]:
        folders = _usual_folders() if chosen is None else [Path(chosen)]
        return [journal_path(folder, f"rates-{self.name}", self.settings) for folder in folders]

    def items(self) -> Iterable[Item]:
        if self.own:
            return islice(self.own.items(1), self.size)
        return map(Item, range(self.start, self.start + self.size))

    def row(self, outcome: Outcome) -> dict[str, Any]:
        job, number = self.job, outcome.number
        key = {"id": self.own.deals[number - 1].id} if self.own else {"seed": number}
        return key | {
            "verdict": job.limits and outcome.verdict,
            "nodes": job.limits and outcome.nodes,
            "player": job.player and ("won" if outcome.player_won else "lost"),
            "game": job.variant.rules.name,
            "suits": job.variant.rules.suits,
        }


def rates(
    game: str | Iterable[str] | None,
    suits: int | Iterable[int] | None,
    *,
    deals: int = DEFAULT_DEALS,
    start_seed: int | str = 1,
    relaxed: bool = False,
    numbering: str = "spiderbank",
    rules: StatedRules = None,
    budget: int = DEFAULT_BUDGET,
    memory: int = DEFAULT_MEMORY,
    player: str | None = None,
    hint_budget: int | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    progress_dir: PathLike | None = None,
    progress: bool = False,
    plot: PathLike | None = None,
    csv: PathLike | None = None,
) -> list[Rate]:
    """Solve `deals` seeds for each game and suit count, and with `player` play them by hints too.

    With a player, `budget=0` leaves the solver out and, unless `hint_budget` says otherwise,
    plays by the bare scorer. `plot` is a .png, .svg or .pdf file to draw the rates to, and `csv`
    a file for a row about each deal.
    """
    games, suits = (
        check_several("game", game),
        None if suits is None else check_several("suits", suits),
    )
    if not games:
        raise InputError("game must name at least one")
    variants = [v for game in games for v in check_variants(game, suits, relaxed, numbering, rules)]
    deals = check_integer("deals", deals, 1, MAX_SAMPLE)
    start = check_start_seed(start_seed, deals, variants[0].numbering)
    samples = [
        _Sample(_job(variant, budget, memory, player, hint_budget), start, deals)
        for variant in dict.fromkeys(variants)
    ]
    return _measure(samples, jobs, scheduler, progress_dir, progress, plot, csv)


def rates_from(
    deals: DealFile,
    *,
    count: int | None = None,
    budget: int = DEFAULT_BUDGET,
    memory: int = DEFAULT_MEMORY,
    player: str | None = None,
    hint_budget: int | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    progress_dir: PathLike | None = None,
    progress: bool = False,
    plot: PathLike | None = None,
    csv: PathLike | None = None,
) -> list[Rate]:
    """As `rates`, for the deals that `read_deals` gave: all, or the first `count` of each game."""
    if not isinstance(deals, DealFile):
        raise InputError("rates_from takes what read_deals returns")
    count = MAX_SAMPLE if count is None else check_integer("deals", count, 1, MAX_SAMPLE)
    samples = []
    for own in deals._groups:
        job = _job(replace(own.variant, numbering=EXPLICIT), budget, memory, player, hint_budget)
        samples.append(_Sample(job, 1, min(count, own.total), own))
    return _measure(samples, jobs, scheduler, progress_dir, progress, plot, csv)


def _measure(
    samples: list[_Sample],
    jobs: int | None,
    scheduler: str | None,
    progress_dir: PathLike | None,
    progress: bool,
    plot: PathLike | None,
    csv: PathLike | None,
) -> list[Rate]:
    jobs, scheduler = check_jobs(jobs), check_scheduler(scheduler)
    folder = None if progress_dir is None else check_path("progress_dir", progress_dir)
    progress, results = check_switch("progress", progress), []
    picture = None if plot is None else check_plot_path(plot)
    sheet_path, sheet = None if csv is None else _check_csv_path(csv), Sheet()
    with ExitStack() as stack:
        samples = [_as_begun(sample, folder) for sample in samples]
        journals = [_journal(stack, sample, folder) for sample in samples]
        workers = stack.enter_context(open_workers([s.job for s in samples], jobs, scheduler))
        for sample, journal in zip(samples, journals, strict=True):
            with (
                closing(
                    outcomes_in_order(sample.job, sample.items(), workers, journal)
                ) as outcomes,
                Bar(sample.name, sample.size, shown=progress) as bar,
            ):
                results.append(_add_up(sample, outcomes, bar, sheet if sheet_path else None))
        if sheet_path:
            write_atomically(sheet_path, sheet.to_bytes())
        if picture:
            plot_rates(results, picture)
        for journal in journals:
            journal.discard()
    return results


def _check_csv_path(csv: object) -> Path:
    path = Path(check_path("csv", csv))
    if path.is_dir() or path.name == "-":
        raise InputError(f"cannot write to {path}: name a file for the rows")
    with writing(path):
        if path.is_file():
            with open(path, "rb") as file:
                heading = file.readline(200)
            if heading and b"verdict,nodes,player" not in heading:
                raise InputError(f"{path} exists, and is not a file of rates' rows: name another")
    prepare_folder(path.parent)
    return path


def _job(
    variant: Variant, budget: int, memory: int, player: str | None, hint_budget: int | None
) -> Job:
    if player is not None:
        player = check_choice("player", player, ("fair", "peek"))
    elif hint_budget is not None:
        raise InputError("a hint budget needs a player")
    budget = check_integer("budget", budget, 0 if player else 1, MAX_BUDGET)
    limits = check_limits(max(budget, 1), memory)
    if hint_budget is None:
        hint_budget = HINT_BUDGET if budget else 0
    hint_budget = check_integer("hint budget", hint_budget, 0, MAX_BUDGET)
    return Job(variant, limits if budget else None, player=player, hint_budget=hint_budget)


def _as_begun(sample: _Sample, chosen: PathLike | None) -> _Sample:
    """A broken run keeps its rule for runs, unless the caller stated one."""
    job = sample.job
    earlier = sample._replace(job=replace(job, variant=job.variant.with_runs_leaving()))
    with suppress(RuntimeError):  # no home folder
        if job.variant.runs_stay_by_default and any(
            map(os.path.exists, earlier.journal_paths(chosen))
        ):
            _log.warning("Going on with a run in which finished runs leave at once: see --runs.")
            return earlier
    return sample


def _journal(stack: ExitStack, sample: _Sample, chosen: PathLike | None) -> Journal:
    try:
        paths = sample.journal_paths(chosen)
        path = next(filter(os.path.exists, paths), paths[0])
        prepare_folder(path.parent)
        stack.enter_context(locked(path))
        return stack.enter_context(open_journal(path, sample.settings))
    except (InputError, RuntimeError) as error:  # the second if there is no home folder
        if chosen is not None:
            raise
        _log.warning("Going on without keeping progress (%s).", error)
        return Journal()


def _usual_folders() -> list[Path]:
    """Where progress goes, and then where version 0.1.0 put it, which differs on a Mac."""
    from platformdirs import user_state_path

    base = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA")
    earlier = (Path(base) if base else Path.home() / ".local" / "state") / "spiderbank"
    return [user_state_path("spiderbank", appauthor=False), earlier]


def _add_up(sample: _Sample, outcomes: Iterable[Outcome], bar: Bar, sheet: Sheet | None) -> Rate:
    job = sample.job
    budget = job.limits.budget if job.limits else 0
    steps = (round(10 ** (step / _STEPS_PER_DECADE)) for step in range(2 * _STEPS_PER_DECADE, 49))
    budgets = [step for step in steps if step < budget] + [budget]
    verdicts: Counter[str] = Counter()
    settled_at, player_won = [0] * len(budgets), 0
    for outcome in outcomes:
        verdicts[outcome.verdict] += 1
        player_won += bool(outcome.player_won)
        if outcome.verdict != "unknown":
            settled_at[bisect_left(budgets, outcome.nodes)] += 1
        if sheet:
            sheet.add(sample.row(outcome))
        bar.update()
    return Rate(
        **game_fields(job.variant),
        start_seed=sample.start,
        budget=budget,
        deals=verdicts.total(),
        won=verdicts["won"],
        lost=verdicts["lost"],
        unknown=verdicts["unknown"],
        settled=tuple(zip(budgets, accumulate(settled_at), strict=True)),
        player=job.player,
        hint_budget=job.hint_budget if job.player else None,
        player_won=player_won if job.player else None,
    )
