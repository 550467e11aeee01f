"""The playable game as files: the page, the kit and its banks."""

import datetime
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from spiderbank_bank.export.daily import calendar, check_date
from spiderbank_bank.export.documents import compact, deal_documents, deals_kind, export
from spiderbank_bank.files import prepare_folder, refuse_to_replace, write_atomically
from spiderbank_bank.model import Bank
from spiderbank_bank.opening import BankLike, open_banks
from spiderbank_bank.run.workers import check_jobs
from spiderbank_bank.shipped import FIRST_DAY, shipped_bank
from spiderbank_bank.verifying import require_sound
from spiderbank_solver.errors import InputError
from spiderbank_solver.game.catalog import GAMES, SUIT_COUNTS
from spiderbank_solver.input.text import PathLike
from spiderbank_solver.input.values import check_path, check_several, check_switch

_WEB = Path(__file__).parent / "web"
_LIST = "site.json"


def served_site(paths: Sequence[PathLike]) -> dict[str, bytes]:
    """Each file by its path, for a server that also has the hint routes."""
    banks = read_banks(paths)
    for path, bank in zip(paths, banks, strict=False):
        require_sound(bank, path)
    files = _page_files(banks, cards=False, service="./")
    for bank in banks:
        documents = deal_documents(bank) | {
            f"{bank.name}.daily.json": calendar(bank, FIRST_DAY, [])
        }
        files |= {f"banks/{name}": compact(document) for name, document in documents.items()}
    return files


def export_site(
    banks: BankLike | Iterable[BankLike] = (),
    *,
    out: PathLike,
    cards: bool = False,
    daily: datetime.date | str | None = None,
    force: bool = False,
    jobs: int | None = 1,
) -> list[Path]:
    """Write the whole game as static files, with these banks or else the ready-made ones.

    Returns the pages of an earlier export that differ from ours and were left as they are.
    """
    cards, force = check_switch("cards", cards), check_switch("force", force)
    folder, jobs = Path(check_path("out", out)), check_jobs(jobs)
    paths = check_several("banks", banks)
    banks, start = read_banks(paths), None if daily is None else check_date(daily)
    files, kept = _page_files(banks, cards=cards, service=None), []
    prepare_folder(folder)
    is_ours = (folder / _LIST).exists() and (folder / "kit").is_dir()
    for name in [] if force else [name for name in files if not (is_ours and name == _LIST)]:
        try:
            refuse_to_replace(folder / name, files[name])
        except InputError:
            if not is_ours:
                raise
            kept.append(folder / name)
    # The ready-made banks keep the dates that `pick` gives. Others start now, to last the longest.
    usual_start = datetime.date.today() if paths else FIRST_DAY
    for bank in banks:
        has_dates = (folder / "banks" / f"{bank.name}.daily.json").exists()
        first_day = start or (None if has_dates else usual_start)
        export(bank, out=folder / "banks", cards=cards, daily=first_day, force=force, jobs=jobs)
    for name, content in files.items():
        if folder / name not in kept:
            prepare_folder((folder / name).parent)
            write_atomically(folder / name, content)
    return kept


def read_banks(
    paths: Sequence[BankLike], slot: Callable[[Bank], str] = lambda b: f"{b.suits}-suit {b.game}"
) -> list[Bank]:
    """These banks, of which no two may take the same `slot`; or with no paths, the shipped ones."""
    if not paths:
        return [shipped_bank(game, suits) for game in GAMES for suits in SUIT_COUNTS]
    banks: dict[str, Bank] = {}
    for path, bank in open_banks(paths):
        if not bank.deals:
            raise InputError(f"{path} holds no deals")
        if banks.setdefault(slot(bank), bank) is not bank:
            raise InputError(f"{path} is a second bank of {slot(bank)}: give one")
    return list(banks.values())


def _page_files(banks: Sequence[Bank], *, cards: bool, service: str | None) -> dict[str, bytes]:
    sources = [_WEB / "index.html", *_WEB.glob("game/*.*"), *_WEB.glob("kit/**/*.*")]
    files = {path.relative_to(_WEB).as_posix(): path.read_bytes() for path in sorted(sources)}
    listed = [
        {
            "game": bank.game,
            "suits": bank.suits,
            "deals": f"banks/{bank.name}.{deals_kind(bank, cards)}.json",
            "solutions": f"banks/{bank.name}.solutions.json",
            "daily": f"banks/{bank.name}.daily.json",
        }
        for bank in banks
    ]
    return files | {_LIST: compact({"service": service, "banks": listed})}
