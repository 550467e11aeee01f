"""Statistics, the calendar, the file of progress, and a win that finishes itself."""

import datetime
import json

import pytest
from player import solution
from playwright.sync_api import expect
from support import CASES

import spiderbank as sb

PREFIX = "spiderbank:/games/spider/:"
PROGRESS = CASES / "format-1" / "player-progress.json"
STORAGE = "JSON.stringify(Object.entries(localStorage).sort())"


def skip_to_last_move(player, url, moves):
    saved = json.loads(player.page.evaluate(f"localStorage['{PREFIX}game']"))
    player.store(url, {f"{PREFIX}game": json.dumps(saved | {"moves": " ".join(moves[:-1])})})


def open_statistics(player):
    """It is filled in only once the menu has closed."""
    player.press("More", "Statistics")
    expect(player.page.locator("#statistics-dialog")).to_be_visible()


def figures(player):
    open_statistics(player)
    rows = [" ".join(row.split()) for row in player.page.locator("#figures tr").all_inner_texts()]
    player.press("Close")
    return rows


def load(player, content):
    upload = {"name": "progress.json", "mimeType": "application/json", "buffer": content}
    player.page.locator("#progress-file").set_input_files(upload)


def test_a_game_counts_once_and_as_lost_only_when_it_is_left(player, static):
    player.page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    moves = solution("spiderette", 1)
    player.open(static, seed=2)
    player.play("deal")
    assert player.page.evaluate("window.asked")
    assert figures(player)[0].startswith("Spiderette 1 suit 0 of 0")
    player.visit(f"{static}?game=spiderette&deal=1")
    player.press("Play the link")
    player.play("deal")
    player.press("More", "Restart this deal", "Restart")
    skip_to_last_move(player, static, moves)
    for _ in range(2):
        player.play(moves[-1])
        expect(player.page.locator("#won-dialog")).to_be_visible()
        player.press("Close", "Undo")
    assert figures(player) == [f"Spiderette 1 suit 1 of 2 50% 1 1 {900 - len(moves)}"]


def test_the_calendar_deals_a_missed_day_and_marks_it_won(player, static):
    player.page.clock.set_fixed_time(datetime.datetime(2026, 2, 2, 0, 5))
    player.store(static, {f"{PREFIX}dailies.spiderette.1": '["2026-01-30", "2026-02-01"]'})
    player.open(static)
    player.press("New", "Daily deals")
    expect(player.button("2 February")).to_be_focused()
    expect(player.button("3 February")).to_be_disabled()
    expect(player.page.locator("#daily-text")).to_have_text("1 won this month. Streak: 1 day.")
    player.press("The month before")
    expect(player.button("The month before")).to_be_disabled()
    player.press("31 January")
    daily = sb.pick_deal("spiderette", 1, date="2026-01-31")
    player.sees(daily.position)
    moves = solution("spiderette", 1, daily.seed)
    skip_to_last_move(player, static, moves)
    player.play(moves[-1])
    player.press("Close", "More", "Daily deals", "The month before")
    expect(player.button("31 January, won")).to_be_visible()
    expect(player.page.locator("#daily-text")).to_have_text("2 won this month. Streak: 3 days.")


def test_progress_moves_to_another_device_and_joins_what_is_there(new_player, static):
    first, second = new_player(), new_player()
    first.visit(static)
    open_statistics(first)
    load(first, PROGRESS.read_bytes())
    played = sb.replay(sb.deal("spiderette", 1, 1), "6-4")
    first.sees(played)
    with first.page.expect_download() as download:
        first.press("Save to a file")
    content = download.value.path().read_bytes()
    assert json.loads(content) == json.loads(PROGRESS.read_bytes())

    own = {"best.spiderette.1": "850", "results.spiderette.1": '{"5": 850}'}
    second.store(static, {PREFIX + name: value for name, value in own.items()})
    open_statistics(second)
    for _ in range(2):
        load(second, content)
        expect(second.page.locator("#progress-note")).to_have_text("Your progress is loaded.")
    second.press("Close")
    second.sees(played)
    assert figures(second) == ["Spiderette 1 suit 3 of 4 75% 1 2 850"]


def test_a_wrong_or_damaged_file_changes_nothing(player, static):
    player.resume_banked(static, "spider", 1, 1, 9)
    before, sound = player.page.evaluate(STORAGE), PROGRESS.read_bytes()
    open_statistics(player)
    for content, cause in (
        (b"\x89PNG\0", "not a file of saved progress"),
        (sound[:-40], "damaged"),
        ((CASES / "format-1" / "levels.json").read_bytes(), "not a file of saved progress"),
        (sound.replace(b'"6-4"', b'"6-1"'), "damaged"),
        (sound.replace(b'"version": 1', b'"version": 2', 1), "newer version"),
        (sound.replace(b'"levels": 2', b'"levels": "2"'), "damaged"),
    ):
        load(player, content)
        expect(player.page.locator("#progress-note")).to_contain_text(cause)
        assert player.page.evaluate(STORAGE) == before


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_a_win_finishes_itself_when_only_joins_are_left(new_player, static, motion):
    player = new_player(finishes_wins=True, reduced_motion=motion)
    runs = ["KS QS JS TS", "9S 8S 7S 6S", "5S 4S 3S", "2S"]
    columns = [{"up": run.split()} for run in runs] + [{"up": []}] * 3
    columns[3] |= {"down": ["AS"]}
    start = sb.parse_position({"game": "spiderette", "suits": 1, "columns": columns, "stock": []})
    player.resume(static, start)
    player.page.wait_for_timeout(500)
    player.sees(start)
    player.play("4-3")
    expect(player.page.get_by_role("dialog", name="You won!")).to_contain_text("In 4 moves")
    player.press("Close", "Undo")
    player.page.wait_for_timeout(500)
    expect(player.page.locator("#moves")).to_have_text("3")
