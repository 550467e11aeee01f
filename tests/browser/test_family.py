"""Every named game, a studio's own, and runs that stay."""

from player import CUT_OFF, REACH, middle
from playwright.sync_api import expect

import spiderbank as sb

OWN = {"name": "little-web", "heights": [3, 0, 3], "pack": "S", "deal": "short", "runs": "stay"}


def test_new_offers_every_named_game_with_its_rules(player, static):
    player.visit(static)
    player.press("New")
    expect(player.page.locator("#new-dialog")).to_be_visible()
    assert [text.split("\n") for text in player.page.locator("#games label").all_inner_texts()] == [
        ["Spider", "Two packs, 10 columns of 5 or 6, 5 deals"],
        ["Spiderette", "One pack, 7 columns of 1 to 7, 4 deals"],
        ["Will o' the Wisp", "One pack, 7 columns of 3, 5 deals"],
        ["Simple Simon", "One pack, 10 columns face up, no stock"],
        ["Open Spider", "Two packs, 10 columns face up, 5 deals"],
    ]
    player.choose("Simple Simon")
    player.press("Start")
    expect(player.page.locator("#title")).to_contain_text("Simple Simon, 4 suits")
    expect(player.page.locator("#stock")).to_be_hidden()
    player.press("Can I still win?")  # nothing is hidden, so nothing is asked
    player.reads("Yes, this game can still be won")


def test_a_site_of_a_studio_s_own_game_is_played_to_a_win(player, host, tmp_path):
    (made,) = sb.generate(None, None, rules=OWN, count=1, out=tmp_path)
    sb.export_site(made.path, out=host[0] / "little")
    (entry,) = made.bank.deals
    player.visit(f"{host[1]}little/?game=little-web&deal={entry.seed}")
    player.sees(sb.deal(None, None, entry.seed, rules=OWN))
    player.press("New")
    expect(player.page.locator("#games label")).to_have_count(1)
    expect(player.page.locator("#new-dialog")).to_contain_text("run stays until you remove it")
    player.press("Cancel")
    player.play(entry.solution)
    expect(player.page.get_by_role("dialog", name="You won!")).to_be_visible()


def test_a_run_that_stays_is_removed_by_tap_drag_or_key_and_can_be_split(player, static):
    run = [rank + "S" for rank in "KQJT98765432A"]
    columns = [{"up": run}, {"up": run[:-1]}, {"up": run[-1:]}, *[{"up": []}] * 4]
    layout = {"game": "spiderette", "suits": 1, "columns": columns, "stock": []}
    start = sb.parse_position(layout | {"rules": {"runs": "stay"}})
    player.resume(static, start)
    player.reads("Column 1 has a finished run")
    expect(player.page.locator(".finished")).to_have_count(13)
    places = middle(player.page.locator("#runs"))
    for remove in (
        lambda: player.press("Remove it"),
        lambda: player.touch(places),
        lambda: player.drag(player.point(1, 13), places),
        lambda: player.keys("r"),
    ):
        remove()
        player.sees(sb.play(start, "1-out"))
        player.keys("Control+z")
    player.play("3-2")
    player.keys("2", "r")
    player.play("1-4x2")
    player.sees(sb.replay(start, "3-2 2-out 1-4x2"))
    expect(player.page.locator(".finished")).to_have_count(0)


def test_two_columns_and_a_deep_stock_fit(player, static):
    rules = {"name": "towers", "heights": [2, 2], "pack": "SHSHSHSH"}
    start = sb.deal(None, None, 1, rules=rules)
    for deals in (0, 50):
        player.resume(static, start, "deal " * deals)
        player.sees(sb.replay(start, ["deal"] * deals))
        assert player.page.evaluate(CUT_OFF) == []
        assert min(player.page.evaluate(REACH)) >= 18
        pile, facts = (player.page.locator(part) for part in ("#pile i", ".facts"))
        assert all(middle(back)[0] < facts.bounding_box()["x"] for back in pile.all())
