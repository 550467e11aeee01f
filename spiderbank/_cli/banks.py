"""Commands about bank files: verify, info, grade, merge and export."""

import json
from pathlib import Path
from typing import Any

import click

import spiderbank as sb
from spiderbank._cli import options
from spiderbank._cli.display import bank_summary, plural
from spiderbank._site import read_banks
from spiderbank_bank.run.workers import check_jobs
from spiderbank_solver.errors import InputError, quote

_banks = click.argument("paths", metavar="BANK...", nargs=-1, required=True)


@click.command()
@_banks
@options.jobs
def verify(paths: tuple[str, ...], jobs: int | None) -> int:
    """Deal and replay every entry of each BANK, and check its header."""
    code, jobs = 0, check_jobs(jobs)
    for path in paths:
        try:
            bank = sb.read_bank(path)
        except InputError as error:
            click.echo(f"error: {error}", err=True)
            code = 2
            continue
        faults = sb.verify(bank, jobs=jobs)
        for fault in faults:
            click.echo(f"{path}: {fault}")
        if faults:
            click.echo(f"{path}: FAILED, {plural(len(faults), 'fault')}")
            code = code or 1
        else:
            click.echo(f"{path}: ok, {plural(len(bank.deals), 'deal')} replayed")
    return code


@click.command()
@_banks
@options.as_json
def info(paths: tuple[str, ...], as_json: bool) -> None:
    """Summarise each BANK."""
    summaries: list[dict[str, Any]] = [dict(path=path, **sb.info(path)) for path in paths]
    if as_json:
        click.echo(json.dumps(summaries))
        return
    for summary in summaries:
        click.echo(
            f"{summary['path']}: {plural(summary['deals'], 'deal')} of {summary['suits']}-suit "
            f"{summary['game'].title()}, {'relaxed' if summary['relaxed'] else 'strict'} dealing, "
            f"{summary['numbering']} numbering"
        )
        scans = [
            f"{scan['first']} to {scan['last']}: solver {quote(scan['solver'])}, "
            f"{scan['budget']:,} nodes"
            for scan in summary["scans"]
        ]
        click.echo("\n".join(f"  {line}" for line in [*bank_summary(summary), *scans]))


@click.command()
@_banks
@options.jobs
def grade(paths: tuple[str, ...], jobs: int | None) -> None:
    """Add grades and tiers to each BANK that has none."""
    for path in paths:
        bank = sb.grade(path, jobs=jobs, progress=True)
        click.echo(f"{path}: {bank_summary(sb.info(bank))[-1]}")


@click.command()
@_banks
@click.option("--out", required=True, metavar="PATH", help="A folder, or a file ending in .json.")
@options.jobs
@options.force
def merge(paths: tuple[str, ...], **settings: Any) -> None:
    """Join banks from separate seed ranges."""
    path = sb.merge(paths, **settings)
    click.echo(f"{path}: {plural(len(sb.read_bank(path).deals), 'deal')}")


@click.command()
@click.argument("paths", metavar="[BANK]...", nargs=-1)
@click.option("--out", metavar="DIR", default="export", help="The folder for the files.")
@click.option("--site", metavar="DIR", help="Write the whole game there instead, as static files.")
@click.option("--cards", is_flag=True, help="Write each deal's cards, not only its seed.")
@click.option("--daily", metavar="DATE", help="Also write a daily calendar that starts then.")
@options.jobs
@click.option("--force", is_flag=True, help="Let a calendar's dates change, or replace a site.")
def export(paths: tuple[str, ...], out: str, site: str | None, **settings: Any) -> None:
    """Write what a front end loads, from each BANK or from the ready-made banks."""
    if site is not None:
        if options.given("out"):
            raise InputError("give --out or --site, not both")
        for kept in sb.export_site(paths, out=site, **settings):
            click.echo(f"{kept}: differs, and was kept; --force replaces it", err=True)
        click.echo(f"{Path(site) / 'index.html'}: put this folder on any web host")
        return
    for bank in read_banks(paths, lambda bank: bank.name):
        for written in sb.export(bank, out=out, **settings):
            click.echo(f"{written}: {plural(written.stat().st_size, 'byte')}")


COMMANDS = (verify, info, grade, merge, export)
