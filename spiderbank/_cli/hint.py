"""The hint command."""

import json
from typing import Any

import click

from spiderbank._cli import options
from spiderbank._cli.deal import check_source, request_data, sourced
from spiderbank._cli.display import board, show_notes
from spiderbank._cli.filtering import run_filter
from spiderbank_solver.errors import naming
from spiderbank_solver.host.hint_results import MODES
from spiderbank_solver.host.hints import as_seen, check_hint_budget, reply_to
from spiderbank_solver.input.requests import parse_request
from spiderbank_solver.limits import DEFAULT_BUDGET, HINT_BUDGET, check_limits

_ENDINGS = {"won": "The game is won.", "lost": "The game is lost."}


@click.command()
@click.argument("file", required=False)
@sourced
@click.option("--mode", type=options.choice(*MODES), default="fair")
@click.option(
    "--budget",
    type=options.NUMBER,
    help=f"Nodes; 0 is the bare scorer.  [default: {HINT_BUDGET}, or {DEFAULT_BUDGET} for solve]",
)
@options.memory
@options.as_json
def hint(
    file: str | None, mode: str, budget: int | None, memory: int, as_json: bool, **seed_options: Any
) -> None:
    """Rank the moves of a numbered deal, or of the position or typed board in FILE.

    With - for FILE, read one JSON position a line and write one JSON reply a line.
    """
    check_source(file, seed_options)
    if budget is None and mode == "solve":
        budget = DEFAULT_BUDGET
    check_limits(max(check_hint_budget(mode, budget), 1), memory)
    if file == "-":
        run_filter(lambda data: reply_to(data, mode, budget, memory), seed_options)
        return
    data = request_data(file, seed_options)
    with naming(file or "the deal"):
        reply = reply_to(data, mode, budget, memory)
    if as_json:
        click.echo(json.dumps(reply))
        return
    request = parse_request(data)
    click.echo(f"{board(as_seen(request.position, mode))}\n")
    for number, entry in enumerate(reply["hints"], 1):
        click.echo(f"{number:>4}. {entry['move']:<8} {entry['text']}")
    if ending := reply.get("message") or _ENDINGS.get(reply["status"]):
        click.echo(f"\n{ending}")
    elif reply["hints"][0]["reason"] == "no_progress":
        click.echo("\nStuck, as far as this mode can see.")
    if reply.get("line"):
        click.echo(f"Winning line: {reply['line']}")
    if reply["used_hidden_cards"]:
        click.echo("These hints used hidden cards.")
    show_notes(request.notes)
