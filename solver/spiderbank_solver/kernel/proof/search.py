"""The proof: try every legal move, unless a pattern or the counting game already rules out a win.

An exit is a move that nothing undoes: one off a misfit, a clear or a deal. All other moves stay
within a flood. The search goes depth first through the exits, and a flood whose exits all lose is
lost. docs/proofs.md has the argument for each rule.
"""

from spiderbank_solver.kernel.bits import DEAL, MAX_COLUMNS, rank_of, unpack_move
from spiderbank_solver.kernel.jit import Array, Record, inline, routine
from spiderbank_solver.kernel.proof import index
from spiderbank_solver.kernel.proof.counting import (
    MAX_COUNTED_ROWS,
    SEEN_STATE,
    advance_counting,
    begin_counting,
)
from spiderbank_solver.kernel.proof.floods import MEMBER, admit, member_at, take_next_member
from spiderbank_solver.kernel.proof.patterns import (
    BRANCH,
    forget_patterns,
    is_known_loss,
    remember_loss,
)
from spiderbank_solver.kernel.proof.piles import (
    GAP,
    PILE,
    joined,
    lay_out,
    pile_at,
    pile_number,
    settled,
)
from spiderbank_solver.kernel.proof.workspace import MAX_LAYERS, MAX_WIN
from spiderbank_solver.kernel.states import GAVE_UP, LOST, PAUSED, WON
from spiderbank_solver.kernel.table import RELAXED, UNSEEN, stock_card

_LEAST_STORE_BYTES = 10_000
_NODES_BEFORE_TWO_ROWS = 200_000  # counting across two deals pays only in the larger proofs
_PILE_BYTES, _MEMBER_BYTES = PILE.itemsize, MEMBER.itemsize
_BRANCH_BYTES, _SEEN_BYTES = BRANCH.itemsize, SEEN_STATE.itemsize


@inline
def _note_reading(space: Record, unread: Array) -> None:
    """What a loss depended on, the flood that leads to it depends on too."""
    flood = space.floods[space.depth]
    for column in range(space.table.columns):
        flood.unread[column] = min(flood.unread[column], unread[column])


@inline
def _mark_unread(flood: Record) -> None:
    for column in range(MAX_COLUMNS):
        flood.unread[column] = MAX_LAYERS


@routine
def _open_flood(space: Record) -> None:
    space.depth += 1
    flood = space.floods[space.depth]
    flood.row, flood.first, flood.member = space.child_row, space.members.count + 1, 0
    flood.move_count, flood.moves_tried, flood.occupied = 0, 0, 0
    _mark_unread(flood)
    admit(space, flood, DEAL)


@inline
def _start_counting(space: Record) -> None:
    game, table = space.counting, space.table
    game.columns, game.relaxed = table.columns, table.deal_rule == RELAXED
    game.rows = table.stock_rows - space.child_row
    for column in range(table.columns):
        pile = pile_at(space, space.child[column])
        game.runs[column] = pile.layers - 1
        for layer in range(pile.layers - 1, -1, -1):
            game.heads[column, layer], game.ends[column, layer] = pile.head, pile.end
            pile = pile_at(space, pile.below)
        for row in range(game.rows):
            game.stock[row, column] = stock_card(table, space.child_row + row, column)
    begin_counting(game)
    space.is_counting = True
    space.owed += 1


