"""Everything that a player needs is in view, on any screen."""

import pytest
from player import CUT_OFF, REACH
from playwright.sync_api import expect

import spiderbank as sb

SCREENS = [(320, 568), (360, 640), (640, 360), (844, 390), (768, 1024), (1366, 625), (1920, 1080)]


def resize(player, width, height):
    player.page.set_viewport_size({"width": width, "height": height})
    player.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")


@pytest.mark.parametrize(("suits", "seed", "moves"), [(1, 93, 51), (4, 204, 102), (4, 566, 103)])
def test_the_longest_columns_fit_every_screen(player, static, suits, seed, moves):
    player.resume_banked(static, "spider", suits, seed, moves)
    for screen in SCREENS:
        resize(player, *screen)
        assert player.page.evaluate(CUT_OFF) == [], screen
        assert min(player.page.evaluate(REACH)) >= 18, screen


def test_a_folded_column_can_be_read_and_takes_no_focus_off_screen(player, static):
    player.resume_banked(static, "spider", 4, 566, 103)
    player.tap(4, 13)
    player.reads("Buried in column 4: 4\N{EN DASH}2♠ A♦ K\N{EN DASH}3♠ Q\N{EN DASH}A♣")
    resize(player, 640, 360)
    player.keys("4", "Escape", *["ArrowDown"] * 10)
    expect(player.page.locator(":focus")).to_have_attribute("data-card", "AH")
    expect(player.page.locator(":focus")).to_be_in_viewport(ratio=1)


def test_a_column_of_thirty_cards_can_be_read_on_a_phone(player, static):
    cards = [rank + suit for suit in "SHDC" * 2 for rank in "KQJT98765432"]
    cards += ["AS", "AH", "AD", "AC"] * 2
    columns = [{"up": cards[:30]}, *({"up": cards[30 + n : 54 : 9]} for n in range(9))]
    layout = {"game": "spider", "suits": 4, "columns": columns, "stock": cards[54:]}
    player.resume(static, sb.parse_position(layout))
    assert player.page.evaluate(CUT_OFF) == []
    corner = player.card(1, 15).locator(".corner")
    expect(corner).to_be_visible()
    assert corner.evaluate("(corner) => parseFloat(getComputedStyle(corner).fontSize)") >= 14


def test_a_column_s_lane_takes_taps_to_its_foot(player, static):
    start = player.open(static)
    resize(player, 640, 360)
    player.tap(6)
    player.touch((player.point(4)[0], player.notice.bounding_box()["y"] - 2))
    player.sees(sb.play(start, "6-4"))


def test_columns_are_numbered_and_the_title_is_whole(player, static):
    player.resume(static, sb.deal("spiderette", 4, 1), key=4294967295)
    expect(player.page.locator("#deal-number")).to_have_text("#4294967295")
    assert player.page.evaluate(CUT_OFF) == []
    labels = player.page.locator(".column").evaluate_all(
        "(columns) => columns.map((column) => getComputedStyle(column, '::before').content)"
    )
    assert labels == [f'"{number}"' for number in range(1, 8)]


@pytest.mark.parametrize("colours", ["none", "active"])
def test_each_state_of_a_card_has_its_own_look(new_player, static, colours):
    player = new_player(forced_colors=colours)
    player.open(static)
    player.keys("6", "ArrowRight")
    plain, destination, lifted, focused = (
        player.card(column).evaluate(
            """(card) => {
                const { backgroundColor, outlineStyle, borderTopWidth } = getComputedStyle(card);
                return [backgroundColor, outlineStyle, borderTopWidth];
            }"""
        )
        for column in (1, 4, 6, 7)
    )
    assert len({tuple(look) for look in (plain, destination, lifted, focused)}) == 4
    assert (lifted[1], focused[1]) == ("none", "dashed")
    marked = player.page.locator(".destination")
    assert marked.evaluate_all("(cards) => cards.map((card) => card.dataset.card)") == ["9S"] * 2


def test_court_cards_are_drawn(player, static):
    player.open(static)
    figure = player.card(1).locator(".court use")
    for rank in "JQK":
        figure.evaluate(
            "(use, rank) => (use.href.baseVal = use.href.baseVal.slice(0, -1) + rank)", rank
        )
        assert player.until(lambda: figure.evaluate("(use) => use.getBBox().height") > 80)
