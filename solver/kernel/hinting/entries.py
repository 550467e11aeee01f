"""The hint functions that Python calls. Each takes a one-element array holding a workspace."""

from collections.abc import Callable

from solver.kernel.hinting.lookahead import look_ahead
from solver.kernel.hinting.scorer import choose_move
from solver.kernel.hinting.table import NO_MOVE, is_won, make_move, progress
from solver.kernel.jit import Array, entry

PLAYING, WON, STUCK = range(3)


@entry
def score_moves(digest: str) -> Callable[[Array], int]:
    def score_moves(scorers: Array) -> int:
        _ = digest
        return choose_move(scorers[0])

    return score_moves


@entry
def play_by_scorer(digest: str) -> Callable[[Array, int], int]:
    def play_by_scorer(scorers: Array, player: int) -> int:
        """Play a whole game from `start`, and return its progress: 1000 is a win."""
        _ = digest
        scorer = scorers[0]
        scorer.table, scorer.player = scorer.start, player
        move = choose_move(scorer)
        while move != NO_MOVE:
            make_move(scorer.table, move)
            move = choose_move(scorer)
        return progress(scorer.table, scorer.start)

    return play_by_scorer


@entry
def plan_moves(digest: str) -> Callable[[Array, int], None]:
    def plan_moves(outlooks: Array, budget: int) -> None:
        _ = digest
        look_ahead(outlooks[0], budget)

    return plan_moves


@entry
def play_by_lookahead(digest: str) -> Callable[[Array, int, int], int]:
    def play_by_lookahead(outlooks: Array, budget: int, node_limit: int) -> int:
        """Follow the top hint on `table`, coming back after about `node_limit` nodes."""
        _ = digest
        outlook = outlooks[0]
        while not is_won(outlook.table):
            if node_limit <= 0:
                return PLAYING
            look_ahead(outlook, budget)
            if outlook.plan_length == 0:
                return STUCK
            make_move(outlook.table, outlook.plan[0])
            node_limit -= outlook.nodes + 1
        return WON

    return play_by_lookahead
