"""Loading the kernel, or compiling it on first use."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import wraps

from numba.core import event

_log = logging.getLogger("spiderbank")


class _Announcer(event.Listener):
    def __init__(self, part: str) -> None:
        self._message: str | None = f"Compiling {part}. This happens once and takes under a minute."
        self._thread = threading.current_thread()

    def on_start(self, event: event.Event) -> None:
        # Loading from the cache can compile small helpers of Numba's own.
        ours = event.data["dispatcher"].py_func.__module__.startswith(__package__)
        if ours and self._message and threading.current_thread() is self._thread:
            _log.warning(self._message)
            self._message = None

    def on_end(self, event: event.Event) -> None:
        return None


def warms_up(part: str) -> Callable[[Callable[[], None]], Callable[[], None]]:
    """Make a function that calls each kernel entry point run once, and say if it must compile.

    It runs on a thread of its own, because LLVM holds up or swallows Ctrl-C on the main one.
    """

    def decorate(exercise: Callable[[], None]) -> Callable[[], None]:
        outcome: Future[None] = Future()
        started = threading.Lock()

        def work() -> None:
            try:
                with event.install_listener("numba:compile", _Announcer(part)):
                    exercise()
                outcome.set_result(None)
            except BaseException as error:
                outcome.set_exception(error)

        thread = threading.Thread(target=work, daemon=True)

        @wraps(exercise)
        def warm_up() -> None:
            if not outcome.done():
                if started.acquire(blocking=False):
                    thread.start()
                while not wait([outcome], timeout=0.1).done:
                    pass
                thread.join()
            outcome.result()

        return warm_up

    return decorate
