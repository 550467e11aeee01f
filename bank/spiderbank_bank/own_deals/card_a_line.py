"""Text with one card a line."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from spiderbank_bank.own_deals.deal_a_line import sample_of, title_settings
from spiderbank_bank.own_deals.records import PACK_SIZES, Notes, Record, id_of_text
from spiderbank_solver.errors import InputError
from spiderbank_solver.input.cards import spelled, whole_number
from spiderbank_solver.input.text import tidy_text
from spiderbank_solver.input.titles import is_comment


def is_card_a_line(lines: Sequence[str]) -> bool:
    sample = [line for line in sample_of(lines) if not is_comment(line)]
    return sum(_only_card(line) is not None for line in sample) > len(sample) / 2


def _only_card(line: str) -> str | None:
    word = tidy_text(line[:100]).strip(" \t,;\"'")
    return word if spelled(word) or whole_number(word) is not None else None


def card_a_line_records(lines: Sequence[str], game: str | None, notes: Notes) -> Iterator[Record]:
    """Deals are parted by blank lines or by their ids, or else follow on in packs of the game."""
    rows = [(n, line) for n, line in enumerate(lines, 1) if tidy_text(line).strip(" \t,;")]
    rows = [row for row in rows if not is_comment(row[1]) and not row[1].startswith("```")]
    begin = next(index for index, (_, line) in enumerate(rows) if _only_card(line))
    settings = title_settings(lines[: rows[begin][0] - 1], notes)
    blocks = _blocks(rows[max(begin - 1, 0) :])
    if not any(len(cards) in PACK_SIZES for _, _, cards in blocks):  # the breaks part no deals
        cards = [_only_card(line) or line.strip() for _, line in rows[begin:]]
        blocks = [(*blocks[0][:2], cards)]
    for number, heading, cards in blocks:
        is_id = heading.endswith(":") or len(blocks) > 1
        name = id_of_text(heading.removesuffix(":")) if is_id else None
        size = next((size for size in PACK_SIZES if PACK_SIZES[size] == game), len(cards))
        half = len(cards) // 2
        if not game and half in PACK_SIZES and sorted(cards[:half]) == sorted(cards[half:]):
            fault = InputError("it may be one deal of spider or two of spiderette: give --game")
            yield Record(f"line {number}", fault=fault)
        elif size < len(cards) and len(cards) % size == 0 and name is None:
            for start in range(0, len(cards), size):
                yield Record(
                    f"line {number + start}", None, cards[start : start + size], settings=settings
                )
        else:
            yield Record(f"line {number}", name, cards, settings=settings)


def _blocks(rows: list[tuple[int, str]]) -> list[tuple[int, str, list[str]]]:
    """Each stretch of cards: its first line, the words above it, and its cards."""
    spacing = min((lower[0] - upper[0] for upper, lower in pairwise(rows)), default=1)
    blocks: list[tuple[int, str, list[str]]] = []
    last = 0
    for number, line in rows:
        card = _only_card(line)
        if card is None:
            blocks.append((number, tidy_text(line).strip(" \t,;"), []))
        elif not blocks or (number - last > spacing and blocks[-1][2]):
            blocks.append((number, "", [card]))
        else:
            blocks[-1][2].append(card)
        last = number
    return blocks
