"""The playable game as files: the page, the kit and its banks."""

import datetime
import hashlib
import logging
from collections.abc import Collection, Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from spiderbank_bank.export import daily as calendars
from spiderbank_bank.export.documents import compact, deal_documents, deals_kind, file_name
from spiderbank_bank.export.exporting import Wishes, check_wishes, distinct, plan_export, ready_made
from spiderbank_bank.export.levels import FILE_NAME, draw_levels, why_no_levels
from spiderbank_bank.files import locked, prepare_folder, refuse_to_replace, write_together
from spiderbank_bank.model import Bank, present
from spiderbank_bank.opening import BankLike, Named, open_banks
from spiderbank_bank.shipped import FIRST_DAY, shipped_banks
from spiderbank_bank.storage import MAX_BANK_BYTES
from spiderbank_bank.verifying import require_sound
from spiderbank_solver.checks import check_path
from spiderbank_solver.errors import InputError, naming
from spiderbank_solver.game.stated_rules import rules_to_json
from spiderbank_solver.input.json_text import parse_json
from spiderbank_solver.input.text import PathLike, read_text

_WEB = Path(__file__).parent / "web"
_FOR_NPM = ("package.json", "README.md", "LICENSE", "types", "node_modules")
_LIST = "site.json"
_LEVELS = f"banks/{FILE_NAME}"
_SERVED_LEVELS = 100
_SHELF_FILES = ("deals", "solutions", "daily", "pars")
# `_digest` of the pages of the last release, whose site.json did not give it.
_UNSTATED_PAGES = "3054e81350a5072b"
_log = logging.getLogger("spiderbank")


def served_site(paths: Sequence[PathLike]) -> dict[str, bytes]:
    """Each file by its path, for a server that also has the hint routes."""
    named = distinct(open_banks(paths), _slot)
    for name, bank in named:
        require_sound(bank, name)
    banks = [bank for _, bank in named] or shipped_banks()
    documents: dict[str, Any] = {}
    for bank in banks:
        documents |= deal_documents(bank)
        documents[file_name(bank, "daily")] = calendars.Calendar(bank, FIRST_DAY).grown().to_dict()
    if not why_no_levels(banks):
        count = min(_SERVED_LEVELS, sum(len(bank.deals) for bank in banks))
        documents[FILE_NAME] = draw_levels(banks, count)
    files = {f"banks/{name}": compact(content) for name, content in documents.items()}
    listing = {"service": "./", "banks": [_shelf(bank, cards=False) for bank in banks]}
    levels = present(levels=_LEVELS if _LEVELS in files else None)
    return _pages() | files | {_LIST: compact(listing | levels)}


def export_site(
    banks: BankLike | Iterable[BankLike] = (),
    *,
    out: PathLike,
    cards: bool = False,
    daily: datetime.date | str | None = None,
    week: str | Iterable[str] | None = None,
    levels: int | None = None,
    curve: str | None = None,
    retire: int | str | Iterable[int | str] = (),
    avoid: PathLike | Iterable[PathLike] = (),
    by: str | None = None,
    force: bool = False,
    jobs: int | None = 1,
) -> list[Path]:
    """Write the whole game into `out` as static files, and return them. Options are `export`'s.

    A new site has these banks, or else the ready-made ones. A site that is there already keeps
    its other banks, and without `force` its pages, if any was edited.
    """
    folder = Path(check_path("out", out))
    wishes = check_wishes(
        cards,
        False,
        daily,
        week,
        levels,
        force,
        jobs,
        curve=curve,
        retire=retire,
        avoid=avoid,
        by=by,
    )
    named = distinct(open_banks(banks), _slot)
    # The ready-made banks keep the dates that `pick` gives. Others start now, to last the longest.
    is_own = any(bank not in shipped_banks() for _, bank in named)
    usual_start = calendars.today() if is_own else FIRST_DAY
    prepare_folder(folder)
    with ExitStack() as stack:
        stack.enter_context(locked(folder / _LIST))
        old, pages = _read_listing(folder, wishes.force), _pages()
        may_replace = wishes.force or _is_unedited(folder, old or {})
        kept = [] if may_replace else _differing(folder, pages, is_ours=old is not None)
        named = named or _ready_made(folder, old, wishes)
        shelves = _shelves(folder, old, [bank for _, bank in named], wishes)
        files = plan_export(stack, folder / "banks", named, wishes, usual_start)
        files |= {folder / name: content for name, content in pages.items() if name not in kept}
        listing = {"service": None} | (old or {}) | {"banks": shelves}
        listing |= {} if kept else {"pages": _digest(pages)}
        files[folder / _LIST] = compact(_with_files(listing, folder, pages, files))
        write_together(files)
    for name in kept:
        _log.warning("%s: differs, and was kept; --force replaces it", folder / name)
    return list(files)


def _slot(bank: Bank) -> str:
    return f"{bank.suits}-suit {bank.game}"


def _pages() -> dict[str, bytes]:
    paths = (path.relative_to(_WEB) for path in sorted(_WEB.rglob("*")) if path.is_file())
    return {
        path.as_posix(): (_WEB / path).read_bytes()
        for path in paths
        if not any(part in _FOR_NPM or part.startswith(".") for part in path.parts)
    }


