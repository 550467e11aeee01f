"""The whole search: rounds of the staged search, with the exhaustive pass in between."""

import threading
from collections.abc import Callable

from spiderbank_solver.game.numbering import deal
from spiderbank_solver.game.position import Position
from spiderbank_solver.kernel.proof.host import Proof
from spiderbank_solver.kernel.staged.host import StagedSearch
from spiderbank_solver.kernel.warm_up import warms_up
from spiderbank_solver.limits import Limits
from spiderbank_solver.search.schedule import rounds
from spiderbank_solver.search.shortening import shorten
from spiderbank_solver.search.solve import Finding

_SHORT_PROOF_BYTES = 20 * 10**6


class _Searches(threading.local):
    """Each thread's workspaces. Their pages cost nothing until they are used."""

    def __init__(self) -> None:
        self.staged = StagedSearch()
        self.proof = Proof()


_searches = _Searches()


@warms_up("the solver")
def warm_up() -> None:
    position = deal("spiderette", 1, 0)
    _searches.staged.load(position)
    _searches.staged.run_round(next(rounds(position)).plan, 100, budget=100)
    _searches.proof.exercise(position)


def find_verdict(position: Position, limits: Limits, pause: Callable[[], None]) -> Finding:
    """The budget only cuts the schedule short, so a larger one never changes a verdict's line."""
    warm_up()
    staged, proof = _searches.staged, _searches.proof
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
                proof.load(position, table_bytes=limits.table_bytes, budget=limits.budget)
            line = proof.advance(min(round_.proof_allowance, limits.budget - nodes), pause)
            nodes += proof.nodes - proof_nodes
            proof_nodes = proof.nodes
            if proof.is_exhausted:
                return Finding("lost", None, nodes)
            if line is not None or nodes >= limits.budget:
                break
    finally:
        proof.release()
    if line is not None and limits.shorten:
        line = shorten(staged, position, line, level=limits.shorten, effort=nodes, pause=pause)
    return Finding("unknown" if line is None else "won", line, nodes)


def is_proved_lost(position: Position, budget: int) -> bool:
    """A short exhaustive pass. With `??` about, it holds only if no line turns a card or deals."""
    warm_up()
    proof = _searches.proof
    try:
        proof.load(position, table_bytes=_SHORT_PROOF_BYTES, budget=budget)
        proof.advance(budget)
        return proof.is_exhausted and not (position.has_unknown_cards and proof.reached_unseen)
    finally:
        proof.release()
