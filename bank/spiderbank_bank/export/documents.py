"""The files that a front end loads: deals, solutions and a daily calendar."""

import datetime
import json
from pathlib import Path
from typing import Any

from spiderbank_bank.export.daily import (
    calendar,
    check_date,
    deals_already_given,
    start_already_given,
)
from spiderbank_bank.files import locked, prepare_folder, write_atomically
from spiderbank_bank.model import Bank, identity, present
from spiderbank_bank.opening import open_bank
from spiderbank_bank.run.workers import check_jobs
from spiderbank_bank.verifying import require_sound
from spiderbank_solver.errors import InputError
from spiderbank_solver.input.text import PathLike
from spiderbank_solver.input.values import check_path, check_switch

_TIER_LETTERS = {"easy": "e", "medium": "m", "hard": "h", "expert": "x", None: "-"}


def export(
    bank: Bank | PathLike,
    *,
    out: PathLike,
    cards: bool = False,
    daily: datetime.date | str | None = None,
    force: bool = False,
    jobs: int | None = 1,
) -> list[Path]:
    """Verify a bank, write its files for a front end into the folder `out`, and return them.

    `daily` is the first date of a calendar. One that is there already is kept up to date, and only
    `force` can change the dates that it has given.
    """
    start = None if daily is None else check_date(daily)
    cards, force = check_switch("cards", cards), check_switch("force", force)
    folder, jobs = Path(check_path("out", out)), check_jobs(jobs)
    name, bank = open_bank(bank)
    if not bank.deals:
        raise InputError(f"{name} holds no deals")
    prepare_folder(folder)
    with locked(folder / f"{bank.name}.export"):
        require_sound(bank, name, jobs=jobs)
        documents = deal_documents(bank, cards=cards)
        path = folder / f"{bank.name}.daily.json"
        if start := start or start_already_given(path):
            try:
                given = deals_already_given(path, bank, start)
            except InputError as error:
                if not force:
                    raise InputError(f"{error}; use --force to give its dates anew") from None
                given = []
            documents[path.name] = calendar(bank, start, given)
        for file_name, document in documents.items():
            write_atomically(folder / file_name, compact(document))
    return [folder / file_name for file_name in documents]


def deals_kind(bank: Bank, cards: bool) -> str:
    """Seeds serve only where a front end can deal them."""
    return "cards" if cards or bank.numbering != "spiderbank" else "seeds"


def deal_documents(bank: Bank, *, cards: bool = False) -> dict[str, dict[str, Any]]:
    """Each file's content by its name."""
    content: dict[str, dict[str, Any]] = {}
    if deals_kind(bank, cards) == "cards":
        deals = [
            present(seed=e.seed, id=e.id, tier=e.tier, position=bank.position(e).to_dict())
            for e in bank.deals
        ]
        content["cards"] = {"deals": deals}
    else:
        tiers = "".join(_TIER_LETTERS[entry.tier] for entry in bank.deals)
        content["seeds"] = {"seeds": [entry.seed for entry in bank.deals], "tiers": tiers}
    content["solutions"] = {"solutions": {str(e.key): e.solution for e in bank.deals}}
    return {
        f"{bank.name}.{kind}.json": {"format": f"spiderbank-{kind}", "version": 1}
        | identity(bank)
        | body
        for kind, body in content.items()
    }


def compact(document: dict[str, Any]) -> bytes:
    return json.dumps(document, separators=(",", ":")).encode() + b"\n"
