"""The export command."""

import json
from pathlib import Path
from typing import Any

import click

import spiderbank as sb
from spiderbank._cli import options
from spiderbank._cli.display import plural
from spiderbank_bank.export.levels import CURVES
from spiderbank_bank.export.supply import SCALES
from spiderbank_bank.listing import file_keys, typed_keys
from spiderbank_solver.errors import InputError


@click.command()
@click.argument("banks", metavar="[BANK]...", nargs=-1)
@click.option("--out", metavar="DIR", default="export", help="The folder for the files.")
@click.option("--site", metavar="DIR", help="Write the whole game there instead, as static files.")
@click.option("--cards", is_flag=True, help="Write each deal's cards, not only its seed.")
@click.option("--ids", is_flag=True, help="Write no cards, for a game that deals its own ids.")
@click.option("--daily", metavar="DATE", help="Also write a daily calendar that starts then.")
@click.option("--week", metavar="TIERS", help="The calendar's seven tiers, Monday first.")
@click.option(
    "--levels", type=options.NUMBER, help="Also draw levels, or add some, up to this many."
)
@click.option("--curve", type=options.choice(*CURVES), help="Of new levels.  [default: chapters]")
@click.option("--avoid", metavar="DIR", multiple=True, help="Give no deal that this export has.")
@click.option(
    "--retire", metavar="LIST", multiple=True, help="Replace these seeds or ids, or BANK:SEED."
)
@click.option("--by", type=options.choice(*SCALES), help="What tiers and levels go by.")
@options.jobs
@click.option(
    "--force", is_flag=True, help="Let dates or levels change, or replace a site's pages."
)
def export(banks: tuple[str, ...], out: str, site: str | None, ids: bool, **settings: Any) -> None:
    """Write what a front end loads, from each BANK or from the ready-made banks."""
    settings["retire"] = [key for text in settings["retire"] for key in _keys(text, banks)]
    if site is None:
        for path in sb.export(banks, out=out, ids=ids, **settings):
            click.echo(f"{path}: {plural(path.stat().st_size, 'byte')}{_contents(path)}")
        return
    if flags := options.given("out", "ids"):
        raise InputError(f"give {flags[0]} or --site, not both")
    for path in sb.export_site(banks, out=site, **settings):
        if contents := _contents(path):
            click.echo(f"{path}: {plural(path.stat().st_size, 'byte')}{contents}")
    click.echo(f"{Path(site) / 'index.html'}: put this folder on any web host")


def _keys(text: str, banks: tuple[str, ...]) -> list[int | str]:
    if not text.startswith("@"):
        return list(typed_keys(text))
    if len(banks) != 1:
        raise InputError("a file of deals to retire is of one bank: name that bank alone")
    return file_keys(text[1:], sb.read_bank(banks[0]))


def _contents(path: Path) -> str:
    if path.name.endswith(".daily.json"):
        dates = json.loads(path.read_bytes())["dates"]
        return f"; {plural(len(dates), 'day')}, ends on {max(dates)} and then repeats"
    if path.name == "levels.json":
        return f"; {plural(len(json.loads(path.read_bytes())['levels']), 'level')}"
    return ""
