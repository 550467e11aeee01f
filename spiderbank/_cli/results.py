"""The results command."""

import json
from collections.abc import Iterator
from typing import Any

import click

import spiderbank as sb
from spiderbank._cli import options
from spiderbank._cli.display import plural, table
from spiderbank_bank.listing import why_unknown
from spiderbank_solver.errors import quote

_MOST_SHOWN = 10


@click.command()
@click.argument("bank")
@click.argument("file")
@click.option("--out", metavar="PATH", help="Store them in a copy there, not in BANK.")
@click.option("--plot", metavar="FILE", help="Draw the report to a .png, .svg or .pdf.")
@click.option("--id-column", metavar="NAME", help="The column that holds the seed or id.")
@click.option("--won-column", metavar="NAME", help="The column that holds the result, or the wins.")
@click.option("--encoding", metavar="NAME", help="Of FILE, if it is not Unicode or Windows-1252.")
@options.force
@options.as_json
def results(bank: str, file: str, as_json: bool, **settings: Any) -> None:
    """Compare a BANK with your players' results in FILE, and store won_by_players.

    FILE has a row for each game, such as seed,won, or totals, such as seed,plays,wins.
    """
    found = sb.results(bank, file, **settings)
    click.echo(json.dumps(found) if as_json else "\n".join(_lines(found)))


def _lines(found: dict[str, Any]) -> Iterator[str]:
    yield (
        f"{plural(found['plays'], 'play')} of {plural(found['deals'], 'deal')}, from the columns "
        f"{', '.join(map(quote, found['columns']))}: won {_rate(found)}"
    )
    rows = found["rows"]
    for kind, words in (("other_games", "of other games"), ("no_result", "with no result")):
        if rows[kind]:
            yield f"left out {plural(rows[kind], 'row')} {words}"
    if rows["unmatched"]:
        yield f"{plural(rows['unmatched'], 'row')} matched no deal:"
        yield from _first(
            [
                f"line {m['line']}: {quote(m['key'])}{why_unknown(m['key'])}"
                for m in found["unmatched"]
            ]
        )
    if predicts := {name: one for name, one in found["predicts"].items() if one}:
        yield "\nHow often a won game's deal was rated easier than a lost one's (0.5 is a guess):"
        for name, one in predicts.items():
            yield "  {:<10}  {auc:.2f} ({low:.2f} to {high:.2f})".format(name, **one)
    if tiers := found["tiers"]:
        body = ([tier, one["deals"], one["plays"], _rate(one)] for tier, one in tiers.items())
        yield "\n" + table([["tier", "deals", "plays", "won (95%)"], *body])
    for kind in ("harder", "easier"):
        yield f"\nMuch {kind} than predicted: {plural(len(found[kind]), 'deal')}"
        yield from _first([_surprise(deal) for deal in found[kind]])
    stored = f"{found['path']}: won_by_players is stored for every deal"
    yield "\n" + (
        stored if found["path"] else "Nothing is stored in a ready-made bank: give --out."
    )


def _rate(rate: dict[str, Any]) -> str:
    return "{won:.1%} ({low:.1%} to {high:.1%})".format(**rate)


def _surprise(deal: dict[str, Any]) -> str:
    name = f"seed {deal['seed']}" if "seed" in deal else f"id {quote(deal['id'])}"
    return "{}: won {wins:,} of {plays:,}, where {predicted:.0%} was predicted".format(name, **deal)


def _first(lines: list[str]) -> Iterator[str]:
    yield from (f"  {line}" for line in lines[:_MOST_SHOWN])
    if len(lines) > _MOST_SHOWN:
        yield "  and more, which --json lists"
