"""Joining banks from separate seed ranges."""

import os
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from spiderbank_bank.model import EXPLICIT, Bank
from spiderbank_bank.opening import read_bank
from spiderbank_bank.results.blend import with_predictions
from spiderbank_bank.run.workers import check_jobs
from spiderbank_bank.storage import bank_target, check_deal_count, write_new_bank
from spiderbank_bank.verifying import require_sound
from spiderbank_solver.checks import check_path, check_several, check_switch
from spiderbank_solver.errors import InputError
from spiderbank_solver.input.text import PathLike

_WORDS = {"deal": "rule for deals", "runs": "rule for runs", "tiers": "calibration"}


def merge(
    paths: Sequence[PathLike], *, out: PathLike, force: bool = False, jobs: int | None = 1
) -> Path:
    """Join banks into the file or folder `out`, and return the file.

    Deals keep the order of `paths`, so a calendar made from the first bank keeps its dates.
    """
    out, force = check_path("out", out), check_switch("force", force)
    paths, jobs = check_several("paths", paths), check_jobs(jobs)
    if len(paths) < 2:
        raise InputError("merging needs two banks or more")
    banks = [read_bank(path) for path in paths]
    merged = banks[0]
    for path, bank in zip(paths[1:], banks[1:], strict=True):
        if fault := _mismatch(merged, bank):
            raise InputError(f"{os.fspath(path)} does not match {os.fspath(paths[0])}: {fault}")
        merged = replace(
            merged,
            scans=tuple(sorted(merged.scans + bank.scans, key=lambda scan: scan.first)),
            results=merged.results or bank.results,
            dropped=merged.dropped + bank.dropped,
            deals=merged.deals + bank.deals,
            _extra={**(bank._extra or {}), **(merged._extra or {})} or None,
        )
    merged = with_predictions(merged)
    check_deal_count(len(merged.deals))
    for path, bank in zip(paths, banks, strict=True):
        require_sound(bank, os.fspath(path), jobs=jobs)
    target = bank_target(out, merged)
    write_new_bank(target, merged, force=force)
    return target


def _mismatch(first: Bank, other: Bank) -> str | None:
    ours, theirs = (
        {"game": bank.game, "suits": bank.suits, **asdict(bank.rules)}
        | {"numbering": bank.numbering, "tier": bank.tier, "grader": bank.grader}
        for bank in (first, other)
    )
    for key, value in theirs.items():
        if value != ours[key]:
            advice = " (the grade command adds grades)" if key == "grader" else ""
            return f"its {_WORDS.get(key, key)} is {value}, not {ours[key]}{advice}"
    if first.playtest != other.playtest:
        return "they were not playtested alike (the playtest command, with --force, does it anew)"
    if first.numbering == EXPLICIT:
        return "explicit banks have no seed ranges; join the files of deals and generate again"
    for scan in other.scans:
        for held in first.scans:
            if scan.first <= held.last and held.first <= scan.last:
                return f"seeds {scan.first} to {scan.last} overlap {held.first} to {held.last}"
    return None
