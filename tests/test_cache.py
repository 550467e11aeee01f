"""The cache of compiled code, on a copy of the kernel with one tiny entry point added."""

import os
import shutil
import subprocess
import sys
from pathlib import PureWindowsPath

import pytest
from support import ROOT

PROBE = """
from spiderbank_solver.kernel import bits
from spiderbank_solver.kernel.jit import entry

@entry
def probe(space):
    return bits.rank_of(space.card)
"""
CODE = """
from numba.core import event
from spiderbank_solver.kernel.jit import allocate, record
from spiderbank_solver.kernel.probe import probe

space = allocate(record(card="i8"))
space["card"] = 26
with event.install_recorder("numba:compile") as compiles:
    print(probe(space), "compiled" if compiles.buffer else "loaded")
"""
COMPILED, LOADED = "10 compiled", "10 loaded"


@pytest.fixture
def kernel(tmp_path):
    source, ignored = ROOT / "solver" / "spiderbank_solver", shutil.ignore_patterns("data")
    shutil.copytree(source, tmp_path / source.name, ignore=ignored)
    (tmp_path / source.name / "kernel" / "probe.py").write_text(PROBE)
    return tmp_path / source.name / "kernel"


def probe(folder):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder / "cache")}
    words = [sys.executable, "-c", CODE]
    return subprocess.check_output(words, cwd=folder, env=environment, text=True).strip()


@pytest.mark.slow
def test_an_edit_to_a_callee_in_another_file_is_not_hidden(kernel, tmp_path):
    assert [probe(tmp_path), probe(tmp_path)] == [COMPILED, LOADED]
    callee = kernel / "bits.py"
    callee.write_text(callee.read_text().replace("return card & 15", "return card & 7"))
    assert probe(tmp_path) == "2 compiled"


@pytest.mark.slow
def test_a_damaged_file_is_compiled_again_and_mended(kernel, tmp_path):
    probe(tmp_path)
    (path,) = (tmp_path / "cache").iterdir()
    whole = path.read_bytes()
    for damaged in (b"", whole[: len(whole) // 2], whole[:200] + bytes(99) + whole[299:]):
        path.write_bytes(damaged)
        assert probe(tmp_path) == COMPILED
    assert probe(tmp_path) == LOADED
    # The Store's Python sends writes to AppData here, and Windows stops at 260 characters.
    store = PureWindowsPath(
        "C:/Users", "x" * 20, "AppData/Local/Packages",
        "PythonSoftwareFoundation.Python.3.13_qbz5n2kfra8p0/LocalCache/Local/spiderbank/Cache",
    )  # fmt: skip
    assert len(str(store / path.name)) + len(".draft123") < 260


@pytest.mark.slow
def test_a_cache_that_cannot_be_written_only_costs_a_compile(kernel, tmp_path):
    (tmp_path / "cache").write_text("a file where the folder should be")
    assert probe(tmp_path) == COMPILED


@pytest.mark.slow
def test_numba_disable_jit_holds_only_for_the_caller_s_own_code(kernel, tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    own_code = "import numba; assert numba.njit(plain := lambda: 0) is plain"
    monkeypatch.setattr(sys.modules[__name__], "CODE", CODE + own_code)
    assert [probe(tmp_path), probe(tmp_path)] == [COMPILED, LOADED]
