"""Running the service: take the port, compile, and only then accept requests."""

import os
import signal
import socket
from collections.abc import Callable, Mapping
from types import FrameType

import uvicorn

from spiderbank._service.app import create_app
from spiderbank._service.settings import MAX_CONNECTIONS, Settings
from spiderbank_bank.shipped import shipped_bank
from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.game.catalog import GAMES, SUIT_COUNTS
from spiderbank_solver.input.text import describe_os_error
from spiderbank_solver.kernel.lookahead import host as lookahead
from spiderbank_solver.kernel.scorer import host as scorer
from spiderbank_solver.search import verdict as search


class _Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        if sig == signal.SIGINT:
            os._exit(130)  # it keeps no state, so Ctrl-C need not wait for searches
        super().handle_exit(sig, frame)


def run(
    host: str,
    port: int,
    settings: Settings,
    site: Mapping[str, bytes],
    ready: Callable[[str], None],
) -> None:
    with _bound(host, port) as listener:
        for part in (search, scorer, lookahead):
            part.warm_up()
        for game in GAMES:
            for suits in SUIT_COUNTS:
                shipped_bank(game, suits)
        app = create_app(settings, site)
        config = uvicorn.Config(app, log_level="warning", limit_concurrency=MAX_CONNECTIONS)
        listener.listen(config.backlog)
        ready(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/")
        _Server(config).run([listener])


def _bound(host: str, port: int) -> socket.socket:
    # asyncio turns off Nagle's delay only on sockets that name their protocol.
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if not host:
            raise OSError("name an address")
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
    except (OSError, TypeError) as error:
        listener.close()
        cause = describe_os_error(error) if isinstance(error, OSError) else "not a host name"
        raise InputError(f"cannot listen on {quote(host)}, port {port}: {cause}") from None
    return listener
