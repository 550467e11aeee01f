"""Train the lookahead's network by self-play, and keep it only if it beats the present one.

    scripts/python scripts/train_network.py spider-4suit --rounds 2000

The same options give the same network, with any number of jobs. Run it again to resume it. It
trains on shuffles of its own, compares on seeds from 100,000 up and calibrates from 500,000 up.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean

import click
from fit_chances import FIRST_SEED as CALIBRATION_SEED
from training.calibration import calibrated
from training.games import play_games
from training.gate import compare
from training.networks import read_network, write_network
from training.run import SHARES, Run, Settings, random_network

from spiderbank_solver.data_files import DATA, data_file
from spiderbank_solver.game.catalog import READY
from spiderbank_solver.kernel.jit import Record
from spiderbank_solver.limits import HINT_BUDGET

_GATE_SEED = 100_000
_SECONDS_PER_SAVE = 120
_COUNT, _FILE = click.IntRange(1), click.Path(exists=True, dir_okay=False, path_type=Path)


def _train(run: Run, folder: Path, jobs: int) -> Record:
    checkpoint, rounds = folder / "checkpoint.npz", run.settings.rounds
    folder.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        run.resume(checkpoint)
        click.echo(f"Resuming after round {run.rounds_done}.")
    won, saved = [], time.monotonic()
    with ThreadPoolExecutor(jobs) as threads:
        while run.rounds_done < rounds:
            won.append(run.play_round(threads))
            if run.rounds_done == rounds or time.monotonic() > saved + _SECONDS_PER_SAVE:
                run.save(checkpoint)
                write_network(folder / "candidate.json", run.network())
                click.echo(f"Round {run.rounds_done} of {rounds}: won {mean(won):.1%} in training.")
                won, saved = [], time.monotonic()
    return run.network()


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("game", type=click.Choice(list(READY)))
@click.option("--seed", default=1, type=click.IntRange(0))
@click.option("--rounds", default=1000, type=_COUNT, help="Of 100 games each.")
@click.option("--budget", default=300, type=_COUNT, help="Nodes for each plan in training.")
@click.option("--rate", default=2.5e-4, help="Adam's first step. It falls to a twentieth.")
@click.option("--reuse", default=3, type=_COUNT, help="How often a sample is learned from.")
@click.option("--long-share", default=0.01, help="Of plans, searched again to teach the steps.")
@click.option("--start", type=_FILE, help="Begin from this network, not the present one.")
@click.option("--fresh", is_flag=True, help="Begin from random weights.")
@click.option("--gate-deals", default=4000, type=_COUNT, help="For the comparison.")
@click.option("--gate-budget", default=2000, type=_COUNT, help="Nodes for each hint in it.")
@click.option("--calibration-deals", default=1000, type=click.IntRange(0))
@click.option("--calibration-budget", default=HINT_BUDGET, type=_COUNT)
@click.option("--jobs", default=SHARES, type=_COUNT, help="Threads.")
@click.option("--folder", type=Path, help="For the checkpoint. [default: build/GAME-SEED]")
@click.option("--network", "present", type=_FILE, help="The one to beat. [default: the shipped]")
def main(
    game: str, seed: int, rounds: int, budget: int, rate: float, reuse: int, long_share: float,
    start: Path | None, fresh: bool, gate_deals: int, gate_budget: int, calibration_deals: int,
    calibration_budget: int, jobs: int, folder: Path | None, present: Path | None,
) -> None:  # fmt: skip
    if fresh and start:
        raise click.UsageError("give --fresh or --start, not both")
    rules, kept = READY[game], present or DATA / f"{game}-network.json"
    present = present or data_file(game, "network")
    first = random_network(seed) if fresh else read_network(start or present)
    run = Run(Settings(game, seed, rounds, budget, rate, reuse, long_share), first)
    candidate = _train(run, folder or Path("build", f"{game}-{seed}"), jobs)

    def wins(network: Record) -> list[bool]:
        seeds = range(_GATE_SEED, _GATE_SEED + gate_deals)
        return [one.won for one in play_games(network, rules, seeds, gate_budget, jobs)]

    click.echo(comparison := compare(wins(candidate), wins(read_network(present))))
    if not comparison.is_better:
        click.echo(f"That may be luck, so {present.name} stays as it is.")
        return
    seeds = range(CALIBRATION_SEED, CALIBRATION_SEED + calibration_deals)
    games = list(play_games(candidate, rules, seeds, calibration_budget, jobs))
    candidate["chances"] = calibrated(games)
    click.echo(f"It won {sum(one.won for one in games)} of {len(games)} games for calibration.")
    write_network(kept, candidate)
    click.echo(f"The candidate is now {kept}.")


if __name__ == "__main__":
    main()
