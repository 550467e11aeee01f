"""`spiderbank sdk`: its folder and header, and the format of each library."""

import json
import plistlib
import re
import struct
import subprocess
import sys
from hashlib import sha256

import pytest
from sdk_support import run_in, write_sdk
from support import program, refused, run

from spiderbank._sdk.folder import PLACES
from spiderbank._sdk.header import header
from spiderbank._version import VERSION
from spiderbank_solver.compiler import native
from spiderbank_solver.interface.functions import FUNCTIONS
from spiderbank_solver.interface.structs import STRUCTS, WEIGHTS

EXPORTS = {f"spiderbank_{function.name}" for function in FUNCTIONS}
COPYING = {"memcpy", "memmove", "memset"}
slow = pytest.mark.slow


def tool(name, *words):
    return subprocess.check_output([program(f"llvm-{name}"), *words], text=True)


def symbols(path, *options):
    lines = tool("nm", "--format=just-symbols", *options, path).splitlines()
    return {line for line in lines if line and not line.endswith(":")}


def library(folder, target):
    (path,) = (write_sdk(folder, target) / PLACES[target]).glob("*spiderbank.[!l]*")
    return path


@pytest.mark.parametrize(
    "language", ["gcc -xc -std=c99", "g++ -xc++ -std=c++11", "gcc -xc -D__swift__"]
)
def test_the_header_compiles_with_the_declared_layout(language, tmp_path):
    (tmp_path / "spiderbank.h").write_text(header())
    lines = ["#include <stddef.h>", '#include "spiderbank.h"']
    for each in STRUCTS:
        for name, _, _, offset, _ in each.members:
            is_right = f"offsetof(Spiderbank{each.name}, {name}) == {offset}"
            lines.append(f"typedef char {each.name}_{name}[{is_right} ? 1 : -1];")
    compiler, *options = language.split()
    strict = ["-Wall", "-Wextra", "-Wconversion", "-pedantic", "-Werror", "-fsyntax-only", "-"]
    run_in(tmp_path, program(compiler), *options, "-I.", *strict, input="\n".join(lines))
    assert set(re.findall(r"(?m)^int\d+_t (\w+)\(", header())) == EXPORTS


@slow
def test_the_command_writes_a_folder_whose_example_wins(tmp_path):
    assert "linux-x64" in run("sdk --target linux-x64 --out", tmp_path).stdout
    assert {path.stem for path in (tmp_path / "weights").iterdir()} == set(WEIGHTS.values)
    assert "Permission is hereby granted" in (tmp_path / "LICENSE").read_text()
    assert "sentences" in json.loads((tmp_path / "sentences.json").read_text())
    assert not (tmp_path / "android").exists()
    (line,) = re.findall(r"cc play\.c .*", (tmp_path / "play.c").read_text())
    program("cc")
    moves = run_in(tmp_path, line, shell=True).splitlines()
    assert (moves[-1], len(moves) > 90) == ("Won", True)


@slow
def test_a_translation_is_not_overwritten(tmp_path):
    run("sdk --target linux-x64 --out", tmp_path)
    run("sdk --target linux-x64 --out", tmp_path)
    (tmp_path / "sentences.json").write_text("translated")
    assert "--force" in refused("sdk --target linux-x64 --out", tmp_path)
    assert (tmp_path / "sentences.json").read_text() == "translated"
    run("sdk --target linux-x64 --force --out", tmp_path)
    assert (tmp_path / "sentences.json").read_text() != "translated"


