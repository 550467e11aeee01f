"""Commands about one position: deal, pick and solve."""

import datetime
import json
from typing import Any

import click

from bank.shipped import pick_deal
from bank.tiers import TIERS
from solver import deals
from solver.errors import InputError, naming
from solver.limits import DEFAULT_BUDGET, check_limits
from solver.position import Position
from solver.reading import MAX_POSITION_BYTES, parse_json, read_text
from solver.requests import Request, parse_request
from solver.solving import SolveResult, solve_checked
from spiderbank._cli import options
from spiderbank._cli.display import board, numbered_moves
from spiderbank._cli.filtering import run_filter
from spiderbank._cli.options import NUMBER

_suits = click.option("--suits", type=NUMBER, help="1, 2 or 4.  [default: 1, or 4 for pysol]")
_seed = click.option("--seed", type=NUMBER, help="From 0 to 4294967295.")
seeded = options.together(options.game, _suits, _seed, options.relaxed, options.numbering)


def _dealt(
    game: str, suits: int | None, seed: int | None, relaxed: bool, numbering: str
) -> Position:
    if seed is None:
        raise InputError("give a deal's number with --seed")
    suits = deals.default_suits(numbering)[0] if suits is None else suits
    return deals.deal(game, suits, seed, relaxed=relaxed, numbering=numbering)


def check_source(file: str | None, seed_options: dict[str, Any]) -> None:
    if file is None and seed_options["seed"] is None:
        raise InputError("give a position FILE, - for standard input, or a deal's --seed")
    if file is not None and (flags := options.given(*seed_options)):
        raise InputError(
            f"{flags[0]} is for seeded deals: a position states its own game and rules"
        )


def request_data(file: str | None, seed_options: dict[str, Any]) -> Any:
    if file is None:
        return _dealt(**seed_options).to_dict()
    text = read_text(file, MAX_POSITION_BYTES)
    with naming(file):
        return parse_json(text)


@click.command()
@seeded
@options.as_json
def deal(as_json: bool, **seed_options: Any) -> None:
    """Show a numbered deal."""
    position = _dealt(**seed_options)
    click.echo(json.dumps(position.to_dict()) if as_json else board(position))


@click.command()
@options.game
@click.option("--suits", type=NUMBER, default=1, help="1, 2 or 4.")
@click.option("--tier", type=options.choice(*TIERS))
@click.option("--date", help="The daily deal of this date, such as 2027-01-31 or today.")
@options.as_json
def pick(game: str, suits: int, tier: str | None, date: str | None, as_json: bool) -> None:
    """Pick a winnable deal from the ready-made banks."""
    day = datetime.date.today() if date and date.lower() == "today" else date
    picked = pick_deal(game, suits, tier=tier, date=day)
    if as_json:
        click.echo(json.dumps(picked.to_dict()))
    else:
        click.echo(f"{board(picked.position)}\n\nSeed {picked.seed}, {picked.tier}.")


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
    limits = check_limits(budget, memory, shorten)

    def answer(request: Request) -> SolveResult:
        return solve_checked(request.position(), limits, line=request.line)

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
    click.echo(f"{board(request.position())}\n")
    if result.solution is not None:
        click.echo(
            f"{numbered_moves(request.position(), result.solution)} ({result.nodes:,} nodes)"
        )
    elif result.verdict == "lost":
        click.echo(f"Lost: every line of play was tried, and none wins. ({result.nodes:,} nodes)")
    else:
        click.echo(
            f"Unknown: no win and no proof in {result.nodes:,} nodes. Try a larger --budget."
        )


COMMANDS = (deal, pick, solve)
