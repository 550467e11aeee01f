"""Hints, "Can I still win?" and "You are stuck" answer for the table as it stands."""

import pytest
from player import solution
from playwright.sync_api import expect
from support import case_position, serving

import spiderbank as sb

ENGINE = "**/*.wasm"


def best_hint(mode):
    """At the opening of one-suit Spiderette 1."""
    known = solution("spiderette", 1) if mode == "solve" else None
    return sb.hint(sb.deal("spiderette", 1, 1), mode=mode, solution=known).hints[0]


@pytest.mark.parametrize(("answer", "mode"), [("No, play fair", "fair"), ("Yes, look", "solve")])
def test_consent_is_asked_once(player, site, answer, mode):
    start, asked = player.open(site), []
    player.page.on("request", lambda sent: "v1/hint" in sent.url and asked.append(sent.url))
    player.press("Hint")
    assert asked == []
    player.press(answer)
    top = best_hint(mode)
    player.reads(top.text)
    expect(player.page.locator(".hinted")).to_have_attribute("data-card", top.cards[0])
    expect(player.notice).not_to_contain_text("simpler")
    player.page.reload()
    player.sees(start)
    player.press("Hint")
    player.reads(top.text)
    assert [f"mode={mode}" in url for url in asked] == ([] if "games" in site else [True] * 2)


def test_can_i_still_win_offers_the_way_back(player, site):
    start = case_position("finishing-a-run-loses")
    player.resume(site, start, "3-2")
    player.reads("You are stuck: too few cards")
    player.press("Can I still win?", "Yes, look", "Undo 1 move")
    player.sees(start)
    player.press("Can I still win?")
    player.reads("Yes, this game can still be won")


def test_the_bank_s_win_gives_a_lost_game_its_undo(player, static):
    start = sb.deal("spiderette", 4, 23)
    player.resume(static, start, "deal deal deal deal", key=23, peek=True)
    with player.page.expect_request("**/spiderette-4suit.solutions.json"):
        player.press("Can I still win?")
    player.reads("It could still be won")
    player.press(player.page.locator("#offers button").first.inner_text())
    player.press("Can I still win?")
    player.reads("Yes, this game can still be won")


def test_a_player_who_refused_peeking_is_told_the_chance(player, static):
    start = sb.deal("spiderette", 2, 1)
    player.resume(static, start, "deal", peek=False)
    player.press("Can I still win?")
    chance = sb.hint(start, moves="deal").chance
    assert 0.05 < chance < 0.95
    player.reads(f"Without peeking: the hints win about {round(chance * 20) * 5}% of games")


def test_being_stuck_outlasts_refusals_and_hints(player, static):
    player.resume(static, case_position("only-a-shuttle"), peek=False)
    player.reads("You are stuck")
    player.play("deal")
    player.reads("The stock is empty")
    player.reads("You are stuck")
    expect(player.button("Restart")).to_be_visible()
    player.press("Hint")
    expect(player.notice).not_to_contain_text("The stock is empty")
    expect(player.page.locator("#message")).to_be_empty()
    player.reads("You are stuck")
    expect(player.button("Restart")).to_be_visible()
    expect(player.page.locator(".hinted")).to_have_count(0)


def test_a_long_check_for_being_stuck_gives_way_to_the_page(player, static):
    cards = [rank + suit for rank in "A3579JK2468TQ" for suit in "SH"]
    columns = [{"up": cards[n::3]} for n in range(3)] + [{"up": []}] * 4
    position = sb.parse_position(
        {"game": "spiderette", "suits": 2, "columns": columns, "stock": []}
    )
    player.open(static)
    turns = player.page.evaluate(
        """async (position) => {
            const { whyStuck } = await import("./game/stuck.js");
            let [clock, turns, hasRun] = [0, 0, false];
            performance.now = () => clock++;
            setTimeout(() => (hasRun = true));
            await whyStuck(position, () => hasRun && ++turns < 5);
            return turns;
        }""",
        position.to_dict(),
    )
    assert turns == 5


def test_a_second_hint_during_a_slow_one_is_answered(player, static):
    start = sb.deal("spiderette", 1, 1)
    player.resume(static, start, peek=False)
    let_through = player.hold_back(ENGINE)
    player.press("Hint")
    player.reads("Thinking…")
    player.play("deal")
    expect(player.notice).to_have_text("")
    player.press("Hint")
    let_through()
    top = sb.hint(start, moves="deal").hints[0]
    player.reads(f"{top.text} (column {top.move.source} to {top.move.target})")


def test_a_hint_that_arrives_after_peeking_is_turned_off_is_fair(player, static):
    start = sb.deal("spiderette", 1, 1)
    player.resume(static, start, peek=True)
    let_through = player.hold_back(ENGINE)
    player.press("Hint", "More")
    player.choose("Hints may look at face-down cards")
    player.press("Close")
    let_through()
    fair, peeking = (best_hint(mode).text for mode in ("fair", "solve"))
    assert fair != peeking
    player.reads(fair)


def test_without_webassembly_hints_are_simpler_and_say_so(player, static):
    start = sb.deal("spiderette", 1, 1)
    player.resume(static, start, peek=False)
    player.page.route(ENGINE, lambda route: route.abort())
    player.press("Hint")
    player.reads(sb.hint(start, budget=0).hints[0].text)
    player.reads("a simpler hint")
    player.press("Can I still win?")
    player.reads("no telling")
    player.page.unroute(ENGINE)
    player.press("Hint")
    player.reads(sb.hint(start).hints[0].text)
    expect(player.notice).not_to_contain_text("simpler")


def test_play_goes_on_when_the_service_goes_away(player):
    with serving("play --no-open") as (_, url):
        start = player.open(url)
        player.page.wait_for_load_state("networkidle")
    player.press("Hint", "No, play fair")
    player.reads("Turns over a hidden card")
    player.play("6-4")
    player.sees(sb.play(start, "6-4"))
    player.press("New")
    player.choose("Spider")
    player.press("Start", "Start a new game")
    expect(player.page.locator(".column")).to_have_count(10)
