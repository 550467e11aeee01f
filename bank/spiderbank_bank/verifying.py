"""Checking all that a bank claims, with the reference rules alone. Numba is never loaded."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from spiderbank_bank.grades.tiers import GRADER, tier_of
from spiderbank_bank.model import EXPLICIT, Bank, Entry, Playtest, label, passed_over
from spiderbank_bank.opening import read_bank
from spiderbank_bank.run.workers import check_jobs, local_workers
from spiderbank_solver.errors import InputError
from spiderbank_solver.game.history import winning_score
from spiderbank_solver.game.notation import parse_moves
from spiderbank_solver.game.position import Position
from spiderbank_solver.game.rules import why_no_win
from spiderbank_solver.input.text import PathLike

_DEALS_PER_TASK = 200


def verify(bank: Bank | PathLike, *, jobs: int | None = 1) -> list[str]:
    """Deal and replay every entry, and check the header. Returns the faults, if any."""
    jobs = check_jobs(jobs)
    bank = bank if isinstance(bank, Bank) else read_bank(bank)
    parts = [
        replace(bank, scans=(), deals=bank.deals[start : start + _DEALS_PER_TASK])
        for start in range(0, len(bank.deals), _DEALS_PER_TASK)
    ]
    with local_workers(max(min(jobs, len(parts)), 1)) as workers:
        faults = [fault for part in workers.executor.map(_entry_faults, parts) for fault in part]
    return [*faults, *_repeats(bank), *_header_faults(bank)]


def require_sound(bank: Bank, name: object, *, jobs: int | None = 1) -> None:
    """Nothing is built on a bank that fails, so that a fault cannot spread."""
    if faults := verify(bank, jobs=jobs):
        raise InputError(f"{name} fails verification: {faults[0]}")


def _entry_faults(bank: Bank) -> list[str]:
    faults = []
    for entry in bank.deals:
        position = bank.position(entry)
        if position.rules != bank.rules:
            faults.append(f"{label(entry)}: its position is not of the header's game and rules")
        elif position.has_unknown_cards:
            faults.append(f"{label(entry)}: its position has unknown cards")
        elif fault := why_no_win(position, entry.solution):
            faults.append(f"{label(entry)}: {fault}")
        elif bank.playtest:
            faults += [
                f"{label(entry)}: {f}" for f in _playtest_faults(bank.playtest, entry, position)
            ]
        if bank.tier and entry.tier != bank.tier:
            faults.append(f"{label(entry)}: it is not {bank.tier}, as the header says")
        if bank.grader == GRADER:
            if entry.grade is None:
                faults.append(f"{label(entry)}: it has no grade, though the header names a grader")
            elif entry.tier != tier_of(bank.rules, entry.grade):
                faults.append(f"{label(entry)}: a grade of {entry.grade} is not {entry.tier}")
    return faults


def _playtest_faults(playtest: Playtest, entry: Entry, position: Position) -> Iterator[str]:
    if entry.chance is None:
        yield "it has no chance, though the header names a playtest"
        return
    if entry.chance < (playtest.min_chance or 0):
        yield f"its chance is below {playtest.min_chance}, the least that the header allows"
    if entry.chance == 0:
        if (entry.par, entry.fair_solution) != (None, None):
            yield "it has a par or a fair solution, though its chance is 0"
    elif entry.par is None or entry.fair_solution is None:
        yield "it lacks a par or a fair solution, though its chance is above 0"
    elif fault := why_no_win(position, entry.fair_solution):
        yield f"its fair solution: {fault}"
    elif (score := winning_score(position, len(parse_moves(entry.fair_solution)))) < entry.par:
        yield f"its fair solution scores {score}, short of its par of {entry.par}"


def _repeats(bank: Bank) -> Iterator[str]:
    counts = Counter(str(entry.key) for entry in bank.deals)
    for entry in bank.deals:
        if (count := counts.pop(str(entry.key), 1)) > 1:
            yield f"{label(entry)}: it is repeated, {count} times in all"


def _header_faults(bank: Bank) -> Iterator[str]:
    scans = sorted(bank.scans, key=lambda scan: scan.first)
    for earlier, later in pairwise(scans):
        if later.first <= earlier.last:
            yield f"header: the scans from {earlier.first} and from {later.first} overlap"
    seeds = sorted(entry.seed for entry in bank.deals if entry.seed is not None)
    for scan in scans:
        place = f"header: the scan from {scan.first} to {scan.last}"
        total = scan.won + scan.lost + scan.unknown + passed_over(scan)
        if total != scan.last - scan.first + 1:
            yield f"{place} accounts for {total} deals"
        held = bisect_right(seeds, scan.last) - bisect_left(seeds, scan.first)
        if bank.numbering != EXPLICIT and not scan.won - bank.dropped <= held <= scan.won:
            yield f"{place} says {scan.won} won, but the bank holds {held} of its seeds"
    firsts = [scan.first for scan in scans]
    for seed in seeds:
        if (index := bisect_right(firsts, seed)) == 0 or seed > scans[index - 1].last:
            yield f"seed {seed}: it lies outside every scan in the header"
    won = sum(scan.won for scan in scans)
    if (bank.numbering == EXPLICIT or bank.dropped) and won != len(bank.deals) + bank.dropped:
        less = f" and {bank.dropped} were dropped" if bank.dropped else ""
        yield f"header: the scans say {won} won{less}, but the bank holds {len(bank.deals)} deals"
