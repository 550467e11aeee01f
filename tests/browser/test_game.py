import datetime
import json

import pytest
from playwright.sync_api import expect
from support import CASES, case_position, run, serving

import spiderbank as sb


def solution(game, suits):
    entry = sb.shipped_bank(game, suits).deals[0]
    assert entry.seed == 1
    return entry.solution


@pytest.mark.parametrize(("game", "suits", "runs"), [("spider", 2, 8), ("spiderette", 4, 4)])
def test_winning_a_whole_game_by_taps(player, site, game, suits, runs):
    player.open(site, game, suits)
    player.play(solution(game, suits))
    score = str(500 + 100 * runs - len(solution(game, suits).split()))
    expect(player.page.get_by_role("dialog", name="You won!")).to_contain_text(score)
    expect(player.page.locator("#runs")).to_have_accessible_name(f"{runs} of {runs} runs finished")
    player.open(site, game, suits, 2)
    expect(player.page.locator("#best")).to_have_text(score)
    player.open(site, game, 1)
    expect(player.page.locator("#best")).not_to_have_text(score)


def test_winning_by_keyboard_and_undoing_all_the_way(player, static):
    start, keys = player.open(static, "spider", 1), player.page.keyboard
    position, moves = start, solution("spider", 1).split()
    for move in map(sb.parse_move, moves):
        if move.is_deal:
            keys.press("d")
        else:
            keys.press(str(move.source % 10))
            for _ in range(player.page.locator(".lifted").count() - move.count):
                keys.press("ArrowDown")
            for _ in range((move.target - move.source) % 10):
                keys.press("ArrowRight")
            keys.press("Enter")
        position = sb.play(position, move)
    player.reads("You won")
    keys.press("Escape")
    assert len(moves) > 60
    for _ in moves:
        keys.press("Control+z")
    player.sees(start)
    expect(player.page.locator("#score")).to_have_text("500")


def test_lifting_cancelling_and_refusals(player, site):
    start, lifted = player.open(site), player.page.locator(".lifted")
    player.tap(6)
    expect(lifted).to_have_accessible_name("eight of spades")
    player.page.keyboard.press("Escape")
    expect(lifted).to_have_count(0)
    player.tap(6)
    player.page.wait_for_timeout(500)
    player.tap(6)
    expect(lifted).to_have_count(0)
    player.play("6-1")
    player.reads("The eight of spades cannot go on the queen of spades")
    player.sees(start)
    player.resume(site, case_position("short-deal-needs-every-column"))
    player.play("deal")
    player.reads("Column 7 is empty")


def test_dragging_and_double_tapping(player, site):
    start, mouse = player.open(site), player.page.mouse
    for target, expected in ((1, start), (4, sb.play(start, "6-4"))):
        mouse.move(*player.point(6))
        mouse.down()
        mouse.move(*player.point(target), steps=4)
        mouse.up()
        player.sees(expected)
        expect(player.page.locator(".dragged, .lifted")).to_have_count(0)
    mouse.dblclick(*player.point(5))
    player.sees(sb.replay(start, "6-4 5-4"))


def test_reloading_and_undoing_over_a_deal(player, site):
    start, pips = player.open(site), player.page.locator("#pips .left")
    player.play("6-4 deal")
    player.page.reload()
    player.sees(sb.replay(start, "6-4 deal"))
    expect(pips).to_have_count(3)
    expect(player.page.locator("#moves")).to_have_text("2")
    player.press("Undo")
    player.sees(sb.play(start, "6-4"))
    expect(pips).to_have_count(4)
    player.press("More")
    player.press("Restart this deal")
    player.sees(start)


@pytest.mark.parametrize(("answer", "mode"), [("No, play fair", "fair"), ("Yes, look", "solve")])
def test_consent_is_asked_once(player, site, answer, mode):
    start, asked = player.open(site), []
    player.page.on(
        "request", lambda request: "v1/hint" in request.url and asked.append(request.url)
    )
    player.press("Hint")
    assert asked == []
    player.press(answer)
    if "games" in site:
        top = sb.hint(start, mode="fair" if mode == "fair" else "peek", budget=0).hints[0]
    else:
        top = sb.hint(start, mode=mode).hints[0]
    player.reads(top.text)
    expect(player.page.locator(".hinted")).to_have_attribute("data-card", top.cards[0])
    player.page.reload()
    player.sees(start)
    player.press("Hint")
    player.reads(top.text)
    assert [url.endswith(f"mode={mode}") for url in asked] == (
        [] if "games" in site else [True] * 2
    )


def test_can_i_still_win_offers_the_way_back(player, served):
    start = case_position("finishing-a-run-loses")
    player.resume(served, start, "3-2")
    player.reads("You are stuck: too few cards")
    player.press("Can I still win?")
    player.press("Yes, look")
    player.press("Undo 1 move")
    player.sees(start)
    player.press("Can I still win?")
    player.reads("Yes, this game can still be won")


def test_an_endless_shuttle_is_announced_as_stuck(player, static):
    player.resume(static, case_position("only-a-shuttle"))
    player.reads("You are stuck")
    expect(player.page.locator("#can-win")).to_be_hidden()


