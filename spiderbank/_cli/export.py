"""The export command."""

import json
from pathlib import Path
from typing import Any

import click

import spiderbank as sb
from spiderbank._cli import options
from spiderbank._cli.display import plural
from spiderbank_solver.errors import InputError


@click.command()
@click.argument("banks", metavar="[BANK]...", nargs=-1)
@click.option("--out", metavar="DIR", default="export", help="The folder for the files.")
@click.option("--site", metavar="DIR", help="Write the whole game there instead, as static files.")
@click.option("--cards", is_flag=True, help="Write each deal's cards, not only its seed.")
@click.option("--ids", is_flag=True, help="Write no cards, for a game that deals its own ids.")
@click.option("--daily", metavar="DATE", help="Also write a daily calendar that starts then.")
@click.option("--week", metavar="TIERS", help="The calendar's seven tiers, Monday first.")
@click.option("--levels", type=options.NUMBER, help="Also draw this many levels, easiest first.")
@options.jobs
@click.option(
    "--force", is_flag=True, help="Let dates or levels change, or replace a site's pages."
)
def export(banks: tuple[str, ...], out: str, site: str | None, ids: bool, **settings: Any) -> None:
    """Write what a front end loads, from each BANK or from the ready-made banks."""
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


def _contents(path: Path) -> str:
    if path.name.endswith(".daily.json"):
        dates = json.loads(path.read_bytes())["dates"]
        return f"; {plural(len(dates), 'day')}, ends on {max(dates)} and then repeats"
    if path.name == "levels.json":
        return f"; {plural(len(json.loads(path.read_bytes())['levels']), 'level')}"
    return ""
