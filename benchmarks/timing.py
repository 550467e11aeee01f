"""Measuring helpers that the benchmarks share."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def timed(
    work: Callable[[_Item], _Result], items: Iterable[_Item]
) -> tuple[list[_Result], list[float]]:
    """Each result, and the CPU seconds that it took."""
    results, seconds = [], []
    for item in items:
        start = time.process_time()
        results.append(work(item))
        seconds.append(time.process_time() - start)
    return results, seconds


def percentile(values: Sequence[float], percent: float) -> float:
    return sorted(values)[max(math.ceil(len(values) * percent / 100) - 1, 0)]


def spread_in_ms(seconds: Sequence[float]) -> str:
    median, tail = (1000 * percentile(seconds, percent) for percent in (50, 95))
    return f"median {median:.1f} ms, 95th {tail:.1f} ms"


def peak_megabytes(process: int | str = "self") -> int:
    """Linux only."""
    with open(f"/proc/{process}/status") as status:
        return next(int(line.split()[1]) for line in status if "VmHWM" in line) * 1024 // 10**6
