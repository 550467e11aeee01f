"""The one place where a reader decides the game, from what input states or else from its size.

What is stated travels as the keys `game`, `suits`, `dealrule`, `runsrule`, and `rules` for the rest
of a record, so that a deal can add one rule to those of its file.
"""

from collections.abc import Mapping
from dataclasses import asdict, fields
from functools import cache
from typing import Any

from spiderbank_solver.checks import check_choice, check_flag
from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.game.catalog import NAMED_GAMES, check_game, check_suits, named_rules
from spiderbank_solver.game.notation import RANKS
from spiderbank_solver.game.record import DEAL_RULES, RUNS_RULES, Rules
from spiderbank_solver.game.stated_rules import check_rules
from spiderbank_solver.input.json_text import plain_name

USUAL = ("spider", "spiderette")
"""What input that names no game is taken for."""
WIDTHS = tuple(len(NAMED_GAMES[name].heights) for name in USUAL)
PACK_SIZES = tuple(NAMED_GAMES[name].runs * len(RANKS) for name in USUAL)
NAMES = {plain_name(x): name for name, game in NAMED_GAMES.items() for x in (name, game.title)}
RULE_KEYS = ("dealrule", "runsrule", "rules")
_FIELDS = {plain_name(field.name): field.name for field in fields(Rules)}


def rules_stated(rules: object, relaxed: object = None) -> dict[str, Any]:
    """The keys for a `"rules"` object or a record, and any `"relaxed"` beside it."""
    rules = asdict(rules) if isinstance(rules, Rules) else {} if rules is None else rules
    if not isinstance(rules, Mapping):
        example = '{"deal": "short", "runs": "stay"}'
        raise InputError(f"rules must be an object such as {example}, not {quote(rules)}")
    names = (
        (plain_name(str(key)), key, value) for key, value in rules.items() if value is not None
    )
    own = {_FIELDS.get(x, x if x == "relaxed" else key): value for x, key, value in names}
    stated: dict[str, Any] = {}
    for key, values in (("deal", DEAL_RULES), ("runs", RUNS_RULES)):
        if key in own:
            stated[key + "rule"] = check_choice(f"the rule for {key}", own.pop(key), values)
    for flag in (flag for flag in (own.pop("relaxed", None), relaxed) if flag is not None):
        rule = stated.setdefault("dealrule", "relaxed" if check_flag("relaxed", flag) else "strict")
        if (rule == "relaxed") != flag:
            raise InputError(f'"relaxed" is {str(flag).lower()}, but the rule for deals is {rule}')
    return stated | ({"rules": own} if own else {})


def asked_for(game: object, suits: object, relaxed: object, rules: object) -> dict[str, Any]:
    """The keys for a caller's arguments."""
    stated = rules_stated(rules, check_flag("relaxed", relaxed) or None)
    stated |= {} if game is None else {"game": game}
    return stated | ({} if suits is None else {"suits": check_suits(suits)})


def agreed(data: Mapping[str, Any], stated: Mapping[str, Any], where: str) -> dict[str, Any]:
    """The data with what is stated somewhere else too."""

    def spelling(value: object) -> str:
        text = plain_name(
            " ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        )
        return NAMES.get(text, text)

    merged = {**stated, **data}
    for key in stated.keys() & data.keys():
        if key == "rules":
            merged[key] = agreed(data[key], stated[key], where)
        elif spelling(data[key]) != spelling(stated[key]):
            name, values = key.removesuffix("rule"), (quote(data[key]), quote(stated[key]))
            raise InputError(f'"{name}" is {values[0]} in the position, and {values[1]} {where}')
    return merged


def inherited(data: Mapping[str, Any]) -> dict[str, Any]:
    """What a file states of all its deals. Their size tells the usual games better than it does."""
    name = NAMES.get(plain_name(str(data.get("game"))))
    is_named = "heights" in data.get("rules", ()) or name not in (None, *USUAL)
    return {key: data[key] for key in (*RULE_KEYS, *["game"] * is_named) if key in data}


def named_game(data: Mapping[str, Any], suits: object = 4) -> Rules | None:
    """The game that the data names, if any. `suits` applies unless it has a pack of its own."""
    own, name = data.get("rules", {}), data.get("game")
    deal, runs = data.get("dealrule", "strict"), data.get("runsrule", "leave")
    if name is None and not own.keys() & {"name", "heights"}:
        return None
    if isinstance(name, str) and "heights" not in own:
        name = NAMES.get(plain_name(name), name)
    if not own:
        deal = check_choice("the rule for deal", deal, DEAL_RULES)
        runs = check_choice("the rule for runs", runs, RUNS_RULES)
        return _named(check_game(name), check_suits(suits), deal, runs)
    suits = data.get("suits") if "pack" in own else suits
    return check_rules(name, suits, rules=own | {"deal": deal, "runs": runs})


@cache
def _named(name: str, suits: int, deal: str, runs: str) -> Rules:
    return check_rules(name, suits, rules={"deal": deal, "runs": runs})


def game_of(data: Mapping[str, Any], *, width: int | None = None, size: int = 0) -> Rules:
    """The game that the data names, or else the usual one of that many columns or cards."""
    games = [game] if (game := named_game(data)) else [named_rules(name, 4) for name in USUAL]
    if width is None:
        game = min(games, key=lambda game: abs(size_of(game) - size))
        if size != size_of(game):
            cards = f"{size} card{'s' * (size != 1)}"
            raise InputError(f"it has {cards}, but {game.name} has {size_of(game)}")
        return game
    for game in games:
        if len(game.heights) == width:
            return game
    widths = " and ".join(f"{game.name} has {len(game.heights)}" for game in games)
    raise InputError(f"{widths} columns, not {width}")


def size_of(game: Rules) -> int:
    return len(game.pack) * len(RANKS)


def face_down_in(game: Rules, heights: tuple[int, ...]) -> tuple[int, ...]:
    """For columns of these heights as dealt: each shows as many cards as it does in the game."""
    if not any(game.face_down):
        return (0,) * len(heights)
    shown = (
        max(height - down, 1) for height, down in zip(game.heights, game.face_down, strict=True)
    )
    return tuple(max(height - up, 0) for height, up in zip(heights, shown, strict=True))
