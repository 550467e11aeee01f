"""A bank in memory."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.game.numbering import Variant, seed_to_json
from spiderbank_solver.game.position import Position
from spiderbank_solver.game.record import Rules
from spiderbank_solver.game.stated_rules import check_rules

EXPLICIT = "explicit"
PLAYTEST_KEYS = ("chance", "par", "fair_solution", "playtest_player")
"""What a playtest adds to an entry."""
RESULT_KEYS = ("won_by_players", "plays")


def present(**fields: Any) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value is not None}


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """A winnable deal: a `seed`, or in an explicit bank an `id` and a `position`."""

    solution: str
    seed: int | None = None
    id: str | int | None = None
    position: Position | None = None
    grade: float | None = None
    tier: str | None = None
    chance: float | None = None
    """The share of the playtest's games that were won, from 0 to 1."""
    par: int | None = None
    """The median score of those wins."""
    fair_solution: str | None = None
    """A win that scores par, found with no sight of a hidden card and no undo."""
    playtest_player: str | None = None
    """Who played it, if that was not the player that the bank's `playtest` names."""
    won_by_players: float | None = None
    """Real players' win rate, blended with the one that the bank's `results` predict."""
    plays: int | None = None
    """How many of their games it rests on."""
    _extra: Mapping[str, Any] | None = field(default=None, repr=False)
    """Keys that this version does not know. They are kept when a bank is written again."""

    @property
    def key(self) -> str | int:
        """The seed or the id, whichever it has."""
        key = self.id if self.seed is None else self.seed
        assert key is not None
        return key

    def to_dict(self) -> dict[str, Any]:
        position = self.position and self.position.to_dict()
        data = named_key(self) | present(grade=self.grade, tier=self.tier)
        data |= present(chance=self.chance, par=self.par)
        data |= present(won_by_players=self.won_by_players, plays=self.plays)
        data |= present(position=position, solution=self.solution)
        data |= present(fair_solution=self.fair_solution, playtest_player=self.playtest_player)
        return data | dict(self._extra or {})


def json_key(entry: Entry) -> str | int:
    return entry.key if entry.seed is None else seed_to_json(entry.seed)


def named_key(entry: Entry) -> dict[str, Any]:
    return {"id" if entry.seed is None else "seed": json_key(entry)}


@dataclass(frozen=True, kw_only=True)
class Playtest:
    """Who played a bank's deals, and how."""

    player: str
    budget: int
    """Nodes for each move."""
    games: int
    """On each deal."""
    min_chance: float | None = None
    """Set if the bank collects only deals with at least this chance."""
    _extra: Mapping[str, Any] | None = field(default=None, repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        data = {key: value for key, value in vars(self).items() if key != "_extra"}
        return present(**data) | dict(self._extra or {})


@dataclass(frozen=True, kw_only=True)
class Results:
    """What predicts real players' log odds of a win from those of a deal's chance and grade."""

    intercept: float
    chance: float = 0
    grade: float = 0
    worth: float
    """How many plays the prediction counts for."""

    def to_dict(self) -> dict[str, Any]:
        return dict(vars(self))


@dataclass(frozen=True, kw_only=True)
class Scan:
    """A range of seeds, what became of them, and what scanned them."""

    first: int
    last: int
    won: int
    lost: int
    unknown: int
    solver: str
    budget: int
    memory: int | None = None
    shorten: int | None = None
    other_tiers: int = 0
    low_chance: int = 0
    """Winnable deals that were passed over for a chance below the least asked for."""
    source: str | None = None
    """In an explicit bank, a digest of the file's deals up to `last`."""
    _extra: Mapping[str, Any] | None = field(default=None, repr=False)

    def to_dict(self) -> dict[str, Any]:
        data = {key: value for key, value in vars(self).items() if key != "_extra"}
        data |= {"first": seed_to_json(self.first), "last": seed_to_json(self.last)}
        data |= {"other_tiers": self.other_tiers or None, "low_chance": self.low_chance or None}
        return present(**data) | dict(self._extra or {})


def game_fields(variant: Variant) -> dict[str, Any]:
    """Of a `Bank` or a `Rate`."""
    return variant.to_dict() | {"rules": variant.rules}


def complete_rules(holder: Any) -> None:
    rules = check_rules(holder.game, holder.suits, holder.relaxed, holder.rules)
    vars(holder).update(rules=rules, relaxed=rules.relaxed)


@dataclass(frozen=True, kw_only=True)
class Bank:
    """Winnable deals of one game and suit count. Get one from `read_bank` or `shipped_bank`."""

    game: str
    suits: int
    relaxed: bool = False
    rules: Rules = field(default=None, repr=False)  # type: ignore[assignment]
    """The whole record, of which the three fields above are parts."""
    numbering: str = "spiderbank"
    tier: str | None = None
    """Set if the bank collects one tier only."""
    grader: int | None = None
    """The version of the grader, if the deals are graded."""
    playtest: Playtest | None = None
    results: Results | None = None
    dropped: int = 0
    """How many of the deals that the scans won have been taken out by `select`."""
    scans: tuple[Scan, ...] = ()
    deals: tuple[Entry, ...] = field(default=(), repr=False)
    _extra: Mapping[str, Any] | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        complete_rules(self)

    @property
    def name(self) -> str:
        """The bank's file name, less `.json`."""
        return variant_of(self).name

    def position(self, entry: Entry) -> Position:
        """The opening position of one of its deals."""
        if not isinstance(entry, Entry):
            raise InputError(f"expected one of the bank's deals, an Entry, not {quote(entry)}")
        if entry.seed is not None:
            return variant_of(self).deal(entry.seed)
        assert entry.position is not None
        return entry.position


def variant_of(bank: Bank) -> Variant:
    return Variant(bank.rules, bank.numbering)


def identity(bank: Bank) -> dict[str, Any]:
    """What a bank, and each file exported from it, says about its game."""
    return variant_of(bank).to_dict()


def players_of(bank: Bank) -> Counter[str]:
    """How many of its deals each fair player has played."""
    if not bank.playtest:
        return Counter()
    return Counter(entry.playtest_player or bank.playtest.player for entry in bank.deals)


def passed_over(scan: Scan) -> int:
    return scan.other_tiers + scan.low_chance


def label(entry: Entry) -> str:
    return f"id {entry.id!r}" if entry.seed is None else f"seed {entry.seed}"
