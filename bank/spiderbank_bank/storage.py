"""The bank file. Reading checks its shape; `verifying` checks what it claims."""

import json
import re
from collections.abc import Collection
from dataclasses import fields
from numbers import Real
from pathlib import Path
from typing import Any

from spiderbank_bank.files import locked, prepare_folder, refuse_to_replace, write_atomically
from spiderbank_bank.grades.tiers import check_tier
from spiderbank_bank.model import (
    EXPLICIT,
    PLAYTEST_KEYS,
    RESULT_KEYS,
    Bank,
    Entry,
    Playtest,
    Results,
    Scan,
    game_fields,
    identity,
    present,
)
from spiderbank_solver.checks import check_choice, check_integer
from spiderbank_solver.errors import InputError, naming, quote
from spiderbank_solver.game.numbering import NUMBERINGS, Variant, check_seed, require_numbered
from spiderbank_solver.game.stated_rules import rules_from_json
from spiderbank_solver.input.door import parse_position
from spiderbank_solver.input.json_text import parse_json
from spiderbank_solver.input.text import read_text

_VERSION_WITH_RULES = 2
"""In version 1 a "rules" key is the user's own. Earlier releases refuse 2, so miss no rule."""
MAX_BANK_BYTES = 2 * 10**9
MAX_BANK_DEALS = 10**6
MAX_ID_CHARACTERS = 200
_MAX_SOLUTION_CHARACTERS = 100_000
_LARGEST_NUMBER = 2**53
_TEXT_OR_INFINITY = re.compile(r'"(?:[^"\\]|\\.)*"|Infinity')
_MARKS = {
    "playtest": {"player", "budget", "games"},
    "selection": {"dropped"},
    "results": {"intercept", "chance", "grade", "worth"},
}
_BANK_KEYS, _SCAN_KEYS, _ENTRY_KEYS, _PLAYTEST_HEADER_KEYS = (
    {field.name for field in fields(kind)} - {"_extra", "playtest", "results", "dropped", "rules"}
    for kind in (Bank, Scan, Entry, Playtest)
)


def read_bank_file(path: str) -> Bank:
    text = read_text(path, MAX_BANK_BYTES)
    with naming(path):
        return _parse_bank(parse_json(text))


def write_bank(path: Path, bank: Bank) -> None:
    write_atomically(path, bank_bytes(bank))


def bank_target(out: str, bank: Bank) -> Path:
    """`out` names a file that ends in .json, or else a folder."""
    target = Path(out)
    is_folder = target.is_dir() or target.suffix.lower() != ".json"
    return target / f"{bank.name}.json" if is_folder else target


def write_new_bank(path: Path, bank: Bank, *, force: bool) -> None:
    content = bank_bytes(bank)
    prepare_folder(path.parent)
    with locked(path):
        if not force:
            refuse_to_replace(path, content)
        write_atomically(path, content)


def bank_bytes(bank: Bank) -> bytes:
    """One scan or deal a line, so that a grown bank makes a small diff."""
    game = identity(bank)
    header = {"format": "spiderbank", "version": _VERSION_WITH_RULES if "rules" in game else 1}
    header |= game
    header |= present(
        tier=bank.tier,
        grader=bank.grader,
        playtest=bank.playtest and bank.playtest.to_dict(),
        results=bank.results and bank.results.to_dict(),
        selection={"dropped": bank.dropped} if bank.dropped else None,
    )
    for key, value in (bank._extra or {}).items():
        if key in header:
            raise InputError(f"the header's key {quote(key)} is your own: give it another name")
        header[key] = value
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


