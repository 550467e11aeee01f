"""Whether some cards are a game's pack less whole runs, and which cards the `??` then stand for."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from itertools import combinations_with_replacement, permutations
from typing import NamedTuple

from spiderbank_solver.errors import InputError
from spiderbank_solver.game.notation import RANKS, SUITS, UNKNOWN
from spiderbank_solver.game.record import Rules

_MOST_NAMED = 6
_MOST_STRAYS = 6
"""Up to this many cards of a suit are named as mistakes, not taken for one more suit."""


class Account(NamedTuple):
    """One way to account for the whole pack."""

    cleared: tuple[str, ...]
    unseen: tuple[str, ...]


def accounts(rules: Rules, cards: Iterable[str], cleared: Sequence[str] | None) -> list[Account]:
    """Every choice of cleared runs that leaves these cards. Raises if there is none."""
    known = Counter(cards)
    unknown = known.pop(UNKNOWN, 0)
    sizes = _suit_sizes(known, cleared)
    commonest = sorted(SUITS, key=lambda suit: (-sizes[suit], suit not in rules.pack))
    faults = []
    for full in _packs(rules.pack, "".join(sorted(commonest[: rules.suits], key=SUITS.index))):
        try:
            return _accounts(full, known, unknown, cleared)
        except InputError as error:
            faults.append(((known - full).total(), error))
    raise min(faults, key=lambda fault: fault[0])[1]


@cache
def _packs(pack: str, letters: str) -> list[Counter[str]]:
    """The pack in these suits, whichever has which number of runs; the likest to itself first."""
    shares = dict.fromkeys(permutations(Counter(pack).values()))
    runs = [dict(zip(letters, share, strict=True)) for share in shares]
    runs.sort(key=lambda share: sum(pack.count(suit) != count for suit, count in share.items()))
    return [Counter({rank + x: share[x] for x in letters for rank in RANKS}) for share in runs]


def _accounts(
    full: Counter[str], known: Counter[str], unknown: int, cleared: Sequence[str] | None
) -> list[Account]:
    if known.items() == full.items() and not unknown and not cleared:
        return [Account((), ())]

    runs = max(round((full.total() - known.total() - unknown) / len(RANKS)), 0)
    if cleared is None:
        options = list(combinations_with_replacement([x for x in SUITS if full["A" + x]], runs))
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
        raise InputError(_describe_mismatch(extra, missing, unknown))
    return fitting


def possible_suits(
    game: Callable[[int], Rules], cards: Sequence[str], cleared: Sequence[str] | None
) -> list[int]:
    """The suit counts that the cards allow, fewest first; or else the one that they are nearest.

    Three suits are rare, so they are taken only where no other count fits.
    """
    sizes = _suit_sizes(Counter(card for card in cards if card != UNKNOWN), cleared)
    fitting: list[int] = []
    for suits in (1, 2, 4, 3):
        # With under a run's worth unknown, more suits could only change the runs that have left.
        if suits < len(sizes) or (fitting and (suits == 3 or cards.count(UNKNOWN) < len(RANKS))):
            continue
        with suppress(InputError):
            accounts(game(suits), cards, cleared)
            fitting.append(suits)
    shown = len(sizes) if UNKNOWN in cards else sum(x > _MOST_STRAYS for x in sizes.values())
    return fitting or [4 if shown == 3 and UNKNOWN in cards else max(shown, 1)]


def _suit_sizes(known: Counter[str], cleared: Sequence[str] | None) -> Counter[str]:
    sizes = Counter(list(cleared or ()) * len(RANKS))
    for card, copies in known.items():
        sizes[card[1]] += copies
    return sizes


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
