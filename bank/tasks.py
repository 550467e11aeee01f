"""The work done for each deal. It depends on its arguments alone, so it may safely run twice."""

import time
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bank.grading import grade_position
from bank.tiers import tier_of
from bank.workers import stop_if_abandoned
from solver.deals import Variant
from solver.errors import InputError
from solver.limits import VERSION, Limits
from solver.position import Position
from solver.solving import Pause, solve_checked

TASK_SECONDS = 0.5
"""A task hands back what it has after this long, which bounds the work that a kill can lose."""


class Item(NamedTuple):
    number: int
    """A seed, or a deal's place in a file."""
    position: Position | None = None


class Outcome(NamedTuple):
    number: int
    verdict: str
    """`won`, `lost` or `unknown`; or, with no search made, `other_tiers`."""
    nodes: int = 0
    solution: str | None = None
    grade: float | None = None
    player_won: bool | None = None
    solver: str = VERSION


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

    def position(self, item: Item) -> Position:
        return item.position or self.variant.deal(item.number)

    def warm_up(self) -> None:
        """Compile once, before any workers start."""
        if self.limits:
            from solver import search

            search.warm_up()
        if self.grade or self.player:
            from solver.hints import planning, scoring

            (planning if self.player and self.hint_budget else scoring).warm_up()


def run_task(job: Job, items: list[Item], epoch: int, version: str) -> tuple[list[Outcome], float]:
    """The outcomes of the first items, at least one, and the seconds that they took."""
    if version != VERSION:
        raise InputError(f"a worker has solver {VERSION}, not {version}: install the same on all")
    job.warm_up()
    pause, start, outcomes = partial(stop_if_abandoned, epoch), time.monotonic(), []
    for item in items:
        pause()
        outcomes.append(_work_on(job, item, pause))
        if time.monotonic() - start > TASK_SECONDS:
            break
    return outcomes, time.monotonic() - start


def _work_on(job: Job, item: Item, pause: Pause) -> Outcome:
    position, outcome = job.position(item), Outcome(item.number, "unknown")
    grade = grade_position(position) if job.tier else None
    if grade is not None and tier_of(position.game, position.suits, grade) != job.tier:
        return Outcome(item.number, "other_tiers")
    if job.limits:
        result = solve_checked(position, job.limits, pause=pause)
        solution = result.solution if job.keep_solutions else None
        outcome = Outcome(item.number, result.verdict, result.nodes, solution)
    if job.grade and (outcome.verdict == "won" or not job.limits):
        outcome = outcome._replace(grade=grade_position(position) if grade is None else grade)
    if job.player:
        from solver.hints import planning, scoring

        peek = job.player == "peek"
        if job.hint_budget:
            won = planning.wins(position, peek=peek, budget=job.hint_budget, pause=pause)
        else:
            won = scoring.play_out(position, peek=peek) == scoring.WON
        outcome = outcome._replace(player_won=won)
    return outcome
