"""Reading an earlier export, and finding the deals that it gave in the bank as it is now."""

import hashlib
import json
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from spiderbank_bank.model import Bank, Entry, identity
from spiderbank_bank.storage import MAX_BANK_BYTES, check_format
from spiderbank_solver.errors import InputError, naming
from spiderbank_solver.game.position import Position
from spiderbank_solver.input.json_text import parse_json
from spiderbank_solver.input.text import read_text


def read_export(path: Path, kind: str) -> dict[str, Any]:
    text = read_text(path, MAX_BANK_BYTES)
    with naming(str(path)):
        return check_format(parse_json(text), f"spiderbank-{kind}", 1)


def records_in(data: dict[str, Any], key: str) -> list[dict[str, Any]]:
    records = data.get(key, [])
    if not isinstance(records, list) or not all(isinstance(one, dict) for one in records):
        raise InputError(f'its list of "{key}" is damaged')
    return records


def key_of(record: dict[str, Any]) -> object:
    return record.get("seed", record.get("id"))


def is_of(bank: Bank, level: dict[str, Any]) -> bool:
    ours = identity(bank)
    is_named = all(level.get(key) == value for key, value in ours.items() if key != "rules")
    return is_named and _rules_of_play(level) == _rules_of_play(ours)


def _rules_of_play(header: dict[str, Any]) -> dict[str, Any]:
    """Calibrating a game anew does not make it another."""
    rules = rules if isinstance(rules := header.get("rules"), dict) else {}
    return {key: value for key, value in rules.items() if key not in ("tiers", "chances")}


def cards_digest(position: Position) -> str:
    """Exports store it, so it may never change."""
    table = [[list(down), list(up)] for down, up in position.columns]
    return hashlib.sha256(json.dumps([table, position.stock]).encode()).hexdigest()[:12]


def digests_of(entries: Iterable[Entry]) -> dict[str, str]:
    """A seed deals the same cards for ever, and needs none. An id may be given to other cards."""
    return {str(entry.id): cards_digest(entry.position) for entry in entries if entry.position}


class Finder:
    def __init__(self, bank: Bank) -> None:
        self._by_key = {str(entry.key): entry for entry in bank.deals}

    def why_not(self, key: object, digest: object) -> str | None:
        """How the deal that had this key and these cards has changed, if it has."""
        if (entry := self._by_key.get(str(key))) is None:
            return "is not in this bank"
        if digest and entry.position and cards_digest(entry.position) != digest:
            return "has other cards in this bank"
        return None

    def find(self, key: object, digest: object) -> Entry | None:
        """The deal that has those cards now, under whatever id."""
        if self.why_not(key, digest) is None:
            return self._by_key[str(key)]
        return self._by_cards.get(str(digest)) if digest else None

    @cached_property
    def _by_cards(self) -> dict[str, Entry]:
        digests = digests_of(self._by_key.values())
        return {digest: self._by_key[key] for key, digest in digests.items()}
