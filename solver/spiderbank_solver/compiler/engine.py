"""The functions of the interface: their typed IR, and their machine code in this process."""

import ctypes
import os
import sys
from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any

import llvmlite.binding as llvm

from spiderbank_solver.compiler import backend, cache
from spiderbank_solver.compiler.sources import COMPILER, PACKAGE, digest, source_digest
from spiderbank_solver.interface.functions import FUNCTIONS
from spiderbank_solver.interface.shapes import LONG, Struct

PREFIX = "spiderbank_"
SHIPPED = COMPILER / "typed.gz"
"""The typed engine, which is the same on every machine, and that optimised for the usual ones."""
_USUAL_PROCESSORS = {"x86_64": "x86-64-v3", "aarch64": "generic"}
"""The model only guides the optimiser: what it gives suits any processor of that kind."""

_C_TYPES = {"int32": ctypes.c_int32, "int64": ctypes.c_int64, "pointer": ctypes.c_void_p}


def passed_as(shape: object) -> str:
    if isinstance(shape, Struct | str):
        return "pointer"
    return "int64" if shape == LONG else "int32"


def exports() -> list[backend.Export]:
    return [
        backend.Export(
            PREFIX + function.name,
            passed_as(function.returns),
            tuple(passed_as(parameter.shape) for parameter in function.parameters),
        )
        for function in FUNCTIONS
    ]


def engine_digest() -> str:
    """Changes with any source that goes into the engine."""
    sources = PACKAGE / "kernel" / "api.py", PACKAGE / "interface" / "functions.py"
    return digest(*map(source_digest, sources))


def _shipped() -> cache.Bundle:
    """Empty if the kernel has been edited since, or if a later LLVM wrote it."""
    shipped = cache.read(SHIPPED)
    if shipped is None or shipped["sources"].decode() != engine_digest():
        return {}
    return shipped if int(shipped["llvm"]) <= llvm.llvm_version_info[0] else {}


def _type_in_child(checked: bool) -> cache.Bundle:
    """So that the caller's process never holds Numba, nor shares its own settings for Numba."""
    import subprocess

    settings = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    settings["NUMBA_CACHE_DIR"] = str(cache.cache_folder())
    settings["PYTHONPATH"] = os.pathsep.join([str(PACKAGE.parent), *sys.path])
    if checked:
        settings["NUMBA_BOUNDSCHECK"] = "1"
    words = [sys.executable, "-P", "-m", __name__]
    done = subprocess.run(words, env=settings, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        said = done.stderr.decode(errors="replace")
        raise RuntimeError(f"the kernel could not be compiled:\n{said}")
    return cache.unpack(done.stdout)


def typed_modules(*, checked: bool = False) -> cache.Bundle:
    """As shipped, unless the kernel has been edited or bounds are to be checked."""
    if not checked and (shipped := _shipped()):
        return {"engine": shipped["engine"]}
    key = digest(engine_digest(), f"{llvm.llvm_version_info} {checked}")
    return cache.cached(key, lambda: _type_in_child(checked))


def whole_module(*, checked: bool = False) -> Any:
    """The engine as one LLVM module for any target, which exports the interface and no more."""
    names = [export.name for export in exports()]
    module = backend.link(typed_modules(checked=checked).values(), names)
    backend.drop_unused(module)
    return module


def write_shipped() -> None:
    SHIPPED.unlink(missing_ok=True)
    about = {"sources": engine_digest(), "llvm": str(llvm.llvm_version_info[0])}
    bundle = {name: text.encode() for name, text in about.items()}
    bundle["engine"] = whole_module().as_bitcode()
    for processor, model in _USUAL_PROCESSORS.items():
        module = llvm.parse_bitcode(bundle["engine"])
        backend.optimise(module, backend.other_machine(f"{processor}-unknown-none-eabi", model))
        bundle[processor] = module.as_bitcode()
    SHIPPED.write_bytes(cache.pack(bundle, 9))


def _objects(checked: bool) -> cache.Bundle:
    if not checked and (optimised := _shipped().get(backend.processor())):
        return {"engine": backend.object_as_it_is(optimised)}
    return backend.objects_for_here(typed_modules(checked=checked))


def load_functions() -> SimpleNamespace:
    checked = backend.checks_bounds()
    objects = cache.cached(
        digest(engine_digest(), backend.machine_digest(), str(checked)),
        lambda: _objects(checked),
    )
    return functions_at(backend.load(objects, [export.name for export in exports()]))


def functions_at(addresses: Sequence[Any]) -> SimpleNamespace:
    functions = {}
    for export, address in zip(exports(), addresses, strict=True):
        kinds = (_C_TYPES[kind] for kind in (export.returns, *export.parameters))
        function = functions[export.name.removeprefix(PREFIX)] = ctypes.CFUNCTYPE(*kinds)(address)
        function.errcheck = _fault_check(export)
    return SimpleNamespace(**functions)


def _fault_check(export: backend.Export) -> Callable[..., Any]:
    def check(result: int, *_: Any) -> int:
        if result == backend.FAULTS[export.returns]:
            raise IndexError(f"{export.name} failed a bounds check, or raised an error")
        return result

    return check


def _type_here() -> cache.Bundle:
    from spiderbank_solver.compiler.frontend import type_exports
    from spiderbank_solver.kernel import api

    functions = [(export, getattr(api, export.name.removeprefix(PREFIX))) for export in exports()]
    return type_exports("engine", functions)


if __name__ == "__main__":
    result, sys.stdout = sys.stdout.buffer, sys.stderr
    result.write(cache.pack(_type_here()))
