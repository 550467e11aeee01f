"""Taps, drags and keys are read as they were meant, and the focus is never lost."""

import pytest
from player import middle
from playwright.sync_api import expect
from support import case_position

import spiderbank as sb

# One-suit Spiderette 1 opens with Q 3 9 9 7 8 4 on top.


def touch(player, *events):
    """Each is a type, a point and a time in seconds, which a busy machine cannot stretch."""
    device = player.page.context.new_cdp_session(player.page)
    start = player.page.evaluate("Date.now()") / 1000
    for kind, (x, y), seconds in events:
        points = [] if kind == "End" else [{"x": x, "y": y}]
        event = {"type": f"touch{kind}", "touchPoints": points, "timestamp": start + seconds}
        device.send("Input.dispatchTouchEvent", event)


def double_tap(player, point, gap=0.1):
    times = [0, 0.04, 0.04 + gap, 0.08 + gap]
    touch(player, *zip(["Start", "End"] * 2, [point] * 4, times, strict=True))


def test_a_double_tap_on_the_stock_deals_once(player, static):
    start = player.open(static)
    double_tap(player, middle(player.page.locator("#stock")), gap=0.3)
    player.page.wait_for_timeout(300)
    player.sees(sb.play(start, "deal"))


def test_a_double_press_does_not_reach_what_appears_under_it(player, static):
    player.open(static)
    player.press("More", "Show me the win")
    back = player.button("Back to my game")
    x, y = middle(back)
    double_tap(player, (x + back.bounding_box()["width"] / 2 - 15, y))  # where More will be
    player.page.wait_for_timeout(300)
    expect(player.button("More")).to_be_visible()
    expect(player.page.get_by_role("dialog")).to_have_count(0)


def test_a_slow_double_tap_works_even_with_another_card_lifted(player, static):
    start = player.open(static)
    player.tap(1)
    player.tap(6)
    expect(player.lifted).to_have_attribute("data-card", "8S")
    player.tap(1)
    double_tap(player, player.point(5), gap=0.38)
    player.sees(sb.play(start, "5-6"))


def test_a_tap_that_slips_is_still_a_tap(player, static):
    start = player.open(static)
    for column in (5, 6):
        x, y = player.point(column)
        touch(player, ("Start", (x, y), 0), ("Move", (x + 11, y + 5), 0.03), ("End", (x, y), 0.06))
    player.sees(sb.play(start, "5-6"))


def test_a_dropped_card_goes_to_the_legal_column_that_it_overlaps(player, static):
    start = player.open(static)
    (left, y), (right, _) = player.point(4), player.point(5)
    player.drag(player.point(6), (left + (right - left) * 0.8, y + 60))
    player.sees(sb.play(start, "6-4"))


def test_dropping_a_card_on_a_bar_puts_it_back(player, static):
    start = player.open(static)
    for bar in ("footer", "header"):
        player.drag(player.point(6), (player.point(4)[0], middle(player.page.locator(bar))[1]))
        expect(player.page.locator(".dragged, .lifted")).to_have_count(0)
        player.sees(start)
    expect(player.page.get_by_role("dialog")).to_have_count(0)


def test_keys_work_on_other_layouts(player, static):
    start = player.open(static)
    for key, code, control, moves in (
        ("\N{CYRILLIC SMALL LETTER VE}", "KeyD", False, "deal"),
        ("\N{CYRILLIC SMALL LETTER YA}", "KeyZ", True, ""),
        ("y", "KeyZ", True, "deal"),  # German
        ("z", "KeyW", True, ""),  # French, whose digits need Shift
        ("-", "Digit6", False, ""),
        ("'", "Digit4", False, "6-4"),
    ):
        event = {"key": key, "code": code, "ctrlKey": control}
        player.page.locator("body").dispatch_event("keydown", event)
        player.sees(sb.replay(start, moves))


def test_the_focus_stays_on_undo_at_the_first_move(player, static):
    player.resume_banked(static, "spiderette", 1, 1, 1)
    player.button("Undo").focus()
    player.keys("Enter")
    expect(player.button("Undo")).to_be_disabled()
    player.page.wait_for_timeout(100)
    expect(player.button("Undo")).to_be_focused()


@pytest.mark.parametrize("offer", ["Restart", "New game"])
def test_the_focus_goes_to_the_table_when_its_button_goes(player, static, offer):
    if offer == "Restart":
        player.resume(static, case_position("finishing-a-run-loses"), "3-2")
    else:
        player.resume_banked(static, "spiderette", 1, 1, 999)
    player.button(offer).focus()
    player.keys("Enter")
    player.page.get_by_role("dialog").locator(".primary:visible").first.press("Enter")
    expect(player.page.locator("#moves")).to_have_text("0")
    expect(player.page.locator("#table :focus")).to_be_in_viewport()
