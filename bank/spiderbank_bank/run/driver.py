"""Hands deals to workers, local or remote, and gives their outcomes back in order."""

import math
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager

from tqdm import tqdm

from spiderbank_bank.run.cluster import cluster_workers
from spiderbank_bank.run.journal import Journal
from spiderbank_bank.run.tasks import TASK_SECONDS, Item, Job, Outcome, run_task
from spiderbank_bank.run.workers import Workers, local_workers
from spiderbank_solver.version import SOLVER_VERSION

_LARGEST_TASK = 500


class Bar(tqdm):  # type: ignore[type-arg]
    """Shows on a terminal only."""

    monitor_interval = 0  # its thread would rule out forking the workers

    def __init__(self, name: str, total: int, *, shown: bool, done: int = 0) -> None:
        disable = None if shown else True
        super().__init__(desc=name, total=total, initial=done, unit=" deals", disable=disable)


@contextmanager
def open_workers(work: Sequence[Job], jobs: int, scheduler: str | None) -> Iterator[Workers]:
    if scheduler is None:
        for job in work:
            job.warm_up()
    with local_workers(jobs) if scheduler is None else cluster_workers(scheduler) as workers:
        yield workers


def outcomes_in_order(
    job: Job,
    items: Iterable[Item],
    workers: Workers,
    journal: Journal,
    wins_wanted: float = math.inf,
) -> Generator[Outcome, None, None]:
    """Each item's outcome, up to the last win wanted. What the journal holds is not done again."""
    scan = _Scan(job, iter(items), workers, journal, wins_wanted)
    try:
        while wins_wanted > 0:
            scan.submit_tasks()
            if not scan.order:
                return
            if scan.order[0] not in scan.finished:
                scan.collect()
            while wins_wanted > 0 and scan.order and scan.order[0] in scan.finished:
                outcome = scan.finished.pop(scan.order.popleft())
                wins_wanted -= outcome.verdict == "won"
                yield outcome
    finally:
        workers.abandon_tasks()
        for future in scan.running:
            future.cancel()


class _Scan:
    def __init__(
        self, job: Job, items: Iterator[Item], workers: Workers, journal: Journal, wins: float
    ) -> None:
        self._job, self._items, self._workers, self._journal = job, items, workers, journal
        self._wins_missing = wins
        self._task_size = 1
        self._handed_back: deque[Item] = deque()
        self.order: deque[int] = deque()
        self.finished: dict[int, Outcome] = {}
        self.running: dict[Future[tuple[list[Outcome], float]], list[Item]] = {}

    def submit_tasks(self) -> None:
        workers = self._workers
        while len(self.running) < workers.tasks_at_once:
            # Tasks shrink toward the end, so that little is solved past the last win wanted.
            size = max(min(self._task_size, self._wins_missing / workers.tasks_at_once), 1)
            if not (items := self._take(int(size))):
                return
            epoch = workers.epoch.value
            self.running[
                workers.executor.submit(run_task, self._job, items, epoch, SOLVER_VERSION)
            ] = items

    def collect(self) -> None:
        # The timeout lets Ctrl-C in where a lock cannot be interrupted.
        for future in wait(self.running, timeout=0.2, return_when=FIRST_COMPLETED).done:
            items = self.running.pop(future)
            outcomes, seconds = future.result()
            self._journal.record(outcomes)
            for outcome in outcomes:
                self._finish(outcome)
            self._handed_back.extendleft(reversed(items[len(outcomes) :]))
            fitting = int(len(outcomes) * TASK_SECONDS / 4 / max(seconds, 1e-6))
            self._task_size = min(fitting + 1, 2 * self._task_size, _LARGEST_TASK)

    def _take(self, size: int) -> list[Item]:
        taken = [self._handed_back.popleft() for _ in range(min(size, len(self._handed_back)))]
        while len(taken) < min(size, self._wins_missing):
            if (item := next(self._items, None)) is None:
                break
            self.order.append(item.number)
            if outcome := self._journal.recall(self._job, item):
                self._finish(outcome)
            else:
                taken.append(item)
        return taken

    def _finish(self, outcome: Outcome) -> None:
        self.finished[outcome.number] = outcome
        self._wins_missing -= outcome.verdict == "won"
