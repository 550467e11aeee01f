"""The exhaustive pass: visit every reachable position, the most promising first."""

from spiderbank_solver.kernel import frontier
from spiderbank_solver.kernel.bits import MAX_COLUMNS
from spiderbank_solver.kernel.jit import Array, Record, inline, routine
from spiderbank_solver.kernel.proof.moves import lay_out_fields, list_moves, make_child
from spiderbank_solver.kernel.proof.workspace import (
    MAX_PROOF_PILES,
    find_slot,
    forget_piles,
    has_key,
    pack_key,
    unpack_key,
)
from spiderbank_solver.kernel.states import GAVE_UP, LOST, PAUSED, WON

_FINISHED, _DEAD = -(1 << 30), 1 << 30
_CLEARED_COST = -(13 * 12 // 2 + 6 * 12)
_DEAL_COST = 22


@inline
def _priority(space: Record) -> int:
    """How promising `space.child` looks. Any order would be as complete."""
    columns, cost, cards, hidden = space.table.columns, 0, 0, 0
    for column in range(columns):
        pile = space.piles[space.child[column]]
        cost, cards, hidden = cost + pile.cost, cards + pile.cards, hidden + pile.hidden
    deals_left = space.table.stock_rows - space.child[columns]
    space.fewest_unseen = min(space.fewest_unseen, hidden + deals_left)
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
    space.count += 1
    index[slot], parents[number] = number, parent
    for word in range(keys.shape[1]):
        keys[number, word] = space.key[word]
    priority = _priority(space)
    if priority == _FINISHED:
        space.winner = number
    elif priority != _DEAD:
        frontier.push(space.frontier, links, number, priority)


@routine
def begin(space: Record, keys: Array, parents: Array, links: Array, index: Array) -> None:
    space.nodes, space.count, space.winner, space.fewest_unseen = 0, 0, -1, 1 << 30
    forget_piles(space)
    frontier.clear(space.frontier)
    lay_out_fields(space, space.child)
    _admit(space, keys, parents, links, index, -1)


@routine
def advance(
    space: Record, keys: Array, parents: Array, links: Array, index: Array, node_limit: int
) -> int:
    """Search up to a node count. LOST means that every move of every position was tried."""
    while space.winner < 0:
        number, priority = frontier.pop(space.frontier, links)
        if number < 0:
            return LOST
        unpack_key(keys, number, space.current)
        moves = list_moves(space)
        piles_needed = 2 * moves + MAX_COLUMNS
        if space.count + moves > len(keys) or space.pile_count + piles_needed > MAX_PROOF_PILES:
            return GAVE_UP
        if space.nodes + moves > node_limit:
            frontier.push(space.frontier, links, number, priority)
            return PAUSED
        space.nodes += moves
        for choice in range(moves):
            make_child(space, space.moves[choice])
            _admit(space, keys, parents, links, index, number)
    return WON


@routine
def reindex(space: Record, keys: Array, index: Array, first: int, last: int) -> None:
    for number in range(first, last):
        for word in range(keys.shape[1]):
            space.key[word] = keys[number, word]
        index[find_slot(space, keys, index)] = number


@routine
def trace(space: Record, keys: Array, path: Array) -> None:
    """Overwrite the position numbers of a path, start left out, with the moves that lead along it.

    Keys forget column order, so each move is found again on the real table.
    """
    lay_out_fields(space, space.current)
    for step in range(len(path)):
        for choice in range(list_moves(space)):
            make_child(space, space.moves[choice])
            pack_key(space, space.child)
            if has_key(space, keys, path[step]):
                path[step] = space.moves[choice]
                break
        for field in range(len(space.current)):
            space.current[field] = space.child[field]
