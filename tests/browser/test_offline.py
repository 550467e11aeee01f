"""Each visit is served from one whole export, whatever the host does."""

import json
import shutil

import pytest
from playwright.sync_api import expect

import spiderbank as sb

MARKED = ("index.html", "game/page.css", "kit/index.js")
MARKS = """(files) => Promise.all(files.map(async (file) =>
    /edition (\\w+)/.exec(await (await fetch(file)).text())[1]))"""
COPIES = "async () => (await caches.keys()).length"


def export(bank, folder, edition):
    sb.export_site(bank, out=folder, force=True)
    for name in MARKED:
        comment = "<!-- edition {} -->" if name.endswith("html") else "/* edition {} */"
        with (folder / name).open("a") as page:
            page.write(comment.format(edition))
    sb.export_site(bank, out=folder)


def editions(player):
    return set(player.page.evaluate(MARKS, MARKED))


def restart_worker(player):
    device = player.page.context.new_cdp_session(player.page)
    device.send("ServiceWorker.enable")
    device.send("ServiceWorker.stopAllWorkers")


@pytest.fixture
def returning(new_player, hosting, bank_file, tmp_path):
    """A player who has the offline copy, the host, and its folder."""
    player, folder = new_player(may_install=True), tmp_path / "site"
    export(bank_file, folder, "one")
    with hosting(folder) as server:
        player.visit(server.url)
        assert player.until(lambda: player.page.evaluate("!!navigator.serviceWorker.controller"))
        yield player, server, folder


def test_the_game_and_its_engine_load_while_the_host_stalls_or_refuses(returning):
    player, server, _ = returning
    device = player.page.context.new_cdp_session(player.page)
    faults = device.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    assert json.loads(device.send("Page.getAppManifest")["data"])["display"] == "standalone"
    server.fault = 429
    player.open(f"{server.url}index.html", "spiderette", 2, 2)
    server.fault = "stall"
    start = player.open(server.url, "spiderette", 2, 3)
    restart_worker(player)
    player.press("Hint", "No, play fair")
    player.reads(sb.hint(start).hints[0].text)
    expect(player.notice).not_to_contain_text("simpler")


def test_a_new_export_arrives_whole_and_an_open_page_keeps_its_own(returning, bank_file, tmp_path):
    player, server, folder = returning
    export(bank_file, tmp_path / "next", "two")
    for name in ("site.json", *MARKED[:2]):  # an upload that is half done
        shutil.copy(tmp_path / "next" / name, folder / name)
    later = player.new_tab()
    later.visit(server.url)
    assert editions(later) == {"one"}

    shutil.copytree(tmp_path / "next", folder, dirs_exist_ok=True)

    def revisit():
        """A busy machine may miss the deadline, and then has the export at the visit after."""
        later.visit(server.url)
        assert len(editions(later)) == 1
        return editions(later)

    assert later.until(lambda: revisit() == {"two"})
    restart_worker(player)
    assert (editions(player), editions(later)) == ({"one"}, {"two"})
    player.page.close()
    assert later.until(lambda: revisit() and later.page.evaluate(COPIES) == 1)

    (folder / "site.json").unlink()
    (folder / "index.html").write_text("<p>Something else")
    later.page.goto(server.url)
    expect(later.page.locator("p")).to_have_text("Something else")


def test_an_engine_that_stalls_on_a_first_visit_leaves_a_simpler_hint(player, static):
    start = sb.deal("spiderette", 1, 1)
    player.page.clock.install()
    player.resume(static, start, peek=False)
    player.hold_back("**/*.wasm")
    player.press("Hint")
    player.reads("Thinking…")
    player.page.clock.fast_forward(10_000)
    player.reads("a simpler hint")
