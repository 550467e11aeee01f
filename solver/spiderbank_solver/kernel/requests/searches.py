"""Starting a search on a position, stepping it, and bringing back what it found.

Each `start_` function returns False, for the phase that calls it to return: it is not done.
"""

from spiderbank_solver.capacities import FULL_RUN, MAX_MOVES
from spiderbank_solver.kernel import bits, states
from spiderbank_solver.kernel.jit import Array, Record, inline, routine
from spiderbank_solver.kernel.lookahead import entries as lookahead
from spiderbank_solver.kernel.memory import copy_record
from spiderbank_solver.kernel.proof import entries as proof
from spiderbank_solver.kernel.requests import structs
from spiderbank_solver.kernel.requests.games import runs_by_suit, suits_with
from spiderbank_solver.kernel.requests.judge import (
    UNKNOWN_CARD,
    card_from_top,
    is_won,
    move_of,
    parts_of,
    wins,
)
from spiderbank_solver.kernel.requests.workspace import (
    NO_SEARCH,
    PLANNING,
    PLAYING_OUT,
    PROVING,
    SOLVING,
)
from spiderbank_solver.kernel.solve import entries as solve


@inline
def searches_move(move: int) -> int:
    """The searches count columns from 0."""
    source, target, count = parts_of(move)
    return bits.pack_move(source - 1, target - 1 & 15, count) if move else bits.DEAL


@inline
def interface_move(move: int) -> int:
    source, target, count = bits.unpack_move(move)
    return move_of(source + 1, target + 1 & 15, count) if move else 0


@inline
def _suit_bit(card: int) -> int:
    return (card != UNKNOWN_CARD) << (card >> 4)


@routine
def _stand_ins(rules: Record, position: Record) -> int:
    """Two bits for each suit: others stand in for the first suits, so no grade hangs on them."""
    shown, suits = 0, suits_with(runs_by_suit(rules), 1)
    for index in range(position.stock.count):
        shown |= _suit_bit(position.stock.items[index])
    for number in range(position.columns.count):
        cards = position.columns.items[number].cards
        for index in range(cards.count):
            shown |= _suit_bit(cards.items[index])
    stand_ins, free = 0, ~shown & (1 << suits) - 1
    for suit in range(4):
        stand_in = suit
        if suit >= suits and shown >> suit & 1 and free:
            stand_in, free = bits.lowest_bit(free), free & free - 1
        stand_ins |= stand_in << 2 * suit
    return stand_ins


@inline
def _stood_in(card: int, stand_ins: int) -> int:
    return card if card == UNKNOWN_CARD else (stand_ins >> 2 * (card >> 4) & 3) << 4 | card & 15


@routine
def lay_table(rules: Record, position: Record, table: Record) -> None:
    width, stock, stand_ins = position.columns.count, position.stock, _stand_ins(rules, position)
    table.columns, table.stock_rows, cards = width, (stock.count + width - 1) // width, stock.count
    table.deal_rule, table.runs_stay = rules.deal, rules.runs == structs.STAY
    for number in range(bits.MAX_COLUMNS):
        column = position.columns.items[number]
        table.heights[number] = column.cards.count if number < width else 0
        table.hidden[number] = column.face_down if number < width else 0
        cards += table.heights[number]
        if table.heights[number] and card_from_top(column, 1) == UNKNOWN_CARD:
            table.hidden[number] = table.heights[number]  # it has turned, but is not seen yet
        for index in range(table.heights[number]):
            table.cards[number, index] = _stood_in(column.cards.items[index], stand_ins)
    table.runs = cards // FULL_RUN
    for index in range(len(table.stock)):
        table.stock[index] = _stood_in(stock.items[index], stand_ins) if index < stock.count else 0


@inline
def _start(engine: Record, search: int, position: Record, table: Record, budget: int) -> None:
    engine.search, engine.search_budget = search, budget
    copy_record(engine.searched, position)
    lay_table(engine.request.rules, position, table)


