"""The solve command."""

import json
from typing import Any

import click

import spiderbank as sb
from spiderbank._cli import options
from spiderbank._cli.deal import check_source, request_data, seeded
from spiderbank._cli.display import board, numbered_moves
from spiderbank._cli.filtering import run_filter
from spiderbank_solver.errors import naming
from spiderbank_solver.input.requests import Request, parse_request
from spiderbank_solver.limits import DEFAULT_BUDGET, check_limits
from spiderbank_solver.search.solve import SolveResult


@click.command()
@click.argument("file", required=False)
@seeded
@options.budget(DEFAULT_BUDGET)
@options.memory
@options.shorten(0)
@options.as_json
def solve(
    file: str | None, budget: int, memory: int, shorten: int, as_json: bool, **seed_options: Any
) -> None:
    """Solve a numbered deal, or the position in FILE.

    With - for FILE, read one JSON position a line and write one JSON reply a line.
    """
    check_source(file, seed_options)
    check_limits(budget, memory, shorten)  # before a filter reads its first line

    def answer(request: Request) -> SolveResult:
        return sb.solve(
            request.position, budget=budget, memory=memory, shorten=shorten, line=request.line
        )

    if file == "-":
        run_filter(lambda data: answer(parse_request(data)).to_dict())
        return
    data = request_data(file, seed_options)
    with naming(file or "the deal"):
        request = parse_request(data)
        result = answer(request)
    if as_json:
        click.echo(json.dumps(result.to_dict()))
        return
    click.echo(f"{board(request.position)}\n")
    if result.solution is not None:
        click.echo(f"{numbered_moves(request.position, result.solution)} ({result.nodes:,} nodes)")
    elif result.verdict == "lost":
        click.echo(f"Lost: every line of play was tried, and none wins. ({result.nodes:,} nodes)")
    else:
        click.echo(
            f"Unknown: no win and no proof in {result.nodes:,} nodes. Try a larger --budget."
        )


COMMANDS = (solve,)
