"""The select command."""

import csv
import io
from collections.abc import Iterator
from typing import Any

import click

import spiderbank as sb
from spiderbank._cli import options
from spiderbank._cli.display import plural
from spiderbank_bank.selecting import SORTS
from spiderbank_solver.errors import InputError
from spiderbank_solver.input.text import read_text

_MAX_LIST_BYTES = 200 * 10**6
_LIST = "Seeds or ids with commas between, or @FILE with one a line."


@click.command()
@click.argument("bank")
@options.bank_out
@click.option("--tier", metavar="TIERS", help="Keep these tiers, such as easy,medium.")
@click.option("--min-chance", type=float, help="Keep deals of this chance up, from 0 to 1.")
@click.option("--max-chance", type=float, help="Keep deals of this chance down.")
@click.option("--keep", metavar="LIST", multiple=True, help=f"Keep only these. {_LIST}")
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
        text = read_text(listed[1:], _MAX_LIST_BYTES) if listed.startswith("@") else listed
        heading = text.lstrip().partition("\n")[0].lower().replace('"', "")
        # A sheet from `table` or `rates --csv`, as a spreadsheet in any country saves it again.
        mark = next((m for m in ",;\t" if heading.split(m)[0].strip() in ("seed", "id")), None)
        try:
            lines = io.StringIO(text.lstrip(), newline=None)
            rows = list(csv.reader(lines, delimiter=mark or ",", skipinitialspace=True))
        except csv.Error as error:
            raise InputError(f"{listed[:200]}: {error}") from None
        if mark and listed.startswith("@"):
            columns = [
                at for at, name in enumerate(rows[0]) if name.lower().strip() in ("seed", "id")
            ]
            rows = [[row[at] for at in columns if at < len(row)] for row in rows[1:]]
        yield from filter(None, (cell.strip() for row in rows for cell in row))
