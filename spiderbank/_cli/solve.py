"""The solve command."""

import json
from typing import Any

import click

from spiderbank._cli import options
from spiderbank._cli.deal import check_source, request_data, sourced
from spiderbank._cli.display import board, numbered_moves, plural, show_notes
from spiderbank._cli.filtering import run_filter
from spiderbank._cli.options import NUMBER
from spiderbank_solver.errors import InputError, naming
from spiderbank_solver.game.position import Position
from spiderbank_solver.host import solving
from spiderbank_solver.host.samples import CAVEAT, check_sampling, solve_samples
from spiderbank_solver.input.position_data import require_known_cards
from spiderbank_solver.input.requests import Request, parse_request
from spiderbank_solver.limits import DEFAULT_BUDGET, check_limits


@click.command()
@click.argument("file", required=False)
@sourced
@options.budget(DEFAULT_BUDGET)
@options.memory
@options.shorten(0)
@click.option("--samples", type=NUMBER, help="Solve this many arrangements of any ?? cards.")
@click.option("--sample-seed", type=NUMBER, default=1, help="Decides the arrangements.")
@options.as_json
def solve(
    file: str | None,
    budget: int,
    memory: int,
    shorten: int,
    samples: int | None,
    sample_seed: int,
    as_json: bool,
    **seed_options: Any,
) -> None:
    """Solve a numbered deal, or the position or typed board in FILE.

    With - for FILE, read one JSON position a line and write one JSON reply a line.
    """
    check_source(file, seed_options)
    check_limits(budget, memory, shorten)  # before a filter reads its first line
    if samples is not None:
        check_sampling(samples, sample_seed)
    elif options.given("sample_seed"):
        raise InputError("--sample-seed only applies with --samples")

    def answer(request: Request) -> dict[str, Any]:
        position = request.position
        if samples is not None and position.has_unknown_cards:
            sampled = solve_samples(
                position, samples, seed=sample_seed, budget=budget, memory=memory
            )
            return sampled.to_dict() | {"notes": [*request.notes, CAVEAT]}
        try:
            require_known_cards(position, "solving")
        except InputError as error:
            raise InputError(f"{error}. --samples N solves arrangements of them") from None
        result = solving.solve(
            position, budget=budget, memory=memory, shorten=shorten, line=request.line
        )
        return result.to_dict() | request.noted()

    if file == "-":
        run_filter(lambda data: answer(parse_request(data)), seed_options)
        return
    data = request_data(file, seed_options)
    with naming(file or "the deal"):
        request = parse_request(data)
        reply = answer(request)
    if as_json:
        click.echo(json.dumps(reply))
        return
    click.echo(f"{board(request.position)}\n\n{_outcome(request.position, reply)}")
    show_notes(reply.get("notes", ()))


def _outcome(position: Position, reply: dict[str, Any]) -> str:
    nodes = f"{reply['nodes']:,} nodes"
    if counts := reply.get("samples"):
        return (
            f"Of {plural(counts['count'], 'arrangement')} of the unseen cards: {counts['won']:,} "
            f"won, {counts['lost']:,} lost, {counts['unknown']:,} unknown. ({nodes})"
        )
    if reply["solution"] is not None:
        return f"{numbered_moves(position, reply['solution'])} ({nodes})"
    if reply["verdict"] == "lost":
        return f"Lost: every line of play was tried, and none wins. ({nodes})"
    return f"Unknown: no win and no proof in {nodes}. Try a larger --budget."
