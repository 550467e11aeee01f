"""The bank file, format 1. Reading checks its shape; `verifying` checks what it claims."""

import json
import re
from collections.abc import Collection
from dataclasses import fields
from pathlib import Path
from typing import Any

from spiderbank_bank.files import write_atomically
from spiderbank_bank.grades.tiers import check_tier
from spiderbank_bank.model import EXPLICIT, FORMAT_VERSION, Bank, Entry, Scan, identity, present
from spiderbank_solver.errors import InputError, naming, quote
from spiderbank_solver.game.numbering import MAX_SEED, NUMBERINGS, check_variant
from spiderbank_solver.input.json_text import parse_json
from spiderbank_solver.input.positions import parse_position
from spiderbank_solver.input.text import PathLike, read_text
from spiderbank_solver.input.values import check_choice, check_integer, check_path

MAX_BANK_BYTES = 2 * 10**9
MAX_BANK_DEALS = 10**6
MAX_ID_CHARACTERS = 200
_MAX_SOLUTION_CHARACTERS = 100_000
_LARGEST_NUMBER = 2**53
_TEXT_OR_INFINITY = re.compile(r'"(?:[^"\\]|\\.)*"|Infinity')
_BANK_KEYS, _SCAN_KEYS, _ENTRY_KEYS = (
    {field.name for field in fields(kind)} - {"_extra"} for kind in (Bank, Scan, Entry)
)


def read_bank(path: PathLike) -> Bank:
    """Read a bank file. This does not replay its solutions: `verify` does."""
    path = check_path("a bank", path)
    text = read_text(path, MAX_BANK_BYTES)
    with naming(path):
        return _parse_bank(parse_json(text))


def write_bank(path: Path, bank: Bank) -> None:
    write_atomically(path, bank_bytes(bank))


def bank_bytes(bank: Bank) -> bytes:
    """One scan or deal a line, so that a grown bank makes a small diff."""
    header = {"format": "spiderbank", "version": FORMAT_VERSION} | identity(bank)
    header |= present(tier=bank.tier, grader=bank.grader) | dict(bank._extra or {})
    scans = ",\n".join(f"  {_json(scan.to_dict())}" for scan in bank.scans)
    deals = ",\n".join(f"  {_json(entry.to_dict())}" for entry in bank.deals)
    content = f'{_json(header)[:-1]},\n "scans": [\n{scans}\n ],\n "deals": [\n{deals}\n ]}}\n'
    if len(content) > MAX_BANK_BYTES:
        raise InputError(f"the bank would be over the limit of {MAX_BANK_BYTES:,} bytes")
    return content.encode()


def _json(data: dict[str, Any]) -> str:
    """A user's key may hold a number too large for a float. JSON has no `Infinity` to write."""
    if "Infinity" not in (text := json.dumps(data)):
        return text
    return _TEXT_OR_INFINITY.sub(lambda found: found[0] if found[0][0] == '"' else "1e999", text)


def check_deal_count(count: int) -> None:
    if count > MAX_BANK_DEALS:
        raise InputError(f"{count:,} deals are over a bank's limit of {MAX_BANK_DEALS:,}")


def check_format(data: object, name: str, version: int) -> dict[str, Any]:
    if not isinstance(data, dict) or data.get("format") != name:
        raise InputError(f'it is the wrong kind of file: its "format" is not "{name}"')
    found = check_integer("version", data.get("version"), 1, _LARGEST_NUMBER)
    if found > version:
        raise InputError(f"it has format version {found}, newer than {version}: upgrade Spiderbank")
    return data


def check_id(value: object) -> str | int:
    if isinstance(value, str) and 0 < len(value) <= MAX_ID_CHARACTERS:
        return value
    if type(value) is int and abs(value) < _LARGEST_NUMBER:
        return value
    raise InputError(
        f"an id must be text of 1 to {MAX_ID_CHARACTERS} characters, "
        f"or a whole number below 2^53, not {quote(value)}"
    )


