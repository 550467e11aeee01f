"""The whole search: rounds of the staged search, with the exhaustive pass in between."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from solver.compiling import warms_up
from solver.deals import deal
from solver.exhaustive import ExhaustiveSearch
from solver.limits import Limits
from solver.notation import Move
from solver.position import Position
from solver.schedule import rounds
from solver.shortening import shorten
from solver.staged import StagedSearch

_SHORT_PROOF_BYTES = 20 * 10**6


class _Searches(threading.local):
    """Each thread's workspaces. Their pages cost nothing until they are used."""

    def __init__(self) -> None:
        self.staged = StagedSearch()
        self.exhaustive = ExhaustiveSearch()


_searches = _Searches()


@dataclass(frozen=True)
class Finding:
    line: list[Move] | None
    """A win that has not been replayed yet."""
    is_lost: bool
    nodes: int


@warms_up("the solver")
def warm_up() -> None:
    position = deal("spiderette", 1, 0)
    _searches.staged.load(position)
    _searches.staged.run_round(next(rounds(position)).plan, 100, budget=100)
    _searches.exhaustive.exercise(position)


def find_verdict(position: Position, limits: Limits, pause: Callable[[], None]) -> Finding:
    """The budget only cuts the schedule short, so a larger one never changes a verdict's line."""
    warm_up()
    staged, exhaustive = _searches.staged, _searches.exhaustive
    staged.load(position)
    line, nodes, proof_nodes = None, 0, 0
    try:
        for number, round_ in enumerate(rounds(position)):
            line = staged.run_round(
                round_.plan, round_.allowance, budget=limits.budget - nodes, pause=pause
            )
            nodes += max(staged.nodes, 1)
            if line is not None or nodes >= limits.budget:
                break
            if number == 0:
                exhaustive.load(position, table_bytes=limits.table_bytes, budget=limits.budget)
            line = exhaustive.advance(min(round_.proof_allowance, limits.budget - nodes), pause)
            nodes += exhaustive.nodes - proof_nodes
            proof_nodes = exhaustive.nodes
            if exhaustive.is_exhausted:
                return Finding(None, True, nodes)
            if line is not None or nodes >= limits.budget:
                break
    finally:
        exhaustive.release()
    if line is not None and limits.shorten:
        line = shorten(staged, position, line, level=limits.shorten, effort=nodes, pause=pause)
    return Finding(line, False, nodes)


def is_proved_lost(position: Position, budget: int) -> bool:
    """A short exhaustive pass. With `??` about, it holds only if no line turns a card or deals."""
    warm_up()
    exhaustive = _searches.exhaustive
    try:
        exhaustive.load(position, table_bytes=_SHORT_PROOF_BYTES, budget=budget)
        exhaustive.advance(budget)
        return exhaustive.is_exhausted and not (
            position.has_unknown_cards and exhaustive.saw_secrets
        )
    finally:
        exhaustive.release()
