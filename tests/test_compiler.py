"""The compiler and its cache, on a copy of the package with a tiny kernel in place of the real."""

import gzip
import os
import shutil
import subprocess
import sys
from pathlib import PureWindowsPath

import pytest
from support import ROOT

from spiderbank_solver.compiler import cache, engine

pytestmark = pytest.mark.slow

NOTED = """
import os
from numba.extending import intrinsic
from numba import types

def noted(name):
    @intrinsic
    def note(typing):
        def build(context, *_):
            with open(os.environ["TYPED"], "a") as file:
                print(name, file=file)
        return types.void(), build
    return note
"""
SEARCH = """
from spiderbank_solver.kernel.jit import entry
from spiderbank_solver.kernel.noted import noted
from spiderbank_solver.kernel.{0}_step import step
note = noted("{0}")

@entry
def {0}(space, index):
    note()
    return space.numbers[index] + step(index)
"""
STEP = """
import numpy as np
from spiderbank_solver.kernel.jit import routine
TABLE, TUPLE = np.array([[1, 2], [3, 4]], "i2"), (10, 20)

@routine
def step(index):
    return TABLE[index & 1, 1] + TUPLE[index & 1]
"""
API = """
from spiderbank_solver.kernel.jit import record, routine
from spiderbank_solver.kernel.left import left
from spiderbank_solver.kernel.memory import record_at
from spiderbank_solver.kernel.noted import noted
from spiderbank_solver.kernel.right import right
SPACE, note = record(numbers=("i1", 2)), noted("api")

@routine
def both(address, index, large):
    note()
    space = record_at(address, SPACE)
    return left(space, index) + right(space, index) + large
"""
INTERFACE = """
from spiderbank_solver.interface.shapes import INTEGER, LONG, Function, Parameter
GIVEN = Parameter("address", "bytes"), Parameter("index", INTEGER), Parameter("large", LONG)
FUNCTIONS = [Function("both", GIVEN, "", LONG)]
"""
CALL = """
import sys
from spiderbank_solver import compiler
print(compiler.load().both(bytes([5, 7, 0]), {index}, 2**40) - 2**40)
assert not {{"numba", "numpy", "pickle"}} & set(sys.modules)
"""
SHIP = "from spiderbank_solver.compiler import engine; engine.write_shipped()"
RIGHT = 2 * (7 + 4 + 20)
ALL = ["api", "left", "right"]


class Package:
    def __init__(self, folder):
        self.folder, self.cache = folder, folder / "cache"
        self.root = folder / "spiderbank_solver"

    def edit(self, name, old, new):
        path = self.root / name
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    def start(self, code, **settings):
        settings |= {"NUMBA_CACHE_DIR": str(self.cache), "TYPED": str(self.folder / "typed")}
        return subprocess.Popen(
            [sys.executable, "-B", "-c", code],
            cwd=self.folder,
            env=os.environ | settings,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )

    def run(self, code):
        process = self.start(code)
        out, said = process.communicate()
        assert process.returncode == 0, said
        return out, said

    def typed(self):
        """The parts that Numba typed since the last look."""
        path = self.folder / "typed"
        names = sorted(path.read_text().split()) if path.exists() else []
        path.unlink(missing_ok=True)
        return names

    def call(self):
        """The answer, whether it said that it was compiling, and what was typed."""
        out, said = self.run(CALL.format(index=1))
        return int(out), "Compiling the engine" in said, self.typed()


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    package = Package(tmp_path_factory.mktemp("tiny"))
    source = ROOT / "solver" / "spiderbank_solver"
    shutil.copytree(source / "compiler", package.root / "compiler", ignore=lambda *_: ["typed.gz"])
    files = {"__init__": "", "kernel/api": API, "kernel/noted": NOTED}
    files["interface/functions"] = INTERFACE
    for name in ("kernel/jit", "kernel/memory", "interface/shapes"):
        files[name] = (source / f"{name}.py").read_text()
    for name in ("left", "right"):
        files |= {f"kernel/{name}": SEARCH.format(name), f"kernel/{name}_step": STEP}
    for name, text in files.items():
        (package.root / name).parent.mkdir(exist_ok=True)
        (package.root / f"{name}.py").write_text(text)
    assert package.call() == (RIGHT, True, ALL)
    return package


@pytest.fixture
def package(compiled, tmp_path):
    shutil.copytree(compiled.folder, tmp_path, dirs_exist_ok=True)
    return Package(tmp_path)


def test_an_edit_retypes_only_what_imports_it(package):
    assert package.call() == (RIGHT, False, [])
    package.edit("kernel/left_step.py", "(10, 20)", "(10, 21)")
    assert package.call() == (RIGHT + 1, True, ["api", "left"])
    package.edit("kernel/api.py", "+ large", "+ large + 1")
    assert package.call() == (RIGHT + 2, True, ["api"])


def test_python_calls_an_entry_that_the_engine_compiled(package):
    out, _ = package.run("""
from spiderbank_solver.kernel import api, jit
space = jit.allocate(api.SPACE)
space["numbers"] = 5, -7
print(api.left(space, 0), api.left(space, 1))""")
    assert (out.split(), package.typed()) == (["17", "17"], [])


