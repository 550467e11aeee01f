"""The `spiderbank` command: its subcommands, and how every failure ends."""

import io
import logging
import os
import sys
from collections import UserDict
from importlib import import_module
from typing import Any

import click

from spiderbank._version import VERSION
from spiderbank_solver.errors import InputError, SpiderbankError
from spiderbank_solver.input.text import describe_os_error

_DASK_LOGGERS = ("distributed", "tornado", "concurrent.futures")
"""They tell of a lost scheduler in tracebacks. We tell of it in one line."""
_COMMANDS_BY_MODULE = {
    "banks": ("verify", "info", "grade", "playtest", "merge"),
    "calibrate": ("calibrate",),
    "deal": ("deal", "pick"),
    "export": ("export",),
    "generate": ("generate",),
    "hint": ("hint",),
    "rates": ("rates",),
    "replay": ("replay",),
    "results": ("results",),
    "review": ("review",),
    "sdk": ("sdk",),
    "select": ("select",),
    "serve": ("serve", "play"),
    "sheets": ("table",),
    "solve": ("solve",),
}


class _Commands(UserDict[str, Any]):
    """Imports a command when it is asked for. Importing all takes longer than an easy solve."""

    def __getitem__(self, name: str) -> Any:
        return getattr(import_module(f"spiderbank._cli.{self.data[name]}"), name)


@click.group(
    commands=_Commands(
        {name: module for module, names in _COMMANDS_BY_MODULE.items() for name in names}
    ),
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(VERSION, prog_name="spiderbank")
def cli() -> None:
    """Winnable deals of Spider solitaire and its relatives, and hints to play them by."""


def run() -> int:
    """The exit code."""
    # NumPy would start a thread for each core, which nothing here uses.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    handler = logging.StreamHandler()
    handler.addFilter(lambda record: not record.name.startswith(_DASK_LOGGERS))
    logging.getLogger().addHandler(handler)  # on the root, or Dask would add one of its own
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        code = cli.main(prog_name="spiderbank", standalone_mode=False)
    except click.Abort as error:  # click's word for Ctrl-C, and for any EOFError
        raise error.__cause__ or KeyboardInterrupt from None
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message(), err=True)
        code = 2
    except click.ClickException as error:
        code = _fail(error.format_message(), 2)
    except SpiderbankError as error:
        code = _fail(str(error), 2 if isinstance(error, InputError) else 1)
    except OSError as error:
        code = _fail(f"{error.filename or 'input or output'}: {describe_os_error(error)}", 2)
    except MemoryError:
        code = _fail("out of memory: lower --memory or --jobs", 1)
    return code or 0


def _fail(message: str, code: int) -> int:
    click.echo(f"error: {' '.join(message.splitlines())}", err=True)
    return code
