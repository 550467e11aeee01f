"""The generate command."""

import time
from typing import Any

import click

from bank import generating
from bank.card_lists import DEAL_BY, DEAL_FROM, STOCK_ORDERS
from bank.own_deals import read_deals
from bank.summary import summarise
from bank.tiers import TIERS
from solver.deals import default_suits
from solver.errors import InputError
from spiderbank._cli import options
from spiderbank._cli.display import bank_summary, plural
from spiderbank._cli.options import NUMBER, NUMBERS, choice

_LAYOUT_OPTIONS = ("deal_by", "deal_from", "stock_order", "heights")


@click.command()
@options.game
@options.suit_counts
@click.option("--count", type=NUMBER, help="Deals in each bank.  [default: 100; all with --from]")
@options.start_seed
@click.option("--out", metavar="DIR", default="banks", help="The folder for the banks.")
@options.relaxed
@options.numbering
@options.budget(generating.GENERATE_BUDGET)
@options.memory
@options.shorten(1)
@click.option("--grade/--no-grade", default=None, help="[default: grade, unless the bank is not]")
@click.option("--tier", type=choice(*TIERS), help="Collect this tier only.")
@click.option("--from", "source", metavar="FILE", help="Bank a game's own deals, not seeds.")
@click.option(
    "--deal-by", type=choice(*DEAL_BY), default="rows", help="How a list fills the table."
)
@click.option("--deal-from", type=choice(*DEAL_FROM), default="front", help="The end dealt first.")
@click.option(
    "--stock-order", type=choice(*STOCK_ORDERS), default="forward", help="How the rest is dealt."
)
@click.option("--heights", type=NUMBERS, help="Column heights, left to right, if not the usual.")
@options.jobs
@options.scheduler
@options.force
def generate(
    game: str,
    suits: list[int] | None,
    count: int | None,
    start_seed: int,
    relaxed: bool,
    numbering: str,
    source: str | None,
    **settings: Any,
) -> int:
    """Write verified banks of winnable deals, one for each suit count.

    Run it again to go on after an interruption, or with a larger --count to extend the banks.
    """
    layout = {name: settings.pop(name) for name in _LAYOUT_OPTIONS}
    began = time.monotonic()
    faults: tuple[str, ...] = ()
    if source is None:
        if flags := options.given(*_LAYOUT_OPTIONS):
            raise InputError(f"{flags[0]} only applies with --from")
        results = generating.generate(
            game,
            default_suits(numbering) if suits is None else suits,
            count=generating.DEFAULT_COUNT if count is None else count,
            start_seed=start_seed,
            relaxed=relaxed,
            numbering=numbering,
            progress=True,
            **settings,
        )
    else:
        if flags := options.given("start_seed", "numbering"):
            raise InputError(f"{flags[0]} is for seeded deals, not for --from")
        named_game = game if options.given("game") else None
        deals = read_deals(source, game=named_game, suits=suits, relaxed=relaxed, **layout)
        for fault in (faults := deals.faults):
            click.echo(f"{source}: {fault}", err=True)
        results = generating.generate_from(deals, count=count, progress=True, **settings)
    for result in results:
        click.echo(f"{result.path}: {plural(len(result.bank.deals), 'deal')}, {result.added:,} new")
        click.echo("\n".join(f"  {line}" for line in bank_summary(summarise(result.bank))))
    skipped = f" {plural(len(faults), 'deal')} could not be read." if faults else ""
    click.echo(f"Done in {time.monotonic() - began:.1f} s.{skipped}", err=True)
    return 1 if faults else 0
