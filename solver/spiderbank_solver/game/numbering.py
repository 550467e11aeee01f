"""Seeds to deals. Banks store seeds, so nothing here may ever deal other cards."""

import random
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from spiderbank_solver.checks import check_choice, check_flag, check_integer
from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.game.catalog import GAMES, SUIT_COUNTS, check_game, check_suits
from spiderbank_solver.game.notation import RANKS
from spiderbank_solver.game.position import Column, Position
from spiderbank_solver.game.record import Rules
from spiderbank_solver.game.rules import settle
from spiderbank_solver.game.stated_rules import check_rules

MAX_SEED = 2**32 - 1
"""The last seed of our own numbering."""
_WORD = 0xFFFFFFFF
_LARGEST_EXACT = 2**53 - 1
"""Past this, JavaScript and spreadsheets round a number, so JSON holds it as text."""
_FIRST_MODERN_PYSOL_GAME = 32000
_WRITTEN = re.compile(r"#? *(ms)?([0-9]{1,40}|[0-9]{1,3}(?:[,_ ][0-9]{3}){1,12})")

_Partners = Callable[[int], int]
"""Gives the index to swap with, below a limit."""


@dataclass(frozen=True)
class Variant:
    """Everything but the seed that decides a deal and its rules."""

    game: str
    suits: int
    relaxed: bool = False
    numbering: str = "spiderbank"

    def deal(self, seed: int) -> Position:
        seed = check_seed("seed", seed, self.numbering)
        cards, order = _NUMBERINGS[self.numbering].lay_out(self, seed)
        return _opening(check_rules(self.game, self.suits, self.relaxed), cards, order)


def our_deal(rules: Rules, seed: int) -> Position:
    return _opening(rules, *_our_cards(rules, seed))


def _opening(rules: Rules, cards: list[str], order: list[int]) -> Position:
    piles: list[tuple[str, ...]] = [() for _ in rules.heights]
    for index, card in zip(order, cards, strict=False):
        piles[index] += (card,)
    columns = []
    for pile, height, hidden in zip(piles, rules.heights, rules.face_down, strict=True):
        # Another program may put the taller columns elsewhere, so count from the top.
        hidden = hidden and len(pile) - (height - hidden)
        columns.append(Column(pile[:hidden], pile[hidden:]))
    cleared: list[str] = []
    if rules.runs == "leave":
        columns = [settle(down, up, cleared) for down, up in columns]
    stock = tuple(cards[len(order) :])
    return Position(
        rules=rules, columns=tuple(columns), stock=stock, cleared=tuple(sorted(cleared))
    )


_Dealt = tuple[list[str], list[int]]
"""The cards in dealing order, and the column of each one that goes to the table."""


@dataclass(frozen=True)
class _Numbering:
    first: int
    last: int
    suits: Mapping[str, tuple[int, ...]]
    """The suit counts that each of its games has."""
    default_suits: tuple[int, ...]
    lay_out: Callable[[Variant, int], _Dealt]
    always_relaxed: bool = False


def deal(
    game: str, suits: int, seed: int | str, *, relaxed: bool = False, numbering: str = "spiderbank"
) -> Position:
    """The opening position of a numbered deal. `seed` may be text, as its program shows it."""
    variant = check_variant(game, suits, relaxed, numbering)
    if variant.numbering == "pysol" and _read_seed(seed)[0]:
        variant = replace(variant, numbering="pysol-ms")
    return variant.deal(check_seed("seed", seed, variant.numbering))


def default_suits(numbering: str) -> list[int]:
    return list(_NUMBERINGS[check_choice("numbering", numbering, NUMBERINGS)].default_suits)


def last_seed(numbering: str) -> int:
    return _NUMBERINGS[numbering].last


def check_variant(game: object, suits: object, relaxed: object, numbering: object) -> Variant:
    variant = Variant(
        check_game(game),
        check_suits(suits),
        check_flag("relaxed", relaxed),
        check_choice("numbering", numbering, NUMBERINGS),
    )
    scheme = _NUMBERINGS[variant.numbering]
    if variant.suits not in scheme.suits.get(variant.game, ()):
        games = (
            name if counts == SUIT_COUNTS else f"{name} at {counts[0]} suits"
            for name, counts in scheme.suits.items()
        )
        raise InputError(f"the {variant.numbering} numbering has only {', and '.join(games)}")
    return replace(variant, relaxed=True) if scheme.always_relaxed else variant


def check_variants(
    game: object, suits: object, relaxed: object, numbering: object
) -> list[Variant]:
    """One variant for each suit count given."""
    several = suits if isinstance(suits, Iterable) and not isinstance(suits, str) else [suits]
    variants = [check_variant(game, count, relaxed, numbering) for count in several]
    if not variants:
        raise InputError("suits must name at least one of 1, 2 and 4")
    return list(dict.fromkeys(variants))


def check_seed(name: str, value: object, numbering: str) -> int:
    """A seed of this numbering, from a number or from text such as "#00123" or "ms123"."""
    scheme = _NUMBERINGS[numbering]
    is_ms, number = _read_seed(value)
    if numbering not in ("pysol", "pysol-ms") and (is_ms or _is_random_pysol_game(number)):
        raise InputError(
            f"{name} must be a whole number from {scheme.first} to {scheme.last}, not "
            f"{quote(value)}: for a game of PySolFC's, use the pysol numbering"
        )
    if _may_be_rounded(number):
        raise InputError(f"{name} {quote(value)} may have been rounded: give every digit, as text")
    seed = check_integer(name, number, scheme.first, scheme.last)
    if is_ms and numbering == "pysol" and seed >= _FIRST_MODERN_PYSOL_GAME:
        raise InputError(f"{name} ms{seed} is not game {seed}: use the pysol-ms numbering")
    return seed


