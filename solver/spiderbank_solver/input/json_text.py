"""JSON text into data, with a message that names any fault."""

import json
from typing import Any

from spiderbank_solver.errors import InputError
from spiderbank_solver.input.text import tidy_text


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
    data = dict(pairs)
    if len(data) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise InputError(f"the JSON gives the key {key[:40]!r} twice in one object")
            seen.add(key)
    return data
