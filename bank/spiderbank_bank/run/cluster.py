"""Workers on a Dask cluster. They only compute: the driver alone writes."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from spiderbank_bank.run.workers import Workers
from spiderbank_solver.errors import InputError, SolverError, import_extra, quote

_CONNECT_SECONDS = 5
_log = logging.getLogger("spiderbank")


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    distributed: Any = import_extra("distributed", "cluster", "a scheduler")
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, AssertionError) as error:
        reason = "no answer" if isinstance(error, OSError) else "write it like tcp://HOST:8786"
        raise InputError(f"cannot reach the Dask scheduler at {quote(address)}: {reason}") from None
    try:
        if not client.nthreads():
            _log.warning("The scheduler has no workers yet. Waiting for one.")
            client.wait_for_workers(1)
        _check_workers(client)
        threads = sum(client.nthreads().values())
        yield Workers(client.get_executor(pure=False), max(threads, 1))
    except distributed.KilledWorker:
        raise SolverError("a task died with each worker that tried it") from None
    except (CancelledError, distributed.comm.CommClosedError, distributed.client.ClosedClientError):
        raise SolverError("the scheduler went away: run the same command to go on") from None
    finally:
        client.close(timeout=1)


def _check_workers(client: Any) -> None:
    # Local, so that Dask sends its code: a worker without Spiderbank could not import it by name.
    def has_spiderbank() -> bool:
        from importlib.util import find_spec

        return find_spec("spiderbank") is not None

    for worker, found in client.run(has_spiderbank, on_error="ignore").items():
        if not found:
            raise InputError(f"the worker at {worker} does not have Spiderbank installed")