def _shelf(bank: Bank, *, cards: bool) -> dict[str, Any]:
    kinds = deals_kind(bank, cards=cards), "solutions", "daily", *["pars"] * bool(bank.playtest)
    paths = (f"banks/{file_name(bank, kind)}" for kind in kinds)
    return rules_to_json(bank.rules) | dict(zip(_SHELF_FILES, paths, strict=False))


def _read_listing(folder: Path, force: bool) -> dict[str, Any] | None:
    """That of the site that is there already, if there is one."""
    if not (folder / _LIST).exists():
        return None
    try:
        with naming(str(folder / _LIST)):
            listing = parse_json(read_text(folder / _LIST, MAX_BANK_BYTES))
            shelves = listing.get("banks") if isinstance(listing, dict) else None
            if not isinstance(shelves, list) or not all(map(_is_shelf, shelves)):
                raise InputError("it is not a list of a site's banks")
    except InputError as error:
        if force:
            return None
        raise InputError(f"{error}; use --force to replace it") from None
    return dict(listing)


def _is_shelf(shelf: object) -> bool:
    keys = ("game", "suits", "deals", "solutions", "daily")
    return isinstance(shelf, dict) and all(isinstance(shelf.get(key), str | int) for key in keys)


def _is_unedited(folder: Path, listing: dict[str, Any]) -> bool:
    """Pages are renewed all together or not at all, since two versions' pages make no game."""
    listed = listing.get("files")
    names = map(str, listed) if isinstance(listed, list) else ()
    pages = _contents(folder, (name for name in names if not name.startswith("banks/")), {})
    return bool(_digest(pages) == listing.get("pages", _UNSTATED_PAGES))


def _differing(folder: Path, pages: dict[str, bytes], *, is_ours: bool) -> list[str]:
    """Pages that were edited on a site of ours. Anyone else's are refused."""
    kept = []
    for name, content in pages.items():
        try:
            refuse_to_replace(folder / name, content)
        except InputError:
            if not is_ours:
                raise
            kept.append(name)
    return kept


def _ready_made(folder: Path, old: dict[str, Any] | None, wishes: Wishes) -> list[Named]:
    """All for a new site. On an old one only those that it has, and never a studio's own."""
    banks = shipped_banks()
    if old is None:
        return ready_made(banks, folder / "banks", wishes)
    listed = {str(shelf["solutions"]) for shelf in old["banks"]}
    banks = [bank for bank in banks if _holds(folder, listed, bank)]
    asked = wishes.daily, wishes.week, wishes.levels, wishes.cards, wishes.retire, wishes.by
    if len(banks) < len(listed) and any(asked):
        raise InputError(f"{folder} has banks of its own: name the banks to export")
    return [Named(bank.name, bank) for bank in banks]


def _holds(folder: Path, listed: Collection[str], bank: Bank) -> bool:
    name = file_name(bank, "solutions")
    path = folder / "banks" / name
    is_there = f"banks/{name}" in listed and path.is_file()
    return is_there and path.read_bytes() == compact(deal_documents(bank)[name])


def _shelves(
    folder: Path, old: dict[str, Any] | None, banks: Sequence[Bank], wishes: Wishes
) -> list[dict[str, Any]]:
    shelves = {(shelf["game"], shelf["suits"]): shelf for shelf in (old or {}).get("banks", [])}
    for bank in banks:
        new = _shelf(bank, cards=wishes.cards)
        earlier = shelves.get((bank.game, bank.suits), new)
        if earlier["daily"] != new["daily"] and not wishes.force:
            raise InputError(
                f"{folder} has another bank of {_slot(bank)}, in {earlier['deals']}; "
                "use --force to replace it, and so its daily deals"
            )
        shelves[bank.game, bank.suits] = new
    return list(shelves.values())


def _with_files(
    listing: dict[str, Any], folder: Path, pages: Iterable[str], planned: dict[Path, bytes]
) -> dict[str, Any]:
    """Add what the game must keep to play offline, each file's hash, and a digest of them all."""
    shelved = {
        str(shelf[key]) for shelf in listing["banks"] for key in _SHELF_FILES if key in shelf
    }
    files = _contents(folder, sorted({*pages, *shelved, _LEVELS}), planned)
    listing = {key: value for key, value in listing.items() if key != "levels"}
    levels = _LEVELS if _LEVELS in files else None
    hashes = {name: _hash(content) for name, content in files.items()}
    return listing | present(levels=levels, files=list(files), hashes=hashes, digest=_digest(files))


def _contents(folder: Path, names: Iterable[str], planned: dict[Path, bytes]) -> dict[str, bytes]:
    """Of those that are in the folder, or are about to be."""
    paths = {name: folder / name for name in names}
    return {
        name: planned[path] if path in planned else path.read_bytes()
        for name, path in paths.items()
        if path in planned or path.is_file()
    }


def _digest(files: dict[str, bytes]) -> str:
    return _hash(" ".join(f"{name} {_hash(files[name])}" for name in sorted(files)).encode())


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
