"""The content of the files of one bank: its deals, their solutions and their pars."""

import json
from collections.abc import Collection
from typing import Any

from spiderbank_bank.model import Bank, identity, json_key, named_key, present

KINDS = ("seeds", "cards", "ids", "solutions", "pars", "daily")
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


def deal_documents(bank: Bank, also: Collection[str] = (), **how: bool) -> dict[str, Any]:
    """Each file's content by its name. `also` names further kinds of file."""
    kinds = {deals_kind(bank, **how), "solutions", *also, *(["pars"] if bank.playtest else [])}
    return {
        file_name(bank, kind): document(bank, kind, _body(bank, kind))
        for kind in KINDS
        if kind in kinds - {"daily"}
    }


def _body(bank: Bank, kind: str) -> dict[str, Any]:
    entries = bank.deals
    if kind == "solutions":
        return {"solutions": {str(entry.key): entry.solution for entry in entries}}
    if kind == "pars":
        return {
            "pars": present(**{str(entry.key): entry.par for entry in entries}),
            "chances": present(**{str(entry.key): entry.chance for entry in entries}),
        }
    if kind == "cards":
        deals = [
            named_key(entry) | present(tier=entry.tier, position=bank.position(entry).to_dict())
            for entry in entries
        ]
        return {"deals": deals}
    tiers = "".join(_TIER_LETTERS[entry.tier] for entry in entries)
    return {kind: [json_key(entry) for entry in entries], "tiers": tiers}


def compact(content: dict[str, Any]) -> bytes:
    return json.dumps(content, separators=(",", ":")).encode() + b"\n"
