"""The rates command."""

import json
from typing import Any

import click

import spiderbank as sb
from spiderbank._cli import options, own_deals
from spiderbank._cli.display import table
from spiderbank._cli.options import NUMBER
from spiderbank_bank.rates.measuring import DEFAULT_DEALS
from spiderbank_solver.limits import DEFAULT_BUDGET, HINT_BUDGET


@click.command()
@click.option("--game", default="spider", help="One game, or several with commas between.")
@options.suit_counts
@click.option(
    "--deals",
    type=NUMBER,
    default=DEFAULT_DEALS,
    help="Deals for each suit count; all with --from.",
)
@options.start_seed
@options.numbering
@options.rules
@options.budget(DEFAULT_BUDGET)
@options.memory
@click.option(
    "--player",
    type=options.choice("fair", "peek"),
    help="Also play each deal by the top hint. With --budget 0, no solver runs.",
)
@click.option(
    "--hint-budget",
    type=NUMBER,
    help=f"Nodes a hint; 0 is the bare scorer.  [default: {HINT_BUDGET}, or 0 with --budget 0]",
)
@own_deals.reading_options
@options.jobs
@options.scheduler
@click.option("--progress-dir", metavar="DIR", help="Where to keep progress until the run ends.")
@click.option("--plot", metavar="FILE", help="Draw the rates to a .png, .svg or .pdf.")
@click.option("--csv", metavar="FILE", help="Write a row for each deal there.")
@options.as_json
def rates(game: str | None, suits: list[int] | None, as_json: bool, **settings: Any) -> int:
    """Measure how many deals can be won. Run it again to go on after an interruption."""
    if deals := own_deals.read_source(settings, game, suits, settings["rules"]):
        count = settings["deals"] if options.given("deals") else None
        for name in ("deals", "start_seed", "rules", "numbering"):
            del settings[name]
        results = sb.rates_from(deals, count=count, progress=True, **settings)
    else:
        results = sb.rates(game and game.split(","), suits, progress=True, **settings)
    if as_json:
        click.echo(json.dumps([rate.to_dict() for rate in results]))
    else:
        has_rules = any((r.rules.deal, r.rules.runs) != ("strict", "leave") for r in results)
        rows = [_row(rate, has_rules) for rate in results]
        click.echo(table([list(rows[0]), *(list(row.values()) for row in rows)]))
    return 1 if deals and deals.faults else 0


def _row(rate: sb.Rate, has_rules: bool) -> dict[str, object]:
    row: dict[str, object] = {"game": rate.game, "suits": rate.suits}
    row |= {"deal": rate.rules.deal, "runs": rate.rules.runs} if has_rules else {}
    row["deals"] = rate.deals
    if rate.budget:
        row |= {"won": rate.won, "lost": rate.lost, "unknown": rate.unknown}
        row["winnable (95%)"] = "{:.2%} to {:.2%}".format(*rate.interval)
    if rate.player_interval:
        row[f"{rate.player} player won"] = rate.player_won
        row["its rate (95%)"] = "{:.1%} to {:.1%}".format(*rate.player_interval)
    return row
