"""The table command."""

import click

import spiderbank as sb
from spiderbank._cli import options
from spiderbank._cli.display import plural
from spiderbank_bank.sheets import Sheet


@click.command()
@options.banks
@click.option("--out", metavar="FILE", help="Write it there, instead of printing it.")
@click.option(
    "--separator",
    metavar="NAME",
    default="comma",
    help="Or tab, or semicolon for an Excel that writes decimals with a comma.",
)
@options.force
def table(banks: tuple[str, ...], out: str | None, separator: str, force: bool) -> None:
    """Write CSV with a row for each deal of each BANK."""
    rows = sb.table(banks, out=out, separator=separator, force=force)
    if out is None:
        click.echo(Sheet(rows, separator).to_bytes(), nl=False)
    else:
        click.echo(f"{out}: {plural(len(rows), 'deal')}")
