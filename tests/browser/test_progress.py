"""A player's progress is never lost, and a link opens the deal that it names or says why not."""

import datetime
import json

import pytest
from player import solution
from playwright.sync_api import expect
from support import CASES, run

import spiderbank as sb


def test_a_tab_that_missed_a_save_catches_up_and_does_not_overwrite_it(player, static):
    player.page.add_init_script(
        "for (const type of ['storage', 'visibilitychange'])"
        "  addEventListener(type, (event) => event.stopImmediatePropagation())"
    )
    start, other = player.open(static), player.new_tab()
    other.visit(static)
    other.play("6-4 5-4")
    player.sees(start)
    player.play("deal")
    player.reads("moved on in another tab")
    player.sees(sb.replay(start, "6-4 5-4"))
    other.page.reload()
    other.sees(sb.replay(start, "6-4 5-4"))


def test_a_link_asks_first_and_keeping_my_game_keeps_the_latest(player, static):
    start, other = player.open(static), player.new_tab()
    player.play("6-4")
    other.visit(f"{static}?deal=2")
    expect(other.button("Keep my game")).to_be_visible()
    player.play("5-4")
    other.press("Keep my game")
    other.page.reload()
    other.sees(sb.replay(start, "6-4 5-4"))
    other.visit(f"{static}?deal=2")
    other.press("Play the link")
    player.sees(sb.deal("spider", 1, 2))


@pytest.mark.parametrize(
    ("menu", "choice", "request_", "consent"),
    [
        ("New", [], "Start", "Start a new game"),
        ("New", ["Today's deal"], "Start", "Play today's deal"),
        ("More", [], "Restart this deal", "Restart"),
    ],
)
def test_leaving_a_game_asks_and_can_be_taken_back(player, static, menu, choice, request_, consent):
    played, moves = player.resume_banked(static, "spider", 1, 1, 9), player.page.locator("#moves")
    for answer, count in (("Keep my game", "9"), (consent, "0")):
        player.press(menu)
        player.choose(*choice)
        player.press(request_, answer)
        expect(moves).to_have_text(count)
    expect(player.button("Go back to it")).to_be_visible()
    player.page.reload()
    player.press("More", "Go back to my last game")
    player.sees(played)
    expect(moves).to_have_text("9")


def test_enter_again_and_again_ends_no_game(player, static):
    played = player.resume_banked(static, "spider", 1, 1, 9)
    player.button("More").focus()
    player.keys("Enter", "Enter")
    expect(player.page.get_by_role("dialog")).to_have_count(0)
    player.button("New").focus()
    player.keys("Enter", "Enter")
    expect(player.button("Keep my game")).to_be_focused()
    player.keys("Enter")
    expect(player.page.get_by_role("dialog")).to_have_count(0)
    player.sees(played)


def test_a_site_in_another_folder_has_its_own_deals_and_saves(player, host, static, tmp_path):
    position = sb.deal("spiderette", 2, 1, relaxed=True)
    (tmp_path / "deals.json").write_text(json.dumps(position.to_dict() | {"id": "<b>one</b>"}))
    (result,) = sb.generate_from(sb.read_deals(tmp_path / "deals.json"), out=tmp_path)
    run("export", result.path, "--site", host[0] / "own")
    start = player.open(static)
    player.play("6-4")
    player.visit(f"{host[1]}own/")
    player.sees(position)
    expect(player.page.locator("#title")).to_contain_text("<b>one</b>")
    player.play("deal")
    player.visit(f"{static}index.html")
    player.sees(sb.play(start, "6-4"))


def test_storage_by_folder_opens_whole(player, static):
    stored = json.loads((CASES / "format-1" / "local-storage-by-folder.json").read_text())
    player.store(static, stored)
    start = sb.deal("spiderette", 1, 1)
    expect(player.page.locator("#title")).to_contain_text("Level 3")
    expect(player.page.locator("#best")).to_have_text("812")
    player.press("Redo", "Redo")
    player.sees(sb.replay(start, "6-4 5-4 deal"))
    player.press("More", "Go back to my last game")
    player.sees(sb.replay(start, "6-4 deal"))


@pytest.mark.parametrize(
    "spoiled", ["{", "null", '{"version": 1, "key": 1, "position": {"game": "spider"}}']
)
def test_spoiled_storage_does_not_break_the_page(player, static, spoiled):
    names = ["game", "aside", "peek", "levels", "best.spider.1"]
    player.store(static, {f"spiderbank:/games/spider/:{name}": spoiled for name in names})
    player.play("deal")
    expect(player.page.locator("#moves")).to_have_text("1")


