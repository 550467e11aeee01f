import json
import re
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack
from unittest.mock import Mock

import pytest
from support import ROOT, command, journal_lines, refused, run, running, wait_until

import spiderbank as sb
from spiderbank import InputError, SolverError
from spiderbank_bank.run.cluster import cluster_workers
from spiderbank_bank.run.tasks import Job, run_task
from spiderbank_solver.game.numbering import Variant

GENERATE = "generate --game spider --suits 2 --count 250 --out"
RATES = "rates --game spiderette --suits 1,4 --deals 40 --budget 100000 --json"
DASK = [sys.executable, "-m", "dask"]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def start_scheduler(stack, folder):
    about = folder / "scheduler.json"
    scheduler = [*DASK, "scheduler", *LOOPBACK, "--port", "0", "--scheduler-file", about]
    process = stack.enter_context(running(scheduler, **QUIET))
    wait_until(lambda: about.exists() and about.read_text().strip().endswith("}"))
    return process, json.loads(about.read_text())["address"]


@pytest.mark.slow
def test_a_cluster_gives_the_same_bytes_though_a_worker_is_killed(bank_file, tmp_path):
    from distributed import Client

    run(GENERATE, tmp_path / "local")
    with ExitStack() as stack:
        scheduler, address = start_scheduler(stack, tmp_path)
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
        copies = [shutil.copy(bank_file, tmp_path / side) for side in ("local", "remote")]
        sb.playtest(copies[0], games=3)
        assert sb.playtest(copies[1], games=3, scheduler=address) == sb.read_bank(copies[0])
        check_the_loss_of_the_scheduler(scheduler, address, tmp_path / "cut-short")
    local, remote = ((tmp_path / side / "spider-2suit.json") for side in ("local", "remote"))
    assert remote.read_bytes() == local.read_bytes()


def check_the_loss_of_the_scheduler(scheduler, address, folder):
    words = command(GENERATE, folder, "--count", 9999, "--scheduler", address)
    with running(words, stderr=subprocess.PIPE, text=True) as driver:
        wait_until(lambda: journal_lines(folder) > 3)
        scheduler.kill()
        said = driver.communicate(timeout=90)[1]
    assert said == "error: the scheduler went away: run the same command to go on\n"
    assert driver.returncode == 1


@pytest.fixture
def client(monkeypatch):
    """Stands in for a client of the oldest Dask that we allow, which has no ClosedClientError."""
    import distributed

    client = Mock(status="running", **{"nthreads.return_value": {"w": 1}, "run.return_value": {}})
    monkeypatch.setattr("spiderbank_bank.run.cluster._connect", lambda *_: client)
    monkeypatch.delattr(distributed.client, "ClosedClientError", raising=False)
    return client


def test_a_closed_client_is_told_from_a_fault_of_ours(client):
    with pytest.raises(ZeroDivisionError), cluster_workers("unused"):
        raise ZeroDivisionError
    client.status = "closed"
    with pytest.raises(SolverError, match="went away"), cluster_workers("unused"):
        raise Exception("Tried sending message after closing.")


def test_the_check_of_workers_sends_no_bytecode_and_finds_a_missing_install(client, monkeypatch):
    from distributed.protocol.pickle import dumps, loads

    def run_without_spiderbank(*call, on_error):
        sent = dumps(call)
        assert b"cloudpickle" not in sent
        with monkeypatch.context() as patch, pytest.raises(ImportError) as missing:
            for name in [name for name in sys.modules if "bank" in name]:
                patch.setitem(sys.modules, name, None)
            function, *arguments = loads(sent)
            function(*arguments)
        return {"tcp://there": missing.value} if on_error == "return" else {}

    client.run = run_without_spiderbank
    with pytest.raises(InputError, match="tcp://there does not have"), cluster_workers("unused"):
        pass


def test_the_manual_s_cluster_listens_on_this_machine_only():
    lines = re.findall("^dask .*", (ROOT / "docs" / "banks.md").read_text(), re.MULTILINE)
    assert len(lines) == 2
    assert all("--host 127.0.0.1 --dashboard-address 127.0.0.1:" in line for line in lines)


@pytest.mark.slow
def test_an_unreachable_scheduler_gets_a_clear_message():
    with socket.socket() as ours:  # bound but not listening, so it refuses
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        assert "cannot reach the Dask scheduler" in refused(RATES, "--scheduler", address)


@pytest.mark.parametrize("address", ["", "\0", "nonsense://127.0.0.1:1", "tcp://127.0.0.1:port"])
def test_a_bad_address_leaves_no_client_open(address):
    before = set(threading.enumerate())
    with pytest.raises(InputError, match="write it like") as held, cluster_workers(address):
        pass
    assert "IO loop" not in {thread.name for thread in set(threading.enumerate()) - before}, held


def test_a_worker_with_another_solver_is_refused():
    with pytest.raises(InputError, match="install the same on all"):
        run_task(Job(Variant(sb.deal("spider", 1, 1).rules), None), [], 0, "0.0.1")
