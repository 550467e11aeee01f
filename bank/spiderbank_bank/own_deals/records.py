"""What each form of a file of deals is read into, and the words that the forms share."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.input.cards import has_suit, spelled, whole_number
from spiderbank_solver.input.json_text import plain_name

MANY_CARDS = 40
"""More than any title or header holds by chance, and fewer than any deal."""
CARD_NAMES = ("cards", "deck")
USUAL_CARD = re.compile("(?i:(?:10|[02-9ATJQK])[SHDC♠♥♦♣♤♡♢♧][\ufe0e\ufe0f]?)")
_WORD = re.compile(r"[^\s:,;|/\"'\u201c\u201d\u2018\u2019[\](){}=]+")
_JOINED = re.compile(rf"(?:{USUAL_CARD.pattern}[-.]?)+")
_PILE = re.compile(rf"(?:{USUAL_CARD.pattern}){{3,}}")
_ID_NAME = re.compile(
    r"(?:level|deal|game|puzzle|stage|layout|board|challenge)?"
    r"(?:id|name|no|nr|num|number|key|code|index|title|label|slug|seed|uuid|guid|ref|#)?"
)
_ID_ENDING = re.compile(r"(?:[\W_](?i:id)|[a-z]I[dD])$")
_MOST_LISTED = 5


class Record(NamedTuple):
    """One deal as the file gives it."""

    place: str
    data: dict[str, Any] | InputError
    """The keys of a position, with `cells`, each a list of cards, if it is yet to be laid out."""
    id: object = None
    source: object = None
    """Its line or its JSON object."""


class Spaced(list[list[str]]):
    """Cells that only wider spaces part, which may mean nothing."""


class Word(NamedTuple):
    text: str
    start: int
    end: int


class Notes:
    """Warnings about a file. Each is given once, with the places that it is about."""

    def __init__(self) -> None:
        self._places: dict[str, list[str]] = {}

    def add(self, *notes: str) -> None:
        self._places |= {note: [] for note in notes}

    def at(self, place: str, *notes: str) -> None:
        for note in notes:
            self._places.setdefault(note, []).append(place)

    def listed(self) -> tuple[str, ...]:
        return tuple(f"{some_of(x)}: {note}" if x else note for note, x in self._places.items())


def some_of(names: Sequence[str]) -> str:
    rest = len(names) - _MOST_LISTED
    return ", ".join(names[:_MOST_LISTED]) + (f" and {rest:,} more" if rest > 0 else "")


def words_in(text: str) -> list[Word]:
    """Its words, with `QH6CJH` as three that share one place."""
    # The joined text is as long, so that each word's place holds for the text as it was.
    joined = text.replace(" of ", "_of_").replace(" Of ", "_of_")
    words, fewest = [], 2 if len(text) < 9 or _PILE.findall(text)[4:] else 3  # 2d3c may be an id
    for match in _WORD.finditer(joined):
        word, (start, end) = match[0], match.span()
        cards = USUAL_CARD.findall(word) if len(word) > 3 and _JOINED.fullmatch(word) else []
        if len(cards) >= fewest:
            words += [Word(card, start, end) for card in cards]
        elif word.isalnum() or "?" in word or any(map(str.isalnum, word)):
            words.append(Word(word[word[0] == "-" and has_suit(word[1:]) :], start, end))
    return words


def card_words(text: str) -> list[str]:
    """The words of some text that should hold nothing but cards."""
    return [text] if spelled(text) else [word.text for word in words_in(text)]


def is_card(word: str) -> bool:
    """A card, a bare rank, or a number that may be a card's code."""
    return spelled(word) is not None or whole_number(word) is not None


def count_cards(text: str) -> int:
    words = card_words(text)
    suited = sum(map(has_suit, words))
    return suited if suited > len(words) / 2 else max(suited, sum(map(is_card, words)) - suited)


def holds_deal(line: str) -> bool:
    return len(line) > MANY_CARDS and count_cards(line[:10_000]) >= MANY_CARDS


def id_of_text(text: str) -> str | int | None:
    text = text.strip()
    return int(text) if re.fullmatch("0|[1-9][0-9]{0,14}", text) else text or None


def is_likely_id(name: str) -> bool:
    plain = plain_name(name)
    return bool(plain and (_ID_NAME.fullmatch(plain) or _ID_ENDING.search(name.strip()[-4:])))


def unused_id_note(used: str | None, unused: Iterable[str]) -> str:
    chosen = "the deals are numbered in order" if used is None else f"the ids are in {quote(used)}"
    if others := some_of([quote(name) for name in unused]):
        chosen += f", and nothing is taken from {others}"
    return f"{chosen}: --id-column names the column with the ids"
