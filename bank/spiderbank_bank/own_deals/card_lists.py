"""Flat lists of cards: reading one from a line of text, and laying it out as a position."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.game.catalog import GAMES
from spiderbank_solver.game.notation import parse_card
from spiderbank_solver.input.values import check_choice, check_integer

DEAL_BY = ("rows", "columns", "hidden-first")
DEAL_FROM = ("front", "back")
STOCK_ORDERS = ("forward", "backward")

_SEPARATORS = " \t,;|/\"'\u201c\u201d\u2018\u2019[]()="
_WORD = re.compile(rf"[^\s:{re.escape(_SEPARATORS)}]+")
_CARD = re.compile("(?:10|[2-9ATJQK])[SHDC♠♥♦♣♤♡♢♧][\ufe0e\ufe0f]?", re.IGNORECASE)
_CARDS = re.compile(rf"{_CARD.pattern}\.?|(?:{_CARD.pattern}[-.]?){{3,}}", re.IGNORECASE)


@dataclass(frozen=True)
class Dealing:
    """How a game turns its shuffled list into a table and a stock."""

    deal_by: str
    deal_from: str
    stock_order: str
    heights: tuple[int, ...] | None

    def lay_out(self, game: str, cards: Sequence[str]) -> dict[str, Any]:
        heights = self.heights or GAMES[game].heights
        usual = GAMES[game].heights
        if (len(heights), sum(heights)) != (len(usual), sum(usual)):
            raise InputError(f"{game} needs {len(usual)} heights that add up to {sum(usual)}")
        cards = cards if self.deal_from == "front" else cards[::-1]
        piles: list[list[str]] = [[] for _ in heights]
        for column, card in zip(self._order(heights), cards, strict=False):
            piles[column].append(card)
        stock = cards[sum(heights) :]
        return {
            "columns": [{"down": pile[:-1], "up": pile[-1:]} for pile in piles],
            "stock": stock if self.stock_order == "forward" else stock[::-1],
        }

    def _order(self, heights: Sequence[int]) -> list[int]:
        columns = range(len(heights))
        if self.deal_by == "columns":
            return [column for column in columns for _ in range(heights[column])]
        held_back = self.deal_by == "hidden-first"
        rows = range(max(heights))
        order = [column for row in rows for column in columns if row < heights[column] - held_back]
        return [*order, *columns] if held_back else order


def check_dealing(deal_by: str, deal_from: str, stock_order: str, heights: object) -> Dealing:
    if heights is not None and not isinstance(heights, list | tuple):
        raise InputError(f"heights must be a list of numbers, not {quote(heights)}")
    return Dealing(
        check_choice("deal by", deal_by, DEAL_BY),
        check_choice("deal from", deal_from, DEAL_FROM),
        check_choice("stock order", stock_order, STOCK_ORDERS),
        tuple(check_integer("a height", height, 1, 54) for height in heights) if heights else None,
    )


def count_cards(line: str) -> int:
    return sum(len(_CARD.findall(word)) for word in _WORD.findall(line) if _CARDS.fullmatch(word))


def has_words(line: str) -> bool:
    return any(character.isalnum() for character in line)


def looks_like_a_deal(line: str) -> bool:
    """Whether a line is a deal in some other notation, not a heading such as c1, c2, ... c52."""
    words = _WORD.findall(line)
    short = [word.strip("0123456789") for word in words if len(word) <= 3]
    return len(short) >= 50 and len(set(short)) > 4


def split_line(line: str) -> tuple[str | None, list[str]]:
    """A line's id, if it has one, and its cards."""
    line = re.split(r"(?<=[\s,;])(?:#(?![0-9])|//)", line)[0]
    name, colon, rest = line.partition(":")
    if not colon or count_cards(name) > 2:
        name, rest = "", line
    words = list(_WORD.finditer(rest))
    first = next((word for word in words if _CARDS.fullmatch(word[0])), None)
    if first is None:
        raise InputError(f"{quote(line.strip())} holds no cards")
    name = (name + colon + rest[: first.start()] if name else rest[: first.start()]).strip(
        _SEPARATORS + ":"
    )
    name = re.split(r"[,;|\t]", name)[0].strip(_SEPARATORS)  # other fields may follow the id
    texts = [word[0] for word in words if word.start() >= first.start() and has_words(word[0])]
    # Words after a whole pack are its id, or a note.
    end = max(index for index, text in enumerate(texts, 1) if _CARDS.fullmatch(text))
    if count_cards(rest) in (52, 104):
        name, texts = name or " ".join(texts[end:]), texts[:end]
    cards = [
        parse_card(card)
        for text in texts
        for card in (_CARD.findall(text) if _CARDS.fullmatch(text) else [text])
    ]
    return name or None, cards
