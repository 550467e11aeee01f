"""Tune the one-move scorer by evolution strategies, on seeds from 100,000 up.

    scripts/python scripts/tune_scorer.py wisp-4suit

With no game named it tunes them all. Run build_engine.py afterwards, for the browser kit.
"""

import json
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray
from training.scorer import FULL_PROGRESS, load, play_out, scorer_weights

from spiderbank_solver.data_files import DATA
from spiderbank_solver.game.catalog import READY
from spiderbank_solver.game.numbering import our_deal
from spiderbank_solver.kernel.scorer.workspace import SCORER_TERMS

FIRST_SEED = 100_000
_LARGEST = 400
"""Keeps every sum of terms well below the scorer's price for an empty column when closing."""
_LARGEST_RUN_SQUARE = 40


def _bounded(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    """In whatever way it is tuned, a join in suit must beat one out of suit, and that a misfit."""
    terms = dict(zip(SCORER_TERMS, np.clip(weights, 0, _LARGEST), strict=True))
    terms["off_suit"] = max(terms["off_suit"], 1)
    terms["misfit"] = max(terms["misfit"], terms["off_suit"] + 1)
    terms["run_square"] = min(terms["run_square"], _LARGEST_RUN_SQUARE)
    return np.array(list(terms.values()))


def tune(game: str, steps: int, deals: int) -> dict[str, int]:
    generator = np.random.default_rng(0)
    weights = np.array(scorer_weights(game), float)
    for step in range(steps):
        spread, gradient, wins = 1.5 + 0.25 * weights, np.zeros_like(weights), 0
        for seed in generator.integers(FIRST_SEED, 2**32, deals):
            load(our_deal(READY[game], int(seed)), peek=bool(seed % 3 == 0))
            noise = generator.normal(size=len(weights))
            for sign in (1, -1):
                trial = tuple(np.rint(_bounded(weights + sign * spread * noise)).astype(int))
                reached = play_out(trial)
                gradient += sign * noise * ((reached == FULL_PROGRESS) + reached / FULL_PROGRESS)
                wins += reached == FULL_PROGRESS
        size = 0.3 * (1 - 0.9 * step / steps) / (gradient.std() + 1e-9)
        weights = _bounded(weights + size * spread * gradient)
    click.echo(f"{game}: won {wins / (2 * deals):.3f} in the last step")
    return dict(zip(SCORER_TERMS, np.rint(weights).astype(int).tolist(), strict=True))


@click.command(help=__doc__)
@click.option("--steps", default=40)
@click.option("--deals", default=1500, help="Deals a step.")
@click.option("--out", type=Path, default=DATA / "scorer.json", help="The file to write.")
@click.argument("games", nargs=-1, type=click.Choice(list(READY)))
def main(games: tuple[str, ...], steps: int, deals: int, out: Path) -> None:
    weights = json.loads((DATA / "scorer.json").read_text(encoding="utf-8"))
    weights |= {game: tune(game, steps, deals) for game in games or READY}
    out.write_text(f"{json.dumps(weights, indent=2)}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
