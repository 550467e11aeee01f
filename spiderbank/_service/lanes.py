"""A bounded line of searches. Quick hints and the solver each have one, so neither waits."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from fastapi import HTTPException, Request

from spiderbank_solver.limits import Pause


class _CallerGoneError(Exception):
    pass


class Lane:
    """Its threads are fixed in number and each keeps one workspace, which bounds the memory."""

    def __init__(self, searches: int, queue: int) -> None:
        self._threads = ThreadPoolExecutor(searches)
        self._room = searches + queue

    async def run(
        self, request: Request, search: Callable[[Pause], dict[str, Any]]
    ) -> dict[str, Any]:
        """Run a search for a request whose body has been read. It stops if the caller hangs up."""
        if self._room == 0:
            message = "too many searches are running and waiting: try again in a moment"
            raise HTTPException(503, message, {"Retry-After": "1"})
        gone = threading.Event()

        def pause() -> None:
            if gone.is_set():
                raise _CallerGoneError

        def work() -> dict[str, Any]:
            pause()
            return search(pause)

        self._room -= 1
        hang_up = asyncio.ensure_future(request.receive())
        hang_up.add_done_callback(lambda _: gone.set())
        try:
            return await asyncio.wrap_future(self._threads.submit(work))
        except _CallerGoneError:
            raise HTTPException(499, "the caller hung up") from None
        finally:
            hang_up.cancel()
            self._room += 1
