"""A run of training: rounds of play and of learning, which its settings alone decide."""

import json
from concurrent.futures import Executor
from dataclasses import asdict, dataclass
from pathlib import Path

import click
import numpy as np

from spiderbank_solver.game.catalog import READY
from spiderbank_solver.game.numbering import our_deal
from spiderbank_solver.kernel.jit import Array, Record, allocate
from spiderbank_solver.kernel.lookahead.features import HEADS, RATED_ROWS
from spiderbank_solver.kernel.lookahead.steps import STEP_SCALE
from spiderbank_solver.kernel.lookahead.workspace import NETWORK, SCALE_BITS
from spiderbank_solver.limits import MAX_SEED
from training.calibration import calibrated
from training.learning import BATCH, LAYERS, LEARNER, MEMORY, flat, learn, set_targets
from training.self_play import GOES_ON, SelfPlayer

FIRST_SEED = 1_000_000
SHARES = 2
"""A round's games are split in this many parts, however many threads play them."""
_GAMES_PER_SHARE = 25
_PEEKING_SHARE = 0.06
_ROUNDS_PER_RATING = 20
"""How often the old samples' targets are brought up to date."""
_SAVED = ("weights", "mean", "square", "average", "written")


@dataclass(frozen=True)
class Settings:
    game: str
    """The key of a ready game."""
    seed: int
    rounds: int
    budget: int
    rate: float
    reuse: int


def random_network(seed: int) -> Record:
    network, generator = allocate(NETWORK), np.random.default_rng(seed)
    for layer, spread in (("column_in", 50), ("column_out", 100), ("table_in", 25)):
        network[layer] = generator.normal(0, spread, network[layer].shape)
    network["heads"] = generator.normal(0, 100, network["heads"].shape[1])
    network["steps"] = -STEP_SCALE // 4
    return network


class Run:
    def __init__(self, settings: Settings, start: Record) -> None:
        self.settings, self.rounds_done = settings, 0
        self._learner = learner = allocate(LEARNER)
        self._players = [SelfPlayer(settings.budget) for _ in range(SHARES)]
        self._steps = (start["steps"] / STEP_SCALE).astype(np.float32)
        for layer in LAYERS:
            learner["weights"][layer] = learner["average"][layer] = start[layer] / 2**SCALE_BITS
        learner["columns"], flat(learner, "square")[:] = len(READY[settings.game].heights), 0.1

    def network(self) -> Record:
        network = allocate(NETWORK)
        for layer in LAYERS:
            network[layer] = np.rint(self._learner["average"][layer] * 2**SCALE_BITS)
        # A studio's game may borrow it and have more rows of stock than this one has.
        last = 3 * min(len(READY[self.settings.game].stock_lengths) - 1, RATED_ROWS)
        for layer in ("table_in", "heads", "head_bias"):
            for head in range(last + 3, HEADS):
                network[layer][head] = network[layer][last + head % 3]
        network["steps"], network["chances"] = np.rint(self._steps * STEP_SCALE), calibrated([])
        return network

    def play_round(self, threads: Executor) -> float:
        """Play some games and learn from them. Returns the share that were won."""
        settings, learner, network = self.settings, self._learner, self.network()

        def play(share: int) -> tuple[Array, Array]:
            generator = np.random.default_rng([settings.seed, self.rounds_done, share])
            deals = [
                (our_deal(READY[settings.game], seed), generator.random() < _PEEKING_SHARE)
                for seed in generator.integers(FIRST_SEED, MAX_SEED, _GAMES_PER_SHARE).tolist()
            ]
            return self._players[share].play(network, self._steps, deals)

        shares, steps = zip(*threads.map(play, range(SHARES)), strict=True)
        samples, self._steps = np.concatenate(shares), np.mean(steps, axis=0)
        before = int(learner["written"])
        learner["written"] = written = before + len(samples)
        learner["samples"][np.arange(before, written) % MEMORY] = samples
        oldest = max(written // 5, written - MEMORY)  # the earliest games were another player's
        set_targets(learner, before, written, False)
        if self.rounds_done % (_ROUNDS_PER_RATING + self.rounds_done // 200 * 10) == 0:
            set_targets(learner, oldest, written, True)
        generator = np.random.default_rng([settings.seed, self.rounds_done, SHARES])
        # A small memory would be learned by heart.
        batches = min(settings.reuse * len(samples), written // 10) // BATCH + 1
        rate = settings.rate * (1 - 0.9 * self.rounds_done / settings.rounds)
        learn(learner, generator.integers(oldest, written, (batches, BATCH)), rate)
        self.rounds_done += 1
        return float(np.mean(samples["result"][samples["result"] != GOES_ON] == 1))

    def save(self, path: Path) -> None:
        learner, draft = self._learner, path.with_suffix(".draft")
        with draft.open("wb") as file:
            np.savez(
                file,
                settings=json.dumps(asdict(self.settings)),
                rounds_done=self.rounds_done,
                steps=self._steps,
                samples=learner["samples"][: learner["written"]],
                **{field: learner[field] for field in _SAVED},
            )
        draft.replace(path)

    def resume(self, path: Path) -> None:
        with np.load(path) as saved:
            if (settings := json.loads(str(saved["settings"]))) != asdict(self.settings):
                raise click.ClickException(f"{path} is from a run with other settings: {settings}")
            self.rounds_done, self._steps = int(saved["rounds_done"]), saved["steps"]
            samples = saved["samples"]
            self._learner["samples"][: len(samples)] = samples
            for field in _SAVED:
                self._learner[field] = saved[field]
