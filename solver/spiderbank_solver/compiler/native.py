"""The engine as a native library for each platform, built on any of them. Zig is the linker."""

import shutil
import struct
import subprocess
import tempfile
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import llvmlite.binding as llvm

from spiderbank_solver.compiler import engine
from spiderbank_solver.compiler.cache import Bundle, cached
from spiderbank_solver.compiler.objects import (
    has_newer_step,
    machine_for,
    object_for,
    objects_digest,
)
from spiderbank_solver.errors import SpiderbankError, import_extra

C_FUNCTIONS = ("memcpy", "memmove", "memset")
"""All that a library for Linux, Android or Windows may import."""
_FAT_PAGE_BITS = 14
_CHOOSE_STEP = Path(__file__).with_name("choose_step.c")


class Target(NamedTuple):
    link: Callable[["_Workshop"], Bundle]
    triples: tuple[str, ...]
    """Apple's libraries hold the code of several processors."""


def zig_folder() -> Path:
    return Path(import_extra("ziglang", "sdk", "building the libraries").__path__[0])


class _Workshop(NamedTuple):
    """A folder that holds `<triple>.o` for each of a target's triples."""

    folder: Path
    triples: tuple[str, ...]
    checked: bool

    @property
    def imports(self) -> tuple[str, ...]:
        return (*C_FUNCTIONS, "puts", "fflush") if self.checked else C_FUNCTIONS

    def objects(self) -> str:
        """Of a target that has one triple."""
        (triple,) = self.triples
        if not has_newer_step(triple, self.checked):
            return f"{triple}.o"
        shutil.copy(_CHOOSE_STEP, self.folder)
        system = "windows" if "windows" in triple else "linux"
        self.zig(
            f"cc -target x86_64-{system}-gnu -c -O2 -g0 -fPIC -ffreestanding -fno-stack-protector"
            f" {_CHOOSE_STEP.name} -o choice.o"
        )
        return f"{triple}.o choice.o"

    def zig(self, words: str) -> None:
        program = zig_folder() / "zig"
        done = subprocess.run([program, *words.split()], cwd=self.folder, capture_output=True)
        if done.returncode:
            raise SpiderbankError(f"the linker failed: {done.stderr.decode(errors='replace')}")

    def take(self, *names: str) -> Bundle:
        return {name: (self.folder / name).read_bytes() for name in names}


def _elf(shop: _Workshop) -> Bundle:
    (triple,) = shop.triples
    c_library = "libc.so" if "android" in triple else "libc.so.6"
    # The linker needs only the names of the C library's functions, so we need no system's own.
    stubs = "".join(f"define void @{name}() {{ ret void }}\n" for name in shop.imports)
    (shop.folder / "c.o").write_bytes(machine_for(triple).emit_object(llvm.parse_assembly(stubs)))
    shop.zig(f"ld.lld -shared -soname {c_library} c.o -o c.so")
    page = 1 << 14 if "android" in triple else 1 << 16
    shop.zig(
        f"ld.lld -shared -soname libspiderbank.so {shop.objects()} c.so -o libspiderbank.so"
        f" --strip-all -z max-page-size={page} -z common-page-size={page} -z now -z noexecstack"
        " --no-undefined --hash-style=both --build-id=sha1 --eh-frame-hdr"
    )
    return shop.take("libspiderbank.so")


def _elf_with_division(shop: _Workshop) -> Bundle:
    """ARMv7 divides by calling functions that Android does not offer, so Zig adds its own."""
    shop.zig(
        f"build-lib -dynamic -target arm-linux-androideabi -OReleaseFast {shop.triples[0]}.o"
        " -fstrip --name spiderbank -fsoname=libspiderbank.so -z defs --build-id=sha1"
        " -z max-page-size=16384 -z common-page-size=16384"
    )
    return shop.take("libspiderbank.so")


def _dll(shop: _Workshop) -> Bundle:
    for library, names in (("msvcrt", shop.imports), ("kernel32", ("__chkstk",))):
        (shop.folder / f"{library}.def").write_text("\n".join(["EXPORTS", *names]))
        shop.zig(f"dlltool -m i386:x86-64 -d {library}.def -D {library}.dll -l {library}.lib")
    exports = " ".join(f"-export:{export.name}" for export in engine.exports())
    shop.zig(
        f"lld-link -dll -noentry -nodefaultlib -Brepro {shop.objects()} msvcrt.lib kernel32.lib"
        f" -out:spiderbank.dll -implib:spiderbank.lib {exports}"
    )
    return shop.take("spiderbank.dll", "spiderbank.lib")


def _dylib(shop: _Workshop) -> Bundle:
    for triple in shop.triples:
        processor, _, system = triple.replace("arm64", "aarch64").split("-")
        shop.zig(
            f"build-lib -dynamic -target {processor}-{system.replace('macos', 'macos.')} {triple}.o"
            f" -OReleaseFast -fstrip -fno-compiler-rt -femit-bin={triple} --name spiderbank"
            " -install_name @rpath/libspiderbank.dylib -headerpad_max_install_names"
        )
    return {"libspiderbank.dylib": _universal(shop)}


def _archive(shop: _Workshop) -> Bundle:
    for triple in shop.triples:
        shop.zig(f"ar --format=darwin rcsD {triple} {triple}.o")
    return {"libspiderbank.a": _universal(shop)}


def _universal(shop: _Workshop) -> bytes:
    """Apple's file of one part for each processor, as `lipo` would make it."""
    parts = shop.take(*shop.triples)
    if len(parts) == 1:
        return parts[shop.triples[0]]
    page = 1 << _FAT_PAGE_BITS
    head, body = struct.pack(">2I", 0xCAFEBABE, len(parts)), b""
    for triple, part in parts.items():
        processor = struct.unpack_from("<2I", (shop.folder / f"{triple}.o").read_bytes(), 4)
        body += bytes(-len(body) % page)
        head += struct.pack(">5I", *processor, page + len(body), len(part), _FAT_PAGE_BITS)
        body += part
    return head.ljust(page, b"\0") + body


TARGETS = {
    "android-arm64": Target(_elf, ("aarch64-unknown-linux-android21",)),
    "android-armv7": Target(_elf_with_division, ("thumbv7-unknown-linux-androideabi21",)),
    "android-x64": Target(_elf, ("x86_64-unknown-linux-android21",)),
    "ios": Target(_archive, ("arm64-apple-ios12.0",)),
    "ios-simulator": Target(
        _archive, ("arm64-apple-ios14.0-simulator", "x86_64-apple-ios12.0-simulator")
    ),
    "linux-arm64": Target(_elf, ("aarch64-unknown-linux-gnu",)),
    "linux-x64": Target(_elf, ("x86_64-unknown-linux-gnu",)),
    "macos": Target(_dylib, ("arm64-apple-macos11.0", "x86_64-apple-macos10.15")),
    "windows-x64": Target(_dll, ("x86_64-pc-windows-msvc",)),
}


def build(name: str, *, checked: bool = False) -> Bundle:
    """A target's files, by name. A `checked` library returns `backend.FAULTS` on an overrun."""
    target = TARGETS[name]

    def link() -> Bundle:
        with tempfile.TemporaryDirectory() as folder:
            for triple in target.triples:
                Path(folder, f"{triple}.o").write_bytes(object_for(triple, checked=checked))
            return target.link(_Workshop(Path(folder), target.triples, checked))

    zig_folder()
    tools = [path.read_text(encoding="utf-8") for path in (Path(__file__), _CHOOSE_STEP)]
    return cached(objects_digest(name, str(checked), version("ziglang"), *tools), link)
