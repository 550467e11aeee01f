"""Making a win shorter: search again with weights tuned for short lines, then drop detours."""

from collections.abc import Callable

from spiderbank_solver.game.notation import Move
from spiderbank_solver.game.position import Position
from spiderbank_solver.game.rules import replay
from spiderbank_solver.kernel.staged.host import StagedSearch
from spiderbank_solver.search.detours import drop_detours
from spiderbank_solver.search.weights import jittered_plan

_PASSES = {1: (15_000,), 2: (15_000, 100_000), 3: (15_000, 100_000, 300_000)}
"""For each level, the allowance of each pass's first round. Its other rounds add as much again."""
_LARGEST_ALLOWANCE = 1_000_000
_JITTER_PERCENT = 10
_ENDGAME_STRIDE = 60


def shorten(
    search: StagedSearch,
    position: Position,
    line: list[Move],
    *,
    level: int,
    effort: int,
    pause: Callable[[], None],
) -> list[Move]:
    """A win no longer than `line`, which took `effort` nodes to find. The caller replays it."""
    for number, allowance in enumerate(_PASSES[level]):
        allowance = allowance * len(position.columns) ** 2 // 100
        allowance = min(max(allowance, effort), _LARGEST_ALLOWANCE)
        line = _improve(search, position, line, allowance, number, pause)
    return drop_detours(position, line)


def _improve(
    search: StagedSearch,
    position: Position,
    line: list[Move],
    allowance: int,
    pass_number: int,
    pause: Callable[[], None],
) -> list[Move]:
    """Search from the start and then after each deal, so that even a hard win's tail shrinks."""
    share, spare = allowance // max(sum(move.is_deal for move in line), 1), 2 * allowance
    kept = 0
    while kept < len(line) and spare > 0:
        seed = 100 * pass_number + len(position.stock)
        percent = _JITTER_PERCENT if kept or pass_number else 0
        plan = jittered_plan(position.game, position.suits, "short", seed=seed, percent=percent)
        nodes = min(share if kept else allowance, spare)
        search.load(position)
        tail = search.run_round(
            plan, nodes, budget=2 * nodes, shorter_than=len(line) - kept, pause=pause
        )
        spare -= search.nodes
        if tail is not None:
            line = line[:kept] + tail
        deals = (index + 1 for index in range(kept, len(line)) if line[index].is_deal)
        cut = next(deals, kept + _ENDGAME_STRIDE)
        position, kept = replay(position, line[kept:cut]), cut
    return line
