"""What the browser's engine costs a page: its download, and the first hint on a slow processor.

scripts/python benchmarks/engine_loading.py
"""

import gzip
import shutil
import statistics
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import product
from pathlib import Path
from typing import Any

import click
from playwright.sync_api import Browser, sync_playwright

_KIT = Path(__file__).parent.parent / "spiderbank" / "web" / "kit"
_SLOWDOWN = 4
_FIRST_HINT = """async ([game, suits, worker]) => {
    const started = performance.now();
    const { deal, loadEngine } = await import("./index.js");
    const engine = await loadEngine({ worker });
    const loaded = performance.now();
    await engine.hint(deal(game, suits, 1));
    const times = [loaded - started, performance.now() - loaded];
    await engine.winnableDeal(game, suits, { seed: 1 });
    return times;
}"""
_fetched: set[Path] = set()


class _Handler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments: Any) -> None:
        _fetched.add(_KIT / self.path.lstrip("/"))


def first_hint(browser: Browser, url: str, game: str, suits: int, worker: bool) -> Any:
    """Milliseconds to load, and then to the first hint, with nothing cached."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(url)
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": _SLOWDOWN})
        return page.evaluate(_FIRST_HINT, [game, suits, worker])


@click.command(help=__doc__)
@click.option("--repeats", default=3)
def main(repeats: int) -> None:
    handler = partial(_Handler, directory=str(_KIT))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        # Chromium slows only a page's own thread, so the engine is also timed there.
        for game, suits, worker in product(("spider", "spiderette"), (1, 2, 4), (True, False)):
            _fetched.clear()
            times = [first_hint(browser, url, game, suits, worker) for _ in range(repeats)]
            load, hint = map(statistics.median, zip(*times, strict=True))
            size = sum(len(gzip.compress(path.read_bytes())) for path in _fetched if path.is_file())
            click.echo(
                f"{game}, {suits} suits, {'in a worker' if worker else 'on the slowed thread'}: "
                f"{size / 1000:.0f} kB gzipped, loads in {load:.0f} ms, "
                f"first hint {hint:.0f} ms later"
            )
        server.shutdown()


if __name__ == "__main__":
    main()
