"""Checks `won_by_players` and `difficulty` on games that had no part in them.

    scripts/python benchmarks/results.py

No people are involved. Each simulated player opens with some careless moves, then follows the
lookahead with tastes and a budget of its own, and gives up on a game that outlasts its patience.
"""

import random
import subprocess
import sys
import tempfile
from dataclasses import replace
from itertools import product
from pathlib import Path

import click
import numpy as np

import spiderbank as sb
from spiderbank_bank.difficulty import difficulty
from spiderbank_bank.results.blend import predicted
from spiderbank_bank.results.statistics import pairs_in_order
from spiderbank_solver.host.playing import play_varied
from spiderbank_solver.limits import never_stop

# Careless moves, nodes a move, and patience as moves a card.
_SKILLS = {"novice": (6, 1, 1.15), "regular": (2, 400, 1.5), "expert": (0, 2000, 5.0)}
_POPULATIONS = {"casual": (70, 25, 5), "keen": (15, 45, 40)}
_CHECKS = ("speed", "blend", "ties")
_SEEN = (0, 1, 3, 10, 30)
_HELD_OUT = 30
_FIRST_PLAYER = 1000
"""Beyond the playtests of the ready-made banks."""
_TIMED = """import spiderbank as sb, sys, time, timing
sb.results("spider-2suit", sys.argv[1])
print(f"{time.process_time():.1f} CPU seconds, {timing.peak_megabytes()} MB")"""


def wins(position: sb.Position, population: str, dice: random.Random) -> tuple[bool, bool]:
    """Whether a player would win by playing on, and whether it does within its patience."""
    careless, budget, patience = dice.choices([*_SKILLS.values()], _POPULATIONS[population])[0]
    cards = len(position.stock) + sum(len(down) + len(up) for down, up in position.columns)
    for _ in range(dice.randint(0, careless)):
        if moves := sb.legal_moves(position):
            position = sb.play(position, dice.choice(moves))
    player = _FIRST_PLAYER + dice.randrange(9000)
    line = play_varied(position, player, budget=budget, pause=never_stop)
    return bool(line), line is not None and len(line) <= patience * cards * dice.uniform(0.8, 1.2)


def outcomes(bank: sb.Bank, population: str, games: int) -> np.ndarray:
    dice = random.Random(f"{bank.name} {population}")
    starts = map(bank.position, bank.deals)
    return np.array([[wins(start, population, dice) for _ in range(games)] for start in starts])


def check_blend(bank: sb.Bank, population: str, folder: Path) -> None:
    won = outcomes(bank, population, max(_SEEN) + _HELD_OUT)[..., 1]
    seen = np.resize(_SEEN, len(won))  # as in a real log, some deals are played far more
    seen_wins = np.array([row[:count].sum() for row, count in zip(won, seen, strict=True)])
    rows = (f"{e.seed},{n},{w}\n" for e, n, w in zip(bank.deals, seen, seen_wins, strict=True))
    (folder / "plays.csv").write_text("seed,plays,wins\n" + "".join(rows))
    found = sb.results(bank, folder / "plays.csv", out=folder, force=True)
    joined = sb.read_bank(found["path"])
    assert joined.results
    deals = joined.deals
    guesses = {
        "blend": np.array([entry.won_by_players for entry in deals]),
        "raw": np.where(seen, seen_wins / np.maximum(seen, 1), found["won"]),
        "prediction": np.array([predicted(joined.results, entry) for entry in deals]),
        "chance": np.array([entry.chance for entry in deals]),
    }
    errors = {
        name: ((won[:, -_HELD_OUT:].T - guess) ** 2).mean(0) for name, guess in guesses.items()
    }
    click.echo(f"{bank.name}, {population} players, who won {won.mean():.0%}: Brier scores")
    for count in _SEEN:
        scores = (f"{name} {error[seen == count].mean():.3f}" for name, error in errors.items())
        click.echo(f"  {count:2} plays seen: {', '.join(scores)}")
    click.echo(
        f"  all: {', '.join(f'{name} {error.mean():.3f}' for name, error in errors.items())}"
    )
    for name in ("raw", "prediction", "chance"):
        lead = errors[name] - errors["blend"]
        click.echo(
            f"  lead over {name}: {lead.mean():.4f} +- {1.96 * lead.std() / len(lead) ** 0.5:.4f}"
        )


def check_ties(deals: int, games: int) -> None:
    bank = sb.shipped_bank("spider", 1)
    bank = replace(bank, deals=tuple(e for e in bank.deals if e.chance == 1)[-deals:])
    figures = {
        "difficulty": np.array([difficulty(bank, entry) for entry in bank.deals], float),
        "par": -np.array([entry.par for entry in bank.deals], float),
    }
    click.echo(f"{len(bank.deals)} deals of {bank.name} with a chance of 1, and casual players")
    results = outcomes(bank, "casual", games).sum(1).T.astype(float)
    for manner, won in zip(("play on", "give up"), results, strict=True):
        for name, figure in figures.items():
            quarters = np.array_split(won[figure.argsort(kind="stable")], 4)
            losses = ", ".join(f"{1 - part.mean() / games:.1%}" for part in quarters)
            area = pairs_in_order(-figure, np.full(len(won), float(games)), won)
            click.echo(f"  who {manner}, by quarters of {name}: lost {losses}; {area}")


def check_speed(folder: Path) -> None:
    dice = random.Random(1)
    for rows in (10**4, 10**6):
        with open(folder / "log.csv", "w") as file:
            file.write("player,seed,won\n")
            file.writelines(
                f"p{n},{dice.randint(1, 1000)},{dice.randint(0, 1)}\n" for n in range(rows)
            )
        click.echo(f"{rows:,} rows: ", nl=False)
        words = [sys.executable, "-c", _TIMED, str(folder / "log.csv")]
        subprocess.run(words, cwd=Path(__file__).parent, check=True)


@click.command(help=__doc__)
@click.option("--deals", default=300)
@click.argument("checks", nargs=-1, type=click.Choice(_CHECKS))
def main(deals: int, checks: tuple[str, ...]) -> None:
    checks = checks or _CHECKS
    with tempfile.TemporaryDirectory() as name:
        if "speed" in checks:
            check_speed(Path(name))
        for suits, population in product((1, 2), _POPULATIONS) if "blend" in checks else ():
            bank = sb.shipped_bank("spiderette", suits)
            check_blend(replace(bank, deals=bank.deals[:deals]), population, Path(name))
    if "ties" in checks:
        check_ties(deals, 20)


if __name__ == "__main__":
    main()
