"""Whole commands on an easy deal, cold and warm, against another installation's. POSIX only.

scripts/python benchmarks/start_up.py OTHER/.venv/bin/python
"""

import os
import subprocess
import sys
import tempfile

import click
from timing import percentile

_COMMANDS = ("solve --seed 1 --suits 2", "hint --seed 1 --suits 2")


def cpu_seconds(python: str, words: str, cache: str) -> float:
    settings = os.environ | {"NUMBA_CACHE_DIR": cache}
    settings.pop("PYTHONDONTWRITEBYTECODE", None)  # pip would have written the bytecode
    arguments, quiet = [python, "-P", "-m", "spiderbank", *words.split()], subprocess.DEVNULL
    process = subprocess.Popen(arguments, env=settings, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise click.ClickException(f"{words} ended with {process.returncode}")
    return usage.ru_utime + usage.ru_stime


def _show(what: str, ours: float, others: float) -> None:
    click.echo(f"{what}: {ours:.2f} s against {others:.2f} s, or {ours / others:.2f}")


@click.command(help=__doc__)
@click.argument("other")
@click.option("--runs", default=9, help="Of each warm command.")
def main(other: str, runs: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        sides = (sys.executable, f"{folder}/ours"), (other, f"{folder}/other")
        cold = (sum(cpu_seconds(python, w, cache) for w in _COMMANDS) for python, cache in sides)
        _show("the first solve and the first hint", *cold)
        for words in _COMMANDS:
            times = [[cpu_seconds(p, words, cache) for p, cache in sides] for _ in range(runs)]
            _show(words, *(percentile(side, 50) for side in zip(*times, strict=True)))


if __name__ == "__main__":
    main()