@routine
def _record_win(space: Record) -> None:
    """Gather the line from its end: each flood's exit, and the way to it from the first member."""
    length = 0
    for depth in range(space.depth, 0, -1):
        flood = space.floods[depth]
        move, number = flood.moves[flood.moves_tried - 1], flood.member
        while number:
            if length == MAX_WIN:
                space.state = GAVE_UP
                return
            space.line[length] = move
            length += 1
            move, number = member_at(space, number).move, member_at(space, number).parent
    for early in range(length // 2):
        late = length - 1 - early
        space.line[early], space.line[late] = space.line[late], space.line[early]
    space.state, space.line_length = WON, length


@routine
def _judge_child(space: Record) -> None:
    """Settle a position that an exit led to, or else begin the work on it."""
    table, unread, cards = space.table, space.floods[space.depth].unread, 0
    for column in range(table.columns):
        pile = pile_at(space, space.child[column])
        cards += pile.cards
        if pile.head == UNSEEN:
            space.state = GAVE_UP
    if space.state != PAUSED:
        return
    rows_left = table.stock_rows - space.child_row
    if cards == 0 and rows_left == 0:
        _record_win(space)
    elif cards < table.columns and rows_left and table.deal_rule != RELAXED:
        # Only a deal adds cards, so a table too bare to fill is never dealt to again.
        for column in range(table.columns):
            unread[column] = 0
    elif is_known_loss(space, unread):
        return
    elif rows_left <= (MAX_COUNTED_ROWS if space.nodes >= space.two_rows_from else 1):
        _start_counting(space)
    else:
        _open_flood(space)


@inline
def _make_child(space: Record, flood: Record, move: int) -> bool:
    """Put the flood's present member, after a move, in `space.child`. Returns whether it exits."""
    piles, child = member_at(space, flood.member).piles, space.child
    space.child_row = flood.row + (move == DEAL)
    for column in range(space.table.columns):
        child[column] = piles[column]
    if move == DEAL:
        for column in range(space.table.columns):
            card = stock_card(space.table, flood.row, column)
            if card:
                child[column] = settled(space, joined(space, piles[column], card, 1))
        return True
    source, target, count = unpack_move(move)
    pile = pile_at(space, piles[source])
    head, left = pile.end + count - 1, pile.below
    if count < pile.length:
        left = pile_number(space, pile.below, pile.head, pile.length - count)
    landed = joined(space, piles[target], head, count)
    child[source], child[target] = settled(space, left), settled(space, landed)
    was_misfit = left != GAP and rank_of(pile_at(space, left).end) != rank_of(head) + 1
    return bool(was_misfit or child[source] != left or child[target] != landed)


@inline
def _count(space: Record, nodes: int) -> None:
    game = space.counting
    before = game.steps
    outcome = advance_counting(game, before + nodes)
    space.nodes += game.steps - before
    space.is_counting = outcome == PAUSED
    if outcome == LOST:
        remember_loss(space, space.child, space.child_row, game.unread)
        _note_reading(space, game.unread)
    elif outcome == GAVE_UP:
        _open_flood(space)


@inline
def _step(space: Record, flood: Record) -> None:
    space.nodes += 1
    if space.depth == 0:
        _judge_child(space)
    elif flood.moves_tried < flood.move_count:
        move = flood.moves[flood.moves_tried]
        flood.moves_tried += 1
        if _make_child(space, flood, move):
            _judge_child(space)
        else:
            admit(space, flood, move)
    elif flood.occupied:
        take_next_member(space, flood)
    else:
        remember_loss(space, member_at(space, space.members.count).piles, flood.row, flood.unread)
        index.drop_last(space.members)
        if space.members.count < flood.first:
            space.depth -= 1
            _note_reading(space, flood.unread)


@routine
def begin(space: Record) -> None:
    space.state, space.nodes, space.owed, space.depth, space.is_counting = PAUSED, 0, 0, 0, False
    space.two_rows_from = _NODES_BEFORE_TWO_ROWS
    if space.store_bytes < _LEAST_STORE_BYTES:
        space.state = GAVE_UP
        return
    tenth = space.store_bytes // 10
    address = index.place_index(space.piles, space.store, tenth, _PILE_BYTES)
    address = index.place_index(space.members, address, 3 * tenth, _MEMBER_BYTES)
    address = index.place_index(space.patterns, address, 3 * tenth, _BRANCH_BYTES)
    index.place_index(space.counting.seen, address, 3 * tenth, _SEEN_BYTES)
    index.empty(space.members)
    _mark_unread(space.floods[0])
    forget_patterns(space)
    lay_out(space)


@routine
def advance(space: Record, node_limit: int, nodes: int) -> bool:
    """Spend up to `nodes` more, and say whether there is more to do short of `node_limit`."""
    end = min(node_limit, space.nodes + nodes)
    while space.state == PAUSED:
        if space.nodes and space.depth == 0 and not space.is_counting:
            space.state = LOST
            break
        paid = max(min(space.owed, end - space.nodes), 0)
        space.nodes, space.owed = space.nodes + paid, space.owed - paid
        if space.nodes >= end:
            return bool(end < node_limit)
        if space.is_counting:
            _count(space, end - space.nodes)
        else:
            _step(space, space.floods[space.depth])
    return False
