"""What happens below the routes, on a real server whose limits are made small."""

import asyncio
import http.client
import json
import mimetypes
import select
import socket
import sys
import threading
import time
import tomllib
import urllib.request
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import pytest
import uvicorn
from packaging.requirements import Requirement
from support import ROOT, call, wait_until

from spiderbank._service import app
from spiderbank._service.server import configure
from spiderbank._service.settings import Settings
from spiderbank._site import served_site

PAGE = "https://game.example"
GET = b"GET /health HTTP/1.1\r\nHost: x\r\n"
POST = b"POST /v1/hint HTTP/1.1\r\nHost: x\r\n"
LARGE = b"x" * 20_000_000


class Service:
    def __init__(self, server, address, stack):
        self.address, self.stack = address, stack
        self.url = f"http://127.0.0.1:{address[1]}/"
        self.connections, self.requests = server.server_state.connections, server.server_state.tasks

    def connect(self, data=b""):
        caller = self.stack.enter_context(socket.create_connection(self.address, timeout=20))
        caller.sendall(data)
        return caller


@contextmanager
def service(site=None, **limits):
    settings = Settings(origins=(PAGE,), **limits)
    server = uvicorn.Server(configure(settings, site or {"large": LARGE}))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            with ExitStack() as stack:
                wait_until(lambda: server.started)
                yield Service(server, listener.getsockname(), stack)
        finally:
            server.should_exit = server.force_exit = True
            thread.join()


@pytest.fixture(scope="module")
def hasty():
    with service(wait_seconds=0.3) as running:
        yield running


def reply_on(caller):
    reply = http.client.HTTPResponse(caller)
    reply.begin()
    assert reply.headers["Content-Type"] == "application/json"
    return reply.status, json.load(reply), reply.headers


def dribble_until(caller, condition):
    def sent_one_more():
        try:
            return condition() or not caller.send(b"x")
        except ConnectionError:
            return True

    wait_until(sent_one_more, 10)


def test_three_waits_fit_in_the_stated_thirty_seconds():
    assert 3 * Settings().wait_seconds <= 30


def test_a_silent_connection_is_told_so_and_dropped(hasty):
    caller = hasty.connect()
    assert reply_on(caller)[:2] == (408, {"error": "no request arrived within 0.3 s"})
    assert caller.recv(1) == b""


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (GET + b"Slow: ", 408),
        (POST + b"Content-Length: 99999\r\n\r\n", 408),
        (GET + b"\r\n" + GET + b"Slow: ", 200),
        (GET + b"Content-Length: 99999\r\n\r\n", 200),
        (POST + b"Content-Length: 999999\r\n\r\n", 413),
    ],
    ids=["headers", "body", "second request", "unwanted body", "refused body"],
)
def test_a_dribbling_connection_is_dropped(hasty, sent, status):
    caller = hasty.connect(sent)
    dribble_until(caller, lambda: select.select([caller], [], [], 0)[0])
    assert reply_on(caller)[0] == status
    dribble_until(caller, lambda: False)


