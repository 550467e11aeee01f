"""Fair and peek hints. The position comes with all that the mode may not see already masked."""

from dataclasses import replace

from spiderbank_solver.game.position import Position
from spiderbank_solver.game.rules import legal_moves
from spiderbank_solver.hints.explaining import cannot_deal_again
from spiderbank_solver.hints.ranking import rank
from spiderbank_solver.hints.result import HintResult
from spiderbank_solver.kernel.lookahead import host as lookahead
from spiderbank_solver.kernel.proof import host as proof

_PROOF_NODES_PER_NODE = 4
_MOST_PROOF_NODES = 400_000
_BRIEF_PROOF_NODES = 2_000
"""Tried even when there is a plan, since a dead game can still have cards to tidy."""


def fair_or_peek_hints(position: Position, mode: str, budget: int) -> HintResult:
    has_chance = mode == "fair" and budget > 0
    if position.is_won:
        return HintResult(status="won", mode=mode, hints=(), chance=1.0 if has_chance else None)
    peek, moves = mode == "peek", legal_moves(position)
    is_lost = not moves or cannot_deal_again(position)
    plan, chance = None, 0.0
    if budget and not is_lost:
        plan, chance = lookahead.plan_with_chance(position, peek=peek, budget=budget)
    if plan == [] or (plan and not position.stock):
        most = _BRIEF_PROOF_NODES if plan else _MOST_PROOF_NODES
        is_lost = proof.is_proved_lost(position, min(_PROOF_NODES_PER_NODE * budget, most))
    hints = rank(position, peek=peek, plan=plan, losing=moves if is_lost else ())
    result = HintResult(status="lost" if is_lost else "playing", mode=mode, hints=hints)
    return replace(result, chance=0.0 if is_lost else chance) if has_chance else result
