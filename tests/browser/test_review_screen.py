"""The review shows the engine's reply on the table, and no hidden card without leave."""

from player import CUT_OFF, solution
from playwright.sync_api import expect

import spiderbank as sb

# Two-suit Spiderette 3, which the last deal loses, and deal 4, whose ninth move is a needless deal.
LOST = (
    "5-2 4-5 5-1x2 5-6 4-7 5-7 1-2x3 4-1 deal 7-3 2-7 2-4x3 7-6x4 2-6x2 6-5x3 6-2x3 4-5x3 5-7x2 "
    "7-4x3 deal 7-6 4-7 1-7 4-7x4 deal 6-2 3-6 7-3 7-4x7 deal 5-3 6-1x2 7-5"
)
HASTY = "4-3 1-3 6-1 7-2 deal 7-4 2-7 7-6x2 deal 2-7 6-5 2-4"


def test_the_turning_point_waits_for_consent_and_the_game_goes_on_from_it(player, static):
    start, moves = sb.deal("spiderette", 2, 3), LOST.split()
    panel, before = player.page.locator("#review"), sb.replay(start, moves[:29])
    player.resume(static, start, LOST, key=3, peek=False)
    player.press("More", "Give up and review")
    expect(panel).to_be_visible()
    for answer in ("No, keep them hidden", "Yes, look"):
        expect(panel.locator(".turning")).to_have_count(0)
        expect(panel.locator(".lost")).to_have_attribute("width", "0")
        expect(panel).not_to_contain_text("lost the game")
        player.press("Was it lost?", answer)
    expect(panel).to_contain_text("Move 30 lost the game")
    player.sees(before)
    expect(player.page.locator("#stock.blamed")).to_have_count(1)
    expect(player.page.locator("#arrows .better")).to_have_count(1)
    for screen in ((320, 568), (1366, 625), (640, 360), (360, 640)):
        player.page.set_viewport_size({"width": screen[0], "height": screen[1]})
        assert player.until(lambda: player.page.evaluate(CUT_OFF) == []), screen

    player.press("Watch the win", "Pause")
    player.page.evaluate("() => { while (!step.disabled) step.click(); }")
    player.reads("That is the win")
    player.press("Back to the review", "Play on from here")
    player.sees(before)
    player.press("Can I still win?")
    player.reads("Without peeking")
    player.page.reload()
    player.press("Redo")
    player.sees(sb.replay(start, moves[:30]))


def test_a_mistake_is_shown_with_the_better_move_and_the_graph_scrubs(player, static):
    start, moves = sb.deal("spiderette", 2, 4), HASTY.split()
    review = sb.review(start, moves=moves).to_dict()
    graph, better = player.page.get_by_role("slider"), review["mistakes"][0]["better"]
    player.resume(static, start, HASTY, key=4, peek=False)
    player.press("New", "Start", "Give up and review")
    expect(player.page.locator("#remark")).to_contain_text(better["text"])
    expect(player.page.locator(".card.better").first).to_have_attribute(
        "data-card", better["cards"][0]
    )
    for key, played in (("ArrowLeft", 7), ("Home", 0), ("End", 12), ("ArrowLeft", 11)):
        player.keys(key)
        player.sees(sb.replay(start, moves[:played]))
    assert f"chance {int(review['chances'][11] * 100 + 0.5)}%" in graph.get_attribute(
        "aria-valuetext"
    )
    box = graph.bounding_box()
    player.drag(*((box["x"] + box["width"] * share, box["y"] + 20) for share in (0.9, 0.25)))
    player.sees(sb.replay(start, moves[:3]))
    player.keys("d", "Control+z", "Escape")
    player.sees(sb.replay(start, moves))
    expect(player.button("More")).to_be_focused()


def test_a_win_is_reviewed_with_one_tap(player, static):
    moves = solution("spiderette", 1)
    player.resume_banked(static, "spiderette", 1, 1, len(moves) - 1)
    player.play(moves[-1])
    player.page.locator("#won-dialog").get_by_role("button", name="Review").click()
    expect(player.page.locator("#summary")).to_contain_text(f"in {len(moves)} moves; par")
    expect(player.button("Was it lost?")).to_have_count(0)
