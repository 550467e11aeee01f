"""The select command."""

import csv
import io
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import click

import spiderbank as sb
from spiderbank._cli import options
from spiderbank._cli.display import plural
from spiderbank_bank.selecting import SORTS
from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.input.text import read_text

_MAX_LIST_BYTES = 200 * 10**6
_MOST_TITLE_ROWS = 10
_LIST = "Seeds or ids with commas between, or @FILE with one a line."


@click.command()
@click.argument("bank")
@options.bank_out
@click.option("--tier", metavar="TIERS", help="Keep these tiers, such as easy,medium.")
@click.option("--min-chance", type=float, help="Keep deals of this chance up, from 0 to 1.")
@click.option("--max-chance", type=float, help="Keep deals of this chance down.")
@click.option(
    "--keep", metavar="LIST", multiple=True, help=f"Keep only these, in this order. {_LIST}"
)
@click.option("--drop", metavar="LIST", multiple=True, help="Drop these, listed in the same way.")
@click.option("--sort", type=options.choice(*SORTS), help="Put the easiest first, by this.")
@click.option("--reverse", is_flag=True, help="Turn the order round.")
@click.option("--count", type=options.NUMBER, help="Then take this many at most.")
@options.jobs
@options.force
def select(
    bank: str, tier: str | None, keep: tuple[str, ...], drop: tuple[str, ...], **settings: Any
) -> None:
    """Write some of a BANK's deals, or all in another order, as a bank."""
    path = sb.select(
        bank,
        tier=None if tier is None else tier.split(","),
        keep=list(_keys(keep)) if keep else None,
        drop=list(_keys(drop)),
        **settings,
    )
    click.echo(f"{path}: {plural(len(sb.read_bank(path).deals), 'deal')}")


def _keys(lists: tuple[str, ...]) -> Iterator[str]:
    for listed in lists:
        try:
            if listed.startswith("@"):
                yield from filter(None, _file_keys(read_text(listed[1:], _MAX_LIST_BYTES)))
            else:
                yield from filter(None, chain.from_iterable(_rows(listed, ",")))
        except csv.Error as error:
            raise InputError(f"{quote(listed)}: {error}") from None


def _file_keys(text: str) -> Iterator[str]:
    """The seed or id column of a sheet, as any spreadsheet saves it; or else every cell."""
    for mark in ",;\t":
        rows = _rows(text, mark)
        for heading in islice(rows, _MOST_TITLE_ROWS):
            if places := [at for at, name in enumerate(heading) if name.lower() in ("seed", "id")]:
                return (row[at] for row in rows for at in places if at < len(row))
    return chain.from_iterable(_rows(text, ","))


def _rows(text: str, mark: str) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline=None)
    for row in csv.reader(lines, delimiter=mark, skipinitialspace=True):
        yield [cell.strip() for cell in row]
