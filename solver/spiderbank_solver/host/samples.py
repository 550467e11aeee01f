"""Solving arrangements of the cards that the caller has not seen."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from spiderbank_solver.checks import check_integer
from spiderbank_solver.game.position import Position
from spiderbank_solver.host.solving import solve_checked
from spiderbank_solver.input.packs import accounts
from spiderbank_solver.input.position_data import check_position, filled
from spiderbank_solver.limits import DEFAULT_BUDGET, DEFAULT_MEMORY, MAX_SEED, check_limits

MAX_SAMPLES = 100_000
CAVEAT = (
    "each sample was solved with every card in sight, which no player has. "
    "The counts are no verdict on the real game, and no chance of winning it"
)


@dataclass(frozen=True, kw_only=True)
class SampleResult:
    """What became of some arrangements of the unseen cards. It is no verdict on the real one."""

    count: int
    won: int
    lost: int
    unknown: int
    nodes: int

    def to_dict(self) -> dict[str, object]:
        samples = {key: value for key, value in vars(self).items() if key != "nodes"}
        reply = {"verdict": "unknown", "solution": None, "nodes": self.nodes}
        return reply | {"samples": samples, "notes": [CAVEAT]}


def solve_samples(
    position: Position,
    samples: int,
    *,
    seed: int = 1,
    budget: int = DEFAULT_BUDGET,
    memory: int = DEFAULT_MEMORY,
) -> SampleResult:
    """Fill in the `??` at random `samples` times, and solve each with every card in sight.

    Each sample may spend `budget` nodes. One `seed` always gives the same arrangements.
    """
    limits = check_limits(budget, memory)
    samples, seed = check_sampling(samples, seed)
    position = check_position(position)
    verdicts, nodes = Counter[str](), 0
    # With few cards unseen, the same arrangement comes up again and again.
    for sample, times in Counter(islice(arrangements(position, seed), samples)).items():
        result = solve_checked(sample, limits)
        verdicts[result.verdict] += times
        nodes += result.nodes
    won, lost, unknown = (verdicts[verdict] for verdict in ("won", "lost", "unknown"))
    return SampleResult(count=samples, won=won, lost=lost, unknown=unknown, nodes=nodes)


def check_sampling(samples: object, seed: object) -> tuple[int, int]:
    count = check_integer("samples", samples, 1, MAX_SAMPLES)
    return count, check_integer("the seed of the samples", seed, 0, MAX_SEED)


def arrangements(position: Position, seed: int) -> Iterator[Position]:
    """Where it is open which suits were cleared, each choice that fits is as likely."""
    cards = [*position.stock, *(card for down, up in position.columns for card in down + up)]
    known = position.cleared if len(position.cleared) == position.runs_cleared else None
    choices = [
        account
        for account in accounts(position.rules, cards, known)
        if not Counter(position.cleared) - Counter(account.cleared)
    ]
    chance = random.Random(seed)
    while True:
        cleared, unseen = chance.choice(choices)
        sample = filled(position, chance.sample(unseen, len(unseen)))
        yield replace(sample, cleared=tuple(sorted(cleared)))