def test_numba_disable_jit_holds_only_for_the_caller_s_own_code(package, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    package.edit("kernel/api.py", "+ large", "+ max(large, 0)")
    assert package.call() == (RIGHT, True, ["api"])
    package.edit("kernel/left_step.py", "index & 1]\n", "min(index, 1)]\n")
    package.run("""
import numba
from spiderbank_solver.kernel import api, jit
assert api.left(jit.allocate(api.SPACE), 0) == 12
assert numba.njit(plain := lambda: 0) is plain""")


def test_the_caller_s_own_numba_code_compiles_before_and_after_an_entry(package):
    package.edit("kernel/left_step.py", "index & 1]\n", "min(index, 1)]\n")
    package.run("""
import numba
from spiderbank_solver.kernel import api, jit
assert numba.njit(lambda n: min(n, 1))(5) == 1
assert api.left(jit.allocate(api.SPACE), 0) == 12
assert numba.njit(lambda n: min(n, 2))(5) == 2""")


def test_damaged_files_are_compiled_again_and_mended(package):
    damages = (
        lambda whole: b"",
        lambda whole: whole[: len(whole) // 2],
        lambda whole: whole[:200] + bytes(99) + whole[299:],
        lambda whole: gzip.compress(b"\x80\x04 a pickle"),
    )
    paths = sorted(package.cache.glob("*.code"))
    assert len(paths) >= len(damages)
    for number, path in enumerate(paths):
        path.write_bytes(damages[number % len(damages)](path.read_bytes()))
    assert [package.call(), package.call()] == [(RIGHT, True, ALL), (RIGHT, False, [])]
    # The Store's Python sends writes to AppData here, and Windows stops at 260 characters.
    store = PureWindowsPath(
        "C:/Users", "x" * 20, "AppData/Local/Packages",
        "PythonSoftwareFoundation.Python.3.13_qbz5n2kfra8p0/LocalCache/Local/spiderbank/Cache",
    )  # fmt: skip
    assert len(str(store / paths[0].name)) + len(".draft123") < 260


def test_a_cache_that_cannot_be_written_only_costs_a_compile(package):
    shutil.rmtree(package.cache)
    package.cache.write_text("a file where the folder should be")
    assert package.call() == (RIGHT, True, ALL)


def test_processes_wait_for_one_compile(package):
    shutil.rmtree(package.cache)
    processes = [package.start(CALL.format(index=1)) for _ in range(3)]
    assert [int(process.communicate()[0]) for process in processes] == [RIGHT] * 3
    assert package.typed() == ALL


def test_shipped_ir_is_used_only_while_it_is_current_and_readable(package):
    package.run(SHIP)
    shutil.rmtree(package.cache)
    assert package.call() == (RIGHT, True, [])
    shutil.rmtree(package.cache)
    path = package.root / "compiler" / "typed.gz"
    shipped = cache.read(path)
    path.write_bytes(cache.pack(shipped | {"llvm": b"999"}))
    assert package.call() == (RIGHT, True, ALL)
    path.write_bytes(cache.pack(shipped))
    package.edit("kernel/right_step.py", "[3, 4]", "[3, 5]")
    assert package.call() == (RIGHT + 1, True, ["api", "right"])


def test_a_checked_build_names_the_function_that_overran(package):
    package.run(SHIP)
    code = CALL.format(index=1) + CALL.format(index=2)
    out, said = package.start(code, NUMBA_BOUNDSCHECK="1").communicate()
    assert sorted(out.replace("  ", "").splitlines()) == [
        str(RIGHT),
        "failed in both",
        "failed in left",
    ]
    assert "IndexError: spiderbank_both failed a bounds check" in said


def test_a_fault_in_the_kernel_is_shown(package):
    package.edit("kernel/api.py", "+ large", "+ space.missing")
    said = package.start(CALL.format(index=1)).communicate()[1]
    assert "the kernel could not be compiled" in said and "'missing'" in said


def test_the_same_module_runs_as_webassembly(package):
    package.run("""
from pathlib import Path
from spiderbank_solver.compiler.webassembly import compile_module
Path("tiny.wasm").write_bytes(compile_module())""")
    script = """
const module = new WebAssembly.Module(require("fs").readFileSync("tiny.wasm"));
const { memory, __heap_base, spiderbank_both } = new WebAssembly.Instance(module).exports;
memory.grow(1);
new Uint8Array(memory.buffer).set([5, 7], __heap_base.value);
console.log(String(spiderbank_both(__heap_base.value, 1, 2n ** 40n) - 2n ** 40n));"""
    assert int(subprocess.check_output(["node", "-e", script], cwd=package.folder)) == RIGHT


def test_the_package_ships_the_kernel_as_it_is_now():
    shipped = cache.read(engine.SHIPPED)
    assert shipped["sources"].decode() == engine.engine_digest(), "run scripts/type_kernel.py"
