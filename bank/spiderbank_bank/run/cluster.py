"""Workers on a Dask cluster. They only compute: the driver alone writes."""

import logging
import pkgutil
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any

from spiderbank_bank.run.workers import Workers
from spiderbank_solver.errors import InputError, SolverError, SpiderbankError, import_extra, quote

_CONNECT_SECONDS = 5
_log = logging.getLogger("spiderbank")


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    distributed: Any = import_extra("distributed", "cluster", "a scheduler")
    client = _connect(distributed.Client, address)
    try:
        if not client.nthreads():
            _log.warning("The scheduler has no workers yet. Waiting for one.")
            client.wait_for_workers(1)
        _check_workers(client)
        threads = sum(client.nthreads().values())
        yield Workers(client.get_executor(pure=False), max(threads, 1))
    except distributed.KilledWorker:
        raise SolverError("a task died with each worker that tried it") from None
    except Exception as error:  # what a closed client raises depends on Dask's version
        cut_off = isinstance(error, CancelledError | distributed.comm.CommClosedError)
        if isinstance(error, SpiderbankError) or (client.status == "running" and not cut_off):
            raise
        raise SolverError("the scheduler went away: run the same command to go on") from None
    finally:
        with suppress(OSError):
            client.close(timeout=1)


def _connect(kind: Any, address: str) -> Any:
    # Made in two steps so that a failed client can be closed. Left to the garbage collector, it may
    # close while the next one starts, and wait for ever on a lock that they share.
    client = kind.__new__(kind)
    try:
        client.__init__(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, AssertionError) as error:
        client.close(timeout=_CONNECT_SECONDS)
        reason = "no answer" if isinstance(error, OSError) else "write it like tcp://HOST:8786"
        raise InputError(f"cannot reach the Dask scheduler at {quote(address)}: {reason}") from None
    return client


def _check_workers(client: Any) -> None:
    # Dask sends a standard function by name. One of ours would go as bytecode, which crashes
    # another version of Python, or by a name that a worker without Spiderbank cannot import.
    replies = client.run(pkgutil.resolve_name, f"{__name__}:__name__", on_error="return")
    for worker, reply in replies.items():
        if isinstance(reply, ImportError):
            raise InputError(f"the worker at {worker} does not have this version of Spiderbank")
