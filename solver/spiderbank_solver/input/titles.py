"""What words and keys say about a game, such as `Spider, 4 suits, relaxed` or `3 deals left`."""

import re
from collections.abc import Mapping
from typing import Any

from spiderbank_solver.checks import check_flag
from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.input.games import NAMES, USUAL, agreed, inherited, rules_stated
from spiderbank_solver.input.json_text import parse_json, plain_keys, plain_name
from spiderbank_solver.input.tables import FLAGS

_NUMBERS = {"no": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_NUMBER = rf"(?:[0-9]{{1,2}}|{'|'.join(_NUMBERS)})"
_IS = r"[\s:=,;\"]+"
_SPELLED = {name: r"[\s'\u2019-]{0,2}".join(name) for name in sorted(NAMES, key=len, reverse=True)}
_PHRASES = re.compile(
    rf"""\b(?:
      (?:game{_IS})? (?P<game>{"|".join(_SPELLED.values())}) (?:\s+solitaire)?
    | (?P<suits_1>{_NUMBER}) [\s-]* suits?
    | suits{_IS} (?P<suits_2>{_NUMBER})
    | (?:stock{_IS})? (?P<dealsleft_1>{_NUMBER}) \s+ deals? (?:\s+(?:left|remaining))?
    | deals (?:[\s_]*(?:left|remaining))? {_IS} (?P<dealsleft_2>{_NUMBER})
    | (?:the\s+)? stock \s+ is \s+ (?P<dealsleft_3>empty)
    | relaxed{_IS} (?P<flag>{"|".join(FLAGS)}) (?![\s-]*(?:suit|deal))
    | (?:(?:rules|deal|dealing){_IS}){{0,2}} (?P<dealrule>relaxed|strict|short)
      (?:\s+(?:deals?|dealing|rules))?
    | (?:rules{_IS})? runs{_IS} (?P<runsrule>stay|leave)
    | rules{_IS} (?:standard|classic|normal|default|usual)
    | cleared{_IS} [0-9] \s+ runs?
    )\b""",
    re.VERBOSE,
)
_OTHER_GAMES = "|".join(text for name, text in _SPELLED.items() if NAMES[name] not in USUAL)
SPEAKS_OF_RULES = re.compile(
    rf"(?i)relax|runs\W+stay|short\W+deal|deal\W+short|\b(?:{_OTHER_GAMES})\b"
)
_RULES_LINE = re.compile(r"(?i)\W*(?:rules|runs|dealing)\W*?[:=]\s*(?=[^\W\d]|\{)")
_HOLDERS = ("options", "settings", "config", "meta", "mode", "variant")
_LONGEST_TITLE = 300


def stated_in(line: str) -> dict[str, Any] | None:
    """The keys of a position that the line gives, or None if it says anything else as well."""
    if (label := _RULES_LINE.match(line)) and line[label.end()] == "{":
        return rules_stated(parse_json(line[label.end() :]))
    line = line.lower()
    if len(line) > _LONGEST_TITLE or any(map(str.isalnum, _PHRASES.sub("", line))):
        return None
    stated: dict[str, Any] = {}
    for match in (match for match in _PHRASES.finditer(line) if match.lastgroup):
        key, word = str(match.lastgroup).partition("_")[0], match[str(match.lastgroup)]
        if key in ("suits", "dealsleft"):
            stated[key] = int(word) if word.isdecimal() else _NUMBERS.get(word, 0)
        elif key == "flag":
            stated["dealrule"] = "relaxed" if FLAGS[word] else "strict"
        else:
            stated[key] = NAMES[plain_name(word)] if key == "game" else word
    return stated


def rules_named(words: str) -> dict[str, Any]:
    """What words say that are meant as rules."""
    stated = stated_in(words) or stated_in(f"rules: {words}")
    if stated is None and words.strip():
        raise InputError(f"{quote(words)} is no rule that we know, so no verdict would hold for it")
    return stated or {}


def rules_in(titles: list[str]) -> tuple[dict[str, Any], list[str]]:
    """What titles state of all that is below them, and a note if they only speak of a rule."""
    rules, unclear = dict[str, Any](), list[str]()
    for title in titles:
        stated = None if is_comment(title) else stated_in(title)
        if stated is None and _RULES_LINE.match(title) and not is_comment(title):
            rules_named(title)
        rules |= inherited(stated or {})
        unclear += SPEAKS_OF_RULES.findall(title[:10_000]) if stated is None else []
    spoken = "relaxed rules" if unclear and unclear[0].lower() == "relax" else "a game or a rule"
    note = f"a title speaks of {spoken}, but only a line that says nothing else sets that"
    return rules, [note] if unclear and not rules else []


def with_rules(data: Mapping[Any, Any]) -> dict[str, Any]:
    """The object with plain keys, and with its rules as `games` has them, wherever they stood."""
    fields = plain_keys(data)
    holders = [fields[key] for key in _HOLDERS if key in fields]
    stated: dict[str, Any] = {}
    for holder in [*holders, fields]:
        if isinstance(holder, str):
            stated |= inherited(stated_in(holder) or {})
        elif isinstance(holder, Mapping):
            inner = fields if holder is fields else plain_keys(holder)
            rules, flag = inner.pop("rules", None), inner.pop("relaxed", None)
            found = rules_named(rules) if isinstance(rules, str) else rules_stated(rules, flag)
            if isinstance(rules, str) and flag is not None:
                found = {"dealrule": "relaxed" if check_flag("relaxed", flag) else "strict"} | found
            # Beside the other keys, these names may mean something else, such as a deal's number.
            for key in (key for key in ("deal", "runs") if isinstance(inner.get(key), str)):
                found = inherited(stated_in(f"{key}: {inner[key]}") or {}) | found
            stated |= found
    for key in _HOLDERS:
        fields.pop(key, None)
    return agreed(fields, stated, "beside it")


def is_comment(line: str) -> bool:
    return line.lstrip(' \t"').startswith(("#", "//"))
