"""The libraries at work: Python's replies on every processor that runs here, and misuse."""

import os
import platform
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from sdk_support import NATIVE, exchanges, run_in, write_exchanges, write_sdk, zig_cc
from support import program

from spiderbank._sdk.folder import PLACES
from spiderbank_solver.compiler import native
from spiderbank_solver.interface.functions import ERROR_MESSAGES
from spiderbank_solver.interface.structs import KIND

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif((sys.platform, platform.machine()) != ("linux", "x86_64"), reason="host"),
]
FUZZ_ROUNDS = int(os.environ.get("SPIDERBANK_FUZZ_ROUNDS", 6000))


def prepared(folder, target):
    write_exchanges(write_sdk(folder, target))
    return ["-O1", "-I.", f"-L{PLACES[target]}", "-lspiderbank", "-o", "test.exe"]


def agrees(folder, *words, **settings):
    said = run_in(folder, *words, env=os.environ | settings)
    return said.strip() == f"{len(exchanges())} replies agree"


def test_the_requests_cover_the_interface():
    assert len(exchanges()) >= 1000
    assert {each.kind for each in exchanges()} == set(KIND.values)
    assert len({(each.position.rules.deal, each.position.rules.runs) for each in exchanges()}) == 6
    hints = [each.reply_json["hints"] for each in exchanges() if each.kind == "hint"]
    seen = Counter((reply["mode"], reply.get("verdict")) for reply in hints)
    for wanted in (("fair", None), ("peek", None), ("solve", "won"), ("solve", "lost")):
        assert seen[wanted] >= 20


def test_two_engines_on_two_threads(tmp_path):
    options = prepared(tmp_path, "linux-x64")
    run_in(tmp_path, program("gcc"), "-DTHREADS", "-pthread", NATIVE / "replay.c", *options)
    assert agrees(tmp_path, "./test.exe", LD_LIBRARY_PATH="linux-x64")


@pytest.mark.parametrize(
    ("target", "system", "emulator"),
    [
        # The first x86-64 processor, which has nothing past SSE2.
        ("linux-x64", "x86_64-linux-gnu", "qemu-x86_64 -cpu Opteron_G1,-pni"),
        ("linux-arm64", "aarch64-linux-gnu", "qemu-aarch64 -cpu cortex-a53"),
        ("android-x64", "x86_64-linux-gnu", ""),
        ("android-arm64", "aarch64-linux-gnu", "qemu-aarch64 -cpu cortex-a53"),
        ("android-armv7", "arm-linux-gnueabi", "qemu-arm -cpu cortex-a9"),
    ],
)
def test_linux_and_android_give_python_s_replies(target, system, emulator, tmp_path):
    """Android's libraries run on the GNU C library, which stands in for Android's own."""
    options, words = prepared(tmp_path, target), emulator.split()
    if words:
        program(words[0])
    is_foreign = not system.startswith("x86")
    c_library = Path(f"/usr/{system}/lib" if is_foreign else f"/usr/lib/{system}", "libc.so.6")
    (tmp_path / PLACES[target] / "libc.so").symlink_to(c_library)
    options[2:4] = [f"{PLACES[target]}/libspiderbank.so"]
    compiler = zig_cc(system) if is_foreign else [program("gcc")]
    run_in(tmp_path, *compiler, NATIVE / "replay.c", *options)
    root = {"QEMU_LD_PREFIX": f"/usr/{system}"} if is_foreign else {}
    assert agrees(tmp_path, *words, "./test.exe", LD_LIBRARY_PATH=PLACES[target], **root)


def test_windows_gives_python_s_replies(tmp_path):
    wine, compiler = program("wine"), program("x86_64-w64-mingw32-gcc")
    options = prepared(tmp_path, "windows-x64")
    options[2:4] = ["windows-x64/spiderbank.lib"]
    run_in(tmp_path, compiler, NATIVE / "replay.c", *options)
    (tmp_path / "windows-x64" / "spiderbank.dll").rename(tmp_path / "spiderbank.dll")
    # Without Mono and Gecko, which it would offer to download, or its menu entries.
    settings = {"WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=", "WINEDEBUG": "-all"}
    settings["WINEPREFIX"] = str(tmp_path / "wine")
    try:
        assert agrees(tmp_path, wine, "test.exe", **settings)
    finally:
        subprocess.run([program("wineserver"), "--kill"], env=os.environ | settings)
        shutil.rmtree(tmp_path / "wine")  # over a gigabyte


def test_misuse_is_refused_without_a_crash_or_an_overrun(tmp_path):
    options = prepared(tmp_path, "linux-x64")
    checked = native.build("linux-x64", checked=True)["libspiderbank.so"]
    assert b"failed in " in checked
    (tmp_path / "linux-x64" / "libspiderbank.so").write_bytes(checked)
    run_in(tmp_path, program("gcc"), NATIVE / "fuzz.c", *options, "-Wl,-rpath,linux-x64")
    said = run_in(tmp_path, "./test.exe", "0", str(FUZZ_ROUNDS))
    counts = {what: int(count) for count, what in re.findall(r"(\d+) (.*)", said)}
    assert counts.pop("replies") > FUZZ_ROUNDS // 5
    assert {what for what in counts if not counts[what]} == {ERROR_MESSAGES["replay_failed"]}
