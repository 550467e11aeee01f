"""Runs the command in a fork of a process that has already done the slow imports."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

IS_POSSIBLE = sys.platform == "linux"
_STREAMS = ("stdout", "stderr")
_IMPORTS = [
    "spiderbank._cli.main",
    "spiderbank._cli.generate",
    "spiderbank._public",
    "spiderbank_solver.compiler.engine",
]


def run_forked(arguments):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_IMPORTS)
    with tempfile.TemporaryDirectory() as folder:
        process = context.Process(target=_be_command, args=(arguments, dict(os.environ), folder))
        process.start()
        process.join()
        said = (Path(folder, name).read_bytes() for name in _STREAMS)
        return subprocess.CompletedProcess(arguments, process.exitcode, *said)


def _be_command(arguments, environment, folder):
    from spiderbank.__main__ import main

    for number, name in enumerate(_STREAMS, 1):
        with Path(folder, name).open("w") as file:
            os.dup2(file.fileno(), number)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = arguments
    main()
