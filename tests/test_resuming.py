"""Really stopping runs, and going on."""

import json
import os
import random
import signal
import subprocess
import sys

import pytest
from support import command, journal_lines, refused, run, running, wait_until

import spiderbank as sb
from spiderbank_bank.run import driver, tasks

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and limits")

GENERATE = "generate --game spiderette --suits 1,2 --count 120 --budget 100000 --jobs 2 --out"
RATES = "rates --game spider --suits 4 --deals 300 --budget 100000 --jobs 2 --json --progress-dir"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def group_is_gone(process):
    listed = subprocess.check_output(["ps", "-A", "-o", "pgid=,stat="], text=True).splitlines()
    return not any(
        int(pgid) == process.pid and stat[0] != "Z" for pgid, stat in map(str.split, listed)
    )


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    run(GENERATE, folder)
    return contents(folder)


@pytest.mark.slow
def test_generate_goes_on_after_ctrl_c_and_kill(unbroken, tmp_path):
    stops = (
        (20, lambda process: os.killpg(process.pid, signal.SIGINT), 130),
        (150, lambda process: process.kill(), -signal.SIGKILL),
    )
    for lines, stop, code in stops:
        with running(
            command(GENERATE, tmp_path), start_new_session=True, stderr=subprocess.PIPE
        ) as process:
            wait_until(lambda lines=lines: journal_lines(tmp_path) > lines)
            stop(process)
            assert process.wait() == code
            wait_until(lambda: group_is_gone(process))
            assert b"Traceback" not in process.stderr.read()
    run(GENERATE, tmp_path)
    assert contents(tmp_path) == unbroken


def test_generate_goes_on_after_a_full_disk(unbroken, tmp_path):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))

    assert "cannot write" in refused(GENERATE, tmp_path, preexec_fn=limit)
    (journal,) = tmp_path.iterdir()
    assert journal.stat().st_size == 9000
    run(GENERATE, tmp_path)
    assert contents(tmp_path) == unbroken


def test_a_second_run_on_one_file_is_turned_away(unbroken, tmp_path):
    with running(command(GENERATE, tmp_path)) as first:
        wait_until(lambda: journal_lines(tmp_path) > 1)
        first.send_signal(signal.SIGSTOP)
        assert "another run" in refused(GENERATE, tmp_path)
        first.send_signal(signal.SIGCONT)
        assert first.wait() == 0
    assert contents(tmp_path) == unbroken


@pytest.mark.slow
def test_rates_goes_on_after_a_kill(tmp_path, monkeypatch):
    expected = run(RATES, tmp_path).stdout
    with running(command(RATES, tmp_path)) as process:
        wait_until(lambda: journal_lines(tmp_path) > 30)
    assert process.returncode == -signal.SIGKILL
    (journal,) = tmp_path.glob("*.progress")
    finished, solved, solve = journal.read_bytes().count(b"}\n") - 1, [], tasks.solve_checked
    monkeypatch.setattr(
        tasks, "solve_checked", lambda *task, **options: solved.append(1) or solve(*task, **options)
    )
    (rate,) = sb.rates("spider", 4, deals=300, budget=100_000, progress_dir=tmp_path)
    assert [rate.to_dict()] == json.loads(expected)
    assert len(solved) == 300 - finished < 300
    assert contents(tmp_path) == {}


@pytest.mark.parametrize("seed", range(12))
def test_finished_work_is_not_done_again(seed, tmp_path, monkeypatch):
    solve, solved = tasks.solve_checked, []

    def counting(position, *arguments, **options):
        solved.append(position)
        if len(solved) == 30:
            raise KeyboardInterrupt
        return solve(position, *arguments, **options)

    monkeypatch.setattr(tasks, "solve_checked", counting)
    monkeypatch.setattr(tasks, "TASK_SECONDS", -1)  # each task hands back all but its first deal
    clock = random.Random(seed)  # a task's time decides the size of the next
    monkeypatch.setattr(
        driver, "run_task", lambda *task: (tasks.run_task(*task)[0], clock.uniform(0, 0.02))
    )
    with pytest.raises(KeyboardInterrupt):
        sb.generate("spider", 1, count=40, out=tmp_path, shorten=0, grade=False)
    sb.generate("spider", 1, count=40, out=tmp_path, shorten=0, grade=False)
    assert len(solved) == 41
