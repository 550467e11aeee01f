"""Numba functions as one WebAssembly module. It needs `wasm-ld`, from LLVM's lld."""

import inspect
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
import numba
import numpy as np

from spiderbank_solver.kernel import jit

_TRIPLE = "wasm32-unknown-unknown"
_FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint"
_STACK_BYTES = 1 << 19


def compile_module(
    entries: Mapping[Any, np.dtype[np.void]], *, stamp: int, first_free: int, most_bytes: int
) -> bytes:
    """Each entry takes the address of its record, then doubles, and returns a double.

    The module also exports `stamp()` and `memory`, of which it keeps all before `first_free`.
    """
    linker = shutil.which("wasm-ld")
    if linker is None:
        raise SystemExit("wasm-ld is not on the PATH: install lld")
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(features=_FEATURES, opt=3)
    module = _parse(f"define i32 @stamp() {{ ret i32 {stamp} }}", machine)
    for entry, record in entries.items():
        module.link_in(_parse(_exported(entry, record), machine))
    exports = ["stamp", *(entry.__name__ for entry in entries)]
    for symbol in [*module.functions, *module.global_variables]:
        if not symbol.is_declaration and symbol.name not in exports:
            symbol.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_unrolling = tuning.loop_vectorization = False  # they cost bytes, for little
    tuning.inlining_threshold = 1000  # calls are dear in WebAssembly
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "kernel.o"), Path(folder, "kernel.wasm")
        source.write_bytes(machine.emit_object(module))
        options = ["--no-entry", "--strip-all", "--stack-first", f"-zstack-size={_STACK_BYTES}"]
        options += [f"--export={name}" for name in exports]
        options += [f"--initial-memory={first_free}", f"--max-memory={most_bytes}"]
        subprocess.run([linker, *options, source, "-o", output], check=True)
        return output.read_bytes()


def _parse(text: str, machine: Any) -> Any:
    module = llvm.parse_assembly(text)
    module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
    return module


def _exported(entry: Any, record: np.dtype[np.void]) -> str:
    """An entry's code, behind a plain function. Numba's own returns a status, and may raise."""
    numbers = range(len(inspect.signature(entry).parameters) - 1)
    signature = (numba.from_dtype(record), *(numba.int64 for _ in numbers))
    compiled = numba.njit(no_cpython_wrapper=True, **jit._OPTIONS)(entry.__wrapped__)
    compiled.compile(signature)
    result = compiled.overloads[signature]
    if numba.types.unliteral(result.signature.return_type) not in (numba.int64, numba.none):
        raise TypeError(f"{entry.__name__} must return an int64 or nothing")
    parameters = "".join(f", double %given{n}" for n in numbers)
    conversions = "\n".join(f"%number{n} = fptosi double %given{n} to i64" for n in numbers)
    arguments = "".join(f", i64 %number{n}" for n in numbers)
    return f"""{compiled.inspect_llvm(signature)}
        define double @{entry.__name__}(ptr %space{parameters}) {{
            %result = alloca i64
            %raised = alloca ptr
            store i64 0, ptr %result
            {conversions}
            %status = call i32 @"{result.fndesc.llvm_func_name}"(
                ptr %result, ptr %raised, ptr %space{arguments})
            %failed = icmp sgt i32 %status, 0
            br i1 %failed, label %trap, label %done
        trap:
            call void @llvm.trap()
            unreachable
        done:
            %number = load i64, ptr %result
            %returned = sitofp i64 %number to double
            ret double %returned
        }}"""
