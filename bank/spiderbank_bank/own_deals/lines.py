"""A line with no header to go by: what stands before its cards is its id."""

import re
from collections import Counter
from itertools import groupby, pairwise

from spiderbank_bank.own_deals import records
from spiderbank_bank.own_deals.records import USUAL_CARD, Notes, Word, is_card
from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.input.cards import has_suit
from spiderbank_solver.input.games import PACK_SIZES
from spiderbank_solver.input.tables import SEPARATORS, cells_of
from spiderbank_solver.input.text import MAX_LINE_CHARACTERS, line_too_long

_PAIRS = ('""', "''", "\u201c\u201d", "\u2018\u2019", "[]", "()")
_OPENERS, _CLOSERS = ("".join(marks) for marks in zip(*_PAIRS, strict=True))
_MARK = re.compile(r".-|\[.*]|\(.*\)")
_COMMENT = re.compile(r"(?<=[ \t;|,])(?:#(?![0-9])|//)")
_MOST_LOOKALIKES = 12
"""How many words of an id or a note may look like cards."""


def split_line(line: str, place: str, notes: Notes) -> tuple[str | int | None, list[list[str]]]:
    """A line's id, if it has one, and its cards in the cells that it parts them into."""
    if len(line) > MAX_LINE_CHARACTERS:
        raise line_too_long()
    words = records.words_in(line)
    # A comment can only follow cards, for an id may hold a `#`.
    ends = [word.end for word in words if is_card(word.text)][_MOST_LOOKALIKES + 1 :]
    if ends and (comment := _COMMENT.search(line, ends[0])):
        line = line[: comment.start()]
        words = [word for word in words if word.end <= len(line)]
    cards = _deal_among(words, line)
    head = line[: cards[0].start].rstrip(_OPENERS + "{").rstrip(" [({")
    tail = line[cards[-1].end :].lstrip(_CLOSERS + "}").lstrip(" ])}")
    if head.endswith((":", "=")):
        fields = [_unquoted(head[:-1])]
    else:
        fields = _fields(head, head[-1:]) or _fields(tail.lstrip(":="), tail[:1])
    if len(fields) > 1:
        notes.at(place, "with no header, the first of its fields was taken as the id")
    return records.id_of_text(fields[0]) if fields else None, cells_in(cards, line)


def _deal_among(words: list[Word], line: str) -> list[Word]:
    are_cards = [has_suit(word.text) for word in words]
    if sum(are_cards) <= len(words) / 2:
        unsuited = [is_card(word.text) and not has_suit(word.text) for word in words]
        are_cards = unsuited if sum(unsuited) > max(sum(are_cards), _MOST_LOOKALIKES) else are_cards
    if not any(are_cards):
        raise InputError(f"{quote(line.strip())} holds no cards")
    stretches = groupby(zip(words, are_cards, strict=True), key=lambda pair: pair[1])
    longest = max(([word for word, _ in group] for cards, group in stretches if cards), key=len)
    if sum(are_cards) - len(longest) <= _MOST_LOOKALIKES and (pack := _whole_pack(longest, line)):
        return pack
    # Something is wrong, so take all that may be meant as cards, for the fault to be named.
    places = [index for index, card in enumerate(are_cards) if card]
    return _after_colon(words[places[0] : places[-1] + 1], line)


def _after_colon(cards: list[Word], line: str) -> list[Word]:
    places = range(min(len(cards) - 1, _MOST_LOOKALIKES), 0, -1)
    return cards[next((place for place in places if ":" in _gap(cards, place, line)), 0) :]


def _whole_pack(cards: list[Word], line: str) -> list[Word] | None:
    """The pack, less any words of an id or a note that look like cards but stand apart."""
    if len(cards) > 2 and ":" not in _gap(cards, len(cards) // 2, line):
        cards = _after_colon(cards, line)

    def stands_apart(outside: int, edge: int) -> bool:
        if not 0 < edge < len(cards) or not USUAL_CARD.fullmatch(cards[outside].text.rstrip(".")):
            return True
        return _gap(cards, edge, line) != _gap(cards, len(cards) // 2, line)

    for size in PACK_SIZES:
        if 0 <= len(cards) - size <= _MOST_LOOKALIKES:
            for first in range(len(cards) - size, -1, -1):
                if stands_apart(first - 1, first) and stands_apart(first + size, first + size):
                    return cards[first : first + size]
    return None


def _gap(cards: list[Word], index: int, line: str) -> str:
    return line[cards[index - 1].end : cards[index].start].strip(" ")


def cells_in(cards: list[Word], line: str) -> list[list[str]]:
    """A cell ends at a gap that has what the usual gap lacks. A dash marks a face-down card."""
    texts = [card.text for card in cards]
    gaps = [line[left.end : right.start] for left, right in pairwise(cards)]
    if len(set(gaps)) < 2:
        return [texts]
    marked = [n for n, (_, a, b) in enumerate(cards[:-1]) if _MARK.match(line[a - 1 : b + 1])]
    for n in marked if len(marked) > 1 else ():  # only one may be a list that has one card
        texts[n], gaps[n] = f"-{texts[n]}", gaps[n].replace("]", "", 1)
    marks = [frozenset(gap) - set(" [()") for gap in gaps]
    usual, narrow = Counter(marks).most_common(1)[0][0], min(map(len, gaps))
    ends = [0, *(end for end, found in enumerate(marks, 1) if found - usual), len(cards)]
    if len(ends) > 2:
        return [texts[start:end] for start, end in pairwise(ends)]
    wide = [0, *(end for end, gap in enumerate(gaps, 1) if gap.count(" ") > narrow), len(cards)]
    return records.Spaced(texts[start:end] for start, end in pairwise(wide))


def _fields(text: str, mark: str) -> list[str]:
    if not mark or mark not in SEPARATORS:
        return [field for field in [_unquoted(text)] if field.strip(" .")]
    return [_unquoted(x) if x[0] in "'[(" else x for x in cells_of(text, mark) if x.strip(" .")]


def _unquoted(text: str) -> str:
    text = text.strip()
    if text[:1] + text[-1:] in _PAIRS and text[-1] not in text[1:-1]:
        return text[1:-1]
    return text[:-1] if re.fullmatch(r"[^()]*\w\)", text) else text
