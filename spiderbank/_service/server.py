"""Running the service: take the port, compile, and only then accept requests."""

import os
import signal
import socket
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from types import FrameType

import uvicorn

from spiderbank._service.app import create_app
from spiderbank._service.connections import connection_class
from spiderbank._service.settings import Settings
from spiderbank_bank.shipped import shipped_banks
from spiderbank_solver import compiler
from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.input.text import describe_os_error

_WINDOWS_CONNECTIONS = 450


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
        compiler.load()
        shipped_banks()
        config = configure(settings, site)
        _allow_open_files(settings.connections + config.backlog)
        listener.listen(config.backlog)
        ready(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/")
        _Server(config).run([listener])


def configure(settings: Settings, site: Mapping[str, bytes]) -> uvicorn.Config:
    loop = "auto"
    if sys.platform == "win32":
        # The default loop there closes the listener if a caller resets as it is accepted
        # (CPython's gh-93821). This one does not, but fails past 512 sockets.
        loop = "asyncio:SelectorEventLoop"
        settings = replace(settings, connections=min(settings.connections, _WINDOWS_CONNECTIONS))
    app, http = create_app(settings, site), connection_class(settings)
    return uvicorn.Config(app, loop=loop, http=http, ws="none", log_level="warning")


def _allow_open_files(count: int) -> None:
    """A process starts with room for 256 on macOS and 1,024 on Linux, and each socket is one."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:  # no limit is -1 on Linux
            with suppress(OSError, ValueError):
                wanted = count if hard == resource.RLIM_INFINITY else min(count, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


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
