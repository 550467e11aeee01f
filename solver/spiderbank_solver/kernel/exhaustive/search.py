"""The exhaustive pass: visit every reachable position, the most promising first."""

from spiderbank_solver.kernel import frontier
from spiderbank_solver.kernel.bits import MAX_COLUMNS
from spiderbank_solver.kernel.exhaustive.moves import lay_out_fields, list_moves, make_child
from spiderbank_solver.kernel.exhaustive.workspace import (
    MAX_PROOF_PILES,
    MAX_WIN,
    divide_store,
    find_slot,
    forget_piles,
    has_key,
    pack_key,
    store_parts,
    unpack_key,
)
from spiderbank_solver.kernel.jit import Array, Record, inline, routine
from spiderbank_solver.kernel.states import GAVE_UP, LOST, PAUSED, WON

_FINISHED, _DEAD = -(1 << 30), 1 << 30
_CLEARED_COST = -(13 * 12 // 2 + 6 * 12)
_DEAL_COST = 22
_FIRST_SLOTS = 4096
_INDEX_GROWTH = 4
_SLOTS_FREED_A_NODE = 64


@inline
def _priority(space: Record) -> int:
    """How promising `space.child` looks. Any order would be as complete."""
    columns, cost, cards = space.table.columns, 0, 0
    for column in range(columns):
        pile = space.piles[space.child[column]]
        cost, cards = cost + pile.cost, cards + pile.cards
    deals_left = space.table.stock_rows - space.child[columns]
    if cards == 0 and deals_left == 0:
        return _FINISHED
    # Safe reduction: only a deal adds cards, so a table too bare to fill is never dealt to again.
    if cards < columns and deals_left and not space.table.relaxed:
        return _DEAD
    cleared = (space.table.runs * 13 - cards - deals_left * columns + 6) // 13
    return int(4096 + cost + cleared * _CLEARED_COST + deals_left * columns * _DEAL_COST)


@routine
def _admit(
    space: Record, keys: Array, parents: Array, links: Array, index: Array, parent: int
) -> None:
    """Store and queue `space.child`, unless it has been seen."""
    pack_key(space, space.child)
    slot = find_slot(space, keys, index)
    if index[slot] >= 0:
        return
    number = space.count
    space.indexed = space.count = number + 1
    index[slot], parents[number] = number, parent
    for word in range(keys.shape[1]):
        keys[number, word] = space.key[word]
    priority = _priority(space)
    if priority == _FINISHED:
        space.winner = number
    elif priority != _DEAD:
        frontier.push(space.frontier, links, number, priority)


@routine
def begin(space: Record) -> None:
    """Start on `space.table`. Every card must be known."""
    space.state, space.nodes, space.count, space.winner = PAUSED, 0, 0, -1
    divide_store(space)
    space.slots = 0
    _grow_index(space, _FIRST_SLOTS)
    keys, parents, links, index = store_parts(space)
    _rebuild_index(space, keys, index, _FIRST_SLOTS)
    forget_piles(space)
    frontier.clear(space.frontier)
    lay_out_fields(space, space.child)
    _admit(space, keys, parents, links, index, -1)


@inline
def _grow_index(space: Record, slots: int) -> None:
    """The index starts small, so that small proofs are quick."""
    space.slots = min(max(_INDEX_GROWTH * space.slots, slots), space.capacity * 3 // 2 + 1)
    space.freed_slots = space.indexed = 0


@routine
def _rebuild_index(space: Record, keys: Array, index: Array, work: int) -> None:
    end = min(space.freed_slots + _SLOTS_FREED_A_NODE * work, space.slots)
    for slot in range(space.freed_slots, end):
        index[slot] = -1
    space.freed_slots = end
    if end == space.slots:
        last = min(space.indexed + work, space.count)
        for number in range(space.indexed, last):
            for word in range(keys.shape[1]):
                space.key[word] = keys[number, word]
            index[find_slot(space, keys, index)] = number
        space.indexed = last


@routine
def advance(space: Record, node_limit: int, work: int) -> bool:
    """Search toward a node count. It returns True if it broke off, after about `work` nodes.

    A state of LOST means that every move of every position was tried.
    """
    keys, parents, links, index = store_parts(space)
    if space.indexed < space.count:
        _rebuild_index(space, keys, index, work)
        return True
    pause_at = space.nodes + work
    while space.state == PAUSED:
        if space.winner >= 0:
            _trace(space, keys, parents)
            break
        number, priority = frontier.pop(space.frontier, links)
        if number < 0:
            space.state = LOST
            break
        unpack_key(keys, number, space.current)
        moves = list_moves(space)
        piles_needed = 2 * moves + MAX_COLUMNS
        if space.count + moves > len(keys) or space.pile_count + piles_needed > MAX_PROOF_PILES:
            space.state = GAVE_UP
            break
        slots_needed = (space.count + moves) * 3 // 2 + 1
        if space.nodes + moves > node_limit or space.nodes > pause_at or slots_needed > len(index):
            frontier.push(space.frontier, links, number, priority)
            if slots_needed > len(index):
                _grow_index(space, slots_needed)
                return True
            return bool(space.nodes + moves <= node_limit)
        space.nodes += moves
        for choice in range(moves):
            make_child(space, space.moves[choice])
            _admit(space, keys, parents, links, index, number)
    return False


@routine
def _trace(space: Record, keys: Array, parents: Array) -> None:
    """Write out the winner's line. Keys forget column order, so each move is found again."""
    length, number = 0, space.winner
    while number > 0 and length < MAX_WIN:
        space.path[length], number = number, parents[number]
        length += 1
    if number > 0:
        space.state = GAVE_UP
        return
    space.state, space.line_length = WON, length
    lay_out_fields(space, space.current)
    for step in range(length):
        for choice in range(list_moves(space)):
            make_child(space, space.moves[choice])
            pack_key(space, space.child)
            if has_key(space, keys, space.path[length - 1 - step]):
                space.line[step] = space.moves[choice]
                break
        for field in range(len(space.current)):
            space.current[field] = space.child[field]
