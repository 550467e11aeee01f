"""Joining a studio's table of results to a bank."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from spiderbank_bank.drawing import check_plot_path
from spiderbank_bank.files import locked, prepare_folder
from spiderbank_bank.model import RESULT_KEYS, Bank
from spiderbank_bank.opening import BankLike, is_ready_made, open_bank
from spiderbank_bank.results.blend import blended
from spiderbank_bank.results.tally import tally
from spiderbank_bank.storage import bank_target, read_bank_file, write_bank
from spiderbank_solver.checks import check_path, check_switch
from spiderbank_solver.errors import InputError, quote
from spiderbank_solver.input.text import PathLike

_ROWS = ("used", "unmatched", "other_games", "no_result")


def results(
    bank: BankLike,
    file: PathLike,
    *,
    out: PathLike | None = None,
    plot: PathLike | None = None,
    id_column: str | None = None,
    won_column: str | None = None,
    encoding: str | None = None,
    force: bool = False,
) -> dict[str, Any]:
    """Store `won_by_players` in a bank file, or in a copy at `out`, and return the report.

    `file` is a table with a row for each game played, or with totals. It replaces earlier results.
    A ready-made bank, or a `Bank`, is stored only if there is an `out`.
    """
    import numpy as np  # only now, to keep start-up quick

    from spiderbank_bank.results import report, statistics

    file, force = check_path("results", file), check_switch("force", force)
    for option, text in (
        ("id column", id_column),
        ("won column", won_column),
        ("encoding", encoding),
    ):
        if text is not None and not (isinstance(text, str) and text.isprintable()):
            raise InputError(f"the {option} must be a name, not {quote(text)}")
    picture = None if plot is None else check_plot_path(plot)
    name, opened = open_bank(bank)
    is_file = not isinstance(bank, Bank) and not is_ready_made(name)
    target = Path(name) if is_file else None
    if out is not None:
        target = bank_target(check_path("out", out), opened)
    _require_no_clash(name, opened)
    counted = tally(file, opened, id_column, won_column, encoding)
    plays, wins = np.array(counted.plays, float), np.array(counted.wins, float)
    fitted = statistics.fit(opened, plays, wins)
    deals = zip(opened.deals, counted.plays, counted.wins, strict=True)
    joined = replace(opened, results=fitted, deals=tuple(blended(fitted, *one) for one in deals))
    found: dict[str, Any] = {"path": target and str(target), "columns": counted.columns}
    found |= {"rows": {kind: counted.rows[kind] for kind in _ROWS}, "unmatched": counted.unmatched}
    found |= report.report(joined, plays, wins)
    if picture:
        report.plot(picture, joined, plays, wins, found)
    if target:
        _store(target, joined, force)
    return found


def _require_no_clash(name: str, bank: Bank) -> None:
    theirs = {key for entry in bank.deals for key in entry._extra or () if key in RESULT_KEYS}
    if theirs := theirs | ({"results"} & {*(bank._extra or ())}):
        raise InputError(f'{name} has a key "{min(theirs)}" of your own: give it another name')


def _store(path: Path, bank: Bank, force: bool) -> None:
    """Only results are replaced unasked, so a bank that grew meanwhile loses no deal."""
    prepare_folder(path.parent)
    with locked(path):
        if path.exists() and not force and _bare(read_bank_file(str(path))) != _bare(bank):
            raise InputError(f"{path} exists and is different: use --force to replace it")
        write_bank(path, bank)


def _bare(bank: Bank) -> Bank:
    deals = tuple(replace(entry, won_by_players=None, plays=None) for entry in bank.deals)
    return replace(bank, results=None, deals=deals)