@slow
def test_each_package_holds_its_libraries_and_weights(tmp_path):
    run("sdk --target linux-x64 --out", tmp_path)
    run("sdk --target Android,windows --target ios --out", tmp_path)
    for target, platform, processor in (
        ("android-armv7", "Android: Android", "ARMv7"),
        ("ios", "iPhone: iOS", "AnyCPU"),
        ("windows-x64", "Standalone: Win64", "x86_64"),
    ):
        plugin, settings = sorted((tmp_path / "unity" / "Plugins" / target).iterdir())
        assert plugin.read_bytes() == (tmp_path / PLACES[target] / plugin.name).read_bytes()
        enabled = re.findall(
            r"(\w+: \w*)\s+second:\s+enabled: 1\s+\S+\s+CPU: (\w+)", settings.read_text()
        )
        editor = [("Editor: Editor", processor)] if "windows" in target else []
        assert enabled == [*editor, (platform, processor)]
    abis = {
        path.parent.name for path in tmp_path.glob("kotlin/src/main/jniLibs/*/libspiderbank.so")
    }
    assert abis == {"arm64-v8a", "armeabi-v7a", "x86_64"}
    assert json.loads((tmp_path / "unity" / "package.json").read_text())["version"] == VERSION
    assert "Zig" in (tmp_path / "kotlin" / "LICENSE-zig").read_text()


def test_bad_targets_are_refused(tmp_path):
    assert "'amiga': choose from android-arm64" in refused("sdk --target ios,amiga --out", tmp_path)
    assert "no target" in refused("sdk --target , --out", tmp_path)


def test_without_zig_it_names_the_extra(tmp_path):
    code = "import sys; sys.modules['ziglang'] = None; from spiderbank.__main__ import main; main()"
    words = [sys.executable, "-c", code, "sdk", "--out", tmp_path / "sdk"]
    done = subprocess.run(words, capture_output=True, text=True)
    assert (done.returncode, "the sdk extra" in done.stderr) == (2, True)
    assert not (tmp_path / "sdk").exists()


@slow
@pytest.mark.parametrize(
    ("target", "machine", "needs"),
    [
        ("android-arm64", "AArch64", ["libc.so"]),
        ("android-armv7", "ARM", []),
        ("android-x64", "X86-64", ["libc.so"]),
        ("linux-arm64", "AArch64", ["libc.so.6"]),
        ("linux-x64", "X86-64", ["libc.so.6"]),
    ],
)
def test_elf_libraries_are_what_their_loaders_demand(target, machine, needs, tmp_path):
    path = library(tmp_path, target)
    about = tool("readelf", "--file-header", "--segments", "--dynamic", "--sections", path)
    assert re.search(rf"Machine:.* {machine}\n", about) and "DYN (Shared object" in about
    assert "soname: [libspiderbank.so]" in about and "TEXTREL" not in about
    assert re.findall(r"Shared library: \[(.*)\]", about) == needs
    assert "(HASH)" in about and ".dynamic" in about
    page = 1 << 14 if "android" in target else 1 << 16
    segments = re.findall(r"(?m)^  (\w+) +((?:0x\w+ ){5})([RWE ]{3}) (0x\w+)", about)
    assert {"LOAD", "GNU_STACK", "GNU_RELRO"} <= {kind for kind, *_ in segments}
    for kind, numbers, rights, alignment in segments:
        offset, address, _, _, size = (int(number, 16) for number in numbers.split())
        assert "WE" not in rights
        assert kind != "LOAD" or (int(alignment, 16), (address - offset) % page) == (page, 0)
        assert kind != "GNU_RELRO" or (address + size) % page == 0
    assert not re.search(r" \.(data|bss) ", about), "the engine keeps no state of its own"
    assert symbols(path, "-D", "--defined-only") == EXPORTS
    assert symbols(path, "-D", "--undefined-only") <= COPYING
    if target == "android-arm64":  # Android keeps this register for its shadow call stack
        assert not re.search(r"\b[xw]18\b", tool("objdump", "-d", "--no-show-raw-insn", path))


@slow
def test_the_dll_is_what_windows_demands(tmp_path):
    path = library(tmp_path, "windows-x64")
    about = tool("readobj", "--file-headers", "--coff-imports", path)
    for wanted in ("MACHINE_AMD64", "FILE_DLL", "DYNAMIC_BASE", "NX_COMPAT", "HIGH_ENTROPY_VA"):
        assert wanted in about
    assert "ExceptionTableSize: 0x0\n" not in about and "ExceptionTableSize" in about
    assert set(re.findall(r"Name: (\S+)", about)) <= {"msvcrt.dll", "kernel32.dll"}
    assert set(re.findall(r"Symbol: (\w+)", about)) <= COPYING | {"__chkstk"}
    assert set(re.findall(r"Name: (\w+)", tool("readobj", "--coff-exports", path))) == EXPORTS


