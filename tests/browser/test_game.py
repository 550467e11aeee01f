"""Whole games and the main ways of playing them."""

import json

import pytest
from player import solution
from playwright.sync_api import expect
from support import CASES, case_position

import spiderbank as sb


@pytest.mark.parametrize(("game", "suits", "runs"), [("spiderette", 4, 4), ("spider", 2, 8)])
def test_winning_a_whole_game_by_taps(player, static, game, suits, runs):
    player.open(static, game, suits)
    player.play(" ".join(solution(game, suits)))
    score = str(500 + 100 * runs - len(solution(game, suits)))
    expect(player.page.get_by_role("dialog", name="You won!")).to_contain_text(score)
    expect(player.page.locator("#runs")).to_have_accessible_name(f"{runs} of {runs} runs finished")
    player.open(static, game, suits, 2)
    expect(player.page.locator("#best")).to_have_text(score)
    player.open(static, game, 1)
    expect(player.page.locator("#best")).not_to_have_text(score)


def test_winning_by_keyboard_then_undoing_and_redoing_all_the_way(player, static):
    start, moves = player.open(static, "spider", 1), solution("spider", 1)
    for move in map(sb.parse_move, moves):
        if move.is_deal:
            player.keys("d")
        else:
            player.keys(str(move.source % 10))
            player.keys(*["ArrowDown"] * (player.lifted.count() - move.count))
            player.keys(str(move.target % 10))
    expect(player.page.get_by_role("dialog", name="You won!")).to_be_visible()
    player.keys("Escape", *["Control+z"] * len(moves))
    player.sees(start)
    expect(player.page.locator("#score")).to_have_text("500")
    player.keys("Control+y", "Control+Shift+z")
    player.sees(sb.replay(start, moves[:2]))


def test_arrows_and_enter_lift_and_drop(player, static):
    start = player.open(static)
    player.keys("ArrowLeft", "ArrowLeft", "Enter", "ArrowLeft", "ArrowLeft", "Space")
    player.sees(sb.play(start, "6-4"))
    player.keys("ArrowRight", "b")
    player.sees(sb.replay(start, "6-4 5-4"))


def test_lifting_cancelling_and_refusals(player, static):
    start = player.open(static)
    player.tap(6)
    expect(player.lifted).to_have_accessible_name("eight of spades")
    player.keys("Escape")
    expect(player.lifted).to_have_count(0)
    for count in (1, 0):
        player.pause()
        player.tap(6)
        expect(player.lifted).to_have_count(count)
    player.pause()
    player.tap(6)
    player.tap(1, 0)
    player.reads("The eight of spades cannot go on the queen of spades")
    player.sees(start)
    player.resume(static, case_position("short-deal-needs-every-column"))
    player.play("deal")
    player.reads("Column 7 is empty")


def test_dragging_and_double_clicking(player, static):
    start = player.open(static)
    for target, expected in ((1, start), (4, sb.play(start, "6-4"))):
        player.drag(player.point(6), player.point(target))
        player.sees(expected)
        expect(player.page.locator(".dragged, .lifted")).to_have_count(0)
    player.page.mouse.dblclick(*player.point(5))
    player.sees(sb.replay(start, "6-4 5-4"))


def test_undo_and_redo_outlast_a_reload(player, static):
    start, pile = player.open(static), player.page.locator("#pile i")
    player.play("6-4 deal")
    expect(pile).to_have_count(3)
    player.press("Undo")
    player.page.reload()
    player.sees(sb.play(start, "6-4"))
    expect(pile).to_have_count(4)
    player.press("Redo")
    player.sees(sb.replay(start, "6-4 deal"))
    expect(player.page.locator("#moves")).to_have_text("2")
    player.press("Undo")
    expect(player.button("Redo")).to_be_enabled()
    player.play("5-4")
    expect(player.button("Redo")).to_be_disabled()


def test_tabs_follow_each_other(player, static):
    start, other = player.open(static), player.new_tab()
    other.visit(static)
    other.play("6-4 5-4")
    player.page.bring_to_front()
    player.sees(sb.replay(start, "6-4 5-4"))
    player.play("deal")
    other.sees(sb.replay(start, "6-4 5-4 deal"))


def test_storage_from_the_first_release_opens_whole(player, static):
    player.store(static, json.loads((CASES / "format-1" / "local-storage.json").read_text()))
    start = sb.deal("spiderette", 1, 1)
    player.sees(sb.replay(start, "6-4 deal"))
    player.press("Undo")
    player.page.reload()
    player.sees(sb.play(start, "6-4"))
    expect(player.page.locator("#best")).to_have_text("812")
    player.press("Hint")
    expect(player.page.locator(".hinted")).not_to_have_count(0)
