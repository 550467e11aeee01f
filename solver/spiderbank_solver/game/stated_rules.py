"""A game's record from the names and JSON that state it, and back."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

from spiderbank_solver.capacities import (
    CHANCE_POINTS,
    FULL_RUN,
    MAX_CARDS,
    MAX_COLUMNS,
    MIN_COLUMNS,
)
from spiderbank_solver.checks import check_choice, check_flag, check_integer
from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.game.catalog import (
    NAMED_GAMES,
    check_game,
    check_suits,
    is_named,
    named_rules,
)
from spiderbank_solver.game.notation import SUITS
from spiderbank_solver.game.record import DEAL_RULES, RUNS_RULES, Rules

StatedRules = Rules | Mapping[str, Any] | None

_KEYS = tuple(field.name for field in fields(Rules))
_NAME = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
"""It goes into the names of files and into links."""
_MAX_NAME = 40
_UNNAMED = "custom"


def check_rules(
    game: object = None, suits: object = None, relaxed: object = False, rules: object = None
) -> Rules:
    """A named game changed by `rules`, or the game that `rules` describes in full.

    `game` and `suits` may be None where `rules` has them. Whatever is stated twice must agree.
    """
    stated = _stated(rules)
    name = _name(game, stated)
    if "pack" in stated:
        pack = _pack(stated["pack"])
        if suits is not None and check_suits(suits) != len(set(pack)):
            raise InputError(f"the pack {pack} has {len(set(pack))} suits, not {quote(suits)}")
    elif name in NAMED_GAMES:
        pack = named_rules(name, check_suits(suits)).pack
    else:
        raise InputError(f'the rules of {name} have no "pack": give a suit for each run, as "SSHH"')
    heights, face_down = _opening(name, stated, len(pack) * FULL_RUN)
    deal = check_choice("the rule for deals", stated.get("deal", "strict"), DEAL_RULES)
    if check_flag("relaxed", relaxed):
        if deal != "relaxed" and "deal" in stated and not _is_default_record(rules):
            raise InputError(f"the rule for deals is stated both as relaxed and as {deal}")
        deal = "relaxed"
    runs = check_choice("the rule for runs", stated.get("runs", "leave"), RUNS_RULES)
    checked: dict[str, Any] = {"deal": deal, "runs": runs} | _calibration(stated)
    record = Rules(name=name, heights=heights, face_down=face_down, pack=pack, **checked)
    # Files and seeds go by a game's name, so a named game's may mean nothing else.
    if name in NAMED_GAMES and not is_named(record):
        raise InputError(
            f'{name} has another opening or pack: give this game a "name" of its own, with its '
            '"heights" and "pack"'
        )
    return record


def rules_from_json(data: Mapping[str, Any]) -> Rules:
    """From the keys that `rules_to_json` wrote."""
    game, suits, rules = map(data.get, ("game", "suits", "rules"))
    return check_rules(game, suits, data.get("relaxed", False), rules)


def rules_to_json(rules: Rules) -> dict[str, Any]:
    """`game` and `suits`, and only what those leave unsaid."""
    data: dict[str, Any] = {"game": rules.name, "suits": rules.suits}
    if rules.relaxed:
        data["relaxed"] = True
    own: dict[str, Any] = {}
    if not is_named(rules):
        own = {"heights": [*rules.heights], "face_down": [*rules.face_down], "pack": rules.pack}
    own |= {key: [*value] for key in ("tiers", "chances") if (value := getattr(rules, key))}
    if own or rules.deal == "short" or rules.runs == "stay":
        data["rules"] = {"deal": rules.deal, "runs": rules.runs} | own
    return data


def _is_default_record(rules: object) -> bool:
    """A record always has a rule for deals, so its default states nothing."""
    return isinstance(rules, Rules) and rules.deal == "strict"


def _stated(rules: object) -> dict[str, Any]:
    if isinstance(rules, Rules):
        rules = {key: getattr(rules, key) for key in _KEYS}
    if rules is None:
        return {}
    if not isinstance(rules, Mapping):
        example = '{"deal": "short", "runs": "stay"}'
        raise InputError(f"rules must be an object such as {example}, not {quote(rules)}")
    for key in rules:
        if key not in _KEYS:
            raise InputError(
                f"{quote(key)} is not a rule that we know, so any verdict would be for another "
                f"game. The rules have: {', '.join(_KEYS)}"
            )
    return {key: value for key, value in rules.items() if value is not None}


def _name(game: object, stated: Mapping[str, Any]) -> str:
    names = [name for name in (game, stated.get("name")) if name is not None]
    if "heights" not in stated:
        names = [check_game(name) for name in names or [None]]
    for name in names:
        if not (isinstance(name, str) and len(name) <= _MAX_NAME and _NAME.fullmatch(name.lower())):
            raise InputError(
                f"a game's name is up to {_MAX_NAME} letters, digits and single hyphens, "
                f"beginning with a letter, not {quote(name)}"
            )
    first, *others = dict.fromkeys(str(name).lower() for name in names or [_UNNAMED])
    if others:
        raise InputError(f"the game is {first}, but the rules are those of {others[0]}")
    return first


def _pack(pack: object) -> str:
    is_list = isinstance(pack, list | tuple) and all(isinstance(suit, str) for suit in pack)
    letters = " ".join(pack) if is_list else pack  # type: ignore[arg-type]
    if isinstance(letters, str) and (letters := re.sub(r"[ ,]", "", letters.upper())):
        if set(letters) <= set(SUITS) and len(letters) * FULL_RUN > MAX_CARDS:
            cards = len(letters) * FULL_RUN
            raise InputError(f"the pack has {cards} cards, over the limit of {MAX_CARDS}")
        if set(letters) <= set(SUITS):
            return letters
    raise InputError(
        f'pack must be one of S, H, D and C for each run, as "SSHH", not {quote(pack)}'
    )


def _opening(
    name: str, stated: Mapping[str, Any], cards: int
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    if "heights" in stated:
        heights = _numbers("heights", stated["heights"], MAX_CARDS)
        hidden = tuple(max(height - 1, 0) for height in heights)
    else:
        heights, hidden = named_rules(name, 1).heights, named_rules(name, 1).face_down
    if name in NAMED_GAMES and heights == NAMED_GAMES[name].heights:
        hidden = named_rules(name, 1).face_down
    if not MIN_COLUMNS <= len(heights) <= MAX_COLUMNS:
        raise InputError(
            f"the game has {len(heights)} columns, but the limits are {MIN_COLUMNS} and "
            f"{MAX_COLUMNS}"
        )
    if not 0 < sum(heights) <= cards:
        raise InputError(f"the columns hold {sum(heights)} cards, but the pack has {cards}")
    hidden = _numbers("face_down", stated.get("face_down", hidden), MAX_CARDS)
    if len(hidden) != len(heights):
        raise InputError(f"face_down has {len(hidden)} columns, but heights has {len(heights)}")
    for number, (down, height) in enumerate(zip(hidden, heights, strict=True), 1):
        if down and down >= height:
            raise InputError(f"column {number} has {height} cards, so {down} cannot be face down")
    return heights, hidden


def _numbers(name: str, values: object, largest: int) -> tuple[int, ...]:
    if isinstance(values, str) or not isinstance(values, Sequence):
        raise InputError(f"{name} must be a list of numbers, not {quote(values)}")
    return tuple(check_integer(f"each of {name}", value, 0, largest) for value in values)


def _calibration(stated: Mapping[str, Any]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if (tiers := stated.get("tiers")) is not None:
        grades = [*tiers] if isinstance(tiers, list | tuple) else []
        are_grades = all(type(grade) in (int, float) and 0 <= grade <= 101 for grade in grades)
        if len(grades) != 3 or not are_grades or grades != sorted(grades):
            raise InputError("tiers must be three rising grades, as `calibrate` writes them")
        found["tiers"] = tuple(map(float, grades))
    if "chances" in stated:
        found["chances"] = _numbers("chances", stated["chances"], 1000)
        if len(found["chances"]) != CHANCE_POINTS:
            raise InputError(f"chances must be {CHANCE_POINTS} numbers, as `calibrate` writes them")
    return found
