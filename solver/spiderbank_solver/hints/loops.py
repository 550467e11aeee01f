"""Dropping loops from a line, so that a player who follows it never meets a position twice."""

from itertools import accumulate

from spiderbank_solver.game.notation import Move
from spiderbank_solver.game.position import Position
from spiderbank_solver.game.rules import play


def drop_loops(start: Position, line: list[Move]) -> list[Move]:
    """A line that ends in the same position and visits none twice."""
    positions = list(accumulate(line, play, initial=start))
    last_visit = {position: index for index, position in enumerate(positions)}
    kept, index = [], last_visit[start]
    while index < len(line):
        kept.append(line[index])
        index = last_visit[positions[index + 1]]
    return kept
