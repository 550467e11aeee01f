"""Dropping detours from a line: cards that move twice where once, or never, would do."""

from collections.abc import Iterator
from itertools import accumulate

from spiderbank_solver.errors import IllegalMoveError
from spiderbank_solver.game.notation import Move
from spiderbank_solver.game.position import Position
from spiderbank_solver.game.rules import play

_REACH = 24
"""How many moves may lie between the two legs of a detour."""


def drop_detours(start: Position, line: list[Move]) -> list[Move]:
    """A line that ends in the same position. The reference rules check each change."""
    line, index = list(line), 0
    positions = list(accumulate(line, play, initial=start))
    while index < len(line):
        for end, moves in _shortcuts(line, index):
            try:
                passed = list(accumulate(moves, play, initial=positions[index]))
            except IllegalMoveError:
                continue
            if passed[-1] == positions[end]:
                line[index:end], positions[index : end + 1] = moves, passed
                index = max(index - _REACH, 0)
                break
        else:
            index += 1
    return line


def drop_loops(start: Position, line: list[Move]) -> list[Move]:
    """A line that ends in the same position and visits none twice."""
    positions = list(accumulate(line, play, initial=start))
    last_visit = {position: index for index, position in enumerate(positions)}
    kept, index = [], last_visit[start]
    while index < len(line):
        kept.append(line[index])
        index = last_visit[positions[index + 1]]
    return kept


def _shortcuts(line: list[Move], index: int) -> Iterator[tuple[int, list[Move]]]:
    """Shorter moves that might replace `line[index:end]`, each with its `end`."""
    first = line[index]
    for later in range(index, min(index + _REACH, len(line))):
        second = line[later]
        if second.is_deal:
            return
        if (second.source, second.count) == (first.target, first.count):
            between = line[index + 1 : later]
            if second.target == first.source:
                yield later + 1, between
            else:
                direct = Move(first.source, second.target, first.count)
                yield later + 1, [direct, *between]
                yield later + 1, [*between, direct]
            return
