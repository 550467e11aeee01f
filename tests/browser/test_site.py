"""What an export adds to the game: levels and par, at any address."""

import json

import pytest
from playwright.sync_api import expect

import spiderbank as sb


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
    chapter = player.page.locator("#level optgroup")
    expect(chapter).to_have_attribute("label", "Chapter 1: Spiderette, 1 suit")
    player.page.get_by_label("Level", exact=True).select_option("1")
    player.press("Play level")
    player.sees(sb.deal("spiderette", 1, first.seed))


def test_an_address_with_a_doubled_slash_plays_the_same_game(player, static, host):
    start = player.open(static.replace("/games", "//games"))
    figure = player.card(1).locator(".court use")
    assert player.until(lambda: figure.evaluate("(use) => use.getBBox().height") > 80)
    player.play("6-4")
    assert player.page.url == f"{host[1]}/games/spider/"
    player.visit(static)
    player.sees(sb.play(start, "6-4"))
