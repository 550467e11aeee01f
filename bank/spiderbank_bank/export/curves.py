"""Which deals become levels, and in what order."""

import logging
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean, median
from typing import NamedTuple

from spiderbank_bank.export.supply import Supply
from spiderbank_bank.grades.tiers import TIERS
from spiderbank_bank.model import Entry

_WAVE = 5
"""Every fifth level is a hard one, and the next is a rest."""
_CHAPTER = 10
# A height is a place in a bank, from 0 for its easiest deal to 1 for its hardest.
_PEAK, _REST = 0.1, 0.25
_TOP = 0.8
"""Where a bank's first levels end, which leaves room for peaks and for later levels."""
_STEEPEST_START = 0.03
"""Of height a level, so that the first wave stays in the easiest quarter."""
_log = logging.getLogger("spiderbank")


class Level(NamedTuple):
    supply: Supply
    entry: Entry
    chapter: int | None = None

    @property
    def difficulty(self) -> float:
        return self.supply.difficulty(self.entry)


def chapters(
    supplies: Sequence[Supply], published: Sequence[Level], numbers: range, chapter: int
) -> list[Level]:
    """Levels of these numbers, after that chapter. Each bank has a stretch, the easiest first."""
    # Suits come first: a search finds four-suit Simple Simon easy, but a newcomer does not.
    supplies = sorted(supplies, key=lambda s: (s.bank.suits, fmean(map(s.difficulty, s.deals))))
    starts = dict.fromkeys(supplies, 0.0)
    if published:
        reached = median(level.difficulty for level in published[-_CHAPTER:])
        starts |= {supply: _height(supply, reached) for supply in {x.supply for x in published}}
    # A bank that players have outgrown is used again only for want of others.
    current = [s for s in supplies if starts[s] <= _TOP or s is published[-1].supply]
    levels: list[Level] = []
    for supply, count in _shares(supplies, current, len(numbers)).items():
        stretch, start = numbers[len(levels) :][:count], min(starts[supply], _TOP)
        if not count and not published:
            _log.warning("%s has no levels: ask for more, or grow it.", supply.bank.name)
        size = 0 if levels else sum(x.supply is supply and x.chapter == chapter for x in published)
        for place, entry in enumerate(_at_heights(supply, _heights(stretch, start))):
            # A last few levels join the chapter before them.
            if size == 0 or (size >= _CHAPTER and size + count - place >= _CHAPTER + _WAVE):
                chapter, size = chapter + 1, 0
            size += 1
            levels.append(Level(supply, entry, chapter))
    return levels


def _height(supply: Supply, difficulty: float) -> float:
    return bisect_left(supply.ranked, difficulty, key=supply.difficulty) / len(supply.ranked)


def _shares(supplies: list[Supply], current: list[Supply], count: int) -> dict[Supply, int]:
    """Whole waves to each bank in turn, of the best deals that are left."""
    shares = dict.fromkeys(supplies, 0)
    kinds: tuple[Callable[[Supply, Entry], bool], ...] = (
        lambda supply, entry: supply.is_fair(entry) and supply.is_free(entry),
        Supply.is_fair,
        lambda supply, entry: True,
    )
    for is_wanted in kinds:
        room = Counter(s for s in supplies for entry in s.unused() if is_wanted(s, entry))
        for group in (current, supplies):
            while count and (roomy := [one for one in group if shares[one] < room[one]]):
                for supply in roomy:
                    more = min(_WAVE, count, room[supply] - shares[supply])
                    shares[supply], count = shares[supply] + more, count - more
    return shares


def _heights(numbers: range, start: float) -> list[float]:
    end = min(max(_TOP, (start + 1 - _PEAK) / 2), start + _STEEPEST_START * (numbers.stop - 2))
    heights = []
    for place, number in enumerate(numbers):
        trend = start + (end - start) * place / max(len(numbers) - 1, 1)
        if number % _WAVE == 0:
            trend += _PEAK
        elif number % _WAVE == 1:
            trend = max(trend - _REST, trend / 2)
        heights.append(trend)
    return heights


def _at_heights(supply: Supply, heights: list[float]) -> list[Entry]:
    """For each height a deal that lies there by difficulty and by tier alike, so labels agree."""
    by_tier: dict[int, list[Entry]] = defaultdict(list)
    for entry in sorted(supply.choices(len(heights)), key=supply.difficulty):
        by_tier[_tier(entry)].append(entry)
    tiers, chosen = sorted(map(_tier, supply.ranked)), []
    for height in heights:
        place = min(int(height * len(tiers)), len(tiers) - 1)
        _, tier = min((abs(tier - tiers[place]), tier) for tier, left in by_tier.items() if left)
        left, wanted = by_tier[tier], supply.difficulty(supply.ranked[place])
        above = bisect_left(left, wanted, 0, len(left) - 1, key=supply.difficulty)
        _, nearest = min(
            (abs(supply.difficulty(left[at]) - wanted), at) for at in {above, max(above - 1, 0)}
        )
        chosen.append(left.pop(nearest))
    # Dealt out by rank, they keep the curve's shape even where the bank had none that was near.
    chosen.sort(key=lambda entry: (_tier(entry), supply.difficulty(entry)))
    placed = dict(zip(sorted(range(len(heights)), key=heights.__getitem__), chosen, strict=True))
    return [placed[place] for place in range(len(heights))]


def _tier(entry: Entry) -> int:
    return TIERS.index(entry.tier) if entry.tier else 0


def rising(supplies: Sequence[Supply], published: Sequence[Level], count: int) -> list[Level]:
    """Levels in even steps of difficulty over all the banks, from where the published ones end."""
    pool = [Level(s, e) for s in supplies for e in s.unused() if s.is_fair(e) and s.is_free(e)]
    if len(pool) < count:
        pool = [Level(supply, entry) for supply in supplies for entry in supply.choices(count)]
    pool.sort(key=lambda level: level.difficulty)
    del pool[max(count, sum(level.supply.is_fair(level.entry) for level in pool)) :]
    if published:
        # Where they have reached the top, the last fifth is climbed again.
        start = min(published[-1].difficulty, (pool[0].difficulty + 4 * pool[-1].difficulty) / 5)
        easier = sum(level.difficulty < start for level in pool)
        del pool[: min(easier, len(pool) - count)]
    else:
        # The hardest deals of an easy game are easy, but their labels would scare a newcomer.
        least, step = pool[0].difficulty, (pool[-1].difficulty - pool[0].difficulty) / 8
        fitting = [one for one in pool if one.difficulty >= least + step * _tier(one.entry)]
        pool = fitting if len(fitting) >= count else pool
    return [pool[place] for place in _evenly_spaced([one.difficulty for one in pool], count)]


def _evenly_spaced(values: list[float], count: int) -> list[int]:
    """Rising places whose values lie as near as they can to equal steps from first to last."""
    places, step = [0], (values[-1] - values[0]) / max(count - 1, 1)
    for level in range(1, count):
        wanted = bisect_left(values, values[0] + level * step)
        places.append(min(max(wanted, places[-1] + 1), len(values) - (count - level)))
    return places
