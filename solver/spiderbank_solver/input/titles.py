"""What a line of words says about a game, such as `Spider, 4 suits, relaxed` or `3 deals left`."""

import re
from collections.abc import Mapping
from typing import Any

from spiderbank_solver.input.json_text import plain_keys
from spiderbank_solver.input.tables import FLAGS

_NUMBERS = {"no": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_NUMBER = rf"(?:[0-9]|{'|'.join(_NUMBERS)})"
_IS = r"[\s:=,;\"]+"
_PHRASES = re.compile(
    rf"""\b(?:
      (?:game{_IS})? (?P<game>spiderette|spider) (?:\s+solitaire)?
    | (?P<suits_1>{_NUMBER}) [\s-]* suits?
    | suits{_IS} (?P<suits_2>{_NUMBER})
    | (?:stock{_IS})? (?P<dealsleft_1>{_NUMBER}) \s+ deals? (?:\s+(?:left|remaining))?
    | deals (?:[\s_]*(?:left|remaining))? {_IS} (?P<dealsleft_2>{_NUMBER})
    | (?:the\s+)? stock \s+ is \s+ (?P<dealsleft_3>empty)
    | relaxed{_IS} (?P<relaxed_1>{"|".join(FLAGS)}) (?![\s-]*(?:suit|deal))
    | (?:rules{_IS})? (?P<relaxed_2>relaxed|strict) (?:\s+(?:dealing|rules))?
    | cleared{_IS} [0-9] \s+ runs?
    )\b""",
    re.VERBOSE,
)
_LONGEST_TITLE = 300


def stated_in(line: str) -> dict[str, Any] | None:
    """The keys of a position that the line gives, or None if it says anything else as well."""
    line = line.lower()
    if len(line) > _LONGEST_TITLE or any(map(str.isalnum, _PHRASES.sub("", line))):
        return None
    stated: dict[str, Any] = {}
    for match in _PHRASES.finditer(line):
        if match.lastgroup:
            key, word = match.lastgroup.partition("_")[0], match[match.lastgroup]
            if key == "relaxed":
                stated[key] = FLAGS.get(word, word == "relaxed")
            else:
                number = int(word) if word.isdecimal() else _NUMBERS.get(word, 0)
                stated[key] = word if key == "game" else number
    return stated


def rules_in(titles: list[str]) -> tuple[dict[str, bool], list[str]]:
    """The `relaxed` key, if titles or comments give it, and a note if they only speak of it."""
    rules: dict[str, bool] = {}
    unclear = False
    for title in titles:
        if "relaxed" in title.lower():
            stated = None if is_comment(title) else stated_in(title)
            rules |= {"relaxed": stated["relaxed"]} if stated else {}
            unclear |= not stated
    note = 'a title speaks of relaxed rules, but only a line of its own, "relaxed", sets them'
    return rules, [note] if unclear and not rules else []


def rules_of(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The `relaxed` key of an object with plain keys, though it be one level down."""
    if "relaxed" in fields:
        return {"relaxed": fields["relaxed"]}
    for key in ("rules", "options", "settings", "config", "meta", "mode", "variant"):
        inner = fields.get(key)
        if isinstance(inner, str) and (stated := stated_in(inner)):
            inner = stated
        if isinstance(inner, Mapping) and "relaxed" in (inner := plain_keys(inner)):
            return {"relaxed": inner["relaxed"]}
    return {}


def is_comment(line: str) -> bool:
    return line.lstrip(' \t"').startswith(("#", "//"))
