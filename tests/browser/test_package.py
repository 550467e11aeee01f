"""The kit in real Chromium, as an installed package and as a copied folder."""

import json
import re
import shutil
import subprocess

import pytest
from kit_support import KIT
from support import CASES, ROOT, program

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


def test_the_tarball_works_in_a_fresh_vite_and_typescript_project(page, host, tmp_path):
    npm, project = program("npm"), tmp_path / "project"
    tsc, vite = program(TOOLS / "tsc"), program(TOOLS / "vite")
    shutil.copytree(CASES / "vite-project", project)
    for kind in ("seeds", "cards", "daily"):
        shutil.copy(CASES / "format-1" / f"spiderette-1suit.{kind}.json", project)
    (project / "package.json").write_text('{"private": true, "type": "module"}')
    subprocess.run([npm, "pack", "--silent", "--pack-destination", tmp_path], cwd=ROOT, check=True)
    tarball = tmp_path / f"spiderbank-{sb.__version__}.tgz"
    for words in (
        [npm, "install", "--offline", "--no-audit", "--no-fund", tarball],
        [tsc],
        [vite, "build", "--base", "./", "--outDir", host[0] / "vite"],
        ["node", "--input-type=module", "-e", 'await (await import("spiderbank")).loadEngine()'],
    ):
        subprocess.run(words, cwd=project, check=True)
    page.goto(f"{host[1]}vite/")
    position = sb.deal("spiderette", 1, 1)
    assert json.loads(page.inner_text("output:not(:empty)")) == {
        "keys": [2, 2],
        "moves": list(map(str, sb.legal_moves(position))),
        "fair": sb.hint(position).to_dict(),
        "solve": sb.hint(position, mode="solve").to_dict(),
    }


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
