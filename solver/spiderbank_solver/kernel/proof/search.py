"""The proof: try every legal move, unless a pattern or a smaller game already rules out a win.

An exit is a move that nothing undoes: one off a misfit, a clear or a deal. All other moves stay
within a flood. The search goes depth first through the exits, and a flood whose exits all lose is
lost. docs/proofs.md has the argument for each rule.
"""

from spiderbank_solver.kernel.bits import (
    DEAL,
    MAX_COLUMNS,
    MAX_STOCK_ROWS,
    OUT,
    rank_of,
    unpack_move,
)
from spiderbank_solver.kernel.capacities import MAX_COUNTED_ROWS, MAX_LAYERS
from spiderbank_solver.kernel.jit import Array, Record, inline, routine
from spiderbank_solver.kernel.proof import index
from spiderbank_solver.kernel.proof.counting import COUNTED_WORDS, advance_counting, begin_counting
from spiderbank_solver.kernel.proof.floods import MEMBER, admit, member_at, take_next_member
from spiderbank_solver.kernel.proof.outcomes import OUTCOME_BYTES, begin_digging
from spiderbank_solver.kernel.proof.patterns import (
    BRANCH,
    forget_patterns,
    is_known_loss,
    remember_loss,
)
from spiderbank_solver.kernel.proof.pinning import PINNED_WORDS, advance_pinning, begin_pinning
from spiderbank_solver.kernel.proof.stacks import (
    EMPTY,
    STACK,
    joined,
    lay_out,
    settled,
    stack_at,
    stack_number,
)
from spiderbank_solver.kernel.proof.workspace import MAX_WIN
from spiderbank_solver.kernel.states import GAVE_UP, LOST, PAUSED, WON
from spiderbank_solver.kernel.table import UNSEEN, stock_card, stock_count, too_few_cards

_LEAST_STORE_BYTES = 10_000
_CHORES_A_NODE = 8
_STEPS_WORTH_A_PATTERN = 5  # a quicker loss is as soon found again
_NEITHER, _COUNTING, _PINNING = range(3)
_NODES_BEFORE_TWO_ROWS = 50_000  # counting across two deals pays only in the larger proofs
_STACK_BYTES, _MEMBER_BYTES = STACK.itemsize, MEMBER.itemsize
_BRANCH_BYTES = BRANCH.itemsize
_COUNTED_BYTES, _PINNED_BYTES = (OUTCOME_BYTES + 8 * n for n in (COUNTED_WORDS, PINNED_WORDS))
_LEAST_OUTCOME_BYTES = 16 * (_PINNED_BYTES + 4)
assert _LEAST_STORE_BYTES // 5 // (_BRANCH_BYTES + 4) > MAX_STOCK_ROWS + MAX_COLUMNS + 4


@inline
def _refute(space: Record, unread: Array) -> None:
    """A position is proved lost. What that depended on, the flood that led to it depends on too.

    Nothing else sets LOST.
    """
    flood = space.floods[space.depth]
    for column in range(space.table.columns):
        flood.unread[column] = min(flood.unread[column], unread[column])
    if space.depth == 0 and space.state == PAUSED:
        space.state = LOST


@inline
def _mark_unread(flood: Record) -> None:
    for column in range(MAX_COLUMNS):
        flood.unread[column] = MAX_LAYERS


@routine
def _open_flood(space: Record) -> None:
    space.depth += 1
    space.flood_count += 1
    flood = space.floods[space.depth]
    flood.serial = space.flood_count & 0xFFFFFFFF
    flood.row, flood.first, flood.member = space.child_row, space.members.count + 1, 0
    # The short row comes last, and is dealt from the left.
    undealt = stock_count(space.table) - flood.row * space.table.columns
    flood.dealt_to = min(max(undealt, 0), space.table.columns)
    flood.move_count, flood.moves_tried, flood.occupied = 0, 0, 0
    _mark_unread(flood)
    admit(space, flood, DEAL)


