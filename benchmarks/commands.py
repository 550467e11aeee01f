"""Whole commands: start-up, Ctrl-C, and how time and memory grow with a bank. Linux only.

scripts/python benchmarks/commands.py
"""

import os
import signal
import subprocess
import sys
import tempfile
import time

_LARGE_BANK = "generate --game spiderette --suits 1 --shorten 0 --no-grade"


def run(words: str, *, cache: str | None = None, interrupt_after: float = 0) -> str:
    environment = os.environ | ({"NUMBA_CACHE_DIR": cache} if cache else {})
    arguments, start = [sys.executable, "-m", "spiderbank", *words.split()], time.monotonic()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(arguments, env=environment, stdout=quiet, stderr=quiet)
    if interrupt_after:
        time.sleep(interrupt_after)
        start = time.monotonic()
        process.send_signal(signal.SIGINT)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != (130 if interrupt_after else 0):
        raise RuntimeError(f"{words} ended with {process.returncode}")
    return f"{time.monotonic() - start:.2f} s, largest process {usage.ru_maxrss * 1024 // 10**6} MB"


def main() -> None:
    # In the background Ctrl-C is ignored, and the commands would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as folder:
        cache = f"{folder}/cache"
        print("--help:", run("--help"))
        print(
            "Ctrl-C while compiling:", run("solve --seed 1", cache=f"{folder}/x", interrupt_after=5)
        )
        print("first solve:", run("solve --seed 1", cache=cache))
        print("warm solve:", run("solve --seed 1", cache=cache))
        print("first hint after it:", run("hint --seed 1", cache=cache))
        hard = "--numbering pysol --budget 1e9"
        print("Ctrl-C in solve:", run(f"solve {hard} --seed 14934", cache=cache, interrupt_after=4))
        words = f"generate {hard} --start-seed 14934 --out {folder}"
        print("Ctrl-C in generate:", run(words, cache=cache, interrupt_after=4))
        for count in (10_000, 100_000):
            out = f"{folder}/{count}"
            print(
                f"generate {count}:", run(f"{_LARGE_BANK} --count {count} --out {out}", cache=cache)
            )
            print(f"verify {count}:", run(f"verify {out}/spiderette-1suit.json"))


if __name__ == "__main__":
    main()
