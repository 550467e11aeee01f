"""The file that describes a game: a position's "rules" object, with the game's name."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from spiderbank_bank.files import write_atomically
from spiderbank_bank.model import present
from spiderbank_solver.errors import InputError, naming, quote
from spiderbank_solver.game.numbering import OURS, check_variants
from spiderbank_solver.game.record import Rules
from spiderbank_solver.input.json_text import parse_json
from spiderbank_solver.input.text import MAX_POSITION_BYTES, PathLike, read_text


def read_rules_file(path: PathLike) -> dict[str, Any]:
    text = read_text(path, MAX_POSITION_BYTES)
    with naming(str(path)):
        return parse_rules(text)


def parse_rules(text: str) -> dict[str, Any]:
    """Only what it states, so that a numbering's own rules can fill in the rest."""
    if not isinstance(stated := parse_json(text), dict):
        raise InputError(f"it must be a JSON object of rules, not {quote(stated)}")
    check_variants(None, None, False, OURS, stated)
    return present(**stated)


def with_options(
    stated: dict[str, Any], deal: str | None, relaxed: bool, runs: str | None
) -> dict[str, Any] | None:
    """With the rules that a command or route takes singly. What is stated twice must agree."""
    stated = dict(stated)
    for key, rule in (("deal", deal), ("deal", "relaxed" if relaxed else None), ("runs", runs)):
        if rule is not None and stated.setdefault(key, rule).lower() != rule.lower():
            raise InputError(f'"{key}" is stated both as {quote(stated[key])} and as {quote(rule)}')
    return stated or None


def rules_file_content(rules: Rules) -> dict[str, Any]:
    return present(**asdict(rules))


def write_rules_file(path: Path, rules: Rules) -> None:
    lines = (f'  "{key}": {json.dumps(value)}' for key, value in rules_file_content(rules).items())
    write_atomically(path, ("{\n" + ",\n".join(lines) + "\n}\n").encode())
