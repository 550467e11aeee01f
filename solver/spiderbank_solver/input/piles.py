"""A pile of cards, with the marks that people put on those that lie face down."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from spiderbank_solver.capacities import MAX_CARDS
from spiderbank_solver.checks import check_switch
from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.game.notation import RANKS, UNKNOWN
from spiderbank_solver.game.position import Column
from spiderbank_solver.input.cards import CardCodes, parse_card, spelled, whole_number
from spiderbank_solver.input.json_text import plain_keys

_CARDS = r"card(?:s|\(s\))?"
_HIDDEN = rf"(?:{_CARDS}\s+)?(?:face[- ]?down|down|hidden|unknown)(?:\s+{_CARDS})?"
_COUNT = rf"([0-9]{{1,3}})(?:[x\u00d7*]?\?\??|\s*{_HIDDEN}|\s+{_CARDS}(?:\s+left)?)"
_WORDS = re.compile(rf"(?i)({_COUNT}|[][()<>|]|[^][()<>|\s,;\"'\u201c\u201d]+)")
_COUNT_WORD = re.compile(_COUNT, re.IGNORECASE)
_OPENING, _CLOSING = frozenset("[(<"), frozenset("])>")
_MARKS = {*_OPENING, *_CLOSING, "|"}
_DASH = re.compile(r"(?<![^\s,;\"'[(])[-\u2013](?=[\w?])")
_UP_KEYS = ("faceup", "isfaceup", "up", "visible", "isvisible", "revealed", "isrevealed")
_DOWN_KEYS = ("facedown", "isfacedown", "down", "hidden", "ishidden")
_LONGEST_PILE = 10_000
_NOTHING = frozenset(("-", "--", "\u2013", "\u2014", ".", "_", "empty", "none"))


class Marked(NamedTuple):
    card: str
    is_down: bool | None = None
    """None if nothing says."""
    is_lower_case: bool = False


def words_of(text: str) -> list[str]:
    """A pile's cards, runs and counts, without the marks."""
    return [word for word, _ in _WORDS.findall(_DASH.sub("", text)) if word not in _MARKS]


def is_pile_word(word: str) -> bool:
    is_count = _COUNT_WORD.fullmatch(word) or whole_number(word) is not None
    return bool(spelled(word.split("..")[0]) or is_count or word.lower() in _NOTHING)


def parse_pile(
    pile: object, codes: CardCodes | None, *, counts: bool, is_cell: bool = False
) -> list[Marked]:
    """Read a list or text. With `counts`, a bare number at its start counts face-down cards."""
    if isinstance(pile, list | tuple):
        _check_height(len(pile))
        return [_list_entry(entry, codes) for entry in pile]
    if not isinstance(pile, str):
        raise InputError(f"it must be a list of cards, not {quote(pile)}")
    text = pile.strip()
    if text[:1] == "[" and text.find("]") == len(text) - 1 and not is_cell:
        text = text[1:-1]  # a list, since a top card is never face down
    cards: list[Marked] = []
    in_brackets = after_bar = False
    if len(text) > _LONGEST_PILE:
        raise InputError(f"it has {len(text):,} characters, more than any game needs")
    is_letter = codes and codes.alphabet
    text = text if is_letter else _DASH.sub("|", text)
    for match in _WORDS.finditer(text):
        word, count = match.groups()
        if word in _OPENING or word in _CLOSING:
            in_brackets = word in _OPENING
        elif word == "|":
            after_bar = bool(text[match.end() : match.end() + 1].strip())
            if not after_bar and text.count("|") == 1:  # it parts face down from face up
                cards = [Marked(card.card, True) for card in cards]
        elif count or (counts and not cards and word.isdecimal() and len(word) < 4):
            cards += [Marked(UNKNOWN, True)] * int(count or word)
        elif word.lower() not in _NOTHING:
            is_down, after_bar = in_brackets or after_bar or None, False
            cards += [
                _marked(card, "" if is_letter else word, is_down) for card in _run(word, codes)
            ]
        _check_height(len(cards))
    return cards


def _check_height(cards: int) -> None:
    if cards > MAX_CARDS:
        raise InputError(f"it has {cards} cards, more than any game")


def _list_entry(entry: object, codes: CardCodes | None) -> Marked:
    if isinstance(entry, str) and entry[:1] in (*_OPENING, "|", "-") and entry[1:]:
        return Marked(parse_card(entry.strip("[]()<>|-"), codes), True)
    card = parse_card(entry, codes)
    if isinstance(entry, Mapping):
        for key, value in plain_keys(entry).items():
            if key in _UP_KEYS or key in _DOWN_KEYS:
                return Marked(card, check_switch(key, value) == (key in _DOWN_KEYS))
    return _marked(card, entry if isinstance(entry, str) and entry[1:] else "", None)


def _marked(card: str, word: str, is_down: bool | None) -> Marked:
    letters = (letter for letter in word if letter.upper() == card[-1])
    return Marked(card, True if card == UNKNOWN else is_down, next(letters, "").islower())


def _run(word: str, codes: CardCodes | None) -> list[str]:
    """One card, or all the cards of `KH..9H`."""
    if codes and codes.alphabet:
        return [parse_card(letter, codes) for letter in word]
    first, dots, last = word.partition("..")
    if not dots or not last.strip("."):
        return [parse_card("T" if word == "0" and not codes else word, codes)]
    high, low = parse_card(first), parse_card(last)
    ranks = RANKS[RANKS.find(low[0]) : RANKS.find(high[0]) + 1]
    if high[1:] != low[1:] or not ranks:
        raise InputError(f"{quote(word)} is not a descending run of one suit")
    return [rank + high[1:] for rank in reversed(ranks)]


def part_columns(piles: Sequence[Sequence[Marked]]) -> tuple[list[Column], bool]:
    """The face-down and face-up cards of each column, and whether any card is marked either way."""
    known = [card for pile in piles for card in pile if card.card != UNKNOWN]
    marks = {card.is_down for pile in piles for card in pile}
    has_marks = bool(marks - {None})
    # Beside ?? or counts, case is a mark only if the top cards are all in capitals.
    by_case = (
        all(card.is_down is None for card in known)
        and len({card.is_lower_case for card in known}) == 2
        and not (has_marks and any(pile[-1].is_lower_case for pile in piles if pile))
    )
    if marks == {False, None}:  # a flag that is false is often left out
        piles = [[card._replace(is_down=card.is_down is None) for card in pile] for pile in piles]
    columns = []
    for number, pile in enumerate(piles, 1):
        faces = [bool(card.is_down or (by_case and card.is_lower_case)) for card in pile]
        hidden, cards = sum(faces), tuple(card.card for card in pile)
        if not all(faces[:hidden]):
            raise InputError(
                f"column {number} has a face-down card on top of a face-up one: "
                "list each column from its face-down cards to its top card"
            )
        columns.append(Column(cards[:hidden], cards[hidden:]))
    return columns, by_case or has_marks
