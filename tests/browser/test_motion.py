"""Cards move in the right order, hold up nothing, and keep still for those who ask."""

import pytest
from player import solution
from playwright.sync_api import expect

import spiderbank as sb

# Every animation is noted, and waits at its start until the test lets it go.
FREEZE = """
window.played = [];
const { animate } = Element.prototype;
Element.prototype.animate = function (frames, timing) {
    const { id = "", delay = 0, duration } = timing;
    played.push({ card: this.dataset.card, id, start: delay, end: delay + duration });
    const animation = animate.call(this, frames, timing);
    animation.pause();
    return animation;
};"""
FINISH = "document.getAnimations().forEach((animation) => animation.finish())"


@pytest.fixture
def watcher(new_player):
    player = new_player(reduced_motion="no-preference")
    player.page.add_init_script(FREEZE)
    return player


def played(player):
    return player.page.evaluate("played.splice(0)")


def test_cards_are_dealt_in_turn_and_can_be_played_before_they_land(watcher, static):
    start = watcher.open(static)
    assert len({animation["start"] for animation in played(watcher)}) == 28
    watcher.play("6-4 5-4")
    played(watcher)
    watcher.play("deal")
    watcher.sees(sb.replay(start, "6-4 5-4 deal"))
    dealt = sorted(played(watcher), key=lambda animation: animation["start"])
    assert [animation["card"] for animation in dealt] == list(start.stock[:7])
    assert len({animation["start"] for animation in dealt}) == 7


def test_a_refused_card_shakes(watcher, static):
    watcher.open(static)
    played(watcher)
    watcher.tap(6)
    watcher.tap(1, 0)
    assert [(animation["card"], animation["id"]) for animation in played(watcher)] == [
        ("8S", "shake")
    ]


def test_the_last_run_lands_and_leaves_and_the_win_is_celebrated(watcher, static):
    *moves, last = solution("spiderette", 1)
    watcher.resume_banked(static, "spiderette", 1, 1, len(moves))
    watcher.page.evaluate(FINISH)
    played(watcher)
    watcher.play(last)
    watcher.reads("You won")
    cards = [animation for animation in played(watcher) if animation.get("card")]
    leaving = [animation["start"] for animation in cards if animation["id"] == "leave"]
    landing = [animation["end"] for animation in cards if animation["id"] != "leave"]
    assert len(leaving) == len(landing) == 13
    assert max(landing) < min(leaving)
    expect(watcher.page.get_by_role("dialog")).to_have_count(0)
    watcher.page.evaluate(FINISH)
    expect(watcher.page.get_by_role("dialog", name="You won!")).to_be_visible()
    expect(watcher.page.locator("#air .card")).to_have_count(52)
    watcher.page.evaluate(FINISH)
    expect(watcher.page.locator("#air .card")).to_have_count(0)


def test_a_whole_game_can_be_played_and_undone_with_everything_in_flight(watcher, static):
    start, moves = watcher.open(static), solution("spiderette", 1)
    watcher.play(" ".join(moves))
    watcher.reads("You won")
    watcher.keys(*["Control+z"] * len(moves))
    watcher.sees(start)
    watcher.page.evaluate(FINISH)
    expect(watcher.page.locator("#air .card")).to_have_count(0)
    expect(watcher.page.get_by_role("dialog")).to_have_count(0)


def test_nothing_moves_under_reduced_motion(player, static):
    player.page.add_init_script(FREEZE)
    *moves, last = solution("spiderette", 1)
    player.resume_banked(static, "spiderette", 1, 1, len(moves))
    player.play(f"deal {last}")
    expect(player.page.get_by_role("dialog", name="You won!")).to_be_visible()
    assert played(player) == []