def _parse_bank(data: object) -> Bank:
    data = check_format(data, "spiderbank", FORMAT_VERSION)
    _require(data, "game", "suits", "scans", "deals")
    numbering = data.get("numbering", "spiderbank")
    numbering = check_choice("numbering", numbering, (*NUMBERINGS, EXPLICIT))
    dealt_by = "spiderbank" if numbering == EXPLICIT else numbering
    variant = check_variant(data["game"], data["suits"], data.get("relaxed", False), dealt_by)
    check_deal_count(len(_list(data, "deals")))
    scans, deals = [], []
    for number, scan in enumerate(_list(data, "scans"), 1):
        with naming(f"scan {number}"):
            scans.append(_parse_scan(scan))
    for number, entry in enumerate(_list(data, "deals"), 1):
        with naming(f"deal {number}"):
            deals.append(_parse_entry(entry, explicit=numbering == EXPLICIT))
    return Bank(
        game=variant.game,
        suits=variant.suits,
        relaxed=variant.relaxed,
        numbering=numbering,
        tier=check_tier(data.get("tier")),
        grader=_optional_number(data, "grader"),
        scans=tuple(scans),
        deals=tuple(deals),
        _extra=_others(data, {*_BANK_KEYS, "format", "version"}),
    )


def _parse_scan(data: Any) -> Scan:
    numbers = ("first", "last", "won", "lost", "unknown", "budget")
    _require(data, *numbers, "solver")
    first, last, won, lost, unknown, budget = (
        check_integer(key, data[key], 0, _LARGEST_NUMBER) for key in numbers
    )
    return Scan(
        first=first,
        last=last,
        won=won,
        lost=lost,
        unknown=unknown,
        solver=_text(data, "solver", 100),
        budget=budget,
        memory=_optional_number(data, "memory"),
        shorten=_optional_number(data, "shorten"),
        other_tiers=_optional_number(data, "other_tiers") or 0,
        source=_text(data, "source", 100) if "source" in data else None,
        _extra=_others(data, _SCAN_KEYS),
    )


def _parse_entry(data: Any, *, explicit: bool) -> Entry:
    named_by, unused = (
        (("id", "position"), {"seed"}) if explicit else (("seed",), {"id", "position"})
    )
    _require(data, *named_by, "solution")
    grade = data.get("grade")
    if grade is not None and (type(grade) not in (int, float) or not 0 <= grade <= 100):
        raise InputError(f"grade must be a number from 0 to 100, not {quote(grade)}")
    return Entry(
        seed=None if explicit else check_integer("seed", data["seed"], 0, MAX_SEED),
        id=check_id(data["id"]) if explicit else None,
        position=parse_position(data["position"]) if explicit else None,
        solution=_text(data, "solution", _MAX_SOLUTION_CHARACTERS),
        grade=grade,
        tier=check_tier(data.get("tier")),
        _extra=_others(data, _ENTRY_KEYS - unused),
    )


def _require(data: object, *keys: str) -> None:
    if not isinstance(data, dict):
        raise InputError(f"it must be a JSON object, not {quote(data)}")
    for key in keys:
        if key not in data:
            raise InputError(f'it has no "{key}"')


def _list(data: dict[str, Any], key: str) -> list[Any]:
    if not isinstance(items := data[key], list):
        raise InputError(f"{key} must be a list, not {quote(items)}")
    return items


def _text(data: dict[str, Any], key: str, limit: int) -> str:
    if not isinstance(text := data[key], str) or len(text) > limit:
        raise InputError(f"{key} must be text of at most {limit:,} characters, not {quote(text)}")
    return text


def _optional_number(data: dict[str, Any], key: str) -> int | None:
    return None if data.get(key) is None else check_integer(key, data[key], 0, _LARGEST_NUMBER)


def _others(data: dict[str, Any], known: Collection[str]) -> dict[str, Any] | None:
    return {key: value for key, value in data.items() if key not in known} or None
