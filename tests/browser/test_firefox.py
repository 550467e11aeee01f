"""The main ways of playing, in Firefox."""

import json

import pytest
from firefox import Tab, launched
from player import CUT_OFF, REACH, solution
from support import CASES

import spiderbank as sb

pytestmark = pytest.mark.slow

START = sb.deal("spiderette", 1, 1)
LINK = "?game=spiderette&suits=1&deal=1"


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with launched(tmp_path_factory.mktemp("profile")) as send:
        yield send


@pytest.fixture
def tab(firefox):
    user = firefox("browser.createUserContext")["userContext"]
    yield Tab(firefox, user)
    firefox("browser.removeUserContext", userContext=user)


def store(tab, url, items):
    tab.go(f"{url}game/icon.svg")
    tab.evaluate("(items) => { Object.assign(localStorage, items); }", items)
    tab.go(url)


def test_winning_by_taps_then_undoing_and_redoing_by_keys(tab, static):
    moves = solution("spiderette", 1)
    store(tab, static, {"spiderbank.finish": "false"})
    tab.go(static + LINK)
    tab.sees(START)
    tab.play(moves)
    tab.reads("Your best yet")
    tab.press("#won-dialog [value='']")
    tab.keys(*["Control+z"] * len(moves))
    tab.sees(START)
    tab.keys("Control+y")
    tab.sees(sb.replay(START, moves[:1]))


def test_dragging_double_clicking_and_keys_are_followed_by_another_tab(tab, static):
    tab.go(static + LINK)
    tab.sees(START)
    other = tab.new_tab()
    other.go(static)
    other.sees(START)
    other.stroke(other.point(6), other.point(5), other.point(4), kind="mouse")
    other.stroke(other.point(5), kind="mouse", times=2)
    other.keys("2", "ArrowLeft", "ArrowLeft", "Enter", "d")
    tab.sees(sb.replay(START, "6-4 5-4 2-7 deal"))


def test_a_game_from_the_first_release_gets_the_engine_s_hint(tab, static):
    store(tab, static, json.loads((CASES / "format-1" / "local-storage.json").read_text()))
    tab.sees(sb.replay(START, "6-4 deal"))
    tab.press("#hint")
    tab.reads(sb.hint(START, moves="6-4 deal").hints[0].text)
    assert "simpler" not in tab.evaluate("() => document.body.innerText")


def test_the_longest_column_fits(tab, static):
    start, moves = sb.deal("spider", 4, 566), " ".join(solution("spider", 4, 566)[:103])
    saved = {"version": 1, "key": 566, "tier": None, "position": start.to_dict(), "moves": moves}
    for screen in ((640, 360), (360, 640), (1366, 625)):
        tab.resize(*screen)
        store(tab, static, {"spiderbank.game": json.dumps(saved)})
        tab.sees(sb.replay(start, moves))
        assert tab.evaluate(CUT_OFF) == []
        assert min(tab.evaluate(REACH)) >= 18


def test_the_site_opens_when_its_host_has_gone(tab, static, host, hosting):
    with hosting(host[0] / "games" / "spider") as server:
        tab.go(server.url)
        tab.until("() => navigator.serviceWorker.controller !== null")
    tab.go(server.url + LINK)
    tab.sees(START)
