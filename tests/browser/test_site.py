"""What an export adds to the game: levels, par, and play without the host."""

import json
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import spiderbank as sb


def waits_for_the_offline_copy(player, folder):
    digest = json.loads((folder / "site.json").read_text())["digest"]

    def copies():
        names = (
            "async () => [navigator.serviceWorker.controller?.scriptURL, ...await caches.keys()]"
        )
        return [(name or "").rpartition("?")[2] for name in player.page.evaluate(names)]

    player.until(lambda: copies() == [digest] * 2)
    assert copies() == [digest] * 2


@pytest.fixture(scope="module")
def with_levels(host, tmp_path_factory):
    """The site's address, its bank, and its two levels."""
    (made,) = sb.generate("spiderette", 1, count=3, out=tmp_path_factory.mktemp("levels"))
    bank = sb.playtest(made.path, games=2)
    sb.export_site(made.path, out=host[0] / "levels", levels=2)
    levels = json.loads((host[0] / "levels" / "banks" / "levels.json").read_text())["levels"]
    return f"{host[1]}levels/", {entry.seed: entry for entry in bank.deals}, levels


def test_levels_open_one_by_one_and_show_their_par(player, with_levels):
    url, entries, levels = with_levels
    first, second = (entries[level["seed"]] for level in levels)
    title, choices = player.page.locator("#title"), player.page.locator("#level option")
    player.visit(url)
    player.sees(sb.deal("spiderette", 1, first.seed))
    expect(title).to_contain_text("Level 1")
    expect(player.page.locator("#par")).to_have_text(str(first.par))
    player.press("New")
    expect(choices).to_have_text(["Level 1 of 2"])
    player.press("Cancel")

    *moves, last = first.solution.split()
    saved = json.loads(player.page.evaluate("localStorage['spiderbank:/levels/:game']"))
    player.store(url, {"spiderbank:/levels/:game": json.dumps(saved | {"moves": " ".join(moves)})})
    player.play(last)
    won = player.page.get_by_role("dialog", name="You won!")
    lead = 900 - len(moves) - 1 - first.par
    verdicts = {1: f"beat par by {lead}", 0: "That is par", -1: f"Par is {first.par}"}
    expect(won).to_contain_text(verdicts[(lead > 0) - (lead < 0)])
    player.pause()
    won.get_by_role("button", name="Next level").click()
    player.sees(sb.deal("spiderette", 1, second.seed))

    player.page.reload()
    expect(title).to_contain_text("Level 2")
    player.press("New")
    expect(choices).to_have_count(2)
    player.page.get_by_label("Level", exact=True).select_option("1")
    player.press("Play level")
    player.sees(sb.deal("spiderette", 1, first.seed))


def test_a_site_works_offline_and_a_new_export_still_arrives(
    new_player, hosting, bank_file, tmp_path
):
    player, folder = new_player(may_install=True), tmp_path / "site"
    sb.export_site(bank_file, out=folder)
    with hosting(folder) as url:
        player.visit(url)
        waits_for_the_offline_copy(player, folder)
        device = player.page.context.new_cdp_session(player.page)
        faults = device.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
        assert json.loads(device.send("Page.getAppManifest")["data"])["display"] == "standalone"
    start = player.open(url, "spiderette", 2, 3)
    player.press("Hint", "No, play fair")
    player.reads(sb.hint(start).hints[0].text)
    expect(player.notice).not_to_contain_text("simpler")

    shutil.rmtree(folder)
    (newer,) = sb.generate("spiderette", 1, count=2, out=tmp_path)
    sb.export_site(newer.path, out=folder)
    with hosting(folder, urlsplit(url).port):
        player.open(url, "spiderette", 1, 1)
        waits_for_the_offline_copy(player, folder)
    player.open(f"{url}index.html", "spiderette", 1, 2)
