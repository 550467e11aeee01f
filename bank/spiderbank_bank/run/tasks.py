"""The work done for each deal. It depends on its arguments alone, so it may safely run twice."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from spiderbank_bank.grades.tiers import tier_of
from spiderbank_bank.model import Playtest
from spiderbank_bank.playtest import players
from spiderbank_bank.run.workers import stop_if_abandoned
from spiderbank_solver import compiler
from spiderbank_solver.errors import InputError
from spiderbank_solver.game.numbering import Variant
from spiderbank_solver.game.position import Position
from spiderbank_solver.host.calibration import chances_given
from spiderbank_solver.host.playing import grade_position, hints_win
from spiderbank_solver.host.solving import solve_checked
from spiderbank_solver.limits import Limits, Pause
from spiderbank_solver.version import SOLVER_VERSION

TASK_SECONDS = 0.5
"""A task hands back what it has after this long, which bounds the work that a kill can lose."""


class Item(NamedTuple):
    number: int
    """A seed, or a deal's place in a file."""
    position: Position | None = None


class Outcome(NamedTuple):
    number: int
    verdict: str
    """`won`, `lost` or `unknown`; `low_chance`; or, with no search made, `other_tiers`."""
    nodes: int = 0
    solution: str | None = None
    grade: float | None = None
    player_won: bool | None = None
    solver: str = SOLVER_VERSION
    chance: float | None = None
    par: int | None = None
    fair_solution: str | None = None
    played_by: str | None = None
    """The fair player, if it had a part in this."""
    tally: Sequence[int] | None = None

    def played(self, header: Playtest | None) -> dict[str, Any]:
        """What a playtest adds to the entry, in a bank with that header."""
        other = self.played_by if header and self.played_by != header.player else None
        figures = {"chance": self.chance, "par": self.par, "fair_solution": self.fair_solution}
        return figures | {"playtest_player": other}


@dataclass(frozen=True)
class Job:
    variant: Variant
    limits: Limits | None
    """None skips the search."""
    keep_solutions: bool = False
    grade: bool = False
    tier: str | None = None
    player: str | None = None
    hint_budget: int = 0
    playtest: Playtest | None = None
    tallies: bool = False
    """Whether the player's games are for calibrating chances."""

    @property
    def played_by(self) -> str | None:
        if self.playtest:
            return self.playtest.player
        return players.player_name(self.variant.rules) if self.player and self.hint_budget else None

    def position(self, item: Item) -> Position:
        return item.position or self.variant.deal(item.number)

    def warm_up(self) -> None:
        """Compile once, before any workers start."""
        compiler.load()
        if self.playtest:
            players.check_player(self.variant.rules, self.playtest)


def run_task(job: Job, items: list[Item], epoch: int, version: str) -> tuple[list[Outcome], float]:
    """The outcomes of the first items, at least one, and the seconds that they took."""
    if version != SOLVER_VERSION:
        raise InputError(
            f"a worker has solver {SOLVER_VERSION}, not {version}: install the same on all"
        )
    pause = partial(stop_if_abandoned, epoch)
    pause()
    job.warm_up()
    start, outcomes = time.monotonic(), []
    for item in items:
        pause()
        outcomes.append(_work_on(job, item, pause))
        if time.monotonic() - start > TASK_SECONDS:
            break
    return outcomes, time.monotonic() - start


def _work_on(job: Job, item: Item, pause: Pause) -> Outcome:
    position, outcome = job.position(item), Outcome(item.number, "unknown")
    grade = grade_position(position) if job.tier else None
    if grade is not None and tier_of(position.rules, grade) != job.tier:
        return Outcome(item.number, "other_tiers")
    if job.limits:
        found = solve_checked(position, job.limits, pause=pause)
        solution = found.result().solution if job.keep_solutions else None
        outcome = Outcome(item.number, found.verdict, found.nodes, solution)
    is_kept = outcome.verdict == "won" or not job.limits
    if job.playtest and is_kept:
        if (played := players.play_position(position, job.playtest, pause)) is None:
            return Outcome(item.number, "low_chance", played_by=job.played_by)
        outcome = outcome._replace(**played._asdict(), played_by=job.played_by)
    if job.grade and is_kept:
        outcome = outcome._replace(grade=grade_position(position) if grade is None else grade)
    if job.tallies:
        tally = chances_given(position, job.hint_budget, pause)
        outcome = outcome._replace(tally=tally, played_by=job.played_by)
    elif job.player:
        won = hints_win(position, job.player, job.hint_budget, pause)
        outcome = outcome._replace(player_won=won, played_by=job.played_by)
    return outcome
