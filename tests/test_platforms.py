"""Windows and macOS, simulated from what they document. Only Linux is really tested."""

import contextlib
import ctypes
import os
import shutil
import stat
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import filelock
import platformdirs
import pytest
from platformdirs.macos import MacOS
from support import CASES

import spiderbank as sb
from spiderbank_bank import files
from spiderbank_bank.run import tasks, workers

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="simulates the others on Linux")


def is_read_only(path):
    return os.path.exists(path) and not os.stat(path).st_mode & stat.S_IWUSR


def is_open(path):
    return os.path.realpath(path) in map(os.path.realpath, Path("/proc/self/fd").iterdir())


@pytest.fixture
def windows(monkeypatch):
    """A file that is open or read-only can be neither removed nor replaced. Lists the refusals."""
    refused, unlink, replace = [], os.unlink, os.replace

    def require_free(path):
        if is_read_only(path) or is_open(path):
            refused.append(Path(path).name)
            raise PermissionError(13, "Access is denied")

    class WindowsLock(filelock.FileLock):
        def _release(self):
            super()._release()
            os.unlink(self.lock_file)

    monkeypatch.setattr(
        os, "unlink", lambda path, **more: require_free(path) or unlink(path, **more)
    )
    monkeypatch.setattr(os, "replace", lambda old, new: require_free(new) or replace(old, new))
    monkeypatch.setattr(filelock, "FileLock", WindowsLock)
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))
    return refused


def test_windows_is_never_asked_to_remove_the_open_lock_file(windows, bank_file, tmp_path):
    written = sb.export(bank_file, out=tmp_path)
    assert (windows, sorted(tmp_path.iterdir())) == ([], sorted(written))


def test_on_windows_a_read_only_bank_leaves_nothing_in_the_way(windows, bank_file, tmp_path):
    path = Path(shutil.copy(bank_file, tmp_path))
    draft = tmp_path / f".{path.name}.123.part"  # as version 0.1.0 left it
    draft.touch(0o444)
    path.chmod(0o444)
    with pytest.raises(sb.InputError, match="it is read-only"):
        sb.generate("spiderette", 2, count=13, out=tmp_path)
    assert not list(tmp_path.glob("*.part"))
    path.chmod(0o644)
    assert sb.generate("spiderette", 2, count=13, out=tmp_path)[0].added == 1
    assert list(tmp_path.iterdir()) == [path]


def test_on_windows_an_unwritable_folder_is_tried_once(tmp_path, monkeypatch):
    tries = []

    def refuse(path, *_):
        tries.append(path)
        assert len(tries) == 1
        raise PermissionError(13, "Access is denied")

    with monkeypatch.context() as patch, pytest.raises(sb.InputError, match="access is denied"):
        patch.setattr(os, "open", refuse)
        # There, `os.access` calls every folder writable, so tempfile goes on to another name.
        patch.setattr(tempfile, "_os", SimpleNamespace(**vars(os) | {"name": "nt"}))
        patch.setattr(tempfile, "_O_TMPFILE_WORKS", False)
        files.prepare_folder(tmp_path)


def test_on_windows_62_jobs_make_the_largest_pool_and_workers_ignore_ctrl_c(monkeypatch):
    ignoring = []
    kernel = SimpleNamespace(SetConsoleCtrlHandler=lambda _, ignore: ignoring.append(ignore))
    with workers.local_workers(2):  # loads the modules that look at the platform on import
        pass
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(workers.ProcessPoolExecutor, "submit", lambda *_: ignoring.append("start"))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        with workers.local_workers(workers.check_jobs(62)) as pool:
            pool.executor.submit(print)
    assert (pool.count, ignoring) == (61, [True, "start", False])


@pytest.fixture
def mac(monkeypatch, tmp_path):
    monkeypatch.delenv("XDG_STATE_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(
        platformdirs, "user_state_path", lambda *name, **more: MacOS(*name, **more).user_state_path
    )
    monkeypatch.setattr(tasks, "solve_checked", lambda *_, **__: pytest.fail("solved again"))
    return tmp_path


def test_on_a_mac_rates_keeps_progress_in_the_library(mac):
    with contextlib.suppress(pytest.fail.Exception):
        sb.rates("spiderette", 1, deals=3)
    (path,) = mac.rglob("*.progress")
    assert path.parent == mac / "Library" / "Application Support" / "spiderbank"


def test_on_a_mac_rates_takes_up_what_the_first_release_left(mac):
    shutil.copytree(CASES / "format-1" / "state", mac / ".local" / "state" / "spiderbank")
    (rate,) = sb.rates("spiderette", 1, deals=10)
    assert (rate.won, rate.lost, list(mac.rglob("*.progress"))) == (8, 2, [])
