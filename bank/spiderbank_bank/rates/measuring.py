"""Measuring how many deals can be won, by the solver and by following hints."""

import logging
import math
import os
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from statistics import NormalDist
from typing import Any

from spiderbank_bank.files import locked, prepare_folder
from spiderbank_bank.model import Bank
from spiderbank_bank.rates.plotting import check_plot_path, plot_rates
from spiderbank_bank.run.driver import Bar, open_workers, outcomes_in_order
from spiderbank_bank.run.journal import Journal, job_settings, journal_path, open_journal
from spiderbank_bank.run.tasks import Item, Job, Outcome
from spiderbank_bank.run.workers import check_jobs, check_scheduler
from spiderbank_solver.errors import InputError
from spiderbank_solver.game.numbering import MAX_SEED, check_variants
from spiderbank_solver.input.text import PathLike
from spiderbank_solver.input.values import (
    check_choice,
    check_integer,
    check_path,
    check_several,
    check_switch,
)
from spiderbank_solver.limits import (
    DEFAULT_BUDGET,
    DEFAULT_MEMORY,
    HINT_BUDGET,
    MAX_BUDGET,
    check_limits,
)

DEFAULT_DEALS = 100
MAX_SAMPLE = 10**7
_Z = NormalDist().inv_cdf(0.975)
_STEPS_PER_DECADE = 4
_log = logging.getLogger("spiderbank")


def wilson(wins: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval."""
    centre = wins + _Z**2 / 2
    spread = _Z * math.sqrt(wins * (trials - wins) / trials + _Z**2 / 4)
    low, high = ((centre + sign * spread) / (trials + _Z**2) for sign in (-1, 1))
    return low if wins else 0.0, high if wins < trials else 1.0


@dataclass(frozen=True, kw_only=True)
class Rate:
    game: str
    suits: int
    relaxed: bool
    numbering: str
    start_seed: int
    budget: int
    deals: int
    won: int
    lost: int
    unknown: int
    settled: tuple[tuple[int, int], ...] = field(repr=False)
    """Pairs of a smaller budget and how many deals it would have won or proved lost."""
    player: str | None = None
    hint_budget: int | None = None
    player_won: int | None = None

    @property
    def interval(self) -> tuple[float, float]:
        """95% bounds on the winnable share. Unknowns count as lost below, and as won above."""
        return wilson(self.won, self.deals)[0], wilson(self.won + self.unknown, self.deals)[1]

    @property
    def player_interval(self) -> tuple[float, float] | None:
        return None if self.player_won is None else wilson(self.player_won, self.deals)

    def to_dict(self) -> dict[str, Any]:
        data = {key: value for key, value in vars(self).items() if value is not None}
        data["settled"] = [list(pair) for pair in data.pop("settled")]
        data["low"], data["high"] = (round(bound, 6) for bound in self.interval)
        if bounds := self.player_interval:
            data["player_low"], data["player_high"] = (round(bound, 6) for bound in bounds)
        return data


def rates(
    game: str | Iterable[str],
    suits: int | Iterable[int],
    *,
    deals: int = DEFAULT_DEALS,
    start_seed: int = 1,
    relaxed: bool = False,
    numbering: str = "spiderbank",
    budget: int = DEFAULT_BUDGET,
    memory: int = DEFAULT_MEMORY,
    player: str | None = None,
    hint_budget: int | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    progress_dir: PathLike | None = None,
    progress: bool = False,
    plot: PathLike | None = None,
) -> list[Rate]:
    """Solve `deals` seeds for each game and suit count, and with `player` play them by hints too.

    With a player, `budget=0` leaves the solver out and, unless `hint_budget` says otherwise,
    plays by the bare scorer. `plot` is a .png, .svg or .pdf file to draw the rates to.
    """
    games = check_several("game", game)
    work = _plan(games, suits, relaxed, numbering, budget, memory, player, hint_budget)
    deals = check_integer("deals", deals, 1, MAX_SAMPLE)
    start = check_integer("start seed", start_seed, 0, MAX_SEED)
    if start + deals - 1 > MAX_SEED:
        raise InputError(f"the seeds end at {MAX_SEED}, too soon for {deals} deals from {start}")
    jobs, scheduler = check_jobs(jobs), check_scheduler(scheduler)
    folder = None if progress_dir is None else check_path("progress_dir", progress_dir)
    progress, results = check_switch("progress", progress), []
    picture = None if plot is None else check_plot_path(plot)
    with ExitStack() as stack:
        journals = [_journal(stack, job, start, folder) for job in work]
        workers = stack.enter_context(open_workers(work, jobs, scheduler))
        for job, journal in zip(work, journals, strict=True):
            items = map(Item, range(start, start + deals))
            with (
                closing(outcomes_in_order(job, items, workers, journal)) as outcomes,
                Bar(_name(job), deals, shown=progress) as bar,
            ):
                results.append(_add_up(job, start, outcomes, bar))
        if picture:
            plot_rates(results, picture)
        for journal in journals:
            journal.discard()
    return results


def _plan(
    games: list[str],
    suits: int | Iterable[int],
    relaxed: bool,
    numbering: str,
    budget: int,
    memory: int,
    player: str | None,
    hint_budget: int | None,
) -> list[Job]:
    if player is not None:
        player = check_choice("player", player, ("fair", "peek"))
    elif hint_budget is not None:
        raise InputError("a hint budget needs a player")
    budget = check_integer("budget", budget, 0 if player else 1, MAX_BUDGET)
    limits = check_limits(max(budget, 1), memory)
    if hint_budget is None:
        hint_budget = HINT_BUDGET if budget else 0
    hint_budget = check_integer("hint budget", hint_budget, 0, MAX_BUDGET)
    if not games:
        raise InputError("game must name spider, spiderette or both")
    suits = check_several("suits", suits)
    variants = [v for game in games for v in check_variants(game, suits, relaxed, numbering)]
    return [
        Job(variant, limits if budget else None, player=player, hint_budget=hint_budget)
        for variant in dict.fromkeys(variants)
    ]


def _name(job: Job) -> str:
    return Bank(**vars(job.variant)).name


def _journal(stack: ExitStack, job: Job, start: int, chosen: PathLike | None) -> Journal:
    settings = job_settings(job) | {"start": start}
    try:
        folders = _usual_folders() if chosen is None else [Path(chosen)]
        paths = [journal_path(folder, f"rates-{_name(job)}", settings) for folder in folders]
        path = next(filter(os.path.exists, paths), paths[0])
        prepare_folder(path.parent)
        stack.enter_context(locked(path))
        return stack.enter_context(open_journal(path, settings))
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


def _add_up(job: Job, start: int, outcomes: Iterable[Outcome], bar: Bar) -> Rate:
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
        bar.update()
    return Rate(
        **vars(job.variant),
        start_seed=start,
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
