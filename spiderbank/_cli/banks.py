"""Commands about bank files: verify, info, grade, playtest and merge."""

import json
from typing import Any

import click

import spiderbank as sb
from spiderbank._cli import options
from spiderbank._cli.display import plural
from spiderbank_bank.grades.tiers import cut_offs
from spiderbank_bank.rules_file import read_rules_file
from spiderbank_bank.run.workers import check_jobs
from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.game.catalog import title_of
from spiderbank_solver.game.stated_rules import rules_from_json


@click.command()
@options.banks
@options.jobs
def verify(banks: tuple[str, ...], jobs: int | None) -> int:
    """Deal and replay every entry of each BANK, and check its header."""
    code, jobs = 0, check_jobs(jobs)
    for path in banks:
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
@options.banks
@click.option("--plot", metavar="FILE", help="Draw their difficulty to a .png, .svg or .pdf.")
@options.as_json
def info(banks: tuple[str, ...], plot: str | None, as_json: bool) -> None:
    """Summarise each BANK."""
    summaries: list[dict[str, Any]] = [dict(path=path, **sb.info(path)) for path in banks]
    if plot is not None:
        sb.plot_difficulty(banks, out=plot)
    if as_json:
        click.echo(json.dumps(summaries))
        return
    for summary in summaries:
        rules = rules_from_json(summary)
        click.echo(
            f"{summary['path']}: {plural(summary['deals'], 'deal')} of {rules.suits}-suit "
            f"{title_of(rules.name)}, {rules.deal} dealing, runs {rules.runs}, "
            f"{summary['numbering']} numbering"
        )
        scans = [
            f"{scan['first']} to {scan['last']}: solver {quote(scan['solver'])}, "
            f"{scan['budget']:,} nodes"
            for scan in summary["scans"]
        ]
        click.echo("\n".join(f"  {line}" for line in [*bank_summary(summary), *scans]))


@click.command()
@options.banks
@click.option("--rules", metavar="FILE", help="The bank's game, since calibrated, for its tiers.")
@options.jobs
def grade(banks: tuple[str, ...], rules: str | None, jobs: int | None) -> None:
    """Add grades and tiers to each BANK that has none."""
    stated = None if rules is None else read_rules_file(rules)
    for path in banks:
        bank = sb.grade(path, rules=stated, jobs=jobs, progress=True)
        click.echo(f"{path}: {_tiers(sb.info(bank))}")


@click.command()
@options.banks
@options.games
@options.jobs
@options.scheduler
@click.option("--force", is_flag=True, help="Playtest anew a bank that has been.")
def playtest(banks: tuple[str, ...], **settings: Any) -> None:
    """Have fair players play each BANK's deals, and add chance, par and a fair solution.

    Run it again to go on after an interruption.
    """
    for path in banks:  # so that a wrong name is not found only after hours
        sb.read_bank(path)
    for path in banks:
        bank = sb.playtest(path, progress=True, **settings)
        click.echo(f"{path}: {plural(len(bank.deals), 'deal')}")
        click.echo("\n".join(f"  {line}" for line in _playtest(sb.info(bank))))


@click.command()
@options.banks
@options.bank_out
@options.jobs
@options.force
def merge(banks: tuple[str, ...], **settings: Any) -> None:
    """Join banks from separate seed ranges."""
    path = sb.merge(banks, **settings)
    click.echo(f"{path}: {plural(len(sb.read_bank(path).deals), 'deal')}")


def bank_summary(summary: dict[str, Any]) -> list[str]:
    others = {"other_tiers": "of other tiers", "low_chance": "of too low a chance"}
    lines = [
        f"scanned {summary['scanned']:,}: {summary['won']:,} won, {summary['lost']:,} lost, "
        f"{summary['unknown']:,} unknown"
        + "".join(f", {summary[key]:,} {words}" for key, words in others.items() if summary[key]),
        f"the budget left out {summary['left_out_share']:.1%} of the deals searched",
    ]
    if summary["dropped"]:
        lines.append(f"select dropped {summary['dropped']:,} of the deals won")
    return [*lines, *_spread(summary, "moves"), _tiers(summary), *_playtest(summary)]


def _spread(summary: dict[str, Any], key: str) -> list[str]:
    if (spread := summary[key]) is None:
        return []
    return ["{}: median {median:g}, from {least:g} to {most:g}".format(key, **spread)]


def _tiers(summary: dict[str, Any]) -> str:
    tiers = ", ".join(f"{count:,} {tier}" for tier, count in (summary["tiers"] or {}).items())
    is_uncalibrated = summary["grader"] and not cut_offs(rules_from_json(summary))
    lack = "none until the game is calibrated" if is_uncalibrated else "not graded"
    return f"tiers: {tiers or lack}"


def _playtest(summary: dict[str, Any]) -> list[str]:
    if (played := summary["playtest"]) is None:
        return []
    counts = summary["players"]
    players = " and ".join(
        f"player {quote(name)}" + (f" ({plural(counts[name], 'deal')})" if len(counts) > 1 else "")
        for name in counts or [played["player"]]
    )
    return [
        f"playtest: {plural(played['games'], 'game')} a deal by {players}; "
        f"{plural(summary['never_won_fairly'] or 0, 'deal')} never won",
        *_spread(summary, "chance"),
        *_spread(summary, "par"),
    ]
