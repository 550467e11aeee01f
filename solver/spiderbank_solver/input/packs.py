"""Whether some cards are a game's pack less whole runs, and which cards the `??` then stand for."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from spiderbank_solver.errors import InputError
from spiderbank_solver.game.catalog import GAMES, SUIT_COUNTS
from spiderbank_solver.game.notation import RANKS, SUITS, UNKNOWN

_MOST_NAMED = 6
_MOST_STRAYS = 6
"""Up to this many cards of a suit are named as mistakes, not taken for one more suit."""
_SUITS_RULE = "a game has any one suit, any two, or all four"


class Account(NamedTuple):
    """One way to account for the whole pack."""

    cleared: tuple[str, ...]
    unseen: tuple[str, ...]


def accounts(
    game: str, suits: int, cards: Iterable[str], cleared: Sequence[str] | None = None
) -> list[Account]:
    """Every choice of cleared runs that leaves these cards. Raises if there is none."""
    known = Counter(cards)
    unknown = known.pop(UNKNOWN, 0)
    sizes = _suit_sizes(known, cleared)
    letters = "".join(sorted(sorted(SUITS, key=lambda suit: -sizes[suit])[:suits], key=SUITS.index))
    full = _pack(game, letters)
    if known.items() == full.items() and not unknown and not cleared:
        return [Account((), ())]

    runs = max(round((full.total() - known.total() - unknown) / len(RANKS)), 0)
    if cleared is None:
        options = list(combinations_with_replacement(letters, runs))
    else:
        options = [tuple(cleared)]
    options = [gone for gone in options if all(gone.count(s) <= full["A" + s] for s in gone)]
    if not options:
        raise InputError(f"cleared names more runs than the game has: {' '.join(cleared or ())}")
    fitting: list[Account] = []
    faults = []
    for gone in options:
        expected = full - Counter(rank + suit for suit in gone for rank in RANKS)
        extra, missing = known - expected, expected - known
        if not extra and missing.total() == unknown:
            fitting.append(Account(gone, tuple(missing.elements())))
        faults.append((extra.total() + abs(missing.total() - unknown), extra, missing))
    if not fitting:
        _, extra, missing = min(faults, key=lambda fault: fault[0])
        rule = f". They are of three suits, but {_SUITS_RULE}" if _suits_shown(sizes) == 3 else ""
        is_whole = runs == 0 and not unknown
        raise InputError(_describe_mismatch(extra, missing, unknown) + rule * is_whole)
    return fitting


def possible_suits(game: str, cards: Sequence[str], cleared: Sequence[str] | None) -> list[int]:
    """The suit counts that the cards allow, fewest first; or else the one that they are nearest."""
    sizes = _suit_sizes(Counter(card for card in cards if card != UNKNOWN), cleared)
    fitting: list[int] = []
    for suits in SUIT_COUNTS:
        # With under a run's worth unknown, more suits could only change the runs that have left.
        if suits < len(sizes) or (fitting and cards.count(UNKNOWN) < len(RANKS)):
            continue
        try:
            accounts(game, suits, cards, cleared)
        except InputError:
            continue
        fitting.append(suits)
    shown = len(sizes) if UNKNOWN in cards else _suits_shown(sizes)
    return fitting or [next(suits for suits in SUIT_COUNTS if suits >= shown)]


@cache
def _pack(game: str, letters: str) -> Counter[str]:
    copies = GAMES[game].runs // len(letters)
    return Counter({rank + suit: copies for suit in letters for rank in RANKS})


def _suit_sizes(known: Counter[str], cleared: Sequence[str] | None) -> Counter[str]:
    sizes = Counter(list(cleared or ()) * len(RANKS))
    for card, copies in known.items():
        sizes[card[1]] += copies
    return sizes


def _suits_shown(sizes: Counter[str]) -> int:
    return sum(size > _MOST_STRAYS for size in sizes.values())


def _describe_mismatch(extra: Counter[str], missing: Counter[str], unknown: int) -> str:
    def named(cards: Counter[str]) -> str:
        names = list(cards.elements())
        rest = len(names) - _MOST_NAMED
        return " ".join(names[:_MOST_NAMED]) + (f" and {rest} more" if rest > 0 else "")

    faults = [f"extra {named(extra)}"] if extra else []
    if missing and not unknown:
        faults.append(f"missing {named(missing)}")
    elif unknown and missing.total() - extra.total() != unknown:
        faults.append(f"{unknown} cards are ??, but {missing.total()} are unaccounted for")
    return "the cards are not this game's: " + "; ".join(faults)