@routine
def _place_outcomes(space: Record) -> None:
    """Forget them, and give them the far part of the room that the members are not using."""
    size = (space.store_end - index.end_of_records(space.members)) // 4 * 3 & ~63
    if size < _LEAST_OUTCOME_BYTES:
        space.state = GAVE_UP
        return
    address = index.place_index(space.pinned, space.store_end - size, size // 8, _PINNED_BYTES)
    index.place_index(space.counted, address, space.store_end - address, _COUNTED_BYTES)
    index.empty(space.pinned)
    index.empty(space.counted)


@inline
def _are_outcomes_misplaced(space: Record) -> bool:
    """The newest member has spoiled them, or the members have since left them far more room."""
    between = space.pinned.buckets - index.end_of_records(space.members)
    return bool(between < 0 or between > 2 * (space.store_end - space.pinned.buckets))


@inline
def _start_counting(space: Record) -> None:
    begin_digging(space)
    begin_counting(space)
    space.playing = _COUNTING
    space.uncounted += 1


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
        stack = stack_at(space, space.child[column])
        cards += stack.cards
        if stack.head == UNSEEN:
            space.state = GAVE_UP
    if space.state != PAUSED:
        return
    rows_left = table.stock_rows - space.child_row
    if cards == 0 and rows_left == 0:
        _record_win(space)
    elif too_few_cards(table, cards, rows_left):
        for column in range(table.columns):
            unread[column] = 0
        _refute(space, unread)
    elif is_known_loss(space, unread):
        _refute(space, unread)
    elif rows_left <= (MAX_COUNTED_ROWS if space.nodes >= space.two_rows_from else 1):
        _start_counting(space)
    else:
        _open_flood(space)


@inline
def _make_child(space: Record, flood: Record, move: int) -> bool:
    """Put the flood's present member, after a move, in `space.child`. Returns whether it exits."""
    stacks, child = member_at(space, flood.member).stacks, space.child
    space.child_row = flood.row + (move == DEAL)
    for column in range(space.table.columns):
        child[column] = stacks[column]
    if move == DEAL:
        for column in range(space.table.columns):
            card = stock_card(space.table, flood.row, column)
            if card:
                child[column] = settled(space, joined(space, stacks[column], card, 1))
        return True
    source, target, count = unpack_move(move)
    stack = stack_at(space, stacks[source])
    if target == OUT:
        child[source] = stack.below
        return True
    head, left = stack.end + count - 1, stack.below
    if count < stack.length:
        left = stack_number(space, stack.below, stack.head, stack.length - count)
    landed = joined(space, stacks[target], head, count)
    child[source], child[target] = settled(space, left), settled(space, landed)
    was_misfit = left != EMPTY and rank_of(stack_at(space, left).end) != rank_of(head) + 1
    return bool(was_misfit or child[source] != left or child[target] != landed)


@inline
def _play_smaller_game(space: Record, nodes: int) -> None:
    digging, is_counting = space.counting.digging, space.playing == _COUNTING
    before = digging.steps
    limit = before + nodes
    outcome = advance_counting(space, limit) if is_counting else advance_pinning(space, limit)
    space.nodes += min(digging.steps, limit) - before
    space.uncounted += max(digging.steps - limit, 0)
    if outcome == PAUSED:
        return
    space.playing = _NEITHER
    if outcome == LOST:
        if digging.steps >= _STEPS_WORTH_A_PATTERN or not is_counting:
            remember_loss(space, space.child, space.child_row, digging.unread[0])
        _refute(space, digging.unread[0])
    elif is_counting and space.child_row == space.table.stock_rows and not digging.is_stopped:
        begin_pinning(space)
        space.playing = _PINNING
    else:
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
        remember_loss(space, member_at(space, space.members.count).stacks, flood.row, flood.unread)
        index.drop_last(space.members)
        if space.members.count < flood.first:
            space.depth -= 1
            _refute(space, flood.unread)


@routine
def begin(space: Record, address: int, size: int) -> None:
    space.state, space.nodes, space.uncounted, space.depth = PAUSED, 0, 0, 0
    space.flood_count, space.playing, space.two_rows_from = 0, _NEITHER, _NODES_BEFORE_TWO_ROWS
    space.rests_from = 1 << 62
    if size < _LEAST_STORE_BYTES:
        space.state = GAVE_UP
        return
    space.store_end = address + (size & ~7)
    address = index.place_index(space.stacks, address, size // 10, _STACK_BYTES)
    address = index.place_index(space.patterns, address, size // 5, _BRANCH_BYTES)
    index.place_index(space.members, address, space.store_end - address, _MEMBER_BYTES)
    index.empty(space.members)
    _place_outcomes(space)
    _mark_unread(space.floods[0])
    forget_patterns(space)
    lay_out(space)


@inline
def _spread_if_crowded(crowded: Record, chores: int) -> int:
    return index.spread(crowded, chores) if index.is_crowded(crowded) and chores > 0 else chores


@inline
def is_at_rest(space: Record) -> bool:
    """Whether others may use `child` and the counting game until it goes on."""
    return bool(space.state == PAUSED and space.depth > 0 and space.playing == _NEITHER)


@routine
def advance(space: Record, node_limit: int, nodes: int) -> bool:
    """Spend up to `nodes` more, and say whether there is more to do short of `node_limit`."""
    nodes = min(max(nodes, 1), 1 << 40)
    end, chores = min(node_limit, space.nodes + nodes), _CHORES_A_NODE * nodes
    while space.state == PAUSED:
        counted = max(min(space.uncounted, end - space.nodes), 0)
        space.nodes, space.uncounted = space.nodes + counted, space.uncounted - counted
        if space.nodes >= end:
            return bool(end < node_limit)
        if space.nodes >= space.rests_from and space.playing == _NEITHER:
            return False
        chores = _spread_if_crowded(space.stacks, chores)
        chores = _spread_if_crowded(space.members, chores)
        chores = _spread_if_crowded(space.patterns, chores)
        chores = _spread_if_crowded(space.counted, chores)
        chores = _spread_if_crowded(space.pinned, chores)
        if chores <= 0:
            return True
        if space.playing:
            _play_smaller_game(space, end - space.nodes)
        else:
            _step(space, space.floods[space.depth])
        if _are_outcomes_misplaced(space):
            _place_outcomes(space)
    return False
