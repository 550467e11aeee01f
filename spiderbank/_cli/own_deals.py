"""The options that name a file of a game's own deals, and say how to read it."""

import sys
from typing import Any

import click

from spiderbank._cli import options
from spiderbank._cli.display import board
from spiderbank._cli.options import NUMBERS, choice
from spiderbank_bank.own_deals.deal_file import DealFile, read_deals
from spiderbank_bank.own_deals.layout import DEAL_BY, DEAL_FROM
from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.input.tableau import STOCK_ORDERS

_READING_OPTIONS = (
    "id_column",
    "card_codes",
    "opening",
    "deal_by",
    "deal_from",
    "stock_order",
    "heights",
    "layout",
    "encoding",
)

reading_options = options.together(
    click.option("--from", "source", metavar="FILE", help="Take a game's own deals, not seeds."),
    click.option("--id-column", metavar="NAME", help="The column or JSON key that holds the ids."),
    click.option("--encoding", metavar="NAME", help="The file's, such as cp1250, if not Unicode."),
    click.option(
        "--card-codes",
        metavar="SUITS",
        help="How cards are coded: SHDC or an alphabet, and any of ,by-rank ,from-1 ,ace-high.",
    ),
    click.option(
        "--opening",
        metavar="CARDS",
        help="One deal's face-up row and first row dealt, to find or check the layout by.",
    ),
    click.option(
        "--layout", metavar="FILE", help="Any dealing order: a board of places in the list, from 0."
    ),
    click.option(
        "--deal-by", type=choice(*DEAL_BY), default="rows", help="How a list fills the table."
    ),
    click.option(
        "--deal-from", type=choice(*DEAL_FROM), default="front", help="The end dealt first."
    ),
    click.option(
        "--stock-order",
        type=choice(*STOCK_ORDERS),
        default="forward",
        help="How the rest is dealt.",
    ),
    click.option(
        "--heights", type=NUMBERS, help="Column heights, left to right, if not the usual."
    ),
)


def read_source(
    settings: dict[str, Any],
    game: str | None,
    suits: list[int] | None,
    rules: dict[str, Any] | None,
) -> DealFile | None:
    """Take the reading options out of `settings`, and read the file of --from, if there is one."""
    source, how = settings.pop("source"), {name: settings.pop(name) for name in _READING_OPTIONS}
    if source is None:
        if flags := options.given(*_READING_OPTIONS):
            raise InputError(f"{flags[0]} only applies with --from")
        return None
    if flags := options.given("start_seed", "numbering"):
        raise InputError(f"{flags[0]} is for seeded deals, not for --from")
    how = {name: value for name, value in how.items() if options.given(name)}
    deals = read_deals(source, game=game, suits=suits, rules=rules, **how)
    for message in (*deals.faults, *(f"note: {note}" for note in deals.notes)):
        click.echo(f"{source}: {message}", err=True)

    def show_first_deal() -> None:
        if sys.exception() is None:
            _show_first_deal(deals, is_checked="opening" in how)

    # Someone at a terminal can stop a wrong run. In a log, a refusal stays one line.
    if sys.stderr.isatty():
        show_first_deal()
    else:
        click.get_current_context().call_on_close(show_first_deal)
    return deals


def _show_first_deal(deals: DealFile, *, is_checked: bool) -> None:
    name, position = deals.first
    advice = "" if is_checked else " Compare it with the game's screen, or give --opening."
    click.echo(f"The first deal, {quote(name)}, as it was read.{advice}", err=True)
    click.echo(f"{board(position)}\n", err=True)
