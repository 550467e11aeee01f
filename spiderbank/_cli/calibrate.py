"""The calibrate command."""

from typing import Any

import click

import spiderbank as sb
from spiderbank._cli import options
from spiderbank._cli.options import NUMBER
from spiderbank_bank.calibrating import DEFAULT_DEALS, DEFAULT_GAMES
from spiderbank_solver.errors import InputError


@click.command()
@options.game
@options.suits
@options.rules
@click.option("--out", metavar="FILE", help="The rules file to write.  [default: that of --rules]")
@click.option("--deals", type=NUMBER, default=DEFAULT_DEALS, help="Winnable deals, for the tiers.")
@click.option("--games", type=NUMBER, default=DEFAULT_GAMES, help="Fair games, for the chances.")
@options.jobs
@options.scheduler
@click.option("--force", is_flag=True, help="Replace tiers, or a file of another game.")
def calibrate(out: str | None, **settings: Any) -> None:
    """Measure the tiers and chances of a game of your own, and write them into its rules file.

    Run it again to go on after an interruption.
    """
    if (out := out or click.get_current_context().params["rules_file"]) is None:
        raise InputError("give --rules FILE, or --out FILE for a named game")
    rules = sb.calibrate(out=out, progress=True, **settings)
    click.echo(
        "{}: medium from {:g}, hard from {:g}, expert from {:g}".format(out, *rules.tiers or ())
    )
    if rules.chances:
        click.echo(f"  chances: {', '.join(f'{chance / 1000:g}' for chance in rules.chances)}")
