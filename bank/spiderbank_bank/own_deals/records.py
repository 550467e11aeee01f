"""What each form of a file of deals is read into, and the words that the forms share."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.game.catalog import GAMES
from spiderbank_solver.game.notation import RANKS
from spiderbank_solver.input.cards import has_suit, spelled, whole_number
from spiderbank_solver.input.json_text import plain_name

PACK_SIZES = {spec.runs * len(RANKS): game for game, spec in GAMES.items()}
SETTINGS = ("game", "suits", "relaxed")
MANY_CARDS = 40
"""More than any title or header holds by chance, and fewer than any deal."""
WORD = re.compile(r"[^\s:,;|/\"'\u201c\u201d\u2018\u2019[\](){}=]+")
_CARD = re.compile("(?i:(?:10|[2-9ATJQK])[SHDC♠♥♦♣♤♡♢♧][\ufe0e\ufe0f]?)")
_JOINED_CARDS = re.compile(rf"(?:{_CARD.pattern}[-.]?){{3,}}")
_ID_NAME = re.compile(
    r"(?:level|deal|game|puzzle|stage|layout|board|challenge)?"
    r"(?:id|name|no|nr|num|number|key|code|index|title|label|slug|seed|uuid|guid|ref|#)?"
)
_ID_ENDING = re.compile(r"(?:[\W_](?i:id)|[a-z]I[dD])$")
_MOST_LISTED = 5


@dataclass(frozen=True)
class Record:
    """One deal as the file gives it: a list of `cards`, `piles` and a stock, or a `position`."""

    place: str
    id: object = None
    cards: Sequence[object] | None = None
    piles: Sequence[object] | None = None
    """Each column, and last the stock."""
    position: Mapping[str, Any] | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    fault: InputError | None = None


class Notes:
    """Warnings about a file. Each is given once, with the places that it is about."""

    def __init__(self) -> None:
        self._places: dict[str, list[str]] = {}

    def add(self, note: str, place: str = "") -> None:
        self._places.setdefault(note, []).extend([place] if place else [])

    def listed(self) -> tuple[str, ...]:
        return tuple(
            f"{some_of(places)}: {note}" if places else note
            for note, places in self._places.items()
        )


def some_of(names: Sequence[str]) -> str:
    rest = len(names) - _MOST_LISTED
    return ", ".join(names[:_MOST_LISTED]) + (f" and {rest:,} more" if rest > 0 else "")


def words_in(text: str) -> list[re.Match[str]]:
    # The joined text is as long, so that each word's place holds for the text as it was.
    joined = text.replace(" of ", "_of_").replace(" Of ", "_of_")
    return [word for word in WORD.finditer(joined) if _is_word(word[0])]


@lru_cache(maxsize=1024)
def _is_word(word: str) -> bool:
    return "?" in word or any(map(str.isalnum, word))


def split_cards(word: str) -> list[str]:
    """The cards of `QH6CJH`, or else the word."""
    return _CARD.findall(word) if len(word) > 5 and _JOINED_CARDS.fullmatch(word) else [word]


def card_words(text: str) -> list[str]:
    """The words of some text that should hold nothing but cards."""
    if spelled(text):
        return [text]
    return [card for word in words_in(text) for card in split_cards(word[0])]


def is_usual_card(word: str) -> bool:
    return _CARD.fullmatch(word.rstrip(".")) is not None


def is_unsuited_card(word: str) -> bool:
    """A bare rank, or a number that may be a card's code."""
    return whole_number(word) is not None or (spelled(word) is not None and not has_suit(word))


def count_cards(text: str) -> int:
    words = card_words(text)
    suited = sum(map(has_suit, words))
    return suited if suited > len(words) / 2 else max(suited, sum(map(is_unsuited_card, words)))


def id_of_text(text: str) -> str | int | None:
    text = text.strip()
    return int(text) if re.fullmatch("0|[1-9][0-9]{0,14}", text) else text or None


def is_likely_id(name: str) -> bool:
    plain = plain_name(name)
    return bool(plain and (_ID_NAME.fullmatch(plain) or _ID_ENDING.search(name.strip()[-4:])))


def unused_id_note(used: str | None, unused: Iterable[str]) -> str:
    chosen = "the deals are numbered in order" if used is None else f"the ids are in {quote(used)}"
    others = some_of([quote(name) for name in unused])
    if not others:
        return f"{chosen}: --id-column names another column"
    return f"{chosen}, and nothing is taken from {others}: --id-column names the one with the ids"
