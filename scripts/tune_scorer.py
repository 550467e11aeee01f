"""Tune the one-move scorer by evolution strategies, on seeds from 100,000 up.

    scripts/python scripts/tune_scorer.py

It writes the weights for Python and, as a module, for the browser kit.
"""

import json
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray

from spiderbank_solver.data_files import DATA
from spiderbank_solver.game.catalog import GAMES, SUIT_COUNTS
from spiderbank_solver.game.numbering import deal
from spiderbank_solver.kernel.scorer.host import FULL_PROGRESS, play_out
from spiderbank_solver.kernel.scorer.weights import scorer_weights
from spiderbank_solver.kernel.scorer.workspace import SCORER_TERMS

FIRST_SEED = 100_000
_KIT = Path(__file__).parent.parent / "spiderbank" / "web" / "kit"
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


def tune(game: str, suits: int, steps: int, deals: int) -> dict[str, int]:
    generator = np.random.default_rng(0)
    weights = np.array(scorer_weights(game, suits), float)
    for step in range(steps):
        spread, gradient, wins = 1.5 + 0.25 * weights, np.zeros_like(weights), 0
        for seed in generator.integers(FIRST_SEED, 2**32, deals):
            position, noise = deal(game, suits, int(seed)), generator.normal(size=len(weights))
            for sign in (1, -1):
                trial = tuple(np.rint(_bounded(weights + sign * spread * noise)).astype(int))
                reached = play_out(position, peek=bool(seed % 3 == 0), weights=trial)
                gradient += sign * noise * ((reached == FULL_PROGRESS) + reached / FULL_PROGRESS)
                wins += reached == FULL_PROGRESS
        size = 0.3 * (1 - 0.9 * step / steps) / (gradient.std() + 1e-9)
        weights = _bounded(weights + size * spread * gradient)
    click.echo(f"{game}, {suits} suits: won {wins / (2 * deals):.3f} in the last step")
    return dict(zip(SCORER_TERMS, np.rint(weights).astype(int).tolist(), strict=True))


@click.command(help=__doc__)
@click.option("--steps", default=40)
@click.option("--deals", default=1500, help="Deals a step.")
@click.option("--out", type=Path, help="Write both files here, not over the shipped ones.")
def main(steps: int, deals: int, out: Path | None) -> None:
    tuned = {game: {n: tune(game, n, steps, deals) for n in SUIT_COUNTS} for game in GAMES}
    text = json.dumps(tuned, indent=2)
    ((out or DATA) / "scorer.json").write_text(f"{text}\n", encoding="utf-8")
    note = "// The weights in the solver's data/scorer.json. scripts/tune_scorer.py writes both."
    module = f"{note}\nexport const WEIGHTS = {text};\n"
    ((out or _KIT) / "weights.js").write_text(module, encoding="utf-8")


if __name__ == "__main__":
    main()
