import json
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest
from support import command, journal_lines, refused, run, running, wait_until

from spiderbank import InputError
from spiderbank_bank.run.tasks import Job, run_task
from spiderbank_solver.game.numbering import Variant

GENERATE = "generate --game spider --suits 2 --count 250 --out"
RATES = "rates --game spiderette --suits 1,4 --deals 40 --budget 100000 --json"
DASK = [sys.executable, "-m", "dask"]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def test_a_cluster_gives_the_same_bytes_though_a_worker_is_killed(tmp_path):
    from distributed import Client

    run(GENERATE, tmp_path / "local")
    about = tmp_path / "scheduler.json"
    with ExitStack() as stack:
        scheduler = [*DASK, "scheduler", *LOOPBACK, "--port", "0", "--scheduler-file", about]
        stack.enter_context(running(scheduler, **QUIET))
        wait_until(lambda: about.exists() and about.read_text().strip().endswith("}"))
        address = json.loads(about.read_text())["address"]
        worker = [*DASK, "worker", address, *LOOPBACK, "--nthreads", "1", "--no-nanny"]
        doomed, _ = (stack.enter_context(running(worker, **QUIET)) for _ in range(2))
        with Client(address) as client:
            client.wait_for_workers(2, timeout=90)
        with running(command(GENERATE, tmp_path / "remote", "--scheduler", address)) as driver:
            wait_until(lambda: journal_lines(tmp_path / "remote") > 40)
            doomed.kill()
            assert driver.poll() is None
            assert driver.wait(120) == 0
        assert run(RATES, "--scheduler", address).stdout == run(RATES).stdout
    local, remote = ((tmp_path / side / "spider-2suit.json") for side in ("local", "remote"))
    assert remote.read_bytes() == local.read_bytes()


def test_an_unreachable_scheduler_gets_a_clear_message():
    with socket.socket() as ours:  # bound but not listening, so it refuses
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        assert "cannot reach the Dask scheduler" in refused(RATES, "--scheduler", address)


def test_a_worker_with_another_solver_is_refused():
    with pytest.raises(InputError, match="install the same on all"):
        run_task(Job(Variant("spider", 1), None), [], 0, "0.0.1")
