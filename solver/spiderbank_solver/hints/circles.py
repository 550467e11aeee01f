"""Keeping a winning line from circling, for a caller who will not pass it back.

Searches from two neighbouring positions often find lines that undo each other. So this also solves
the positions that the line passes before it breaks new ground, as later requests would, and takes
the shortest way through all the lines found. That makes circles rare, but cannot rule them out.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import replace

from spiderbank_solver.game.notation import Move
from spiderbank_solver.game.position import Position
from spiderbank_solver.game.rules import play
from spiderbank_solver.limits import Limits, Pause
from spiderbank_solver.search.solve import solve_checked

_MOST_SEARCHES = 12
_NODES_PER_SEARCH = 60_000


def without_circles(start: Position, line: list[Move], limits: Limits, pause: Pause) -> list[Move]:
    limits = replace(limits, budget=min(limits.budget, _NODES_PER_SEARCH))
    lines, asked = _Lines(), {start}
    lines.add(start, line)
    for _ in range(_MOST_SEARCHES):
        position = next((p for p, _ in _steps(start, line) if p not in asked), None)
        if position is None:
            break
        asked.add(position)
        if win := solve_checked(position, limits, pause=pause).line:
            lines.add(position, win)
            line = lines.shortest(start)
    return line


def _ground_left(position: Position) -> tuple[int, int, int]:
    hidden = sum(len(column.down) for column in position.columns)
    return hidden, len(position.stock), position.runs_cleared


def _steps(position: Position, line: list[Move]) -> Iterator[tuple[Position, int]]:
    """Each position on the line, with its place, until a card turns, a run leaves or a deal."""
    at_start = _ground_left(position)
    for index, move in enumerate(line):
        yield position, index
        position = play(position, move)
        if _ground_left(position) != at_start:
            return


class _Lines:
    """The shortest win known from each position seen."""

    def __init__(self) -> None:
        self._wins: dict[Position, list[Move]] = {}
        self._ways_in: dict[Position, list[tuple[Position, Move]]] = defaultdict(list)

    def shortest(self, position: Position) -> list[Move]:
        return self._wins[position]

    def add(self, start: Position, line: list[Move]) -> None:
        offers: deque[tuple[Position, list[Move]]] = deque()
        for position, index in _steps(start, line):
            if offers:
                self._ways_in[position].append((offers[-1][0], line[index - 1]))
            offers.append((position, line[index:]))
        while offers:
            position, win = offers.popleft()
            if position not in self._wins or len(win) < len(self._wins[position]):
                self._wins[position] = win
                offers += [(earlier, [move, *win]) for earlier, move in self._ways_in[position]]