def check_start_seed(value: object, count: int, numbering: str) -> int:
    """The first of `count` seeds in a row."""
    start, last = check_seed("start seed", value, numbering), last_seed(numbering)
    if start + count - 1 > last:
        raise InputError(f"the seeds end at {last}, too soon for {count} deals from {start}")
    return start


def seed_to_json(seed: int) -> int | str:
    return seed if seed <= _LARGEST_EXACT else str(seed)


def _read_seed(value: object) -> tuple[bool, object]:
    """Whether it is written with "ms", and its number. Anything else passes through unread."""
    if isinstance(value, str) and (match := _WRITTEN.fullmatch(value.strip().lower())):
        return bool(match[1]), int(re.sub("[,_ ]", "", match[2]))
    return False, value


def _is_random_pysol_game(number: object) -> bool:
    return isinstance(number, int) and 10**16 <= number <= last_seed("pysol")


def _may_be_rounded(number: object) -> bool:
    if isinstance(number, str):
        return bool(re.fullmatch(r"[0-9.,]+e\+?(1[5-9]|20)", number.strip().lower()))
    return isinstance(number, float) and _LARGEST_EXACT < number <= last_seed("pysol")


def mulberry32(state: int) -> Iterator[int]:
    while True:
        state = (state + 0x6D2B79F5) & _WORD
        mixed = (state ^ state >> 15) * (state | 1) & _WORD
        mixed ^= (mixed + (mixed ^ mixed >> 7) * (mixed | 61)) & _WORD
        yield mixed ^ mixed >> 14


def _shuffled(cards: list[str], partner_below: _Partners) -> list[str]:
    for index in range(len(cards) - 1, 0, -1):
        partner = partner_below(index + 1)
        cards[index], cards[partner] = cards[partner], cards[index]
    return cards


def _microsoft_partners(seed: int) -> _Partners:
    """The generator of Windows FreeCell, with FreeCell Pro's two ranges of seeds from 2^31."""
    state = seed

    def partner_below(limit: int) -> int:
        nonlocal state
        state = (state * 214013 + 2531011) & _WORD
        if seed > _WORD:
            return ((state >> 16) + 1) % limit
        return (state >> 16 & 0x7FFF | seed >> 16 & 0x8000) % limit

    return partner_below


def _in_rows(heights: Sequence[int]) -> list[int]:
    return [index for row in range(max(heights)) for index, top in enumerate(heights) if row < top]


def _our_cards(rules: Rules, seed: int) -> _Dealt:
    numbers = mulberry32(seed)
    cards = _shuffled(rules.cards, lambda limit: next(numbers) * limit >> 32)
    return cards, _in_rows(rules.heights)


def _our_deal(variant: Variant, seed: int) -> _Dealt:
    return _our_cards(check_rules(variant.game, variant.suits), seed)


def _pysol_deal(variant: Variant, seed: int) -> _Dealt:
    is_ms = variant.numbering == "pysol-ms" or seed < _FIRST_MODERN_PYSOL_GAME
    if variant.game == "spider":
        suits = {1: "CCCC", 2: "CCHH", 4: "CSHD"}[variant.suits] * 2
        cards = [rank + suit for suit in suits for rank in RANKS]
        order = [*range(10)] * 4 + [0, 3, 6, 9] + [*range(10)]
    else:
        cards = [rank + suit for suit in "CSHD" for rank in RANKS]
        if is_ms:  # a single pack is first put in FreeCell's order
            cards = [rank + suit for rank in RANKS for suit in "CDHS"]
        order = [index for row in range(1, 7) for index in range(row, 7)] + [*range(7)]
    if is_ms:
        return _shuffled(cards, _microsoft_partners(seed))[::-1], order
    generator = random.Random(seed)
    return _shuffled(cards, lambda limit: int(generator.random() * limit))[::-1], order


def _kpat_deal(variant: Variant, seed: int) -> _Dealt:
    suits = {1: "SSSS", 2: "HSHS", 4: "CDHS"}[variant.suits]
    cards = [rank + suit for rank in RANKS for suit in suits] * 2
    cards = _shuffled(cards, _microsoft_partners(seed))[::-1]
    order = _in_rows(GAMES["spider"].heights)
    for start in range(len(order), len(cards), 10):  # each row waits in a pile, dealt from its top
        cards[start : start + 10] = reversed(cards[start : start + 10])
    return cards, order


_PYSOL_GAMES = {"spider": SUIT_COUNTS, "spiderette": (4,)}
_NUMBERINGS = {
    "spiderbank": _Numbering(
        0, MAX_SEED, dict.fromkeys(GAMES, SUIT_COUNTS), SUIT_COUNTS, _our_deal
    ),
    "pysol": _Numbering(0, 10**20, _PYSOL_GAMES, (4,), _pysol_deal),
    "pysol-ms": _Numbering(1, 2**33 - 1, _PYSOL_GAMES, (4,), _pysol_deal),
    "kpat": _Numbering(
        1, 2**31 - 1, {"spider": SUIT_COUNTS}, (2,), _kpat_deal, always_relaxed=True
    ),
}
NUMBERINGS = tuple(_NUMBERINGS)
