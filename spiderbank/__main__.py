"""Starts the command. Ctrl-C is handled before anything slow is imported."""

import os
import signal
import sys
from types import FrameType
from typing import NoReturn


def main() -> NoReturn:
    try:
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, _on_ctrl_c)
        from spiderbank._cli.main import run

        sys.exit(run())
    except KeyboardInterrupt:
        pass  # leaving this block frees what the traceback holds, such as the workers' semaphores
    _exit_interrupted()


def _on_ctrl_c(number: int, frame: FrameType | None) -> None:
    # An import may swallow a KeyboardInterrupt, or turn it into an error of its own.
    while frame:
        if frame.f_code.co_filename == "<frozen importlib._bootstrap>":
            _exit_interrupted()
        frame = frame.f_back
    raise KeyboardInterrupt


def _exit_interrupted() -> NoReturn:
    os.write(2, b"Interrupted.\n")
    os._exit(130)  # a normal exit would wait for the compiler's thread


if __name__ == "__main__":
    main()
