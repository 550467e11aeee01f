"""The options that name a file of a game's own deals, and say how to read it."""

from typing import Any

import click

from spiderbank._cli import options
from spiderbank._cli.options import NUMBERS, choice
from spiderbank_bank.own_deals.card_lists import DEAL_BY, DEAL_FROM, STOCK_ORDERS
from spiderbank_bank.own_deals.deal_file import DealFile, read_deals
from spiderbank_solver.errors import InputError

_LAYOUT_OPTIONS = ("deal_by", "deal_from", "stock_order", "heights")

reading_options = options.together(
    click.option("--from", "source", metavar="FILE", help="Bank a game's own deals, not seeds."),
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
    settings: dict[str, Any], game: str, suits: list[int] | None, relaxed: bool
) -> DealFile | None:
    """Take the reading options out of `settings`, and read the file of --from, if there is one."""
    source, layout = settings.pop("source"), {name: settings.pop(name) for name in _LAYOUT_OPTIONS}
    if source is None:
        if flags := options.given(*_LAYOUT_OPTIONS):
            raise InputError(f"{flags[0]} only applies with --from")
        return None
    if flags := options.given("start_seed", "numbering"):
        raise InputError(f"{flags[0]} is for seeded deals, not for --from")
    named_game = game if options.given("game") else None
    deals = read_deals(source, game=named_game, suits=suits, relaxed=relaxed, **layout)
    for fault in deals.faults:
        click.echo(f"{source}: {fault}", err=True)
    return deals
