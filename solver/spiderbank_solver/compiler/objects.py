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
_WITH_NEWER_STEP = ("x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc")
"""The oldest x86-64 takes a third longer over a fair hint, so these hold the search twice."""
_CHOOSE_STEP = """
declare i32 @oldest_step(ptr, i32)
declare i32 @newer_step(ptr, i32)

; It asks the processor each time, since the library keeps no state.
define i32 @spiderbank_step(ptr %engine, i32 %nodes) uwtable {
    %first = call {i32, i32, i32, i32} asm "cpuid", "={ax},={bx},={cx},={dx},0,2"(i32 1, i32 0)
    %basic = extractvalue {i32, i32, i32, i32} %first, 2
    %wanted = and i32 u0x18980201, %basic ; SSE3 to AVX, POPCNT and XGETBV
    %has_basic = icmp eq i32 %wanted, u0x18980201
    br i1 %has_basic, label %further, label %oldest
further:
    %saved = call {i32, i32} asm sideeffect "xgetbv", "={ax},={dx},{cx}"(i32 0)
    %registers = extractvalue {i32, i32} %saved, 0
    %wide = and i32 %registers, 6 ; whether the system saves the wide registers
    %seventh = call {i32, i32, i32, i32} asm "cpuid", "={ax},={bx},={cx},={dx},0,2"(i32 7, i32 0)
    %extended = extractvalue {i32, i32, i32, i32} %seventh, 1
    %newest = and i32 %extended, u0x128 ; BMI, AVX2 and BMI2
    %found = or i32 %newest, %wide
    %has_all = icmp eq i32 %found, u0x12E
    br i1 %has_all, label %newer, label %oldest
newer:
    %quick = call i32 @newer_step(ptr %engine, i32 %nodes)
    ret i32 %quick
oldest:
    %plain = call i32 @oldest_step(ptr %engine, i32 %nodes)
    ret i32 %plain
}
"""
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


def _add_newer_step(module: Any, triple: str) -> None:
    newer = llvm.parse_assembly(_optimised(triple, False, _NEWER_FEATURES))
    module.get_function("spiderbank_step").name = "oldest_step"
    newer.get_function("spiderbank_step").name = "newer_step"
    module.link_in(newer)
    module.link_in(llvm.parse_assembly(_CHOOSE_STEP))
    for name in ("oldest_step", "newer_step"):
        module.get_function(name).linkage = "internal"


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
    if triple in _WITH_NEWER_STEP and not checked:
        _add_newer_step(module, triple)
    module.triple, module.data_layout = triple, str(machine.target_data)
    return bytes(machine.emit_object(module))
