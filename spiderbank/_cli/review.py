"""The review command."""

import json
from collections.abc import Iterator
from typing import Any

import click
from tqdm import tqdm

from spiderbank._cli import options
from spiderbank._cli.deal import check_source, request_data, sourced
from spiderbank._cli.display import plural, show_notes
from spiderbank._cli.filtering import run_filter
from spiderbank_bank.drawing import check_plot_path
from spiderbank_bank.review_plot import plot_review
from spiderbank_solver.errors import InputError, naming
from spiderbank_solver.host import engine
from spiderbank_solver.host.review import logged_request, review_data
from spiderbank_solver.input.text import MAX_POSITION_BYTES, read_text
from spiderbank_solver.limits import SOLVE_HINT_BUDGET, check_limits, never_stop

_ENDINGS = {
    "won": "It can still be won.",
    "lost": "It can no longer be won.",
    "unknown": "It is not known whether it can still be won.",
}


@click.command()
@click.argument("file", required=False)
@sourced
@click.option("--moves", metavar="TEXT", help='The moves, such as "3-7 5-2x3 undo deal".')
@click.option("--moves-from", metavar="FILE", help="The game's log: undos and times are read too.")
@click.option("--first-column", type=click.IntRange(0, 1), default=1, help="The log's first.")
@click.option(
    "--budget", type=options.NUMBER, default=SOLVE_HINT_BUDGET, help="Nodes for the turning point."
)
@options.memory
@click.option("--plot", metavar="FILE", help="Draw the chance through the game.")
@options.as_json
def review(
    file: str | None,
    moves: str | None,
    moves_from: str | None,
    first_column: int,
    budget: int,
    memory: int,
    plot: str | None,
    as_json: bool,
    **seed_options: Any,
) -> None:
    """Say where a played game went wrong, from a numbered deal or the opening in FILE.

    With - for FILE, read one JSON opening a line, each with its "moves", and write one JSON reply
    a line.
    """
    check_source(file, seed_options)
    check_limits(budget or 1, memory)
    if moves is not None and moves_from is not None:
        raise InputError("give --moves or --moves-from, not both")
    if file == "-":
        if flags := options.given("moves", "moves_from", "plot"):
            raise InputError(f"{flags[0]} is for one game, not for -")

        def answer(data: Any) -> dict[str, Any]:
            request = logged_request(data, first_column)
            return review_data(request, budget, memory, never_stop) | request.noted()

        run_filter(answer, seed_options)
        return
    picture = None if plot is None else check_plot_path(plot)
    log = moves if moves_from is None else read_text(moves_from, MAX_POSITION_BYTES)
    data = request_data(file, seed_options)
    with (
        naming(moves_from or file or "the game"),
        tqdm(total=100, delay=2, leave=False, disable=None, unit="%") as bar,
    ):
        request = logged_request(data, first_column, log)

        def show_progress() -> None:
            bar.update(round(100 * engine.progress()) - bar.n)

        reply = review_data(request, budget, memory, show_progress)
    click.echo(json.dumps(reply | request.noted()) if as_json else "\n".join(_report(reply)))
    if not as_json:
        show_notes(request.notes)
    if picture:
        plot_review(reply, picture)


def _report(reply: dict[str, Any]) -> Iterator[str]:
    moves, win = plural(reply["length"], "move"), reply["win"]
    if win:
        par = "" if win["par"] is None else f" Par is {win['par']}, in {win['par_moves']} moves."
        yield f"Won in {moves}, for a score of {win['score']}.{par}"
        yield f"With its detours dropped, this line wins in {len(win['shortened'].split())}."
    else:
        yield f"Not won after {moves}. {_ENDINGS[reply['verdict']]}"
        yield from _turning_point(reply)
    if chances := reply["chances"]:
        best = max(range(len(chances)), key=chances.__getitem__)
        peak = f", and at its best {chances[best]:.0%}, after move {best}" * (best > 0 and not win)
        yield f"A fair player's chance was {chances[0]:.0%} at the start{peak}."
    yield "\nMistakes:" if reply["mistakes"] else "\nNo clear mistakes."
    for mistake in reply["mistakes"]:
        better = mistake["better"]
        yield f"{_remark(mistake)}. Better was {better['move']}: {better['text']}."
    if reply["bad_luck"]:
        yield "\nBad luck, in the cards that were turned or dealt:"
        yield from (f"{_remark(remark)}." for remark in reply["bad_luck"])


def _turning_point(reply: dict[str, Any]) -> Iterator[str]:
    if (point := reply["turning_point"]) is None:
        if reply["opening"] == "lost":
            yield "The deal could never be won."
        return
    earliest, latest = point["earliest"], point["latest"]
    if point["move"]:
        yield f"With every card in sight, move {earliest}, {point['move']}, lost it."
    elif latest:
        yield f"With every card in sight, one of moves {earliest} to {latest} lost it."
    yield f"A win from before move {earliest}: {point['line']}"


def _remark(remark: dict[str, Any]) -> str:
    cost = (
        "" if remark["cost"] is None else f", cost {plural(round(100 * remark['cost']), 'point')}"
    )
    return f"  Move {remark['number']}, {remark['move']}{cost}"