@routine
def solve_room(kind: int, budget: int, shorten: int) -> int:
    """Hints and reviews run beside a game, so they make do with little."""
    if kind == structs.SOLVE or kind == structs.WINNABLE_DEAL:
        return solve.solve_bytes(budget, shorten)
    return solve.lean_solve_bytes(budget)


@routine
def start_solve(engine: Record, position: Record, budget: int, shorten: int) -> bool:
    """It sets `verdict`, `nodes` and the replayed win, `found`."""
    if is_won(position):
        engine.verdict, engine.nodes, engine.found.count = structs.WON, 0, 0
        return False
    _start(engine, SOLVING, position, engine.solve.table, budget)
    size = min(engine.room_bytes, solve_room(engine.request.kind, budget, shorten))
    solve.begin_solve(engine.solve, budget, shorten, engine.room, size)
    return False


@routine
def start_proof(engine: Record, position: Record, budget: int) -> bool:
    """It sets `verdict`, to lost or unknown."""
    space, size = engine.solve.proof, min(engine.room_bytes, proof.proof_bytes(budget))
    _start(engine, PROVING, position, space.table, budget)
    proof.begin_proof(space, engine.room, size)
    return False


@routine
def start_plan(engine: Record, position: Record, peek: bool, budget: int) -> bool:
    """It sets `plan`, which is empty if the game is stuck, and `chance`."""
    space, size = engine.lookahead, min(engine.room_bytes, lookahead.lookahead_bytes(budget))
    _start(engine, PLANNING, position, space.table, budget)
    space.peek, space.player = peek, 0
    lookahead.begin_plan(space, budget, engine.room, size)
    return False


@routine
def start_game(engine: Record, position: Record, peek: bool, budget: int, player: int) -> bool:
    """It sets `verdict`, to won or unknown, and a numbered player's replayed win, `found`."""
    space, size = engine.lookahead, min(engine.room_bytes, lookahead.lookahead_bytes(budget))
    _start(engine, PLAYING_OUT, position, space.table, budget)
    space.peek, space.player = peek, player
    lookahead.begin_game(space, budget, engine.room, size)
    return False


@inline
def _take_line(line: Record, moves: Array, length: int) -> None:
    line.count = min(length, MAX_MOVES)
    for index in range(line.count):
        line.items[index] = interface_move(moves[index])


@routine
def drop_detours(engine: Record, start: Record, win: Record) -> None:
    space = engine.solve
    if win.count <= len(space.line):
        lay_table(engine.request.rules, start, space.table)
        for index in range(win.count):
            space.line[index] = searches_move(win.items[index])
        space.line_length = win.count
        solve.drop_detours_from(space)
        _take_line(win, space.line, space.line_length)


@routine
def require_win(engine: Record, start: Record, line: Record) -> None:
    if not wins(engine.request.rules, start, line, engine.after):
        engine.error = structs.REPLAY_FAILED


@routine
def step_search(engine: Record, nodes: int) -> None:
    search, space = engine.search, engine.lookahead
    if search == SOLVING:
        state = solve.step_solve(engine.solve, nodes)
    elif search == PROVING:
        state = proof.step_proof(engine.solve.proof, engine.search_budget, nodes)
    elif search == PLANNING:
        state = lookahead.step_plan(space, nodes)
    else:
        state = lookahead.step_game(space, nodes)
    if state == states.PAUSED:
        return
    engine.search = NO_SEARCH
    if search == PLANNING:
        _take_line(engine.plan, space.plan, space.plan_length)
        engine.chance, engine.chance_as_it_is = space.chance, space.root_chance
        return
    engine.verdict = structs.LOST if state == states.LOST else structs.UNKNOWN
    if search == PROVING:
        return
    engine.found.count, engine.nodes = -1, engine.solve.nodes if search == SOLVING else 0
    if state == states.WON:
        engine.verdict = structs.WON
        if search == SOLVING:
            _take_line(engine.found, engine.solve.line, engine.solve.line_length)
        elif space.player:
            _take_line(engine.found, space.line, space.line_length)
        if engine.found.count >= 0:
            require_win(engine, engine.searched, engine.found)
