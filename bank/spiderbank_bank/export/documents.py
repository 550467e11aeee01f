"""The content of the files of one bank: its deals, their solutions and their pars."""

import json
from collections.abc import Collection
from typing import Any

from spiderbank_bank.export.earlier import cards_digest
from spiderbank_bank.model import Bank, Entry, identity, json_key, named_key, present

LISTS = ("seeds", "cards", "ids")
KINDS = (*LISTS, "solutions", "pars", "daily")
_TIER_LETTERS = {"easy": "e", "medium": "m", "hard": "h", "expert": "x", None: "-"}


def file_name(bank: Bank, kind: str) -> str:
    return f"{bank.name}.{kind}.json"


def document(bank: Bank, kind: str, body: dict[str, Any]) -> dict[str, Any]:
    return {"format": f"spiderbank-{kind}", "version": 1} | identity(bank) | body


def deals_kind(bank: Bank, *, cards: bool = False, ids: bool = False) -> str:
    """Seeds serve only where the kit can deal them, and ids where the game can."""
    if not cards and bank.numbering == "spiderbank":
        return "seeds"
    return "ids" if ids else "cards"


def deal_documents(
    bank: Bank,
    also: Collection[str] = (),
    retired: Collection[int | str] = (),
    by: str | None = None,
    **how: bool,
) -> dict[str, Any]:
    """Each file's content by its name. `also` names further kinds of file."""
    kinds = {deals_kind(bank, **how), "solutions", *also, *(["pars"] if bank.playtest else [])}
    return {
        file_name(bank, kind): document(
            bank, kind, _list(bank, kind, retired, by) if kind in LISTS else _by_key(bank, kind)
        )
        for kind in KINDS
        if kind in kinds - {"daily"}
    }


def _by_key(bank: Bank, kind: str) -> dict[str, Any]:
    if kind == "solutions":
        return {"solutions": {str(entry.key): entry.solution for entry in bank.deals}}
    return {
        "pars": present(**{str(entry.key): entry.par for entry in bank.deals}),
        "chances": present(**{str(entry.key): entry.chance for entry in bank.deals}),
    }


def _list(bank: Bank, kind: str, retired: Collection[int | str], by: str | None) -> dict[str, Any]:
    """Retired deals stand apart, for past dates and shared links."""

    def record(entry: Entry) -> dict[str, Any]:
        position = bank.position(entry).to_dict() if kind == "cards" else None
        return named_key(entry) | present(tier=entry.tier, position=position)

    listed = [entry for entry in bank.deals if entry.key not in retired]
    apart = [
        record(entry) | present(digest=entry.position and cards_digest(entry.position))
        for entry in bank.deals
        if entry.key in retired
    ]
    notes = present(by=by, retired=apart or None)
    if kind == "cards":
        return notes | {"deals": [record(entry) for entry in listed]}
    tiers = "".join(_TIER_LETTERS[entry.tier] for entry in listed)
    return notes | {kind: [json_key(entry) for entry in listed], "tiers": tiers}


def compact(content: dict[str, Any]) -> bytes:
    return json.dumps(content, separators=(",", ":")).encode() + b"\n"
