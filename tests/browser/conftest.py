"""The game in real browsers, both served and as static files."""

import functools
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from player import Player
from playwright.sync_api import expect, sync_playwright
from support import program, run, serving

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    # Features that call home, and parts of the window that would be built anew for every test.
    "--disable-features=AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxAimPopup,"
    "WebUIOmniboxPopup,WebUIReloadButton",
]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "reduced_motion": "reduce"}

expect.set_options(timeout=20_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent == Path(__file__).parent:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="module")
def browser():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.server.fault == "stall":
            self.server.closing.wait()
        elif self.server.fault:
            self.send_error(self.server.fault)
        else:
            super().do_GET()

    def send_head(self):
        del self.headers["If-Modified-Since"]  # it counts whole seconds, and tests are quicker
        return super().send_head()

    def log_message(self, *arguments):
        return None


class WebHost(ThreadingHTTPServer):
    request_queue_size = 128  # a service worker asks for the whole site at once
    fault = None  # "stall" answers nothing, and a status is given for every file

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
        self.url, self.closing = f"http://127.0.0.1:{self.server_port}/", threading.Event()


@contextmanager
def _hosting(folder):
    with WebHost(folder) as server:
        thread = threading.Thread(target=server.serve_forever, args=[0.05])
        thread.start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
            thread.join()


@pytest.fixture(scope="session")
def hosting():
    """Serves a folder for the length of a `with` block, and gives the server."""
    return _hosting


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    """A plain web host: its folder and its address."""
    folder = tmp_path_factory.mktemp("host")
    with _hosting(folder) as server:
        yield folder, server.url


@pytest.fixture(scope="session")
def static(host):
    run("export --site", host[0] / "games" / "spider")
    return f"{host[1]}games/spider/"


@pytest.fixture(scope="module")
def served(browser):
    with serving("play --no-open") as (_, url):
        yield url


@pytest.fixture(params=["static", "served"])
def site(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def new_player(browser):
    """Makes players, by default at a phone. No page may raise an error or reach another host."""
    contexts, errors, requests = [], [], []

    def make(*, may_install=False, finishes_wins=False, **options):
        context = browser.new_context(**PHONE | options)
        if not may_install:
            context.add_init_script("delete Navigator.prototype.serviceWorker")
        if not finishes_wins:
            context.add_init_script("try { localStorage['spiderbank.finish'] = false } catch {}")
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("request", lambda request: requests.append(request.url))
        contexts.append(context)
        return Player(context.new_page())

    yield make
    for context in contexts:
        context.close()
    assert errors == []
    assert [url for url in requests if not url.startswith("http://127.0.0.1:")] == []


@pytest.fixture
def player(new_player):
    return new_player()
