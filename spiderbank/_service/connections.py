"""Connections, below the routes: how many may be open, and how long one may keep us waiting.

Uvicorn times only the pause after a reply, and refuses in plain text, so this extends its protocol.
"""

import asyncio
from http import HTTPStatus

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from spiderbank._service.messages import refusal
from spiderbank._service.origins import OriginCheck
from spiderbank._service.settings import Settings

_CLOSE = {"Connection": "close"}
_RETRY = {"Retry-After": "1"}


class Connection(H11Protocol):
    settings: Settings
    _timer: asyncio.TimerHandle | None = None
    _waiting_since = 0.0
    _unsent = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        if len(self.connections) >= self.settings.connections:
            self._make_room()
        super().connection_made(transport)
        self._start_waiting()

    def on_response_complete(self) -> None:
        self._start_waiting()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._timer:
            self._timer.cancel()
        super().connection_lost(exc)

    def send_400_response(self, msg: str) -> None:
        self._say_last(400, "the request is not valid HTTP, or its headers are too long")
        self.transport.close()

    def _make_room(self) -> None:
        """The longest idle connection gives way, so that silent ones cannot shut callers out."""
        message = f"the limit of {self.settings.connections:,} connections is reached: try again"
        idle = [each for each in self.connections if isinstance(each, Connection) and each._idle()]
        if idle:
            min(idle, key=lambda each: each._waiting_since)._drop(503, message, _RETRY)
        else:
            self.app = OriginCheck(refusal(message, 503, _RETRY | _CLOSE), self.settings.origins)

    def _answering(self) -> bool:
        return self.cycle is not None and not self.cycle.response_complete

    def _idle(self) -> bool:
        return not self._answering() and not self.transport.get_write_buffer_size()

    def _start_waiting(self) -> None:
        """Bytes that trickle in do not restart this clock: only a reply does."""
        if self._timer:
            self._timer.cancel()
        self._waiting_since = self.loop.time()
        self._unsent = self.transport.get_write_buffer_size()
        self._timer = self.loop.call_later(self.settings.wait_seconds, self._time_is_up)

    def _time_is_up(self) -> None:
        unsent = self.transport.get_write_buffer_size()
        reading_a_reply = unsent != self._unsent
        if reading_a_reply or (self._answering() and not unsent):  # a body has its own clock
            self._start_waiting()
        else:
            self._drop(408, f"no request arrived within {self.settings.wait_seconds:g} s")

    def _drop(self, status: int, message: str, headers: dict[str, str] | None = None) -> None:
        self._say_last(status, message, headers)
        self.connections.discard(self)
        self.transport.abort()  # close() would wait for a caller that never reads

    def _say_last(self, status: int, message: str, headers: dict[str, str] | None = None) -> None:
        """A refusal outside any route, unless this request has had its reply."""
        if self.conn.our_state in (h11.IDLE, h11.SEND_RESPONSE) and not self.transport.is_closing():
            response = refusal(message, status, _CLOSE | (headers or {}))
            lines = [f"HTTP/1.1 {status} {HTTPStatus(status).phrase}".encode()]
            lines += [name + b": " + value for name, value in response.raw_headers]
            self.transport.write(b"\r\n".join([*lines, b"", response.body]))
        if self._answering():
            self.cycle.disconnected = True


def connection_class(settings: Settings) -> type[Connection]:
    return type("Connection", (Connection,), {"settings": settings})
