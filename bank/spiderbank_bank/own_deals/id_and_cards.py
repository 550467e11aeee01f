"""A line that holds a deal and has no header to go by: what stands before its cards is its id."""

import csv
from itertools import groupby
from typing import NamedTuple

from spiderbank_bank.own_deals.records import (
    PACK_SIZES,
    Notes,
    id_of_text,
    is_unsuited_card,
    is_usual_card,
    split_cards,
    words_in,
)
from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.input.cards import has_suit
from spiderbank_solver.input.text import MAX_LINE_CHARACTERS, line_too_long

_DELIMITERS = "\t;|,"
_PAIRS = ('""', "''", "\u201c\u201d", "\u2018\u2019", "[]", "()")
_OPENERS, _CLOSERS = ("".join(marks) for marks in zip(*_PAIRS, strict=True))
_MOST_LOOKALIKES = 12
"""How many words of an id or a note may look like cards."""


class _Word(NamedTuple):
    text: str
    start: int
    end: int


def split_line(line: str, place: str, notes: Notes) -> tuple[str | int | None, list[str]]:
    """A line's id, if it has one, and its cards."""
    if len(line) > MAX_LINE_CHARACTERS:
        raise line_too_long()
    line = _without_comment(line)
    words = [_Word(card, *word.span()) for word in words_in(line) for card in split_cards(word[0])]
    cards = _deal_among(words, line)
    head = line[: cards[0].start].rstrip(_OPENERS + "{").rstrip(" [({")
    tail = line[cards[-1].end :].lstrip(_CLOSERS + "}").lstrip(" ])}")
    if head.endswith((":", "=")):
        fields = [unquoted(head[:-1])]
    else:
        fields = _fields(head, head[-1:]) or _fields(tail.lstrip(":="), tail[:1])
    if len(fields) > 1:
        notes.add("with no header, the first of its fields was taken as the id", place)
    return id_of_text(fields[0]) if fields else None, [card.text for card in cards]


def _without_comment(line: str) -> str:
    """A comment can only follow cards, for an id may hold a `#`."""
    if "#" not in line and "//" not in line:
        return line
    cards = (word for word in words_in(line) for card in split_cards(word[0]) if _is_card(card))
    after = next((word.end() for number, word in enumerate(cards) if number > _MOST_LOOKALIKES), -1)
    for index in range(after, len(line)) if after > 0 else ():
        is_mark = line.startswith(("#", "//"), index) and not line[index + 1 : index + 2].isdigit()
        if is_mark and line[index - 1] in " " + _DELIMITERS:
            return line[:index]
    return line


def _is_card(word: str) -> bool:
    return has_suit(word) or is_unsuited_card(word)


def _deal_among(words: list[_Word], line: str) -> list[_Word]:
    is_card = [has_suit(word.text) for word in words]
    if sum(is_card) <= len(words) / 2:
        unsuited = [is_unsuited_card(word.text) for word in words]
        is_card = unsuited if sum(unsuited) > max(sum(is_card), _MOST_LOOKALIKES) else is_card
    if not any(is_card):
        raise InputError(f"{quote(line.strip())} holds no cards")
    stretches = groupby(zip(words, is_card, strict=True), key=lambda pair: pair[1])
    longest = max(([word for word, _ in group] for cards, group in stretches if cards), key=len)
    if sum(is_card) - len(longest) <= _MOST_LOOKALIKES and (pack := _whole_pack(longest, line)):
        return pack
    # Something is wrong, so take all that may be meant as cards, for the fault to be named.
    places = [index for index, card in enumerate(is_card) if card]
    return _after_colon(words[places[0] : places[-1] + 1], line)


def _after_colon(cards: list[_Word], line: str) -> list[_Word]:
    places = range(min(len(cards) - 1, _MOST_LOOKALIKES), 0, -1)
    return cards[next((place for place in places if ":" in _gap(cards, place, line)), 0) :]


def _whole_pack(cards: list[_Word], line: str) -> list[_Word] | None:
    """The pack, less any words of an id or a note that look like cards but stand apart."""
    if len(cards) > 2 and ":" not in _gap(cards, len(cards) // 2, line):
        cards = _after_colon(cards, line)

    def stands_apart(outside: int, edge: int) -> bool:
        if not 0 < edge < len(cards) or not is_usual_card(cards[outside].text):
            return True
        return _gap(cards, edge, line) != _gap(cards, len(cards) // 2, line)

    for size in PACK_SIZES:
        if 0 <= len(cards) - size <= _MOST_LOOKALIKES:
            for first in range(len(cards) - size, -1, -1):
                if stands_apart(first - 1, first) and stands_apart(first + size, first + size):
                    return cards[first : first + size]
    return None


def _gap(cards: list[_Word], index: int, line: str) -> str:
    return line[cards[index - 1].end : cards[index].start].strip(" ")


def _fields(text: str, delimiter: str) -> list[str]:
    if delimiter and delimiter in _DELIMITERS and len(text) < csv.field_size_limit():
        fields = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
        fields = [unquoted(field) if field.strip()[:1] in "'[(" else field for field in fields]
    else:
        fields = [unquoted(text)]
    return [field for field in fields if field.strip(" .")]


def unquoted(text: str) -> str:
    text = text.strip()
    if text[:1] + text[-1:] in _PAIRS and text[-1] not in text[1:-1]:
        return text[1:-1]
    return text[:-1] if text.endswith(")") and text[:-1].isdecimal() else text