def check_chance(name: str, value: object) -> float | None:
    if value is None:
        return None
    if isinstance(value, Real) and not isinstance(value, bool) and 0 <= float(value) <= 1:
        return float(value)
    raise InputError(f"{name} must be a number from 0 to 1, not {quote(value)}")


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
    data = check_format(data, "spiderbank", _VERSION_WITH_RULES)
    _require(data, "game", "suits", "scans", "deals")
    numbering = data.get("numbering", "spiderbank")
    numbering = check_choice("numbering", numbering, (*NUMBERINGS, EXPLICIT))
    has_rules = data["version"] >= _VERSION_WITH_RULES
    rules = rules_from_json(data if has_rules else data | {"rules": None})
    if numbering != EXPLICIT:
        require_numbered(rules, numbering)
    check_deal_count(len(_list(data, "deals")))
    # Version 0.1.0 kept any key that a user added. One of these names in another shape is theirs.
    ours = {
        key
        for key, mark in _MARKS.items()
        if isinstance(data.get(key), dict) and mark <= {*data[key]}
    }
    ours |= {"rules"} if has_rules else set()
    with naming("playtest"):
        playtest = _parse_playtest(data["playtest"]) if "playtest" in ours else None
    results = _parse_results(data["results"]) if "results" in ours else None
    dropped = _optional_number(data["selection"], "dropped") if "selection" in ours else 0
    scans, deals = [], []
    for number, scan in enumerate(_list(data, "scans"), 1):
        with naming(f"scan {number}"):
            scans.append(_parse_scan(scan, numbering))
    for number, entry in enumerate(_list(data, "deals"), 1):
        with naming(f"deal {number}"):
            deals.append(
                _parse_entry(
                    entry, numbering, is_playtested=bool(playtest), has_results=bool(results)
                )
            )
    return Bank(
        **game_fields(Variant(rules, numbering)),
        tier=check_tier(data.get("tier")),
        grader=_optional_number(data, "grader"),
        playtest=playtest,
        results=results,
        dropped=dropped or 0,
        scans=tuple(scans),
        deals=tuple(deals),
        _extra=_others(data, {*_BANK_KEYS, *ours, "format", "version"}),
    )


def _parse_playtest(data: dict[str, Any]) -> Playtest:
    return Playtest(
        player=_text(data, "player", 100),
        budget=check_integer("budget", data["budget"], 0, _LARGEST_NUMBER),
        games=check_integer("games", data["games"], 1, _LARGEST_NUMBER),
        min_chance=check_chance("min_chance", data.get("min_chance")),
        _extra=_others(data, _PLAYTEST_HEADER_KEYS),
    )


def _parse_results(data: dict[str, Any]) -> Results:
    for key in _MARKS["results"]:
        least = 1 if key == "worth" else -1000
        if type(data[key]) not in (int, float) or not least <= data[key] <= 1000:
            raise InputError(f"results: {key} must be from {least} to 1000, not {quote(data[key])}")
    return Results(**{key: data[key] for key in _MARKS["results"]})


def _parse_scan(data: Any, numbering: str) -> Scan:
    ends, counts = ("first", "last"), ("won", "lost", "unknown", "budget")
    _require(data, *ends, *counts, "solver")
    first, last = (
        check_integer(key, data[key], 0, _LARGEST_NUMBER)
        if numbering == EXPLICIT
        else check_seed(key, data[key], numbering)
        for key in ends
    )
    won, lost, unknown, budget = (check_integer(k, data[k], 0, _LARGEST_NUMBER) for k in counts)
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
        low_chance=_optional_number(data, "low_chance") or 0,
        source=_text(data, "source", 100) if "source" in data else None,
        _extra=_others(data, _SCAN_KEYS),
    )


def _parse_entry(data: Any, numbering: str, *, is_playtested: bool, has_results: bool) -> Entry:
    explicit = numbering == EXPLICIT
    named_by, unused = (
        (("id", "position"), {"seed"}) if explicit else (("seed",), {"id", "position"})
    )
    _require(data, *named_by, "solution")
    unused |= set(() if has_results else RESULT_KEYS)
    grade = data.get("grade")
    if grade is not None and (type(grade) not in (int, float) or not 0 <= grade <= 100):
        raise InputError(f"grade must be a number from 0 to 100, not {quote(grade)}")
    return Entry(
        seed=None if explicit else check_seed("seed", data["seed"], numbering),
        id=check_id(data["id"]) if explicit else None,
        position=parse_position(data["position"]) if explicit else None,
        solution=_text(data, "solution", _MAX_SOLUTION_CHARACTERS),
        grade=grade,
        tier=check_tier(data.get("tier")),
        **(_parse_played(data) if is_playtested else {}),
        won_by_players=check_chance("won_by_players", data.get("won_by_players"))
        if has_results
        else None,
        plays=_optional_number(data, "plays") if has_results else None,
        _extra=_others(data, _ENTRY_KEYS - unused - set(() if is_playtested else PLAYTEST_KEYS)),
    )


def _parse_played(data: dict[str, Any]) -> dict[str, Any]:
    played: dict[str, Any] = {"chance": check_chance("chance", data.get("chance"))}
    if data.get("par") is not None:
        played["par"] = check_integer("par", data["par"], -_LARGEST_NUMBER, _LARGEST_NUMBER)
    if data.get("fair_solution") is not None:
        played["fair_solution"] = _text(data, "fair_solution", _MAX_SOLUTION_CHARACTERS)
    if data.get("playtest_player") is not None:
        played["playtest_player"] = _text(data, "playtest_player", 100)
    return played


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
