"""The engine as an object file for another system or processor."""

import re
from functools import partial
from pathlib import Path
from typing import Any

import llvmlite
import llvmlite.binding as llvm

from spiderbank_solver.compiler import backend, engine
from spiderbank_solver.compiler.cache import Bundle, cached
from spiderbank_solver.compiler.sources import digest

_OLDEST = {"x86_64": "x86-64", "arm64": "apple-a7"}
_ARMV7_FEATURES = "+neon,+vfp3"
_NEWER_FEATURES = "+avx2,+bmi,+bmi2,+popcnt"
_RINT = """
define internal double @rint(double %x) {
    %size = call double @llvm.fabs.f64(double %x)
    %raised = fadd double %size, 0x4330000000000000
    %whole = fsub double %raised, 0x4330000000000000
    %signed = call double @llvm.copysign.f64(double %whole, double %x)
    %is_small = fcmp olt double %size, 0x4330000000000000
    %result = select i1 %is_small, double %signed, double %x
    ret double %result
}
"""
"""Old processors round by a call, which Windows lacks. Adding 2^52 drops the fraction."""


def machine_for(triple: str, features: str = "") -> Any:
    """The oldest processor that the system runs on."""
    processor = triple.split("-")[0]
    features = _ARMV7_FEATURES if processor == "thumbv7" else features
    return backend.other_machine(triple, _OLDEST.get(processor, "generic"), features)


def objects_digest(*things: str) -> str:
    sources = (Path(path).read_bytes() for path in (__file__, backend.__file__))
    return digest(engine.engine_digest(), llvmlite.__version__, *sources, *things)


def _optimise(triple: str, checked: bool, features: str) -> Bundle:
    module = engine.whole_module(checked=checked)
    if features:
        module = backend.link([module.as_bitcode()], ["spiderbank_step"])
    backend.optimise(module, machine_for(triple, features))
    # Windows demands unwind tables and Apple frame pointers, and crash reports use both.
    attributes = 'uwtable "frame-pointer"="non-leaf"'
    if features:
        attributes += f' "target-features"="{features}"'
    text = re.sub(r"(?m)^(define .*) \{$", rf"\1 {attributes} {{", str(module))
    return {"text": text.encode()}


def _optimised(triple: str, checked: bool, features: str = "") -> str:
    """It takes half the time, and is the same for every system on one processor."""
    bare = triple.split("-")[0].replace("arm64", "aarch64") + "-unknown-none-eabi"
    key = objects_digest(bare, str(checked), features)
    return cached(key, partial(_optimise, bare, checked, features))["text"].decode()


def has_newer_step(triple: str, checked: bool) -> bool:
    """If so, its object lacks `spiderbank_step`, which choose_step.c supplies."""
    return triple in ("x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc") and not checked


def _add_newer_step(module: Any, triple: str) -> None:
    newer = llvm.parse_assembly(_optimised(triple, False, _NEWER_FEATURES))
    module.get_function("spiderbank_step").name = "oldest_step"
    newer.get_function("spiderbank_step").name = "newer_step"
    module.link_in(newer)
    for name in ("oldest_step", "newer_step"):
        module.get_function(name).visibility = "hidden"


def object_for(triple: str, *, checked: bool) -> bytes:
    text = _optimised(triple, checked)
    if "@llvm.rint" in text:
        text += _RINT
    if "windows" in triple:
        text += "@_fltused = global i32 0"  # Microsoft's linkers ask for it
    if "ios" in triple:  # Dart finds them by name, so an app's linker must not drop them as unused
        kept = [f"ptr @{export.name}" for export in engine.exports()]
        listed = f"[{len(kept)} x ptr] [{', '.join(kept)}]"
        text += f'@llvm.used = appending global {listed}, section "llvm.metadata"'
    machine, module = machine_for(triple), llvm.parse_assembly(text)
    if has_newer_step(triple, checked):
        _add_newer_step(module, triple)
    module.triple, module.data_layout = triple, str(machine.target_data)
    return bytes(machine.emit_object(module))
