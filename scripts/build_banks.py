"""Rebuild the ready-made banks: all of them, or those named.

    scripts/python scripts/build_banks.py [wisp-4suit]...

Daily deals are picked by their place in a bank. A stronger solver would add seeds and so move
them, and therefore the seeds that are there stay: this only finds their solutions again, and keeps
whichever is shorter. A bank is playtested again if its player has changed. Delete a bank to have it
made anew. For a game that has no cut-offs in grades/tiers.py, it prints some and makes no bank.
"""

import tempfile
from dataclasses import replace

import click

import spiderbank as sb
from spiderbank_bank.calibrating import FIRST_SEED, quartiles
from spiderbank_bank.grades.tiers import CUT_OFFS
from spiderbank_bank.playtest.players import new_playtest
from spiderbank_bank.shipped import FOLDER
from spiderbank_bank.storage import write_bank
from spiderbank_bank.verifying import require_sound
from spiderbank_solver.game.catalog import READY

_NEW_BANK_DEALS = 500
_SHORTEN = 2
_GAMES_BY_RUNS = {8: 20, 4: 50}


def with_shorter_solution(bank: sb.Bank, entry: sb.Entry) -> sb.Entry:
    found = sb.solve(bank.position(entry), budget=bank.scans[-1].budget, shorten=_SHORTEN).solution
    is_shorter = found is not None and len(found.split()) < len(entry.solution.split())
    return replace(entry, solution=found) if found and is_shorter else entry


def measured_cut_offs(rules: sb.Rules, jobs: int | None) -> tuple[float, ...]:
    with tempfile.TemporaryDirectory() as folder:
        (made,) = sb.generate(
            rules.name,
            rules.suits,
            count=_NEW_BANK_DEALS,
            start_seed=FIRST_SEED,
            shorten=0,
            out=folder,
            jobs=jobs,
        )
    return quartiles([entry.grade or 0 for entry in made.bank.deals])


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(READY)))
@click.option("--solve/--no-solve", default=True, help="Look for shorter solutions.")
@click.option("--playtest/--no-playtest", default=True)
@click.option("--jobs", type=int)
def main(names: tuple[str, ...], solve: bool, playtest: bool, jobs: int | None) -> None:
    for name in names or READY:
        rules, path = READY[name], FOLDER / f"{name}.json"
        if name not in CUT_OFFS:
            click.echo(f'"{name}": {measured_cut_offs(rules, jobs)},')
            continue
        if not path.exists():
            count = _NEW_BANK_DEALS
            sb.generate(
                rules.name, rules.suits, count=count, out=FOLDER, shorten=_SHORTEN, jobs=jobs
            )
        elif solve:
            bank = sb.read_bank(path)
            bank = replace(bank, deals=tuple(with_shorter_solution(bank, e) for e in bank.deals))
            require_sound(bank, path)
            write_bank(path, bank)
        if playtest:
            games = _GAMES_BY_RUNS[len(rules.pack)]
            is_stale = sb.read_bank(path).playtest != new_playtest(rules, games)
            sb.playtest(path, games=games, force=is_stale, jobs=jobs, progress=True)
        click.echo(path.name)


if __name__ == "__main__":
    main()
