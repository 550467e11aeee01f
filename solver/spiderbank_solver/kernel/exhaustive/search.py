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
from spiderbank_solver.kernel.table import RELAXED

_FINISHED, _DEAD = -(1 << 30), 1 << 30
_CLEARED_COST = -(13 * 12 // 2 + 6 * 12)
_DEAL_COST = 22
_FIRST_SLOTS = 4096
_INDEX_GROWTH = 4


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
    if cards < columns and deals_left and space.table.deal_rule != RELAXED:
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
    space.count = number + 1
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
    forget_piles(space)
    frontier.clear(space.frontier)
    lay_out_fields(space, space.child)
    _admit(space, keys, parents, links, index, -1)


@routine
def _grow_index(space: Record, slots: int) -> None:
    """The index starts small, so that small passes are quick."""
    space.slots = min(max(_INDEX_GROWTH * space.slots, slots), space.capacity * 3 // 2 + 1)
    keys, _, _, index = store_parts(space)
    for slot in range(space.slots):
        index[slot] = -1
    for number in range(space.count):
        for word in range(keys.shape[1]):
            space.key[word] = keys[number, word]
        index[find_slot(space, keys, index)] = number


@routine
def search(space: Record, budget: int) -> None:
    """A state of LOST means that every move of every position was tried."""
    keys, parents, links, index = store_parts(space)
    while space.state == PAUSED:
        if space.winner >= 0:
            _trace(space, keys, parents)
            break
        number, _ = frontier.pop(space.frontier, links)
        if number < 0:
            space.state = LOST
            break
        unpack_key(keys, number, space.current)
        moves = list_moves(space)
        piles_needed = 2 * moves + MAX_COLUMNS
        is_full = space.count + moves > len(keys)
        is_full |= space.pile_count + piles_needed > MAX_PROOF_PILES
        if is_full or space.nodes + moves > budget:
            space.state = GAVE_UP
            break
        slots_needed = (space.count + moves) * 3 // 2 + 1
        if slots_needed > len(index):
            _grow_index(space, slots_needed)
            keys, parents, links, index = store_parts(space)
        space.nodes += moves
        for choice in range(moves):
            make_child(space, space.moves[choice])
            _admit(space, keys, parents, links, index, number)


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
