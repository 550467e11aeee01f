"""Doing on the page what a player does."""

import json

from playwright.sync_api import expect

import spiderbank as sb

_TABLE = """() => [...document.querySelectorAll(".column")].map(
    (column) => [...column.querySelectorAll(".card")].map((card) => card.dataset.card))"""


class Player:
    def __init__(self, page):
        self.page = page
        self.message = page.locator("#message")

    def open(self, url, game="spiderette", suits=1, seed=1):
        self.visit(f"{url}?game={game}&suits={suits}&deal={seed}")
        return sb.deal(game, suits, seed)

    def visit(self, url):
        self.page.goto(url)
        expect(self.page.locator(".card").first).to_be_visible()

    def resume(self, url, position, moves=""):
        saved = {
            "version": 1,
            "key": "test",
            "tier": None,
            "position": position.to_dict(),
            "moves": moves,
        }
        self.store(url, {"spiderbank.game": json.dumps(saved)})

    def store(self, url, items):
        self.visit(url)
        self.page.evaluate("(items) => Object.assign(localStorage, items)", items)
        self.visit(url)

    def card(self, column, count=1):
        cards = self.page.locator(".column").nth(column - 1).locator(".card")
        return cards.nth(cards.count() - count)

    def point(self, column, count=1):
        """On the part of a card that shows, or in the column if it is empty."""
        return self.page.evaluate(
            """([column, count]) => {
                const parent = document.querySelectorAll(".column")[column - 1];
                const shown = parent.children[1] ? [...parent.children].at(-count) : parent;
                const box = shown.getBoundingClientRect();
                return [box.x + box.width / 2, box.y + 6];
            }""",
            [column, count],
        )

    def tap(self, column, count=1):
        self.page.touchscreen.tap(*self.point(column, count))

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def play(self, moves):
        for move in map(sb.parse_move, moves.split()):
            if move.is_deal:
                self.page.locator("#stock").tap()
            else:
                self.tap(move.source, move.count)
                self.tap(move.target)

    def sees(self, position):
        wanted = [[""] * len(down) + list(up) for down, up in position.columns]
        for _ in range(100):
            if self.page.evaluate(_TABLE) == wanted:
                break
            self.page.wait_for_timeout(50)
        assert self.page.evaluate(_TABLE) == wanted

    def reads(self, text):
        expect(self.message).to_contain_text(text, timeout=20_000)
