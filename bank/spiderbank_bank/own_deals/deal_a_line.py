"""Text with no header: one deal a line, in words or in JSON."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from spiderbank_bank.own_deals.id_and_cards import split_line
from spiderbank_bank.own_deals.json_deals import is_heading, json_record
from spiderbank_bank.own_deals.records import (
    MANY_CARDS,
    Notes,
    Record,
    card_words,
    count_cards,
    is_usual_card,
)
from spiderbank_solver.errors import InputError
from spiderbank_solver.input.json_text import parse_json, plain_keys
from spiderbank_solver.input.text import MAX_LINE_CHARACTERS, line_too_long, tidy_text
from spiderbank_solver.input.titles import is_comment, rules_in, rules_of

_MOST_CARDS_IN_A_TITLE = 3  # "as", "ah" and "ad" are words too
_JSON_LINE = re.compile(r'\{(?![0-9A-Fa-f-]+\})|\[\s*["{\[]')  # but an id may be a GUID in braces
_SPREADSHEET_ERROR = re.compile("#N/A|#[A-Z/0]+[!?]")
_SAMPLE_LINES = 200


def line_records(lines: Sequence[str], id_key: str | None, notes: Notes) -> Iterator[Record]:
    first = next(
        (index for index, line in enumerate(lines) if line and _starts_deals(line)), len(lines)
    )
    titles = {tidy_text(line).strip() for line in lines[:first]}
    settings: dict[str, Any] = title_settings(lines[:first], notes)
    hashes_are_ids = not any(holds_deal(line) for line in sample_of(lines) if not is_comment(line))
    for number, line in enumerate(lines, 1):
        if not line:
            continue
        place, text = f"line {number}", tidy_text(line).strip()
        try:
            if len(text) > MAX_LINE_CHARACTERS:
                raise line_too_long()
            if _is_comment(text, hashes_are_ids):
                note_if_deal(text, place, notes)
            elif _JSON_LINE.match(text):
                data = parse_json(line.strip().rstrip(","))
                if is_heading(data):
                    settings = settings | rules_of(plain_keys(data))
                else:
                    yield json_record(place, data, settings, id_key, notes)
            elif not any(map(str.isalnum, text)) or text.startswith("```"):
                continue
            elif text in titles and not _is_like(text, lines[first : first + 1]):
                if number <= first and "relaxed" not in text.lower():
                    notes.add("passed over as a title", place)
            elif id_key is not None:
                raise InputError(f"no header above it has the column {id_key!r}")
            else:
                yield Record(place, *split_line(text, place, notes), settings=settings)
        except InputError as error:
            yield Record(place, fault=InputError(str(error).replace("line 1, ", "")))


def title_settings(titles: Sequence[str], notes: Notes) -> dict[str, Any]:
    rules, doubts = rules_in([tidy_text(title) for title in titles])
    for doubt in doubts:
        notes.add(doubt)
    return rules


def note_if_deal(comment: str, place: str, notes: Notes) -> None:
    if holds_deal(comment):
        notes.add("passed over as a comment, though it holds a deal", place)


def holds_deal(line: str) -> bool:
    return len(line) > MANY_CARDS and count_cards(line[:10_000]) >= MANY_CARDS


def sample_of(lines: Sequence[str]) -> list[str]:
    return [tidy_text(line) for line in islice(filter(str.strip, lines), _SAMPLE_LINES)]


def _is_comment(text: str, hashes_are_ids: bool) -> bool:
    """`#12` is an id. So is `#A1`, in a file whose deals would all be comments otherwise."""
    if _SPREADSHEET_ERROR.match(text.lstrip('" ')):
        return False
    second = text.lstrip('" ')[1:2]
    is_id = second.isdigit() or (hashes_are_ids and second.isalnum() and holds_deal(text))
    return is_comment(text) and not (is_id and text.lstrip('" ')[0] == "#")


def _starts_deals(line: str) -> bool:
    text = tidy_text(line[:10_000]).strip()
    if not text or _is_comment(text, hashes_are_ids=True):
        return False
    words = card_words(text)
    # A deal in a notation that we do not know is no heading, such as c1 c2 ... c52.
    short = [word.strip("0123456789") for word in words if len(word) <= 3]
    return bool(
        _JSON_LINE.match(text)
        or sum(map(is_usual_card, words)) > _MOST_CARDS_IN_A_TITLE
        or holds_deal(text)
        or (len(short) >= MANY_CARDS and len(set(short)) > 4)
    )


def _is_like(title: str, deal: Sequence[str]) -> bool:
    """Whether a line above the deals begins as they do, but for its digits, and so is a bad one."""
    shapes = [re.sub("[0-9]+", "0", text.strip()[:200] + " ") for text in (title, *deal)]
    start = re.match(r"[^,;:|\t]{0,40}?0\"?[,;:|\t]", shapes[0])
    return bool(
        _SPREADSHEET_ERROR.search(title) or (deal and start and shapes[1].startswith(start[0]))
    )
