"""Whether a candidate is better than the present network by more than the noise."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

_ALLOWED_LUCK = 0.025


@dataclass(frozen=True)
class Comparison:
    deals: int
    both: int
    only_candidate: int
    only_present: int

    @property
    def luck(self) -> float:
        """How often an equal player would come out this far ahead: the exact sign test."""
        split = self.only_candidate + self.only_present
        ways = sum(math.comb(split, wins) for wins in range(self.only_candidate, split + 1))
        return ways / (1 << split)

    @property
    def is_better(self) -> bool:
        return self.luck < _ALLOWED_LUCK

    def __str__(self) -> str:
        return (
            f"Of {self.deals} deals the candidate won {self.both + self.only_candidate} and the "
            f"present network {self.both + self.only_present} (p = {self.luck:.2g})."
        )


def compare(candidate: Sequence[bool], present: Sequence[bool]) -> Comparison:
    """From whether each won, deal by deal."""
    pairs = list(zip(candidate, present, strict=True))
    return Comparison(len(pairs), *map(pairs.count, [(True, True), (True, False), (False, True)]))