@slow
@pytest.mark.parametrize(
    ("target", "processor", "platform"),
    [
        ("ios", "arm64", r"platform ios\s"),
        ("ios-simulator", "arm64", "platform iossimulator"),
        ("ios-simulator", "x86_64", "platform iossimulator"),
        ("macos", "arm64", "platform macos"),
        ("macos", "x86_64", "platform macos"),
    ],
)
def test_apple_s_libraries_name_their_platform(target, processor, platform, tmp_path):
    path, arch = library(tmp_path, target), f"--arch={processor}"
    about = tool("objdump", "--macho", "--private-headers", arch, path)
    assert processor.upper() in about and re.search(platform, about)
    defined = symbols(path, arch, "--extern-only", "--defined-only")
    assert defined - {"__mh_dylib_header", "___dso_handle"} == {f"_{name}" for name in EXPORTS}
    systems = COPYING | {"bzero", "__bzero", "yld_stub_binder"}
    assert {name[1:] for name in symbols(path, arch, "--undefined-only")} <= systems
    if target == "macos":
        needs = re.findall(r"DYLIB\n.*\n +name (\S+)", about)
        assert needs == ["@rpath/libspiderbank.dylib", "/usr/lib/libSystem.B.dylib"]
    else:
        assert "[no dead strip] _spiderbank_step\n" in tool("nm", "-m", arch, path)
        assert path.read_bytes().count(b"__.SYMDEF") == len(native.TARGETS[target].triples)


@slow
def test_the_arm64_dylib_is_signed_as_macos_demands(tmp_path):
    path, thin = library(tmp_path, "macos"), tmp_path / "thin"
    whole = path.read_bytes()
    start, size = struct.unpack_from(">2I", whole, 16)
    thin.write_bytes(code := whole[start : start + size])
    about = tool("objdump", "--macho", "--private-headers", thin)
    end = int(re.search(r"LC_CODE_SIGNATURE\n.*\n +dataoff (\d+)", about)[1])
    directory = code.index(b"\xfa\xde\x0c\x02", end)
    hashes, _, _, count, limit, _, _, _, bits = struct.unpack_from(">5I4B", code, directory + 16)
    pages = [code[at : min(at + (1 << bits), end)] for at in range(0, end, 1 << bits)]
    assert (start % (1 << 14), limit, count) == (0, end, len(pages))
    assert code[directory + hashes :].startswith(b"".join(sha256(p).digest() for p in pages))


@slow
def test_the_xcframework_lists_what_it_holds(tmp_path):
    framework = write_sdk(tmp_path, "ios", "ios-simulator") / "ios" / "Spiderbank.xcframework"
    listed = plistlib.loads((framework / "Info.plist").read_bytes())["AvailableLibraries"]
    kinds = [
        (each["SupportedArchitectures"], each.get("SupportedPlatformVariant")) for each in listed
    ]
    assert kinds == [(["arm64"], None), (["arm64", "x86_64"], "simulator")]
    for each in listed:
        part = framework / each["LibraryIdentifier"]
        assert (part / each["LibraryPath"]).is_file()
        source = "#pragma clang module import Spiderbank\nSpiderbankReply reply;"
        options = [
            "-fmodules",
            f"-fmodules-cache-path={tmp_path}",
            "-I",
            part / each["HeadersPath"],
        ]
        zig = native.zig_folder() / "zig"
        builtin = ["-ffreestanding", "-nostdinc", "-I", native.zig_folder() / "lib" / "include"]
        run_in(
            tmp_path, zig, "clang", *options, *builtin, "-fsyntax-only", "-xc", "-", input=source
        )
