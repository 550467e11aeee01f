"""The game in real Chromium, both served and as static files."""

import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from player import Player
from playwright.sync_api import sync_playwright
from support import program, run, serving

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        return None


@pytest.fixture(scope="module")
def host(browser, tmp_path_factory):
    """A plain web host: its folder and its address."""
    folder = tmp_path_factory.mktemp("host")
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(QuietHandler, directory=folder)
    ) as server:
        thread = threading.Thread(target=server.serve_forever)
        thread.start()
        yield folder, f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()
        thread.join()


@pytest.fixture(scope="module")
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
def player(browser):
    """At a small phone. No test may raise an error in the page or reach another host."""
    context = browser.new_context(
        viewport={"width": 360, "height": 640}, has_touch=True, reduced_motion="reduce"
    )
    page, errors, requests = context.new_page(), [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))
    yield Player(page)
    context.close()
    assert errors == []
    assert all(url.startswith("http://127.0.0.1:") for url in requests)
