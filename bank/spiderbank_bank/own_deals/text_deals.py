"""Deals in text: under a header, one a line, or one card a line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import Any

from spiderbank_bank.own_deals import records
from spiderbank_bank.own_deals.headers import Header, header_score
from spiderbank_bank.own_deals.json_deals import is_heading, json_record
from spiderbank_bank.own_deals.lines import split_line
from spiderbank_bank.own_deals.records import Notes, Record, holds_deal, is_card
from spiderbank_solver.errors import InputError, naming
from spiderbank_solver.input.games import PACK_SIZES, inherited
from spiderbank_solver.input.json_text import parse_json
from spiderbank_solver.input.tables import Row, Table, read_table
from spiderbank_solver.input.text import MAX_LINE_CHARACTERS, line_too_long, tidy_text
from spiderbank_solver.input.titles import SPEAKS_OF_RULES, is_comment, rules_in, with_rules

_MOST_CARDS_IN_A_TITLE = 3  # "as", "ah" and "ad" are words too
_JSON_LINE = re.compile(r'\{(?![0-9A-Fa-f-]+\})|\[\s*["{\[]')  # but an id may be a GUID in braces
_SPREADSHEET_ERROR = re.compile("#N/A|#[A-Z/0]+[!?]")
_EXAMPLES = 50


def text_records(
    lines: Sequence[str], size: int | None, id_column: str | None, notes: Notes
) -> Iterator[Record]:
    """`size` is that of the pack, if the caller named the game."""
    sample = [tidy_text(line).strip() for line in islice(filter(str.strip, lines), 4 * _EXAMPLES)]
    sample = [line for line in sample if not is_comment(line)]
    if {"{", "["}.isdisjoint(sample) and len([*filter(_only_card, sample)]) > len(sample) / 2:
        return _card_a_line(lines, size, notes)
    by_line = _deal_a_line(lines, any(map(holds_deal, sample)), id_column, notes)
    names = _table(lines, id_column).header
    if not names or _JSON_LINE.match(next(filter(_starts_deals, sample), "")):
        return by_line
    # A header that fits no row is only a title, as `Cards` is above `a: AS 2H ...`.
    headed = None if id_column else _first_pack(_under_header(lines, None, Notes()))
    bare = None if id_column else _first_pack(_deal_a_line(lines, False, None, Notes()))
    if bare and (not headed or (bare.id is not None and not names[1:])):
        return by_line
    rows = _under_header(lines, id_column, notes)
    return chain([first], rows) if (first := next(rows, None)) else by_line


def title_rules(titles: Iterable[str], notes: Notes) -> dict[str, Any]:
    rules, doubts = rules_in([tidy_text(title) for title in titles])
    notes.add(*doubts)
    return rules


def _first_pack(found: Iterable[Record]) -> Record | None:
    for record in islice(found, _EXAMPLES):
        _, data, _, source = record
        cards = [*chain(*data.get("cells", ()))] if isinstance(data, dict) else []
        words = (card.lstrip("-") for card in cards if isinstance(card, str))
        # With a source and no cards, it has named piles, or a pack and some other fault.
        if (len(cards) in PACK_SIZES and all(map(is_card, words))) or (source and not cards):
            return record
    return None


def _starts_deals(line: str) -> bool:
    words = records.card_words(line := line[:10_000].strip())
    # A deal in a notation that we do not know is no title, though c1 c2 ... c52 is one.
    short = [word.strip("0123456789") for word in words if len(word) <= 3]
    usual = sum(bool(records.USUAL_CARD.fullmatch(word)) for word in words)
    is_foreign = len(short) >= records.MANY_CARDS and len(set(short)) > 4
    is_deal = usual > _MOST_CARDS_IN_A_TITLE or is_foreign or holds_deal(line)
    return bool(_JSON_LINE.match(line)) or is_deal


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text)) and not text.startswith("```")


def _note_comment(text: str, place: str, notes: Notes) -> None:
    if holds_deal(text):
        notes.at(place, "passed over as a comment, though it holds a deal")


def _table(lines: Sequence[str], id_column: str | None) -> Table:
    def is_row(line: str) -> bool:
        is_header = header_score(re.split("[\t;,|]", line[:10_000]), id_column)
        return _starts_deals(line) and not is_comment(line) and not is_header

    return read_table(lines, lambda cells: header_score(cells, id_column), is_row)


def _under_header(lines: Sequence[str], id_column: str | None, notes: Notes) -> Iterator[Record]:
    titles, names, rows = _table(lines, id_column)
    header, rules = None, title_rules(titles, notes)
    rows = chain([Row(len(titles) + 1, names, "")], rows)
    while row := next(rows, None):
        place, first = f"line {row.line}", row.cells[0]
        if header is None or header.is_replaced_by(row.cells):
            ahead = list(islice(rows, _EXAMPLES))
            rows, examples = chain(ahead, rows), [x.cells for x in ahead if holds_deal(x.text)]
            examples = examples or [x.cells for x in ahead if _starts_deals(x.text)]  # a small pack
            with naming(place):
                header = Header(row.cells, examples, id_column, notes)
            continue
        # A row that starts with `#A1` has that id, and one that starts with `#N/A` is a bad row.
        if re.match(r"# |##|//|#$" if any(row.cells[1:]) else r"#(?![A-Z0-9])|//", first):
            if header.id != 0 or not row.cells[1:] or not holds_deal(row.text):
                _note_comment(row.text, place, notes)
                continue
            notes.at(place, "it starts like a comment, but holds a deal, and was read as a row")
        if row.cells != header.names and row.text not in titles and _has_words(row.text):
            yield header.read(row, rules, notes)


def _deal_a_line(
    lines: Sequence[str], has_plain_deals: bool, id_key: str | None, notes: Notes
) -> Iterator[Record]:
    def is_skipped(text: str) -> bool:
        """`#12` is an id. So is `#A1`, in a file whose deals would all be comments otherwise."""
        if not is_comment(text) or _SPREADSHEET_ERROR.match(text := text.lstrip('" ')):
            return False
        return not re.match("#[0-9]" if has_plain_deals or not holds_deal(text) else r"#\w", text)

    tidy = enumerate(tidy_text(line).strip() for line in lines)
    starts = ((index, x) for index, x in tidy if x and not is_skipped(x) and _starts_deals(x))
    first, deal = next(starts, (len(lines), ""))
    titles, rules = {tidy_text(x).strip() for x in lines[:first]}, title_rules(lines[:first], notes)
    for number, line in enumerate(lines, 1):
        if not line or not _has_words(text := tidy_text(line).strip()):
            continue
        place = f"line {number}"
        try:
            if len(text) > MAX_LINE_CHARACTERS:
                raise line_too_long()
            if is_skipped(text):
                _note_comment(text, place, notes)
            elif _JSON_LINE.match(text):
                if is_heading(data := parse_json(line.strip().rstrip(","))):
                    rules = rules | inherited(with_rules(data))
                else:
                    yield json_record(place, data, rules, id_key, notes)
            elif text in titles and not _is_like(text, deal):
                if number <= first and not SPEAKS_OF_RULES.search(text):
                    notes.at(place, "passed over as a title")
            elif id_key is not None:
                raise InputError(f"no header above it has the column {id_key!r}")
            else:
                name, cells = split_line(text, place, notes)
                yield Record(place, rules | {"cells": cells}, name, text)
        except InputError as error:
            yield Record(place, InputError(str(error).replace("line 1, ", "")))


def _is_like(title: str, deal: str) -> bool:
    """Whether a line above the deals begins as they do, but for its digits, and so is a bad one."""
    shape, model = (re.sub("[0-9]+", "0", text[:200] + " ") for text in (title, deal))
    start = re.match(r"[^,;:|\t]{0,40}?0\"?[,;:|\t]", shape)
    return bool(_SPREADSHEET_ERROR.search(title) or (start and model.startswith(start[0])))


def _only_card(line: str) -> str | None:
    return word if is_card(word := line[:100].strip(" \t,;\"'")) else None


def _card_a_line(lines: Sequence[str], size: int | None, notes: Notes) -> Iterator[Record]:
    """Deals are parted by blank lines or by their ids, or else follow on in packs of the game."""
    tidy = (tidy_text(line).strip(" \t,;") for line in lines)
    rows = [(n, x) for n, x in enumerate(tidy, 1) if x and not is_comment(x) and x[:3] != "```"]
    begin = next(index for index, (_, line) in enumerate(rows) if _only_card(line))
    rules, rows = title_rules(lines[: rows[begin][0] - 1], notes), rows[max(begin - 1, 0) :]
    spacing = min((lower[0] - upper[0] for upper, lower in pairwise(rows)), default=1)
    blocks: list[tuple[int, str, list[str]]] = []  # a first line, the words above, and cards
    for (last, _), (number, line) in pairwise([(0, ""), *rows]):
        card = _only_card(line)
        if not card or not blocks or (number - last > spacing and blocks[-1][2]):
            blocks.append((number, "" if card else line, []))
        blocks[-1][2].extend([card] if card else [])
    if not any(
        len(cards) in (*PACK_SIZES, size) for _, _, cards in blocks
    ):  # the breaks part no deals
        blocks = [(*blocks[0][:2], [_only_card(x) or x for _, x in rows[bool(begin) :]])]
    for number, heading, cards in blocks:
        is_id, half = heading.endswith(":") or len(blocks) > 1, len(cards) // 2
        name = records.id_of_text(heading.removesuffix(":")) if is_id else None
        if not size and half in PACK_SIZES and sorted(cards[:half]) == sorted(cards[half:]):
            fault = InputError("it may be one deal of spider or two of spiderette: give --game")
            yield Record(f"line {number}", fault)
            continue
        step = size if size and name is None and not len(cards) % size else len(cards) or 1
        for n in range(0, len(cards) or 1, step):
            yield Record(f"line {number + n}", rules | {"cells": [cards[n : n + step]]}, name)
