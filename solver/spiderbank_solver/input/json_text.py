"""JSON text into data, with a message that names any fault."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from spiderbank_solver.errors import InputError
from spiderbank_solver.input.text import MAX_LINE_CHARACTERS, split_lines, tidy_text

_START = re.compile(r'(?:\A|(?<=[\r\n]))[ \t\ufeff]*(?:\{|\[\s*(?:["\[\]{]|[0-9]+\s*,|\Z))')


def parse_json(text: str) -> Any:
    try:
        return _loads(text)
    except InputError:
        if tidy_text(text) == text:
            raise
    return _loads(tidy_text(text))


def _loads(text: str) -> Any:
    if not text or text.isspace():
        raise InputError("it is empty")
    try:
        return json.loads(text, parse_constant=_refuse_constant, object_pairs_hook=_unique_keys)
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated string"):
            raise InputError("the JSON is cut off before its end") from None
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"not valid JSON at {place}: {error.msg}") from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
    except InputError:
        raise
    except ValueError:
        raise InputError("the JSON holds a number that is too long") from None


def _refuse_constant(name: str) -> None:
    raise InputError(f"not valid JSON: it holds {name}")


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(data := dict(pairs)) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise InputError(f"the JSON gives the key {key[:40]!r} twice in one object")
    return data


def split_title(text: str) -> tuple[list[str], str]:
    """The lines above the first that opens JSON, and the rest, which keeps its line numbers."""
    if (start := _START.search(text, 0, MAX_LINE_CHARACTERS)) is None:
        return [], ""
    titles = split_lines(text[: start.start()])[:-1]
    return titles, "\n" * len(titles) + text[start.start() :].rstrip().removesuffix("```")


def plain_keys(data: Mapping[Any, Any]) -> dict[str, Any]:
    """The object with each key as `plain_name` gives it. A key that was plain already wins."""
    plain: dict[str, Any] = {}
    for key, value in data.items():
        if isinstance(key, str) and ((name := plain_name(key)) == key or name not in plain):
            plain[name] = value
    return plain


def plain_name(name: str) -> str:
    """`deals_left`, `dealsLeft` and `Deals left` are one name."""
    return _plain_name(name[:200])


@lru_cache(maxsize=1024)
def _plain_name(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower())) or name.strip()
