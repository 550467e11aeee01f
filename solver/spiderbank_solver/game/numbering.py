"""Seeds to deals. Banks store seeds, so nothing here may ever deal other cards."""

import random
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from typing import Any, NamedTuple

from spiderbank_solver.checks import check_choice, check_integer, check_several
from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.game.catalog import NAMED_GAMES, SUIT_COUNTS
from spiderbank_solver.game.notation import RANKS
from spiderbank_solver.game.position import Column, Position
from spiderbank_solver.game.record import Rules
from spiderbank_solver.game.rules import settle
from spiderbank_solver.game.stated_rules import StatedRules, check_rules, rules_to_json
from spiderbank_solver.limits import MAX_SEED

OURS = "spiderbank"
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

    rules: Rules
    numbering: str = OURS
    runs_stay_by_default: bool = field(default=False, compare=False)
    """Then work that was stored with runs that leave may keep that rule."""

    @property
    def name(self) -> str:
        """What its banks and exports are filed under."""
        rules, parts = self.rules, [self.rules.key]
        parts += [self.numbering] if self.numbering != OURS else []
        parts += [rules.deal] if rules.deal != "strict" else []
        if rules.runs == "stay" and "runs" not in _program_rules(self.numbering, rules.name):
            parts.append("stay")
        return "-".join(parts)

    def to_dict(self) -> dict[str, Any]:
        """What a bank, a progress file and an export say of their game."""
        stated = rules_to_json(self.rules)
        game = {"game": self.rules.name, "suits": self.rules.suits, "relaxed": self.rules.relaxed}
        return game | {"numbering": self.numbering} | stated

    def with_runs_leaving(self) -> "Variant":
        return Variant(replace(self.rules, runs="leave"), self.numbering)

    def deal(self, seed: int) -> Position:
        seed = check_seed("seed", seed, self.numbering)
        return _opening(self.rules, _NUMBERINGS[self.numbering].lay_out(self, seed))


class _Dealt(NamedTuple):
    cards: list[str]
    """In dealing order."""
    order: list[int]
    """The column of each one that goes to the table."""


class _Offered(NamedTuple):
    """One of another program's games."""

    suits: tuple[int, ...]
    """Its default comes first."""
    rules: Mapping[str, str]
    """Those that are not our default."""


class _Numbering(NamedTuple):
    first: int
    last: int
    lay_out: Callable[[Variant, int], _Dealt]
    games: Mapping[str, _Offered] | None = None
    """None if it deals any."""


def deal(
    game: str | None,
    suits: int | None,
    seed: int | str,
    *,
    relaxed: bool = False,
    numbering: str = OURS,
    rules: StatedRules = None,
) -> Position:
    """The opening position of a numbered deal. `seed` may be text, as its program shows it.

    `game` and `suits` may be None, for those of `rules` or else the usual ones.
    """
    variant = check_variant(game, suits, relaxed, numbering, rules)
    if variant.numbering == "pysol" and _read_seed(seed)[0]:
        variant = replace(variant, numbering="pysol-ms")
    return variant.deal(check_seed("seed", seed, variant.numbering))


def our_deal(rules: Rules, seed: int) -> Position:
    return Variant(rules).deal(seed)


def last_seed(numbering: str) -> int:
    return _NUMBERINGS[numbering].last


def check_variant(
    game: object, suits: object, relaxed: object, numbering: object, rules: object
) -> Variant:
    return check_variants(game, None if suits is None else [suits], relaxed, numbering, rules)[0]


def check_variants(
    game: object, suits: object, relaxed: object, numbering: object, rules: object
) -> list[Variant]:
    """One for each suit count given, or usual. A rule not stated is the numbering's program's."""
    numbering = check_choice("numbering", numbering, NUMBERINGS)
    stated = _stated_keys(rules)
    if game is None and not stated.keys() & {"name", "heights"}:
        game = "spider"
    name = check_rules(game, None if "pack" in stated else 4, rules=rules).name
    if suits is None and "pack" not in stated:
        suits = _usual_suits(numbering, name)
    defaults = {
        key: rule for key, rule in _program_rules(numbering, name).items() if key not in stated
    }
    variants = []
    for count in check_several("suits", suits):
        record = check_rules(game, count, relaxed, defaults | stated if defaults else rules)
        require_numbered(record, numbering)
        variants.append(Variant(record, numbering, "runs" in defaults))
    if not variants:
        raise InputError("suits must name at least one of 1, 2, 3 and 4")
    return list(dict.fromkeys(variants))


def _stated_keys(rules: object) -> dict[str, Any]:
    """What `rules` says. `check_rules` judges it."""
    if isinstance(rules, Rules):
        rules = asdict(rules)
    given = rules if isinstance(rules, Mapping) else {}
    return {key: value for key, value in given.items() if value is not None}


def require_numbered(rules: Rules, numbering: str) -> None:
    games = _NUMBERINGS[numbering].games
    if games and not (rules.name in games and rules.suits in games[rules.name].suits):
        offered = "; ".join(
            f"{name} at {' or '.join(map(str, sorted(game.suits)))} suits"
            for name, game in games.items()
        )
        raise InputError(f"the {numbering} numbering has only {offered}")


def _offered(numbering: str, game: str) -> _Offered | None:
    scheme = _NUMBERINGS.get(numbering)
    return scheme.games.get(game) if scheme and scheme.games else None


def _program_rules(numbering: str, game: str) -> Mapping[str, str]:
    return offered.rules if (offered := _offered(numbering, game)) else {}