def test_a_caller_that_never_reads_is_dropped_and_a_slow_reader_is_not():
    asking = b"GET /large HTTP/1.1\r\nHost: x\r\n"
    request = asking + b"Connection: close\r\n\r\n"
    with service(wait_seconds=0.5) as running:
        running.connect(request).recv(1)
        running.connect(asking + b"\r\n" + request).recv(1)  # its second reply cannot even start
        wait_until(lambda: not running.connections, 10)
        reply = http.client.HTTPResponse(running.connect(request))
        reply.begin()
        for _ in range(10):
            assert len(reply.read(len(LARGE) // 10)) == len(LARGE) // 10
            time.sleep(0.12)


def test_a_reply_may_take_longer_than_the_wait(hasty, monkeypatch):
    monkeypatch.setattr(app, "reply_to", lambda *_: {"late": not time.sleep(0.8)})
    assert call(f"{hasty.url}v1/hint", {})[:2] == (200, {"late": True})


@pytest.mark.parametrize(
    "sent",
    [
        b"hello\r\n\r\n",
        b"\x16\x03\x01\x02\x00\x01",
        GET + b"Content-Length: few\r\n\r\n",
        GET + b"Transfer-Encoding: chunked\r\n\r\nnot a size\r\n",
        POST + b"Transfer-Encoding: chunked\r\n\r\nnot a size\r\n",
        GET + b"Long: " + b"x" * 20_000,
    ],
    ids=["words", "https", "length", "unread chunk", "chunk", "long header"],
)
def test_bad_http_is_refused_in_json(hasty, sent):
    caller = hasty.connect(sent)
    status, reply, _ = reply_on(caller)
    assert (status, caller.recv(1)) == (400, b"")
    assert "not valid HTTP" in reply["error"]


def test_a_fault_of_our_own_is_json_that_the_page_may_read(hasty, monkeypatch):
    monkeypatch.setattr(app, "pick_deal", lambda *_, **__: 1 / 0)
    status, reply, headers = call(f"{hasty.url}v1/pick", None, {"Origin": PAGE})
    assert (status, headers["Access-Control-Allow-Origin"]) == (500, PAGE)
    assert "its log" in reply["error"]


def test_silent_connections_give_way_to_a_caller():
    with service(connections=3) as running:
        oldest, *others = [running.connect() for _ in range(3)]
        assert call(f"{running.url}health")[0] == 200
        status, reply, headers = reply_on(oldest)
        assert (status, headers["Retry-After"]) == (503, "1")
        assert "limit of 3 connections" in reply["error"]
        for caller in others:
            caller.sendall(GET + b"\r\n")
            assert reply_on(caller)[0] == 200


def test_a_caller_past_the_limit_of_busy_connections_gets_json():
    with service(connections=2) as running:
        busy = [running.connect(POST + b"Content-Length: 2\r\n\r\n") for _ in range(2)]
        wait_until(lambda: len(running.requests) == 2)
        status, reply, headers = call(f"{running.url}health", None, {"Origin": PAGE})
        assert (status, headers["Retry-After"]) == (503, "1")
        assert headers["Access-Control-Allow-Origin"] == PAGE
        assert "limit of 2 connections" in reply["error"]
        for caller in busy:
            caller.sendall(b"{}")
            assert reply_on(caller)[0] == 422
        assert call(f"{running.url}health")[0] == 200


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
@pytest.mark.parametrize(("hard", "raised"), [(600, 500), (400, 400)])
def test_room_is_made_for_the_sockets_where_a_process_starts_with_little(hard, raised, monkeypatch):
    import resource

    from spiderbank._service.server import _allow_open_files

    asked = []
    monkeypatch.setattr(resource, "getrlimit", lambda _: (256, hard))
    monkeypatch.setattr(resource, "setrlimit", lambda _, limits: asked.append(limits))
    _allow_open_files(500)
    assert asked == [(raised, hard)]


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr("spiderbank._service.server.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("uvicorn.loops.asyncio.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(asyncio, "ProactorEventLoop", object, raising=False)


def test_windows_gets_the_loop_that_survives_a_reset(windows):
    assert configure(Settings(), {}).get_loop_factory() is asyncio.SelectorEventLoop


@pytest.mark.skipif(sys.platform != "linux", reason="needs room for 1,200 sockets")
def test_on_windows_a_crowd_stays_within_the_512_sockets_of_select(windows, monkeypatch):
    import resource
    import selectors

    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    watched = []

    class Counting(selectors.DefaultSelector):
        def select(self, timeout=None):
            watched.append(len(self.get_map()))
            return super().select(timeout)

    monkeypatch.setattr(selectors, "DefaultSelector", Counting)
    with service() as running:
        for _ in range(600):
            running.connect(POST + b"Content-Length: 2\r\n\r\n")
        assert call(f"{running.url}health")[0] in (200, 503)
    assert 450 < max(watched) <= 512


def test_the_game_s_files_keep_their_types_whatever_the_system_says(bank_file, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_: ("text/plain", None))
    site, types = served_site([bank_file]), {}
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with service(site) as running:
        for suffix, path in {path.rpartition(".")[2]: path for path in site}.items():
            with opener.open(running.url + path) as reply:
                types[suffix] = reply.headers.get_content_type()
    assert types == {
        "bin": "application/octet-stream",
        "css": "text/css",
        "html": "text/html",
        "js": "text/javascript",
        "json": "application/json",
        "png": "image/png",
        "svg": "image/svg+xml",
        "wasm": "application/wasm",
    }


def test_the_extra_requires_what_the_service_builds_on():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needs = map(Requirement, project["optional-dependencies"]["serve"])
    allowed = {need.name: need.specifier for need in needs}
    assert "2.1" not in allowed["pydantic"]  # it has no `union_mode`
    assert "0.35" not in allowed["uvicorn"]  # it takes no loop of the caller's
    assert uvicorn.__version__ in allowed["uvicorn"]
    assert "0.999" not in allowed["uvicorn"]
