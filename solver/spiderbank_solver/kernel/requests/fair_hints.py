"""Fair and peek hints, and the fair chance."""

from spiderbank_solver.capacities import CHANCE_POINTS
from spiderbank_solver.interface.shapes import NONE
from spiderbank_solver.kernel.jit import Record, routine
from spiderbank_solver.kernel.requests.games import is_ready_game
from spiderbank_solver.kernel.requests.judge import cannot_deal_again
from spiderbank_solver.kernel.requests.ranking import look, mark_all, rank
from spiderbank_solver.kernel.requests.searches import start_plan, start_proof
from spiderbank_solver.kernel.requests.structs import (
    FAIR,
    IS_LOST,
    IS_WON,
    LOST,
    PEEK,
    PLAYING,
    UNKNOWN,
)

_BEGUN, _PLANNED, _PROVED = range(3)
_PROOF_NODES_PER_NODE = 40
_MOST_PROOF_NODES = 400_000
_BRIEF_PROOF_NODES = 2_000
"""Tried even when there is a plan, since a dead game can still have cards to tidy."""
_POINT_GAP = 1000 // (CHANCE_POINTS - 1)


@routine
def most_proof_nodes(budget: int) -> int:
    return min(_PROOF_NODES_PER_NODE * budget, _MOST_PROOF_NODES)


@routine
def true_chance(engine: Record, chance: int) -> int:
    """The network's chance as it was calibrated for this game, or NONE if it never was."""
    rules, weights = engine.request.rules, engine.weights
    if rules.chances.count == 0:
        return chance if weights.has_chance and is_ready_game(rules, weights.game) else NONE
    if chance <= 0 or chance >= 1000:
        return chance
    low, high = (
        rules.chances.items[chance // _POINT_GAP],
        rules.chances.items[chance // _POINT_GAP + 1],
    )
    return int(min(max(low + (high - low) * (chance % _POINT_GAP) // _POINT_GAP, 1), 999))


@routine
def advance_fair_hints(engine: Record) -> bool:
    request, hints, seen = engine.request, engine.reply.hints, engine.seen
    peek, is_won = request.mode == PEEK, engine.reply.status == IS_WON
    if engine.phase == _BEGUN:
        look(engine, engine.reply.position, request.mode)
        is_dead = not is_won and (engine.legal.count == 0 or cannot_deal_again(request.rules, seen))
        engine.verdict = LOST if is_dead else UNKNOWN
        engine.phase, engine.plan.count, engine.chance = _PLANNED, NONE, 1000
        if request.budget and not is_dead and not is_won:
            return start_plan(engine, seen, peek, request.budget)
    if engine.phase == _PLANNED:
        engine.phase, nodes = _PROVED, most_proof_nodes(request.budget)
        if engine.plan.count == 0:
            return start_proof(engine, seen, nodes)
        if engine.plan.count > 0 and seen.stock.count == 0:
            return start_proof(engine, seen, min(nodes, _BRIEF_PROOF_NODES))
    is_lost = engine.verdict == LOST
    mark_all(engine, is_lost)
    rank(engine, peek)
    hints.status = IS_WON if is_won else IS_LOST if is_lost else PLAYING
    if request.mode == FAIR and request.budget:
        hints.chance = true_chance(engine, 0 if is_lost else engine.chance)
    return True
