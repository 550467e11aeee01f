"""Where tasks run: in this process, or in a pool of local ones."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from spiderbank_solver.checks import check_integer
from spiderbank_solver.errors import InputError, SolverError, quote

MAX_JOBS = 1024
_LARGEST_WINDOWS_POOL = 61

_shared_epoch: ctypes.c_int | None = None


class AbandonedError(Exception):
    """The driver no longer wants this task."""


@dataclass
class Workers:
    executor: Executor
    count: int
    epoch: ctypes.c_int = field(default_factory=ctypes.c_int)
    """Local workers share it, and drop any task from an earlier one."""

    @property
    def tasks_at_once(self) -> int:
        return 1 if isinstance(self.executor, _InProcess) else 2 * self.count

    def abandon_tasks(self) -> None:
        self.epoch.value += 1


def stop_if_abandoned(epoch: int) -> None:
    if _shared_epoch is not None and _shared_epoch.value != epoch:
        raise AbandonedError


def check_jobs(jobs: object) -> int:
    """None means every core that this process may use."""
    if jobs is not None:
        return check_integer("jobs", jobs, 1, MAX_JOBS)
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def check_scheduler(address: object) -> str | None:
    if address is None or isinstance(address, str):
        return address
    raise InputError(f"scheduler must be an address like tcp://HOST:8786, not {quote(address)}")


class _InProcess(Executor):
    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(function(*args, **kwargs))
        return future


class _Pool(ProcessPoolExecutor):
    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        # Workers start here. Ctrl-C reaches them too, long before `_start_worker` can ignore it.
        with _ctrl_c_put_off(), _children_deaf_to_ctrl_c():
            return super().submit(function, *args, **kwargs)


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    handler, presses = signal.getsignal(signal.SIGINT), []
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield
        return
    signal.signal(signal.SIGINT, lambda number, _: presses.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if presses:
            signal.raise_signal(signal.SIGINT)


@contextmanager
def _children_deaf_to_ctrl_c() -> Iterator[None]:
    """A new process inherits this setting on Windows, and the signal mask elsewhere."""
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


@contextmanager
def local_workers(jobs: int) -> Iterator[Workers]:
    if sys.platform == "win32":
        jobs = min(jobs, _LARGEST_WINDOWS_POOL)
    if jobs == 1:
        yield Workers(_InProcess(), 1)
        return
    # A fork starts with the kernel loaded, but is only safe where no other thread holds a lock.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if can_fork else "spawn")
    epoch: Any = context.RawValue(ctypes.c_int)
    pool = _Pool(jobs, context, initializer=_start_worker, initargs=(epoch,))
    workers = Workers(pool, jobs, epoch)
    try:
        yield workers
    except BrokenProcessPool:
        raise SolverError("a worker process died, perhaps for lack of memory") from None
    finally:
        workers.abandon_tasks()
        pool.shutdown(cancel_futures=True)  # waits after Ctrl-C too, or semaphores would leak


def _start_worker(epoch: ctypes.c_int) -> None:
    global _shared_epoch
    _shared_epoch = epoch
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
