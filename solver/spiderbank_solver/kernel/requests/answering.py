"""From a checked request to its reply: what it needs, its beginning, and each step."""

from spiderbank_solver.interface.shapes import NONE
from spiderbank_solver.interface.structs import VERSION
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.lookahead import entries as lookahead
from spiderbank_solver.kernel.proof import entries as proof
from spiderbank_solver.kernel.requests import structs
from spiderbank_solver.kernel.requests.checking import count_card, is_position, shows_unknown_card
from spiderbank_solver.kernel.requests.fair_hints import advance_fair_hints, most_proof_nodes
from spiderbank_solver.kernel.requests.games import deal, nearest_game
from spiderbank_solver.kernel.requests.judge import (
    UNKNOWN_CARD,
    cannot_deal_again,
    is_won,
    list_moves,
    replay,
    settle,
)
from spiderbank_solver.kernel.requests.ranking import best_destination
from spiderbank_solver.kernel.requests.review import advance_review
from spiderbank_solver.kernel.requests.searches import solve_room, step_search
from spiderbank_solver.kernel.requests.solve_hints import LOSS_PROOF_NODES, advance_solve_hints
from spiderbank_solver.kernel.requests.whole_games import (
    advance_grade,
    advance_play_out,
    advance_solve,
    advance_winnable_deal,
)
from spiderbank_solver.kernel.requests.workspace import NO_SEARCH, SOLVING
from spiderbank_solver.limits import DEFAULT_BUDGET, HINT_BUDGET, SOLVE_HINT_BUDGET

_REPLY_BYTES = structs.REPLY.itemsize


@inline
def _is_fair_or_peek(request: Record) -> bool:
    kind = request.kind
    return bool(kind == structs.PLAY_OUT or (kind == structs.HINT and request.mode <= structs.PEEK))


@inline
def _needs_weights(kind: int) -> bool:
    return kind != structs.PLAY and kind != structs.DEAL and kind != structs.DESTINATION


@routine
def budget_of(request: Record) -> int:
    if request.budget != NONE:
        return int(request.budget)
    if request.kind == structs.SOLVE:
        return DEFAULT_BUDGET
    return HINT_BUDGET if _is_fair_or_peek(request) else SOLVE_HINT_BUDGET


@routine
def room_needed(request: Record) -> int:
    """The most that any one of its searches would like."""
    kind, budget = request.kind, budget_of(request)
    if kind == structs.GRADE or not _needs_weights(kind):
        return 0
    if kind == structs.SOLVE or kind == structs.WINNABLE_DEAL:
        return solve_room(kind, budget, request.shorten)
    if _is_fair_or_peek(request):
        proving = proof.proof_bytes(most_proof_nodes(budget)) if kind == structs.HINT else 0
        return max(lookahead.lookahead_bytes(budget), proving) if budget else 0
    others = max(lookahead.lookahead_bytes(HINT_BUDGET), proof.proof_bytes(LOSS_PROOF_NODES))
    return max(solve_room(kind, budget, 1), others)


@inline
def _clear_reply(reply: Record, request: Record) -> None:
    reply.size, reply.version, reply.kind = _REPLY_BYTES, VERSION, request.kind
    reply.seed, reply.best, reply.success = request.seed, NONE, 0
    solved, hints, review = reply.solved, reply.hints, reply.review
    solved.verdict, solved.solution.count, solved.nodes = structs.UNKNOWN, NONE, 0
    hints.status, hints.mode, hints.hints.count = structs.PLAYING, request.mode, 0
    hints.used_hidden_cards = request.mode != structs.FAIR
    hints.verdict = hints.undo = hints.message = hints.chance = NONE
    hints.line.count = hints.undo_line.count = NONE
    review.status, review.length, review.chances.count = structs.PLAYING, 0, NONE
    review.opening = review.verdict = structs.UNKNOWN
    review.has_turning_point = review.has_win = review.mistakes.count = review.bad_luck.count = 0


@routine
def _reach_position(engine: Record) -> int:
    """Check the request's position, and play its moves into the reply."""
    request, end = engine.request, engine.reply.position
    rules, start, kind = request.rules, request.position, request.kind
    if not is_position(rules, start) or shows_unknown_card(start):
        return structs.BAD_POSITION
    for number in range(start.columns.count):
        settle(rules, start.columns.items[number])
    if not replay(rules, start, request.moves, request.moves.count, end):
        return structs.ILLEGAL_MOVE
    sees_all = kind == structs.SOLVE or kind == structs.GRADE or kind == structs.PLAY_OUT
    sees_all |= kind == structs.HINT and request.mode == structs.SOLVE_MODE
    if shows_unknown_card(end) or (sees_all and count_card(end, UNKNOWN_CARD)):
        return structs.UNKNOWN_CARDS
    is_column = 1 <= request.column <= end.columns.count
    if kind == structs.DESTINATION and not (is_column and request.count >= NONE):
        return structs.BAD_ARGUMENT
    return structs.OK


@routine
def _judge_status(engine: Record) -> None:
    rules, position = engine.request.rules, engine.reply.position
    list_moves(rules, position, engine.legal)
    is_dead = engine.legal.count == 0 or cannot_deal_again(rules, position)
    status = structs.IS_LOST if is_dead else structs.PLAYING
    engine.reply.status = structs.IS_WON if is_won(position) else status


@routine
def begin_answer(engine: Record) -> int:
    request, kind = engine.request, engine.request.kind
    request.budget = budget_of(request)
    if _needs_weights(kind) and engine.weights.game != nearest_game(request.rules):
        return structs.WRONG_WEIGHTS
    if engine.room_bytes < min(room_needed(request), lookahead.lookahead_bytes(0)):
        return structs.TOO_LITTLE_MEMORY
    _clear_reply(engine.reply, request)
    engine.phase = engine.cursor = engine.progress = engine.reviewing.weighing = 0
    engine.search, engine.error = NO_SEARCH, structs.OK
    if kind == structs.DEAL or kind == structs.WINNABLE_DEAL:
        deal(request.rules, request.seed, engine.reply.position)
    else:
        fault = _reach_position(engine)
        if fault:
            return fault
    _judge_status(engine)
    return structs.OK


@routine
def step_answer(engine: Record, nodes: int) -> bool:
    """One slice of a search, or the work between two searches. Returns whether it is done."""
    request, kind, engine.slice = engine.request, engine.request.kind, nodes
    if engine.search != NO_SEARCH:
        if engine.search == SOLVING and kind != structs.REVIEW:
            spent = 999 * engine.solve.nodes // max(request.budget, 1)
            engine.progress = max(engine.progress, min(spent, 999))
        step_search(engine, nodes)
        return False
    if kind == structs.SOLVE:
        return advance_solve(engine)
    if kind == structs.HINT:
        is_solving = request.mode == structs.SOLVE_MODE
        return advance_solve_hints(engine) if is_solving else advance_fair_hints(engine)
    if kind == structs.REVIEW:
        return advance_review(engine)
    if kind == structs.GRADE:
        return advance_grade(engine)
    if kind == structs.PLAY_OUT:
        return advance_play_out(engine)
    if kind == structs.WINNABLE_DEAL:
        is_done = advance_winnable_deal(engine)
        _judge_status(engine)
        return is_done
    if kind == structs.DESTINATION:
        engine.reply.best = best_destination(engine)
    return True