def _usual_suits(numbering: str, game: str) -> Sequence[int]:
    if offered := _offered(numbering, game):
        return offered.suits[:1]
    return [count for count in NAMED_GAMES[game].ready if count in SUIT_COUNTS]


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


def _shuffled(cards: list[str], partner_below: _Partners) -> list[str]:
    for index in range(len(cards) - 1, 0, -1):
        partner = partner_below(index + 1)
        cards[index], cards[partner] = cards[partner], cards[index]
    return cards


def _mulberry32_partners(seed: int) -> _Partners:
    state = seed

    def partner_below(limit: int) -> int:
        nonlocal state
        state = (state + 0x6D2B79F5) & _WORD
        mixed = (state ^ state >> 15) * (state | 1) & _WORD
        mixed ^= (mixed + (mixed ^ mixed >> 7) * (mixed | 61)) & _WORD
        return (mixed ^ mixed >> 14) * limit >> 32

    return partner_below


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


def _python_partners(seed: int) -> _Partners:
    generator = random.Random(seed)
    return lambda limit: int(generator.random() * limit)


@lru_cache
def _in_rows(heights: tuple[int, ...]) -> list[int]:
    return [index for row in range(max(heights)) for index, top in enumerate(heights) if row < top]


def _opening(rules: Rules, dealt: _Dealt) -> Position:
    piles: list[tuple[str, ...]] = [() for _ in rules.heights]
    for index, card in zip(dealt.order, dealt.cards, strict=False):
        piles[index] += (card,)
    # Another program may put the taller columns elsewhere, so count from the top.
    face_up = (height - down for height, down in zip(rules.heights, rules.face_down, strict=True))
    hidden = rules.face_down
    if any(hidden):
        hidden = tuple(len(pile) - up for pile, up in zip(piles, face_up, strict=True))
    columns = [Column(pile[:down], pile[down:]) for pile, down in zip(piles, hidden, strict=True)]
    cleared: list[str] = []
    if rules.runs == "leave":
        columns = [settle(down, up, cleared) for down, up in columns]
    stock = tuple(dealt.cards[len(dealt.order) :])
    return Position(
        rules=rules, columns=tuple(columns), stock=stock, cleared=tuple(sorted(cleared))
    )


def _our_deal(variant: Variant, seed: int) -> _Dealt:
    cards = _shuffled(variant.rules.cards, _mulberry32_partners(seed))
    return _Dealt(cards, _in_rows(variant.rules.heights))


def _pysol_deal(variant: Variant, seed: int) -> _Dealt:
    rules = variant.rules
    is_ms = variant.numbering == "pysol-ms" or seed < _FIRST_MODERN_PYSOL_GAME
    suits = {1: "CCCC", 2: "CCHH", 4: "CSHD"}[rules.suits] * (len(rules.pack) // 4)
    cards = [rank + suit for suit in suits for rank in RANKS]
    if is_ms and len(suits) == 4:  # a single pack is first put in FreeCell's order
        cards = [rank + suit for rank in RANKS for suit in "CDHS"]
    partners = (_microsoft_partners if is_ms else _python_partners)(seed)
    return _Dealt(_shuffled(cards, partners)[::-1], _PYSOL_ORDERS[rules.name])


def _kpat_deal(variant: Variant, seed: int) -> _Dealt:
    rules = variant.rules
    suits = {1: "SSSS", 2: "HSHS", 3: "CSHS", 4: "CDHS"}[rules.suits]
    cards = [rank + suit for rank in RANKS for suit in suits] * (len(rules.pack) // 4)
    cards = _shuffled(cards, _microsoft_partners(seed))[::-1]
    order = _KPAT_ORDERS[rules.name]
    for start in range(len(order), len(cards), 10):  # each row waits in a pile, dealt from its top
        cards[start : start + 10] = reversed(cards[start : start + 10])
    return _Dealt(cards, order)


_SIMON_ORDER = [index for width in (9, 8, 7, 6, 5, 4, 3, 10) for index in range(width)]
_PYSOL_SPIDER = [*range(10)] * 4 + [0, 3, 6, 9] + [*range(10)]
_KPAT_SPIDER = [index % 10 for index in range(54)]
_PYSOL_ORDERS = {
    "spider": _PYSOL_SPIDER,
    "open-spider": _PYSOL_SPIDER,
    "spiderette": [index for row in range(1, 7) for index in range(row, 7)] + [*range(7)],
    "wisp": [*range(7)] * 3,
    "simple-simon": _SIMON_ORDER,
}
_KPAT_ORDERS = {"spider": _KPAT_SPIDER, "open-spider": _KPAT_SPIDER, "simple-simon": _SIMON_ORDER}
_PYSOL_GAMES = {
    game: _Offered((4, 1, 2) if game == "spider" else (4,), {"runs": "stay"})
    for game in _PYSOL_ORDERS
}
_KPAT_GAMES = {
    **dict.fromkeys(("spider", "open-spider"), _Offered((2, 1, 3, 4), {"deal": "relaxed"})),
    "simple-simon": _Offered((4,), {"runs": "stay"}),
}
_NUMBERINGS = {
    OURS: _Numbering(0, MAX_SEED, _our_deal),
    "pysol": _Numbering(0, 10**20, _pysol_deal, _PYSOL_GAMES),
    "pysol-ms": _Numbering(1, 2**33 - 1, _pysol_deal, _PYSOL_GAMES),
    "kpat": _Numbering(1, 2**31 - 1, _kpat_deal, _KPAT_GAMES),
}
NUMBERINGS = tuple(_NUMBERINGS)
