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
from spiderbank_solver.kernel.lookahead.workspace import NETWORK, SCALE_BITS
from training.calibration import calibrated
from training.learning import BATCH, LAYERS, LEARNER, MEMORY, WEIGHTS, add_slopes
from training.pacing import STEP_LAYERS, STEP_WEIGHTS
from training.player import aligned_record
from training.self_play import GAMES, SelfPlayer

SHARES = 2
"""A round's games are split in this many parts, however many threads play them."""
_DECAY = 0.05
_AVERAGING = 0.001
"""An average of the weights plays, since a search would exploit their noise."""
_STEP_RATE = 0.004
_STEP_SPREADS = {"step_in": 0.6, "step_out": 1.3}
"""Their loss has no floor, so they would grow until every step is the longest or the shortest."""
_UNCALIBRATED = calibrated([])


@dataclass(frozen=True)
class Settings:
    game: str
    """The key of a ready game."""
    seed: int
    rounds: int
    budget: int
    rate: float
    reuse: int
    long_share: float


def random_network(seed: int) -> Record:
    network, generator = allocate(NETWORK), np.random.default_rng(seed)
    spreads = {"column_in": 50, "table_in": 25, "whole_suit": 300}
    for layer in (*LAYERS, *STEP_LAYERS):
        network[layer] = generator.normal(0, spreads.get(layer, 80), network[layer].shape)
    network["heads"], network["step_out"] = network["heads"][0], 400
    return network


def _as_floats(network: Record, layers: tuple[str, ...]) -> Array:
    return np.concatenate([network[name].ravel() for name in layers]) / np.float32(2**SCALE_BITS)


def _descend(state: Array, slope: Array, rate: float, floor: float) -> None:
    """One step of Adam. `state` has the weights, and the means of the slope and of its square."""
    weights, mean, square = state
    mean += 0.1 * (slope - mean)
    square += 0.004 * (slope * slope - square)
    weights -= rate * mean / (np.sqrt(square) + floor)


def _rein_in(steps: Array) -> None:
    """Scaling a layer keeps the order of the moves."""
    layers = steps.view(STEP_WEIGHTS)[0]
    for name, spread in _STEP_SPREADS.items():
        layers[name] *= spread / max(np.sqrt(np.mean(layers[name] ** 2)), spread)


class Run:
    def __init__(self, settings: Settings, start: Record) -> None:
        rules = READY[settings.game]
        self.settings, self.rounds_done, self._written = settings, 0, 0
        self._learner = aligned_record(LEARNER)
        self._learner["columns"] = len(rules.heights)
        self._players = [
            SelfPlayer(our_deal(rules, 0), settings.budget, settings.long_share)
            for _ in range(SHARES)
        ]
        self._average = _as_floats(start, LAYERS)
        self._ratings, self._steps = (
            np.stack([weights, np.zeros_like(weights), np.ones_like(weights)])
            for weights in (self._average, _as_floats(start, STEP_LAYERS))
        )

    def network(self) -> Record:
        network = allocate(NETWORK)
        for weights, kind in ((self._average, WEIGHTS), (self._steps[0], STEP_WEIGHTS)):
            whole = np.rint(weights * 2**SCALE_BITS).view(kind)[0]
            for layer in kind.names or ():
                network[layer] = whole[layer]
        # A studio's game may borrow it and have more rows of stock than this one has.
        rows = min(len(READY[self.settings.game].stock_lengths) - 1, RATED_ROWS)
        for layer in ("table_in", "heads", "head_bias"):
            for head in range(3 * rows + 3, HEADS):
                network[layer][head] = network[layer][3 * rows + head % 3]
        network["supply_in"][rows - RATED_ROWS - 1 :] = network["supply_in"][rows - RATED_ROWS - 1]
        network["chances"] = _UNCALIBRATED
        return network

    def play_round(self, threads: Executor) -> float:
        """Play some games and learn from them. Returns the share that were won."""
        settings, network, before = self.settings, self.network(), self._written
        generator = np.random.default_rng([settings.seed, self.rounds_done])
        seeds = generator.integers(0, 2**63, SHARES).tolist()
        shares = threads.map(
            lambda player, seed: player.play(network, self._steps[0], seed), self._players, seeds
        )
        wins, played, slopes = zip(*shares, strict=True)
        for samples in played:
            places = np.arange(self._written, self._written + len(samples)) % MEMORY
            as_bytes = f"V{samples.itemsize}"  # NumPy would copy records field by field
            self._learner["samples"].view(as_bytes)[places] = samples.view(as_bytes)
            self._written += len(samples)
        slowing = 1 - 0.95 * self.rounds_done / settings.rounds
        _descend(self._steps, sum(slopes) + 1e-12, _STEP_RATE * slowing, 0.5)
        _rein_in(self._steps[0])
        # A small memory would be learned by heart.
        batches = min(settings.reuse * (self._written - before), self._written // 10) // BATCH + 1
        picks = generator.integers(max(self._written - MEMORY, 0), self._written, (batches, BATCH))
        self._learn(picks, settings.rate * slowing)
        self.rounds_done += 1
        return float(sum(wins) / (SHARES * GAMES))

    def _learn(self, batches: Array, rate: float) -> None:
        learner, weights = self._learner, self._ratings[0]
        slope = learner.base["slope"].view(np.float32)
        for picks in batches:
            learner.base["weights"].view(np.float32)[:] = weights
            learner["picks"], slope[:] = picks, 1e-12  # keeps the moments from going denormal
            add_slopes(learner)
            _descend(self._ratings, slope, rate, 0.02)
        weights *= 1 - _DECAY * rate * len(batches)
        self._average += (1 - (1 - _AVERAGING) ** len(batches)) * (weights - self._average)

    def save(self, path: Path) -> None:
        with (draft := path.with_suffix(".draft")).open("wb") as file:
            np.savez(
                file,
                settings=json.dumps(asdict(self.settings)),
                counts=(self.rounds_done, self._written),
                ratings=self._ratings,
                average=self._average,
                steps=self._steps,
                samples=self._learner["samples"][: self._written],
            )
        draft.replace(path)

    def resume(self, path: Path) -> None:
        with np.load(path) as saved:
            if (settings := json.loads(str(saved["settings"]))) != asdict(self.settings):
                raise click.ClickException(f"{path} is from a run with other settings: {settings}")
            self.rounds_done, self._written = saved["counts"].tolist()
            self._ratings, self._average = saved["ratings"], saved["average"]
            self._steps = saved["steps"]
            self._learner["samples"][: self._written] = saved["samples"]
