"""The commands that run a server: serve and play."""

import threading
import webbrowser
from collections.abc import Callable, Mapping
from typing import Any

import click

from spiderbank._cli import options
from spiderbank._cli.options import NUMBER
from spiderbank._service.settings import Settings, check_origins
from spiderbank._site import served_site
from spiderbank_solver.checks import check_integer
from spiderbank_solver.errors import import_extra
from spiderbank_solver.limits import check_limits

_server_options = options.together(
    click.option("--host", default="127.0.0.1", help="The address to listen on."),
    click.option("--port", type=NUMBER, default=8000, help="0 takes any free port."),
    click.option("--cors", multiple=True, metavar="ORIGIN", help="Let pages from here call it."),
    click.option("--max-budget", type=NUMBER, default=Settings.max_budget, help="For a request."),
    click.option(
        "--searches", type=NUMBER, default=Settings.searches, help="Running at once, in each lane."
    ),
    click.option("--queue", type=NUMBER, default=Settings.queue, help="Waiting, in each lane."),
    options.memory,
)


def _run(site: Mapping[str, bytes], ready: Callable[[str], None], given: dict[str, Any]) -> None:
    limits = check_limits(given["max_budget"], given["memory"])
    settings = Settings(
        origins=check_origins(given["cors"]),
        max_budget=limits.budget,
        memory=limits.memory,
        searches=check_integer("searches", given["searches"], 1, 256),
        queue=check_integer("queue", given["queue"], 0, 1000),
    )
    port = check_integer("port", given["port"], 0, 65535)
    for module in ("fastapi", "uvicorn"):
        import_extra(module, "serve", "the service")
    from spiderbank._service.server import run

    run(given["host"], port, settings, site, ready)


@click.command()
@_server_options
def serve(**given: Any) -> None:
    """Serve deals, hints and solutions over HTTP."""
    _run({}, lambda url: click.echo(f"Serving on {url} (the routes are at {url}docs)"), given)


@click.command()
@click.argument("banks", metavar="[BANK]...", nargs=-1)
@_server_options
@click.option("--open/--no-open", "opens", default=True, help="Open the game in a browser.")
def play(banks: tuple[str, ...], opens: bool, **given: Any) -> None:
    """Serve the game and its hints, with the ready-made banks or your own."""

    def ready(url: str) -> None:
        click.echo(f"Play at {url}")
        if opens:  # a text browser would hold this thread until it quits
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    _run(served_site(banks), ready, given)
