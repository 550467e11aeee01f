"""The `spiderbank` command: its subcommands, and how every failure ends."""

import io
import logging
import os
import sys
from typing import NoReturn

import click

from spiderbank._cli import banks, deal, generate, hint, rates, serve, solve
from spiderbank._version import VERSION
from spiderbank_solver.errors import InputError, SpiderbankError
from spiderbank_solver.input.text import describe_os_error


@click.group(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(VERSION, prog_name="spiderbank")
def cli() -> None:
    """Winnable Spider and Spiderette deals, and hints to play them by."""


for _command in (
    *deal.COMMANDS,
    *solve.COMMANDS,
    hint.hint,
    generate.generate,
    *banks.COMMANDS,
    rates.rates,
    serve.serve,
    serve.play,
):
    cli.add_command(_command)


def main() -> NoReturn:
    # NumPy would start a thread for each core, which nothing here uses.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    logging.getLogger("spiderbank").addHandler(logging.StreamHandler())
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        code = cli.main(prog_name="spiderbank", standalone_mode=False)
    except (click.Abort, KeyboardInterrupt):
        click.echo("Interrupted.", err=True)
        os._exit(130)  # a normal exit would wait for the compiler's thread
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
    sys.exit(code or 0)


def _fail(message: str, code: int) -> int:
    click.echo(f"error: {' '.join(message.splitlines())}", err=True)
    return code
