"""Options that several commands share. Ranges are checked by the library, not here."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import wraps
from typing import Any, TypeVar

import click

from spiderbank_bank.rules_file import read_rules_file, with_options
from spiderbank_solver.errors import quote
from spiderbank_solver.game.catalog import NAMED_GAMES
from spiderbank_solver.game.numbering import NUMBERINGS
from spiderbank_solver.game.record import DEAL_RULES, RUNS_RULES
from spiderbank_solver.limits import DEFAULT_MEMORY, MAX_SHORTEN, PLAYTEST_GAMES

_Command = TypeVar("_Command", bound=Callable[..., Any])


class _Number(click.ParamType):  # type: ignore[type-arg]
    """A whole number as people type it: 10000000, 10_000_000, 10,000,000, 1e7 or 10^7."""

    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        text = re.sub(r"^10(\^|\*\*)", "1e", str(value).strip().lower())
        if re.fullmatch(r"[0-9]{1,3}([,_ ][0-9]{3})+", text):
            text = re.sub("[,_ ]", "", text)
        if re.fullmatch(r"[-+]?[0-9]{1,40}((\.[0-9]{1,20})?e\+?[0-9]{1,2})?", text):
            number = Decimal(text)
            if number == int(number):
                return int(number)
        self.fail(f"{quote(value)} is not a whole number", param, ctx)


class _Seed(_Number):
    """Long numbers and PySolFC's #ms123 go on as text, for the numbering to read exactly."""

    name = "seed"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if str(value).strip().lower().startswith(("#", "ms")):
            return value
        if re.fullmatch(r"[0-9][.,][0-9]+E\+[0-9]+", str(value).strip()):
            self.fail(f"{value} looks rounded by a spreadsheet: give every digit", param, ctx)
        number = super().convert(value, param, ctx)
        return number if number < 2**53 else str(value)


class _Numbers(click.ParamType):  # type: ignore[type-arg]
    name = "numbers"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> list[int]:
        if isinstance(value, list):
            return value
        return [NUMBER.convert(part, param, ctx) for part in re.findall(r"[^,;\s]+", value)]


NUMBER, NUMBERS, SEED = _Number(), _Numbers(), _Seed()


def choice(*values: str) -> click.Choice[str]:
    return click.Choice(values, case_sensitive=False)


def together(*options: Callable[[_Command], _Command]) -> Callable[[_Command], _Command]:
    def apply(command: _Command) -> _Command:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


def given(*names: str) -> list[str]:
    """Which of these options the user typed, as flags."""
    context = click.get_current_context()
    return [
        parameter.opts[0]
        for parameter in context.command.params
        if parameter.name in names
        and context.get_parameter_source(parameter.name) == click.core.ParameterSource.COMMANDLINE
    ]


def budget(default: int) -> Callable[[_Command], _Command]:
    return click.option("--budget", type=NUMBER, default=default, help="Nodes to spend on a deal.")


def shorten(default: int) -> Callable[[_Command], _Command]:
    text = f"How hard to work at short solutions, from 0 (off) to {MAX_SHORTEN}."
    return click.option("--shorten", type=NUMBER, default=default, help=text)


def rules(command: Callable[..., Any]) -> Callable[..., Any]:
    """Gives the command one `rules`, from four options, and None for a `game` not typed."""

    @together(
        click.option(
            "--deal",
            type=choice(*DEAL_RULES),
            help="With a column empty: never, always, or with fewer cards than columns on the "
            "table.  [default: strict; relaxed for kpat]",
        ),
        click.option("--relaxed", is_flag=True, help="The same as --deal relaxed."),
        click.option(
            "--runs",
            type=choice(*RUNS_RULES),
            help="Whether a finished run leaves at once.  [default: leave; stay for pysol]",
        ),
        click.option("--rules", "rules_file", metavar="FILE", help="A game of your own, as JSON."),
    )
    @wraps(command)
    def with_rules(
        deal: str | None, relaxed: bool, runs: str | None, rules_file: str | None, **others: Any
    ) -> Any:
        stated = {} if rules_file is None else read_rules_file(rules_file)
        others |= {} if given("game") else {"game": None}
        return command(**others, rules=with_options(stated, deal, relaxed, runs))

    return with_rules


game = click.option("--game", type=choice(*NAMED_GAMES), default="spider")
suits = click.option(
    "--suits",
    type=NUMBER,
    help="1 to 4.  [default: 1 for spider and spiderette, or else 4; 4 for pysol, 2 for kpat]",
)
suit_counts = click.option(
    "--suits",
    type=NUMBERS,
    help="Suit counts.  [default: 1,2,4 for spider and spiderette, or else 4]",
)
numbering = click.option(
    "--numbering", type=choice(*NUMBERINGS), default="spiderbank", help="Whose seeds these are."
)
start_seed = click.option("--start-seed", type=SEED, default=1, help="The first seed to try.")
memory = click.option(
    "--memory", type=NUMBER, default=DEFAULT_MEMORY, help="The cap for each worker, in MB."
)
jobs = click.option("--jobs", type=NUMBER, help="Worker processes.  [default: one for each core]")
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler.")
games = click.option(
    "--games", type=NUMBER, help=f"Fair games to play on each deal.  [default: {PLAYTEST_GAMES}]"
)
banks = click.argument("banks", metavar="BANK...", nargs=-1, required=True)
bank_out = click.option(
    "--out", required=True, metavar="PATH", help="A folder, or a file ending in .json."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
force = click.option("--force", is_flag=True, help="Replace a file that is different.")
