"""The kit in real Chromium, as an installed package and as a copied folder."""

import re
import shutil

import pytest
from kit_support import KIT
from support import ROOT

import spiderbank as sb

TOOLS = ROOT / "node_modules" / ".bin"


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.fixture(scope="module")
def copied(host):
    """The address of a folder that holds the kit and the manual's first page."""
    folder = host[0] / "copied"
    shutil.copytree(KIT, folder / "kit")
    manual = (ROOT / "docs" / "hints.md").read_text(encoding="utf-8")
    (folder / "index.html").write_text(re.search(r"```html\n(.*?)```", manual, re.DOTALL)[1])
    policy = '<meta http-equiv="Content-Security-Policy" content="script-src \'self\'">'
    (folder / "strict.html").write_text(f"<!doctype html>{policy}")
    return f"{host[1]}copied/"


def test_the_manuals_first_button_works_from_a_copied_folder(page, copied):
    page.goto(copied)
    page.click("#hint")
    top = sb.hint(sb.deal("spider", 2, 1)).hints[0]
    assert page.inner_text("#advice:not(:empty)") == f"{top.move}: {top.text}"
    assert (len(page.workers), page.evaluate("crossOriginIsolated")) == (1, False)


def test_a_search_in_the_worker_can_be_aborted_and_the_worker_closed(page, copied):
    page.goto(f"{copied}strict.html")
    with page.expect_worker() as started:
        outcomes = page.evaluate("""async () => {
            const { deal, loadEngine } = await import("./kit/index.js");
            window.engine = await loadEngine();
            const limits = { budget: 1e12, signal: AbortSignal.timeout(200) };
            const stopped = await engine.solve(deal("spiderette", 4, 31), limits).catch((e) => e);
            return [stopped.name, (await engine.solve(deal("spiderette", 1, 1))).verdict];
        }""")
    assert outcomes == ["TimeoutError", "won"]
    with started.value.expect_event("close"):
        page.evaluate("engine.close()")


def test_a_page_that_forbids_webassembly_says_so_and_keeps_simple_hints(page, copied):
    page.goto(f"{copied}strict.html")
    code, message, status = page.evaluate("""async () => {
        const { deal, hint, loadEngine } = await import("./kit/index.js");
        const { code, message } = await loadEngine({ worker: false }).catch((error) => error);
        return [code, message, hint(deal("spider", 1, 1)).status];
    }""")
    assert (code, status) == ("unsupported", "playing")
    assert "WebAssembly was refused" in message
