"""The engine as a WebAssembly module. It needs `wasm-ld`, from LLVM's lld."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import llvmlite.binding as llvm

from spiderbank_solver.compiler import backend, engine
from spiderbank_solver.compiler.sources import digest

_FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint"
_STACK_BYTES = 1 << 19


def stamp() -> int:
    """Changes with any source that goes into the module."""
    return int(digest(engine.engine_digest(), Path(__file__).read_text("utf-8")), 16) % 2**31


def compile_module() -> bytes:
    """It imports nothing, and exports the interface, `stamp()`, `memory` and `__heap_base`.

    The memory may grow, and from `__heap_base` on it is the host's.
    """
    linker = shutil.which("wasm-ld")
    if linker is None:
        raise SystemExit("wasm-ld is not on the PATH: install lld")
    machine = backend.other_machine("wasm32-unknown-unknown", features=_FEATURES, reloc="static")
    module = engine.whole_module()
    module.link_in(llvm.parse_assembly(f"define i32 @stamp() {{ ret i32 {stamp()} }}"))
    # Calls are dear in WebAssembly. Unrolling and vectorising cost bytes, for little.
    backend.optimise(
        module, machine, inlining_threshold=1000, loop_unrolling=False, loop_vectorization=False
    )
    names = ["stamp", "__heap_base", *(export.name for export in engine.exports())]
    options = ["--no-entry", "--strip-all", "--stack-first", f"-zstack-size={_STACK_BYTES}"]
    options += [f"--export={name}" for name in names]
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "kernel.o"), Path(folder, "kernel.wasm")
        source.write_bytes(machine.emit_object(module))
        subprocess.run([linker, *options, source, "-o", output], check=True)
        return output.read_bytes()