def test_play_goes_on_when_the_service_goes_away(player):
    with serving("play --no-open") as (_, url):
        start = player.open(url)
        player.page.wait_for_load_state("networkidle")
    player.press("Hint")
    player.press("No, play fair")
    player.reads("Turns over a hidden card")
    player.play("6-4")
    player.sees(sb.play(start, "6-4"))
    player.press("New")
    player.page.get_by_label("Spider", exact=True).check()
    player.press("Start")
    expect(player.page.locator(".column")).to_have_count(10)


def test_show_me_the_win_pauses_steps_and_leaves_the_game_alone(player, site):
    start, moves = player.open(site), solution("spiderette", 1).split()
    player.play("deal")
    player.press("More")
    player.press("Show me the win")
    player.reads("Move ")
    player.press("Pause")
    shown = int(player.page.locator("#moves").inner_text())
    player.page.wait_for_timeout(900)
    player.sees(sb.replay(start, moves[:shown]))
    for _ in moves[shown:]:
        player.page.locator("#step").dispatch_event("click")
    player.reads("That is the win")
    player.press("Back to my game")
    player.sees(sb.play(start, "deal"))
    expect(player.page.locator("#best")).not_to_contain_text("8")


def test_choosing_a_tier_or_today_and_sharing_it(player, static):
    player.page.clock.set_fixed_time(datetime.datetime(2027, 3, 5, 12))
    player.visit(static)
    title = player.page.locator("#title")
    expect(title).to_contain_text("Spider, 1 suit")
    for choice, text in (("Expert", "expert"), ("Today's deal", "Spider, 4 suits")):
        player.press("New")
        player.page.get_by_label("Four", exact=True).check()
        player.page.get_by_label(choice).check()
        player.press("Start")
        expect(title).to_contain_text(text)
    today = sb.pick_deal("spider", 4, date="2027-03-05")
    player.sees(today.position)
    player.press("More")
    player.press("Share by link")
    expect(player.page.locator("#link")).to_have_value(
        f"{static}?game=spider&suits=4&deal={today.seed}"
    )


@pytest.mark.parametrize("query", ["deal=<img src=x>", "game=<img src=x>&deal=1"])
def test_a_bad_link_is_shown_as_text_and_keeps_the_saved_game(player, site, query):
    start = player.open(site)
    player.play("deal")
    player.visit(f"{site}?{query}")
    player.reads("<img src=x>")
    expect(player.page.locator("img")).to_have_count(0)
    player.sees(sb.play(start, "deal"))


def test_a_link_asks_before_it_ends_a_game_in_progress(player, static):
    start = player.open(static)
    player.play("deal")
    for answer, expected in (
        ("Keep my game", sb.play(start, "deal")),
        ("Play the link", sb.deal("spider", 1, 2)),
    ):
        player.page.goto(f"{static}?deal=2")
        player.press(answer)
        player.sees(expected)


def test_a_site_of_a_game_s_own_deals_shows_their_ids_as_text(player, host, tmp_path):
    position = sb.deal("spiderette", 2, 1, relaxed=True)
    (tmp_path / "deals.json").write_text(json.dumps(position.to_dict() | {"id": "<b>one</b>"}))
    (result,) = sb.generate_from(sb.read_deals(tmp_path / "deals.json"), out=tmp_path)
    run("export", result.path, "--site", host[0] / "own")
    player.visit(f"{host[1]}own/")
    player.sees(position)
    expect(player.page.locator("#title")).to_contain_text("<b>one</b>")


def test_storage_from_the_first_release_opens_whole(player, static):
    player.store(static, json.loads((CASES / "format-1" / "local-storage.json").read_text()))
    player.sees(sb.replay(sb.deal("spiderette", 1, 1), "6-4 deal"))
    expect(player.page.locator("#best")).to_have_text("812")
    player.press("Hint")
    expect(player.page.locator(".hinted")).not_to_have_count(0)


@pytest.mark.parametrize(
    "spoiled", ["{", "null", '{"version": 1, "key": 1, "position": {"game": "spider"}}']
)
def test_spoiled_storage_does_not_break_the_page(player, static, spoiled):
    player.store(
        static,
        dict.fromkeys(["spiderbank.game", "spiderbank.peek", "spiderbank.best.spider.1"], spoiled),
    )
    player.play("deal")
    expect(player.page.locator("#moves")).to_have_text("1")


def test_unavailable_storage_does_not_break_the_page(player, static):
    player.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied'); }})"
    )
    player.open(static)
    player.press("Hint")
    player.press("No, play fair")
    player.play("6-4")
    player.press("Hint")
    player.reads("Turns over")


def test_a_column_of_thirty_cards_fits_a_phone(player, static):
    cards = [rank + suit for suit in "SHDC" * 2 for rank in "KQJT98765432"] + [
        "AS",
        "AH",
        "AD",
        "AC",
    ] * 2
    columns = [{"up": cards[:30]}, *({"up": cards[30 + n : 54 : 9]} for n in range(9))]
    player.resume(
        static,
        sb.parse_position({"game": "spider", "suits": 4, "columns": columns, "stock": cards[54:]}),
    )
    table = player.page.locator("#table").bounding_box()
    for column, count in ((1, 30), (1, 1), (10, 1)):
        box = player.card(column, count).bounding_box()
        assert 0 <= box["x"] <= 360 - box["width"]
        assert table["y"] <= box["y"] <= table["y"] + table["height"] - box["height"]
    size = (
        player.card(1, 15)
        .locator(".corner")
        .evaluate("(corner) => parseFloat(getComputedStyle(corner).fontSize)")
    )
    assert size >= 14
