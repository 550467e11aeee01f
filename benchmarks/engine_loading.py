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
_STEPS = (
    """async ({ worker }) => {
        window.kit = await import("./index.js");
        window.engine = await kit.loadEngine({ worker });
    }""",
    "async ({ game, suits }) => void (await engine.hint(kit.deal(game, suits, 1)))",
)
_fetched: set[Path] = set()


class _Handler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments: Any) -> None:
        _fetched.add(_KIT / self.path.lstrip("/"))


def first_hint(browser: Browser, url: str, slowdown: int, **settings: Any) -> list[float]:
    """Milliseconds to load and then to the first hint, each by the clock and in the page's CPU."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(url)
        session = context.new_cdp_session(page)
        session.send("Performance.enable")
        session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})

        def cpu() -> float:
            metrics = session.send("Performance.getMetrics")["metrics"]
            return 1000 * next(float(m["value"]) for m in metrics if m["name"] == "ProcessTime")

        times = []
        for step in _STEPS:
            before = cpu()
            timed = f"async s => {{ const t = performance.now(); await ({step})(s); "
            times += [page.evaluate(timed + "return performance.now() - t; }", settings)]
            times += [cpu() - before]
        return times


@click.command(help=__doc__)
@click.option("--repeats", default=3)
@click.option("--slowdown", default=4, help="With 1, the CPU times hold even on a busy machine.")
@click.option("--suits", "suit_counts", default=[1, 2, 4], multiple=True)
def main(repeats: int, slowdown: int, suit_counts: list[int]) -> None:
    handler = partial(_Handler, directory=str(_KIT))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        # Chromium slows only a page's own thread, so the engine is also timed there.
        for game, suits, worker in product(("spider", "spiderette"), suit_counts, (True, False)):
            _fetched.clear()
            run = partial(first_hint, browser, url, slowdown, game=game, suits=suits, worker=worker)
            times = [run() for _ in range(repeats)]
            load, load_cpu, hint, hint_cpu = map(statistics.median, zip(*times, strict=True))
            size = sum(len(gzip.compress(path.read_bytes())) for path in _fetched if path.is_file())
            click.echo(
                f"{game}, {suits} suits, {'in a worker' if worker else 'on the page'}: "
                f"{size / 1000:.0f} kB gzipped, loads in {load:.0f} ms ({load_cpu:.0f} of CPU), "
                f"first hint {hint:.0f} ms later ({hint_cpu:.0f} of CPU)"
            )
        server.shutdown()


if __name__ == "__main__":
    main()
