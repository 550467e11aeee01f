"""Doing on the page what a player does."""

import json
import math
import time
from urllib.parse import urlsplit

from playwright.sync_api import expect

import spiderbank as sb

TABLE = """() => [...document.querySelectorAll(".column")].map(
    (column) => [...column.querySelectorAll(".card")].map((card) => card.dataset.card))"""
POINT = """([column, count]) => {
    const lane = document.querySelectorAll(".column")[column - 1];
    const { x, y, width, bottom } = lane.getBoundingClientRect();
    return [x + width / 2, count ? y + [...lane.children].at(-count).offsetTop + 7 : bottom - 3];
}"""
# For each card that can move, how many rows of pixels a tap would find it on.
REACH = """() => [...document.querySelectorAll(".movable")].map((card) => {
    const { x, y, width, height } = card.getBoundingClientRect();
    const rows = Array.from({ length: Math.min(height, 40) }, (_, row) => y + row + 0.5);
    return rows.filter((row) => document.elementFromPoint(x + width / 2, row) === card).length;
})"""
CUT_OFF = """() => [...document.querySelectorAll(".card, nav button, #stock, #runs, .facts span")]
    .filter((part) => {
        const box = part.getBoundingClientRect();
        const frame = part.closest("main, header, footer").getBoundingClientRect();
        return box.width > 0 && (box.left < frame.left || box.bottom > frame.bottom + 1
            || box.right > Math.min(frame.right, innerWidth) + 1 || box.bottom > innerHeight);
    })
    .map((part) => part.id || part.className)"""
_DOUBLE_PRESS_SECONDS = 0.55


def shown(position):
    """What TABLE should give."""
    return [[""] * len(down) + list(up) for down, up in position.columns]


def solution(game, suits, seed=1):
    deals = sb.shipped_bank(game, suits).deals
    return next(entry for entry in deals if entry.seed == seed).solution.split()


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Player:
    def __init__(self, page):
        self.page = page
        self.notice = page.locator("#notice")
        self.lifted = page.locator(".lifted")
        self._last_press = ("", (0, 0), -math.inf)

    def new_tab(self):
        return Player(self.page.context.new_page())

    def open(self, url, game="spiderette", suits=1, seed=1):
        self.visit(f"{url}?game={game}&suits={suits}&deal={seed}")
        self.sees(sb.deal(game, suits, seed))
        return sb.deal(game, suits, seed)

    def visit(self, url):
        self.page.goto(url)
        self.page.wait_for_selector(".column")

    def resume(self, url, position, moves="", *, key="test", peek=None):
        saved = {"version": 1, "key": key, "tier": None, "position": position.to_dict()}
        items = {"game": saved | {"moves": moves}, "peek": peek}
        prefix = f"spiderbank:{urlsplit(url).path or '/'}:"
        self.store(url, {prefix + name: json.dumps(value) for name, value in items.items()})

    def resume_banked(self, url, game, suits, seed, count, **options):
        """That ready-made deal, after `count` moves of its solution."""
        start, moves = sb.deal(game, suits, seed), " ".join(solution(game, suits, seed)[:count])
        self.resume(url, start, moves, key=seed, **options)
        return sb.replay(start, moves)

    def store(self, url, items):
        """Visits with these in storage, put there from another file of the same host."""
        self.page.goto(f"{url.rstrip('/')}/game/icon.svg")
        self.page.evaluate("(items) => { Object.assign(localStorage, items); }", items)
        self.visit(url)

    def card(self, column, count=1):
        cards = self.page.locator(".column").nth(column - 1).locator(".card")
        return cards.nth(cards.count() - count)

    def point(self, column, count=1):
        """On the part of a card that shows. A count of 0 is the foot of the column's lane."""
        return self.page.evaluate(POINT, [column, count])

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def touch(self, point):
        self.page.touchscreen.tap(*point)

    def tap(self, column, count=1):
        self._touch_once("table", self.point(column, count))

    def press(self, *names):
        for name in names:
            self.button(name).scroll_into_view_if_needed()
            self._touch_once(name, middle(self.button(name)))

    def choose(self, *labels):
        for label in labels:
            self._touch_once(label, middle(self.page.get_by_label(label, exact=True)))

    def pause(self):
        """Until the next press cannot be taken for the second of a pair."""
        left = self._last_press[2] + _DOUBLE_PRESS_SECONDS - time.monotonic()
        self.page.wait_for_timeout(max(left, 0) * 1000)

    def _touch_once(self, control, point):
        last, last_point, _ = self._last_press
        if control == "stock" if control == last else math.dist(point, last_point) < 20:
            self.pause()
        self.touch(point)
        self._last_press = (control, point, time.monotonic())

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()

    def play(self, moves):
        for move in map(sb.parse_move, moves.split()):
            if move.is_deal:
                self._touch_once("stock", middle(self.page.locator("#stock")))
            elif move.is_removal:
                self.press("Remove it")
            else:
                self.tap(move.source, move.count)
                self.tap(move.target)

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def hold_back(self, pattern):
        """Requests for these files go unanswered until the function that this returns is called."""
        held = []
        self.page.route(pattern, lambda route: held.append(route))

        def let_through():
            assert self.until(lambda: held)
            with self.page.expect_event("requestfinished", lambda done: done is held[0].request):
                self.page.unroute(pattern)
            self.page.wait_for_timeout(300)

        return let_through

    def until(self, condition):
        """Returns whether it came true in time."""
        deadline = time.monotonic() + 20
        while not (is_met := condition()) and time.monotonic() < deadline:
            self.page.wait_for_timeout(30)
        return is_met

    def sees(self, position):
        wanted = shown(position)
        if not self.until(lambda: self.page.evaluate(TABLE) == wanted):
            assert self.page.evaluate(TABLE) == wanted

    def reads(self, text):
        expect(self.notice).to_contain_text(text)
