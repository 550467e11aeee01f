"""Ctrl-C at awkward moments ends with one line."""

import os
import signal
import subprocess
import sys

import pytest
from support import COMMAND, journal_lines, running, wait_until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")

# A second thread rules out forking, so workers are spawned as on Windows and macOS.
SPAWNING = """
import pathlib, sys, threading, time
if __name__ == "__main__":
    threading.Thread(target=time.sleep, args=[600], daemon=True).start()
    from spiderbank.__main__ import main
    main()
else:
    pathlib.Path(__file__).with_name("starting").touch()
    time.sleep(0.5)
"""

IMPORTING = """
import runpy, signal, sys
class Interrupter:
    def find_spec(self, name, *_):
        if name == {module!r}:
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                raise ImportError("what NumPy makes of it") from None
sys.meta_path.insert(0, Interrupter())
runpy.run_module({command!r}, run_name="__main__")
"""


@pytest.mark.parametrize("moment", ["starting", pytest.param("working", marks=pytest.mark.slow)])
def test_ctrl_c_with_spawned_workers(tmp_path, moment):
    (tmp_path / "start.py").write_text(SPAWNING)
    words = ["generate", "--suits", "1", "--count", "100000", "--jobs", "2", "--out", tmp_path]
    arguments = [sys.executable, tmp_path / "start.py", *words]
    with running(arguments, start_new_session=True, stderr=subprocess.PIPE) as process:
        wait_until((tmp_path / "starting").exists)
        wait_until(lambda: moment == "starting" or journal_lines(tmp_path) > 5)
        os.killpg(process.pid, signal.SIGINT)
        # The pipe ends only when the workers and the tracker of semaphores have gone too.
        said = process.communicate(timeout=90)[1].decode().splitlines()
    assert [line for line in said if line and "Compiling" not in line] == ["Interrupted."]
    assert process.returncode == 130


@pytest.mark.parametrize("module", ["click", "ctypes"])
def test_ctrl_c_during_an_import(module):
    code = IMPORTING.format(module=module, command=COMMAND[-1])
    with running([sys.executable, "-c", code, "solve", "--seed", "1"], stderr=-1) as process:
        assert (process.communicate()[1], process.returncode) == (b"Interrupted.\n", 130)
