"""Seeds to deals. Banks store seeds, so nothing here may ever deal other cards."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from spiderbank_solver.errors import InputError
from spiderbank_solver.game.catalog import GAMES, SUIT_COUNTS, check_game, check_suits, pack
from spiderbank_solver.game.notation import RANKS
from spiderbank_solver.game.position import Column, Position
from spiderbank_solver.input.values import check_choice, check_flag, check_integer

MAX_SEED = 2**32 - 1
NUMBERINGS = ("spiderbank", "pysol")
_WORD = 0xFFFFFFFF
_FIRST_MODERN_PYSOL_GAME = 32000


@dataclass(frozen=True)
class Variant:
    """Everything but the seed that decides a deal and its rules."""

    game: str
    suits: int
    relaxed: bool = False
    numbering: str = "spiderbank"

    def deal(self, seed: int) -> Position:
        seed = check_integer("seed", seed, 0, MAX_SEED)
        heights = GAMES[self.game].heights
        if self.numbering == "pysol":
            cards = [rank + suit for suit in "CSHD" * 2 for rank in RANKS]
            cards = _shuffled(cards, _pysol_partners(seed))[::-1]
            order = [*range(10)] * 4 + [0, 3, 6, 9] + [*range(10)]
        else:
            cards = _shuffled(pack(self.game, self.suits), _mulberry_partners(seed))
            rows = range(max(heights))
            order = [index for row in rows for index, top in enumerate(heights) if row < top]
        piles: list[list[str]] = [[] for _ in heights]
        for index, card in zip(order, cards, strict=False):
            piles[index].append(card)
        return Position(
            game=self.game,
            suits=self.suits,
            columns=tuple(Column(tuple(pile[:-1]), (pile[-1],)) for pile in piles),
            stock=tuple(cards[len(order) :]),
            relaxed=self.relaxed,
        )


def default_suits(numbering: str) -> list[int]:
    return [4] if numbering == "pysol" else list(SUIT_COUNTS)


def check_variant(game: object, suits: object, relaxed: object, numbering: object) -> Variant:
    variant = Variant(
        check_game(game),
        check_suits(suits),
        check_flag("relaxed", relaxed),
        check_choice("numbering", numbering, NUMBERINGS),
    )
    if variant.numbering == "pysol" and (variant.game, variant.suits) != ("spider", 4):
        raise InputError("the pysol numbering has only spider at 4 suits")
    return variant


def check_variants(
    game: object, suits: object, relaxed: object, numbering: object
) -> list[Variant]:
    """One variant for each suit count given."""
    several = suits if isinstance(suits, Iterable) and not isinstance(suits, str) else [suits]
    variants = [check_variant(game, count, relaxed, numbering) for count in several]
    if not variants:
        raise InputError("suits must name at least one of 1, 2 and 4")
    return list(dict.fromkeys(variants))


def deal(
    game: str, suits: int, seed: int, *, relaxed: bool = False, numbering: str = "spiderbank"
) -> Position:
    """The opening position of a numbered deal."""
    return check_variant(game, suits, relaxed, numbering).deal(seed)


def mulberry32(state: int) -> Iterator[int]:
    while True:
        state = (state + 0x6D2B79F5) & _WORD
        mixed = (state ^ state >> 15) * (state | 1) & _WORD
        mixed ^= (mixed + (mixed ^ mixed >> 7) * (mixed | 61)) & _WORD
        yield mixed ^ mixed >> 14


def _shuffled(cards: list[str], partner_below: Callable[[int], int]) -> list[str]:
    for index in range(len(cards) - 1, 0, -1):
        partner = partner_below(index + 1)
        cards[index], cards[partner] = cards[partner], cards[index]
    return cards


def _mulberry_partners(seed: int) -> Callable[[int], int]:
    numbers = mulberry32(seed)
    return lambda limit: next(numbers) * limit >> 32


def _pysol_partners(seed: int) -> Callable[[int], int]:
    if seed >= _FIRST_MODERN_PYSOL_GAME:
        generator = random.Random(seed)
        return lambda limit: int(generator.random() * limit)
    state = seed

    def partner_below(limit: int) -> int:
        nonlocal state
        state = (state * 214013 + 2531011) & _WORD
        return (state >> 16 & 0x7FFF) % limit

    return partner_below