def test_play_goes_on_without_storage_and_says_so(player, static):
    player.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied'); }})"
    )
    player.open(static)
    player.press("Hint", "No, play fair")
    player.play("6-4")
    player.reads("not saving your game")
    player.press("Hint")
    expect(player.page.locator(".hinted")).not_to_have_count(0)


def test_show_me_the_win_pauses_steps_and_leaves_the_game_alone(player, static):
    start, moves = player.open(static), solution("spiderette", 1)
    player.play("deal")
    player.press("More", "Show me the win")
    player.reads("Move ")
    player.press("Pause")
    shown = int(player.page.locator("#moves").inner_text())
    player.page.wait_for_timeout(900)
    player.sees(sb.replay(start, moves[:shown]))
    player.page.evaluate("(left) => { while (left--) step.click(); }", len(moves) - shown)
    player.reads("That is the win")
    player.press("Back to my game")
    player.sees(sb.play(start, "deal"))
    expect(player.page.locator("#best")).to_be_hidden()


def test_choosing_a_tier_or_today_and_sharing_it(player, static):
    player.page.clock.set_fixed_time(datetime.datetime(2027, 3, 5, 12))
    player.visit(static)
    title = player.page.locator("#title")
    expect(title).to_contain_text("Spider, 1 suit")
    for choice, text in (("Expert", "expert"), ("Today's deal", "Today's deal")):
        player.press("New")
        player.choose("Four", choice)
        player.press("Start")
        expect(title).to_contain_text(text)
    today = sb.pick_deal("spider", 4, date="2027-03-05")
    player.play("deal")
    player.press("New", "Start")
    player.reads("You are playing that deal already")
    player.sees(sb.play(today.position, "deal"))
    player.press("More", "Share by link")
    link = f"{static}?game=spider&suits=4&deal={today.seed}"
    expect(player.page.locator("#link")).to_have_value(link)
    player.page.clock.set_fixed_time(datetime.datetime(2027, 3, 6, 12))
    player.page.evaluate("dispatchEvent(new Event('visibilitychange'))")
    expect(title).not_to_contain_text("Today's deal")


def test_a_bad_link_says_why_as_text_and_keeps_the_saved_game(player, static):
    player.visit(f"{static}?game=spider&suits=2")
    player.reads("may have been cut short")
    start = player.open(static)
    player.play("deal")
    for query, fault in (
        ("deal=<img src=x>", "no deal “<img src=x>”"),
        ("game=<img src=x>&deal=1", "no game “<img src=x>”"),
        ("game=spider&suits=2&deal=", "cut short"),
    ):
        player.visit(f"{static}?{query}")
        player.reads(fault)
        expect(player.page.locator("img")).to_have_count(0)
        player.sees(sb.play(start, "deal"))


def test_a_link_with_escaped_ampersands_opens_its_deal(player, static):
    for seed, joint in enumerate(["&amp;", "&amp;amp;", "&amp%3B"], 1):
        player.visit(f"{static}?game=spider{joint}suits=2{joint}deal={seed}")
        player.sees(sb.deal("spider", 2, seed))


@pytest.mark.parametrize("retry", ["button", "reload"])
def test_a_link_whose_bank_fails_to_load_can_be_tried_again(player, static, retry):
    player.page.route("**/spider-2suit.seeds.json", lambda route: route.abort())
    player.visit(f"{static}?game=spider&suits=2&deal=3")
    player.reads("Could not load banks/spider-2suit.seeds.json")
    player.page.unroute("**/spider-2suit.seeds.json")
    if retry == "button":
        player.press("Try again")
    else:
        player.page.reload()
    player.sees(sb.deal("spider", 2, 3))


def test_a_slow_start_says_so(player, static):
    let_through = player.hold_back("**/site.json")
    player.page.goto(static)
    player.reads("Loading…")
    let_through()
    expect(player.page.locator(".column")).to_have_count(10)


def test_a_slow_win_is_not_shown_over_the_next_game(player, static):
    player.open(static)
    let_through = player.hold_back("**/*.solutions.json")
    player.press("More", "Show me the win")
    player.reads("Loading the win…")
    player.press("New")
    player.choose("Spider")
    player.press("Start")
    expect(player.page.locator(".column")).to_have_count(10)
    let_through()
    expect(player.button("Back to my game")).to_be_hidden()
    expect(player.notice).to_have_text("")


def test_a_slow_deal_does_not_replace_a_game_that_has_gone_on(player, static):
    let_through = player.hold_back("**/spider-1suit.seeds.json")
    start = player.open(static)
    player.press("New")
    player.choose("Spider")
    player.press("Start")
    player.reads("Loading the deal…")
    player.play("6-4")
    let_through()
    expect(player.page.get_by_role("dialog")).to_have_count(0)
    player.sees(sb.play(start, "6-4"))
