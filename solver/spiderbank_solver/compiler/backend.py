"""Machine code from typed IR, and loading it into this process. None of it needs a linker."""

import os
import threading
from collections.abc import Collection, Iterable
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import llvmlite
import llvmlite.binding as llvm

from spiderbank_solver.compiler.cache import Bundle, cached
from spiderbank_solver.compiler.sources import digest

FAULTS = {"int32": -(2**31), "int64": -(2**63)}
"""What an exported function returns if the kernel fails a bounds check."""

_loaded: list[Any] = []
"""Code lives as long as the LLVM engine that loaded it."""
_loading = threading.Lock()


class Export(NamedTuple):
    """A C function. Each type is `int32`, `int64` or, for a parameter, `pointer`."""

    name: str
    returns: str
    parameters: tuple[str, ...]


def checks_bounds() -> bool:
    return os.environ.get("NUMBA_BOUNDSCHECK", "0") not in ("", "0")


def _this_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(
        cpu=llvm.get_host_cpu_name(),
        features=llvm.get_host_cpu_features().flatten(),
        opt=3,
        reloc={"x86": "static", "ppc": "pic"}.get(target.name[:3], "default"),
        jit=True,
    )


@cache
def machine_digest() -> str:
    """Of all but the IR that decides this machine's code."""
    processor = llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    tools = llvmlite.__version__, Path(__file__).read_bytes()
    return digest(llvm.get_process_triple(), *processor, *tools)


def other_machine(triple: str, cpu: str = "", features: str = "", reloc: str = "pic") -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    return llvm.Target.from_triple(triple).create_target_machine(
        cpu=cpu, features=features, opt=3, reloc=reloc, codemodel="default"
    )


def drop_unused(module: Any) -> None:
    passes = llvm.create_new_module_pass_manager()
    passes.add_global_dead_code_eliminate_pass()
    tuning = llvm.create_pipeline_tuning_options(speed_level=0)
    passes.run(module, llvm.create_pass_builder(_this_machine(), tuning))


def link(modules: Iterable[bytes], exports: Collection[str] | None = None) -> Any:
    """One module, with one copy of each kernel function. Without `exports`, it keeps all."""
    module, *others = map(llvm.parse_bitcode, modules)
    for other in others:
        module.link_in(other)
    for function in module.functions:
        is_shared = function.linkage == llvm.Linkage.linkonce_odr
        is_unwanted = exports is not None and function.name not in exports
        if is_shared or (is_unwanted and not function.is_declaration):
            function.linkage = "internal"
    return module


def optimise(module: Any, machine: Any, **settings: int) -> None:
    """`settings` are those of LLVM's pipeline tuning options."""
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    for name, value in (
        {"loop_vectorization": True, "slp_vectorization": False} | settings
    ).items():
        setattr(tuning, name, value)
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)


def _object_for_here(bitcode: bytes) -> Bundle:
    module, machine = link([bitcode]), _this_machine()
    optimise(module, machine)
    return {"object": machine.emit_object(module)}


def processor() -> str:
    return str(llvm.get_process_triple()).split("-")[0].replace("arm64", "aarch64")


def object_as_it_is(bitcode: bytes) -> bytes:
    """Of a module that is optimised already, for this kind of processor."""
    module, machine = llvm.parse_bitcode(bitcode), _this_machine()
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    return bytes(machine.emit_object(module))


def objects_for_here(modules: Bundle) -> Bundle:
    """An object file for each module, each cached apart."""
    return {
        name: cached(digest(code, machine_digest()), partial(_object_for_here, code))["object"]
        for name, code in modules.items()
    }


def load(objects: Bundle, symbols: Iterable[str]) -> list[int]:
    """The address of each symbol."""
    with _loading:
        engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _this_machine())
        for content in objects.values():
            engine.add_object_file(llvm.ObjectFileRef.from_data(content))
        engine.finalize_object()
        _loaded.append(engine)
        return [engine.get_function_address(symbol) for symbol in symbols]
