"""Cards as people write them and as games hold them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from unicodedata import normalize

from spiderbank_solver.capacities import MAX_CARDS
from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.game.notation import RANKS, SUITS, UNKNOWN
from spiderbank_solver.input.json_text import plain_keys

_RANK_WORDS = "ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING"
_RANKS = {"14": "A"} | {
    spelling: rank
    for number, (rank, word) in enumerate(zip(RANKS, _RANK_WORDS.split(), strict=True), 1)
    for spelling in (rank, word, str(number), f"{number:02}")
}
_SUITS = {
    spelling: word[0]
    for word, symbols in (("SPADE", "♠♤"), ("HEART", "♥♡"), ("DIAMOND", "♦♢"), ("CLUB", "♣♧"))
    for spelling in (word[0], word, word + "S", *symbols)
}
# No letter is both a rank and a suit, so either may come first.
_CARDS = {
    spelling: rank + suit
    for rank_text, rank in _RANKS.items()
    for suit_text, suit in _SUITS.items()
    for spelling in (
        *(rank_text + joint + suit_text for joint in ("", "_", "-", "OF", "_OF_", "-OF-")),
        *(suit_text + joint + rank_text for joint in ("", "_", "-")),
    )
} | {"0" + suit_text: "T" + suit for suit_text, suit in _SUITS.items()}
_SPELLINGS = _CARDS | _RANKS | dict.fromkeys((UNKNOWN, "?", "XX", "##"), UNKNOWN)
# These follow a suit symbol that was typed as an emoji.
_VARIATION_SELECTORS = str.maketrans("", "", "\ufe0e\ufe0f")
_LONGEST_SPELLING = 40
_CODE_TRAITS = ("by-rank", "from-1", "ace-high")
_CODES_HELP = (
    "in a file of deals, say how cards are numbered with --card-codes, such as SHDC "
    "if 0 to 12 are the spades from the Ace"
)


@dataclass(frozen=True)
class CardCodes:
    """How a game numbers its cards. The numbers may run on through a second pack."""

    suits: str = SUITS
    by_rank: bool = False
    first: int = 0
    ace_high: bool = False
    alphabet: str = ""
    """The letters that stand for the numbers, if any do."""
    seen: set[int] = field(default_factory=set, init=False)
    """The numbers read so far."""

    def card(self, code: int) -> str:
        place = code - self.first
        if not 0 <= place < MAX_CARDS:
            last = MAX_CARDS + self.first - 1
            raise InputError(f"the card codes run from {self.first} to {last}, not {quote(code)}")
        self.seen.add(code)
        if self.by_rank:
            rank, suit = divmod(place, len(self.suits))
        else:
            suit, rank = divmod(place, len(RANKS))
        return RANKS[(rank + self.ace_high) % len(RANKS)] + self.suits[suit % len(self.suits)]

    def spell(self, text: str, sizes: Sequence[int]) -> str:
        """The text with each deal that is written in the alphabet turned into the usual cards."""
        letters = re.escape(self.alphabet)
        cards = {ord(x): self.card(code) for code, x in enumerate(self.alphabet, self.first)}

        def spelled_out(deal: re.Match[str]) -> str:
            count = sum(letter in self.alphabet for letter in deal[0])
            slack = 1 if count == len(deal[0]) else 0  # else an id of one letter may be among them
            is_deal = any(abs(count - size) <= slack for size in sizes)
            return deal[0].translate(cards) if is_deal else deal[0]

        gaps = ("", r"[ \t,;|]{1,3}", r"\r?\n")
        run = f"[{letters}](?:{'|'.join(f'(?:{gap}[{letters}]){{12,}}' for gap in gaps)})"
        return re.sub(rf"(?<![\w{letters}]){run}(?!\w)", spelled_out, text)


def parse_card_codes(text: object) -> CardCodes:
    """Read the suits, an alphabet or both, and any traits: `CDHS,by-rank,from-1,ace-high`."""
    words = text.replace(",", " ").split() if isinstance(text, str) else []
    traits = {word.lower() for word in words} & set(_CODE_TRAITS)
    words = [word for word in words if word.lower() not in traits]
    alphabet = max(words, key=len) if any(len(word) > len(SUITS) for word in words) else ""
    if len(alphabet) % len(RANKS) or not len(set(alphabet)) == len(alphabet) <= MAX_CARDS:
        raise InputError(f"an alphabet needs 13 different letters a suit, not {quote(alphabet)}")
    named = [word.upper() for word in words if word != alphabet]
    suits, *others = named or [SUITS[: len(alphabet) // len(RANKS)]]
    if others or not 0 < len(suits) <= len(SUITS) or set(suits) - set(SUITS):
        raise InputError(
            "card codes must be the suits in their order, such as SHDC, or an alphabet, and then "
            f"any of {', '.join(_CODE_TRAITS)}; not {quote(text)}"
        )
    first = int("from-1" in traits)
    return CardCodes(suits, "by-rank" in traits, first, "ace-high" in traits, alphabet)


def whole_number(value: object) -> int | None:
    if isinstance(value, str):
        digits = value.strip().removesuffix(".0")
        return int(digits) if digits.isdecimal() and len(digits) < 20 else None
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    return value if type(value) is int else None


def spelled(word: str) -> str | None:
    """The card that a word spells: `TH`, `??`, or a bare rank such as `T`."""
    return _spelled(word) if len(word) <= _LONGEST_SPELLING else None


@lru_cache(maxsize=4096)
def _spelled(word: str) -> str | None:
    return _SPELLINGS.get(_plain(word))


def _plain(word: str) -> str:
    word = normalize("NFKC", word).translate(_VARIATION_SELECTORS).upper()
    return "".join(word.split()).rstrip(".")


def has_suit(word: str) -> bool:
    return word in _CARDS or ((card := spelled(word)) is not None and card[-1] in SUITS)


def parse_card(value: object, codes: CardCodes | None = None) -> str:
    """The standard spelling. A bare rank stays bare, until `give_suits` has seen all the cards."""
    if isinstance(value, str) and (card := _CARDS.get(value) or (not codes and spelled(value))):
        return card
    if isinstance(value, Mapping):
        return _card_of_object(plain_keys(value), codes)
    number = whole_number(value)
    if codes and isinstance(value, str) and len(value) == 1 and value in codes.alphabet:
        number = codes.alphabet.index(value) + codes.first
    if codes and number is not None:
        return codes.card(number)
    if isinstance(value, str | int) and (card := spelled(str(value)[: _LONGEST_SPELLING + 1])):
        return card
    cure = f"write a rank of {RANKS} and a suit of {SUITS}" if number is None else _CODES_HELP
    raise InputError(f"{quote(value)} is not a card: {cure}")


def _card_of_object(fields: dict[str, Any], codes: CardCodes | None) -> str:
    if "rank" not in fields and ("value" not in fields or (codes and "suit" not in fields)):
        for key in ("card", "code", "value", "id"):
            if isinstance(fields.get(key), str | int) and "suit" not in fields:
                return parse_card(fields[key], codes)
        raise InputError('a card as an object must look like {"rank": 12, "suit": "hearts"}')
    value = fields.get("rank", fields.get("value"))
    rank = _RANKS.get(_plain(value) if isinstance(value, str) else quote(whole_number(value)))
    if rank is None:
        raise InputError(f"{quote(value)} is not a rank: write 1 to 13 from the Ace, or {RANKS}")
    if "suit" not in fields:
        return rank
    if (number := whole_number(fields["suit"])) is None:
        return rank + parse_suit(fields["suit"])
    if not codes or not 0 <= number - codes.first < len(codes.suits):
        raise InputError(f"{quote(number)} is not a suit: name it, or {_CODES_HELP}")
    return rank + codes.suits[number - codes.first]


def parse_suit(text: object) -> str:
    if isinstance(text, str) and (suit := _SUITS.get(_plain(text[:_LONGEST_SPELLING]))):
        return suit
    raise InputError(f"{quote(text)} is not a suit: write S, H, D or C")


def give_suits(piles: Sequence[Sequence[str]]) -> list[tuple[str, ...]]:
    """A game written in bare ranks is a game of spades."""
    cards = set[str]().union(*piles) - {UNKNOWN}
    bare = cards & set(RANKS)
    if not bare:
        return [tuple(pile) for pile in piles]
    if bare != cards:
        raise InputError(f"the card {min(bare)} has no suit, though others have")
    return [tuple(card + SUITS[0] * (card in bare) for card in pile) for pile in piles]
