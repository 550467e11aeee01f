"""Requests about a whole game: solving it, finding a deal that can be won, grading, playing out."""

from spiderbank_solver.interface.shapes import NONE
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.memory import copy_record
from spiderbank_solver.kernel.requests.games import deal, face_down_at_first
from spiderbank_solver.kernel.requests.judge import wins
from spiderbank_solver.kernel.requests.lines import copy_line
from spiderbank_solver.kernel.requests.searches import lay_table, start_game, start_solve
from spiderbank_solver.kernel.requests.structs import PEEK, UNKNOWN, WON
from spiderbank_solver.kernel.scorer import entries as scorer
from spiderbank_solver.limits import MAX_SEED

# Stored grades must stay comparable, so this is frozen with the rest of grader 1.
_PLAYERS = 100
_FULL_PROGRESS = 1000
_NODES_PER_PLAYER = 200


@inline
def _report(engine: Record) -> bool:
    solved = engine.reply.solved
    solved.verdict, solved.nodes = engine.verdict, solved.nodes + engine.nodes
    copy_line(solved.solution, engine.found, 0)
    return True


@routine
def advance_solve(engine: Record) -> bool:
    request, position = engine.request, engine.reply.position
    if engine.phase == 0:
        engine.phase = 1
        if not (request.line.count and wins(request.rules, position, request.line, engine.after)):
            return start_solve(engine, position, request.budget, request.shorten)
        engine.verdict, engine.nodes = WON, 0
        copy_line(engine.found, request.line, 0)
    return _report(engine)


@routine
def advance_winnable_deal(engine: Record) -> bool:
    """If no try is won, the reply has the last."""
    request, reply = engine.request, engine.reply
    if engine.cursor:
        _report(engine)
        if engine.verdict == WON or engine.cursor == request.tries:
            return True
    reply.seed = request.seed + engine.cursor & MAX_SEED
    engine.cursor += 1
    deal(request.rules, reply.seed, reply.position)
    return start_solve(engine, reply.position, request.budget, request.shorten)


@inline
def _add_open_game(engine: Record, reached: int) -> None:
    """These players all but never win one. But with no card to turn, a person can try lines in
    their head, so the best of them counts in place of the wins."""
    joined = max(2 * reached - _FULL_PROGRESS, 0)
    engine.reply.success += joined + _PLAYERS * max(joined - engine.most_joined, 0)
    engine.most_joined = max(joined, engine.most_joined)


@routine
def advance_grade(engine: Record) -> bool:
    """Imperfect players who do not peek: half is for how often they win, and half for how far."""
    space, is_open = engine.scorer, face_down_at_first(engine.request.rules) == 0
    if engine.cursor == 0:
        engine.most_joined = 0
    players = min(max(engine.slice // _NODES_PER_PLAYER, 1), _PLAYERS - engine.cursor)
    copy_record(space.weights, engine.weights.grader)
    lay_table(engine.request.rules, engine.reply.position, space.table)
    space.peek = False
    scorer.play_by_scorer(space, 1 + engine.cursor, players)
    for index in range(players):
        reached = space.scores[index]
        if is_open:
            _add_open_game(engine, reached)
        else:
            engine.reply.success += reached + _FULL_PROGRESS * (reached == _FULL_PROGRESS)
    engine.cursor += players
    engine.progress = 1000 * engine.cursor // _PLAYERS
    return bool(engine.cursor == _PLAYERS)


@routine
def advance_play_out(engine: Record) -> bool:
    request, position, space = engine.request, engine.reply.position, engine.scorer
    if request.budget == 0:
        copy_record(space.weights, engine.weights.scorer)
        lay_table(request.rules, position, space.table)
        space.peek = request.mode == PEEK
        scorer.play_by_scorer(space, 0, 1)
        engine.verdict = WON if space.scores[0] == _FULL_PROGRESS else UNKNOWN
        engine.nodes, engine.found.count = 0, NONE
    elif engine.phase == 0:
        engine.phase = 1
        return start_game(engine, position, request.mode == PEEK, request.budget, request.player)
    return _report(engine)
