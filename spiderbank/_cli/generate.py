"""The generate command."""

import time
from typing import Any

import click

import spiderbank as sb
from spiderbank._cli import options, own_deals
from spiderbank._cli.banks import bank_summary
from spiderbank._cli.display import plural
from spiderbank._cli.options import NUMBER, choice
from spiderbank_bank.generate import orders as generating
from spiderbank_bank.grades.tiers import TIERS


@click.command()
@options.game
@options.suit_counts
@click.option("--count", type=NUMBER, help="Deals in each bank.  [default: 100; all with --from]")
@options.start_seed
@click.option("--out", metavar="DIR", default="banks", help="The folder for the banks.")
@options.numbering
@options.rules
@options.budget(generating.GENERATE_BUDGET)
@options.memory
@options.shorten(1)
@click.option("--grade/--no-grade", default=None, help="[default: grade, unless the bank is not]")
@click.option("--tier", type=choice(*TIERS), help="Collect this tier only.")
@click.option("--playtest/--no-playtest", default=None, help="[default: only if the bank is]")
@options.games
@click.option(
    "--min-chance", type=float, help="Playtest, and collect only deals of this chance up."
)
@own_deals.reading_options
@options.jobs
@options.scheduler
@options.force
def generate(
    game: str | None,
    suits: list[int] | None,
    count: int | None,
    start_seed: int | str,
    numbering: str,
    rules: dict[str, Any] | None,
    **settings: Any,
) -> int:
    """Write verified banks of winnable deals, one for each suit count.

    Run it again to go on after an interruption, or with a larger --count to extend the banks.
    """
    began = time.monotonic()
    deals = own_deals.read_source(settings, game, suits, rules)
    faults = deals.faults if deals else ()
    if deals is None:
        results = sb.generate(
            game,
            suits,
            count=generating.DEFAULT_COUNT if count is None else count,
            start_seed=start_seed,
            rules=rules,
            numbering=numbering,
            progress=True,
            **settings,
        )
    else:
        results = sb.generate_from(deals, count=count, progress=True, **settings)
    for result in results:
        click.echo(f"{result.path}: {plural(len(result.bank.deals), 'deal')}, {result.added:,} new")
        click.echo("\n".join(f"  {line}" for line in bank_summary(sb.info(result.bank))))
    skipped = f" {plural(len(faults), 'deal')} could not be read." if faults else ""
    click.echo(f"Done in {time.monotonic() - began:.1f} s.{skipped}", err=True)
    return 1 if faults else 0
