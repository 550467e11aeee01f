"""The named games. Adding one is an entry here, and its files in `data/`."""

from dataclasses import dataclass
from functools import cache

from spiderbank_solver.checks import check_choice
from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.game.record import Rules

SUIT_COUNTS = (1, 2, 4)
"""Those that most games offer."""
_SUITS_IN_TURN = {1: "S", 2: "SH", 3: "SHSD", 4: "SHDC"}


@dataclass(frozen=True, kw_only=True)
class NamedGame:
    title: str
    heights: tuple[int, ...]
    runs: int
    is_open: bool = False
    """Whether the columns are dealt face up. Otherwise only the top cards are."""
    ready: tuple[int, ...] = (4,)
    """The suit counts that have weights, tiers, a chance and a ready-made bank."""
    like: str | None = None
    """The game that lends whatever weights this one lacks."""


NAMED_GAMES = {
    "spider": NamedGame(
        title="Spider", heights=(6, 6, 6, 6, 5, 5, 5, 5, 5, 5), runs=8, ready=(1, 2, 3, 4)
    ),
    "spiderette": NamedGame(
        title="Spiderette", heights=(1, 2, 3, 4, 5, 6, 7), runs=4, ready=(1, 2, 4)
    ),
    "wisp": NamedGame(title="Will o' the Wisp", heights=(3,) * 7, runs=4, like="spiderette"),
    "simple-simon": NamedGame(
        title="Simple Simon",
        heights=(8, 8, 8, 7, 6, 5, 4, 3, 2, 1),
        runs=4,
        is_open=True,
        like="spider",
    ),
    "open-spider": NamedGame(
        title="Open Spider",
        heights=(6, 5, 5, 6, 5, 5, 6, 5, 5, 6),
        runs=8,
        is_open=True,
        like="spider",
    ),
}


@cache
def named_rules(game: str, suits: int) -> Rules:
    entry = NAMED_GAMES[game]
    return Rules(
        name=game,
        heights=entry.heights,
        face_down=tuple(0 if entry.is_open else height - 1 for height in entry.heights),
        pack=(_SUITS_IN_TURN[suits] * entry.runs)[: entry.runs],
    )


READY = {
    rules.key: rules
    for game, entry in NAMED_GAMES.items()
    for rules in (named_rules(game, suits) for suits in entry.ready)
}


def is_named(rules: Rules) -> bool:
    """Whether its opening and pack are a named game's. Its two rules may be any."""
    if rules.name not in NAMED_GAMES:
        return False
    named = named_rules(rules.name, rules.suits)
    return (rules.heights, rules.face_down, rules.pack) == (
        named.heights,
        named.face_down,
        named.pack,
    )


def is_ready(rules: Rules) -> bool:
    """Whether the weights, tiers and chances that are filed under its key were made for it."""
    return rules.key in READY and is_named(rules)


def title_of(game: str) -> str:
    """A studio's own game goes by its name."""
    return NAMED_GAMES[game].title if game in NAMED_GAMES else game


def check_game(game: object) -> str:
    return check_choice("game", game, NAMED_GAMES)


def check_suits(suits: object) -> int:
    if isinstance(suits, str) and suits.strip() in map(str, _SUITS_IN_TURN):
        return int(suits)
    if isinstance(suits, float) and suits in _SUITS_IN_TURN:
        return int(suits)
    if not isinstance(suits, bool) and hasattr(suits, "__index__") and suits in (1, 2, 3, 4):
        return int(suits.__index__())
    raise InputError(f"suits must be 1, 2, 3 or 4, not {quote(suits)}")
