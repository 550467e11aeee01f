"""The commands that show a deal, deal and pick; and how other commands name a position."""

import datetime
import json
from typing import Any

import click

from spiderbank._cli import options
from spiderbank._cli.display import board
from spiderbank._cli.options import NUMBER
from spiderbank_bank.grades.tiers import TIERS
from spiderbank_bank.shipped import pick_deal
from spiderbank_solver.errors import InputError, naming
from spiderbank_solver.game import numbering as deals
from spiderbank_solver.game.position import Position
from spiderbank_solver.input.door import data_in
from spiderbank_solver.input.tableau import STOCK_ORDERS
from spiderbank_solver.input.text import MAX_POSITION_BYTES, read_text

_suits = click.option(
    "--suits", type=NUMBER, help="1, 2 or 4.  [default: 1; 4 for pysol, 2 for kpat]"
)
_seed = click.option(
    "--seed", type=options.SEED, help="The deal's number, as its --numbering shows it."
)
seeded = options.together(options.game, _suits, _seed, options.relaxed, options.numbering)
sourced = options.together(
    seeded,
    click.option(
        "--stock-order",
        type=options.choice(*STOCK_ORDERS),
        help="Which end of the stock in FILE is dealt first, where its form does not say.",
    ),
)


def _dealt(
    game: str, suits: int | None, seed: int | str | None, relaxed: bool, numbering: str
) -> Position:
    if seed is None:
        raise InputError("give a deal's number with --seed")
    suits = deals.default_suits(numbering)[0] if suits is None else suits
    return deals.deal(game, suits, seed, relaxed=relaxed, numbering=numbering)


def check_source(file: str | None, seed_options: dict[str, Any]) -> None:
    if file is None and seed_options["seed"] is None:
        raise InputError("give a position FILE, - for standard input, or a deal's --seed")
    if file in (None, "-") and seed_options["stock_order"]:
        raise InputError('--stock-order is for a FILE: in a filter, give "stock_order"')
    if file is not None and (flags := options.given(*seed_options.keys() - {"stock_order"})):
        raise InputError(
            f"{flags[0]} is for seeded deals: a position states its own game and rules"
        )


def request_data(file: str | None, seed_options: dict[str, Any]) -> Any:
    stock_order = seed_options.pop("stock_order")
    if file is None:
        return _dealt(**seed_options).to_dict()
    text = read_text(file, MAX_POSITION_BYTES)
    with naming(file):
        return data_in(text, stock_order)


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


COMMANDS = (deal, pick)
