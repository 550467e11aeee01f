"""The select command."""

from typing import Any

import click

import spiderbank as sb
from spiderbank._cli import options
from spiderbank._cli.display import plural
from spiderbank_bank.listing import file_keys, typed_keys
from spiderbank_bank.selecting import SORTS

_LIST = "Seeds or ids with commas between, or @FILE with one a line."


@click.command()
@click.argument("bank")
@options.bank_out
@click.option("--tier", metavar="TIERS", help="Keep these tiers, such as easy,medium.")
@click.option("--min-chance", type=float, help="Keep deals of this chance up, from 0 to 1.")
@click.option("--max-chance", type=float, help="Keep deals of this chance down.")
@click.option("--min-difficulty", type=float, help="Keep deals of this difficulty up, to 100.")
@click.option("--max-difficulty", type=float, help="Keep deals of this difficulty down.")
@click.option("--min-won-by-players", type=float, help="Keep deals that players win this often.")
@click.option("--max-won-by-players", type=float, help="Keep deals that they win no more often.")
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
        keep=_keys(keep, bank) if keep else None,
        drop=_keys(drop, bank),
        **settings,
    )
    click.echo(f"{path}: {plural(len(sb.read_bank(path).deals), 'deal')}")


def _keys(lists: tuple[str, ...], bank: str) -> list[int | str]:
    keys: list[int | str] = []
    for text in lists:
        keys += file_keys(text[1:], sb.read_bank(bank)) if text[:1] == "@" else typed_keys(text)
    return keys
