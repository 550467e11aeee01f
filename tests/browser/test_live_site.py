"""A site that is exported again after its launch."""

import datetime
import json

from playwright.sync_api import expect

import spiderbank as sb


def test_a_site_gains_levels_and_still_deals_what_it_retired(player, host, tmp_path):
    site, url, title = host[0] / "live", f"{host[1]}live/", player.page.locator("#title")
    bank, today = sb.select("spiderette-1suit", count=40, out=tmp_path), datetime.date.today()

    def export(**settings):
        sb.export_site(bank, out=site, daily=today, **settings)
        levels, calendar = (
            json.loads((site / "banks" / name).read_text())
            for name in ("levels.json", "spiderette-1suit.daily.json")
        )
        return levels["levels"][0]["seed"], calendar["dates"][str(today)]

    level, daily = export(levels=5)
    replacement, _ = export(levels=8, retire=[level, daily])
    assert replacement != level
    player.visit(url)
    player.sees(sb.deal("spiderette", 1, replacement))
    expect(title).to_contain_text("Level 1")
    expect(player.page.locator("#tier")).to_have_text("easy")
    player.press("New")
    expect(player.page.locator("#level option")).to_have_text(["Level 1 of 8"])
    player.sees(player.open(url, seed=level))
    player.sees(player.open(url, seed=daily))
    expect(title).to_contain_text("Today")
