"""The commands that show a deal, deal and pick; and how other commands name a position."""

import datetime
import json
from typing import Any

import click

from spiderbank._cli import options
from spiderbank._cli.display import board
from spiderbank._cli.options import NUMBER
from spiderbank_bank.grades.tiers import TIERS
from spiderbank_bank.model import present
from spiderbank_bank.shipped import pick_deal
from spiderbank_solver.errors import InputError, naming
from spiderbank_solver.game import numbering as deals
from spiderbank_solver.game.position import Position
from spiderbank_solver.input.door import data_in
from spiderbank_solver.input.games import asked_for
from spiderbank_solver.input.tableau import STOCK_ORDERS
from spiderbank_solver.input.text import MAX_POSITION_BYTES, read_text

_seed = click.option(
    "--seed", type=options.SEED, help="The deal's number, as its --numbering shows it."
)
seeded = options.together(options.game, options.suits, _seed, options.numbering, options.rules)
sourced = options.together(
    seeded,
    click.option(
        "--stock-order",
        type=options.choice(*STOCK_ORDERS),
        help="Which end of the stock in FILE is dealt first, where its form does not say.",
    ),
)


def _dealt(seed: int | str | None, **game: Any) -> Position:
    if seed is None:
        raise InputError("give a deal's number with --seed")
    return deals.deal(seed=seed, **game)


def check_source(file: str | None, seed_options: dict[str, Any]) -> None:
    if file is None and seed_options["seed"] is None:
        raise InputError("give a position FILE, - for standard input, or a deal's --seed")
    if file in (None, "-") and seed_options["stock_order"]:
        raise InputError('--stock-order is for a FILE: in a filter, give "stock_order"')
    if file is not None and (flags := options.given("seed", "numbering")):
        raise InputError(f"{flags[0]} is for seeded deals, not for a position")


def request_data(file: str | None, seed_options: dict[str, Any]) -> Any:
    if file is None:
        return _dealt(**{k: v for k, v in seed_options.items() if k != "stock_order"}).to_dict()
    text = read_text(file, MAX_POSITION_BYTES)
    with naming(file):
        return data_in(text, asked_by(seed_options))


def asked_by(seed_options: dict[str, Any]) -> dict[str, Any]:
    """What the options state of a position. What it states itself must agree."""
    game, suits, rules, order = map(seed_options.get, ("game", "suits", "rules", "stock_order"))
    return asked_for(game, suits, False, rules) | present(stockorder=order)


@click.command()
@seeded
@options.as_json
def deal(as_json: bool, **seed_options: Any) -> None:
    """Show a numbered deal."""
    position = _dealt(**seed_options)
    click.echo(json.dumps(position.to_dict()) if as_json else board(position))


@click.command()
@options.game
@click.option("--suits", type=NUMBER, default=1, help="4 for a game that has no other.")
@click.option("--tier", type=options.choice(*TIERS))
@click.option("--date", help="The daily deal of this date, such as 2027-01-31 or today.")
@options.rules
@options.as_json
def pick(suits: int, date: str | None, as_json: bool, **settings: Any) -> None:
    """Pick a winnable deal from the ready-made banks."""
    day = datetime.date.today() if date and date.lower() == "today" else date
    picked = pick_deal(suits=suits if options.given("suits") else None, date=day, **settings)
    if as_json:
        click.echo(json.dumps(picked.to_dict()))
    else:
        click.echo(f"{board(picked.position)}\n\nSeed {picked.seed}, {picked.tier}.")
