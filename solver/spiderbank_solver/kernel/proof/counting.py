"""The counting game: it allows all that the real game does and more, so losing it is a proof.

A card is fixed where it lies, or loose. Loose cards have no place: it is enough that each could
rest on a card one rank higher, or in a gap. A step lifts a column's top fixed card, clears a suit
or deals. A deal fixes one more card on each column, and buries all the loose ones. Which of those
lay in which column is chosen only when the dealt card leaves.

    column   |4D  9C 8C 7H       fixed: 4D, 9C, 7H. Loose, once 7H is lifted: 7H, and 8C with it

docs/proofs.md shows that every real move is matched by steps. Each rule here is needed for that.
"""

import numpy as np

from spiderbank_solver.kernel.bits import KING, MAX_COLUMNS, lowest_bit, mix, rank_of
from spiderbank_solver.kernel.capacities import (
    BURIED_SHIFT,
    CLEARED_SHIFT,
    DEALT_SHIFT,
    MAX_CHILDREN,
    MAX_COUNTED_ROWS,
    MAX_LAYERS,
)
from spiderbank_solver.kernel.jit import Record, inline, record, routine
from spiderbank_solver.kernel.memory import array_at, copy_record
from spiderbank_solver.kernel.proof import index
from spiderbank_solver.kernel.proof.index import INDEX, indexed
from spiderbank_solver.kernel.proof.tallies import (
    one,
    one_each,
    present,
    shortfall,
    spare_homes,
    total,
)
from spiderbank_solver.kernel.states import GAVE_UP, LOST, PAUSED
from spiderbank_solver.kernel.table import UNSEEN

_MOST_WAITING = 1024
_AMPLE_GAPS = 3  # with so many free gaps it is nearly always won, so it stops there
_ACE_TO_QUEEN, _ACE_TO_KING = 0x1111111111110, 0x11111111111110

_STATE = record(
    # The layers, as one number in mixed radix; four bits a suit for clears; the rows dealt.
    key="i8",
    loose="i8",  # tallies, like the next three
    fixed="i8",  # only the top fixed card of each column
    by_suit=("i8", 4),  # loose and buried cards together
    buried=("i8", MAX_COUNTED_ROWS),  # the cards that were loose when each row was dealt
    covered=("i2", MAX_COUNTED_ROWS),  # one bit for each column where that row's card still lies
    layers=("i1", MAX_COLUMNS),  # how many of its first runs still have their head
    tops=("i1", MAX_COLUMNS),  # the top fixed card, or 0
    gaps="i1",  # columns with no fixed card
    dealt="i1",
    landing="i1",  # just after a deal, how many columns are yet to take their card
)
SEEN_STATE = indexed(key="i8", rows=("i8", MAX_COUNTED_ROWS))

COUNTING = record(
    # The caller fills these in. Layer 0 of a column is the table, and its runs follow.
    columns="i8",
    relaxed="i8",  # whether a deal may ever meet an empty column
    rows="i8",
    stock=("i1", (MAX_COUNTED_ROWS, MAX_COLUMNS)),
    runs=("i1", MAX_COLUMNS),
    heads=("i1", (MAX_COLUMNS, MAX_LAYERS)),
    ends=("i1", (MAX_COLUMNS, MAX_LAYERS)),
    seen=INDEX,
    # After a loss, how many layers at the foot of each column played no part in it.
    unread=("i1", MAX_COLUMNS),
    steps="i8",
    met_unseen="i8",
    radix=("i8", MAX_COLUMNS),
    state=_STATE,
    pending_count="i8",
    pending=(_STATE, _MOST_WAITING + MAX_CHILDREN),
)


@inline
def _push(game: Record, state: Record) -> Record:
    """Queue a copy of a state, and return it to be changed."""
    child = game.pending[game.pending_count]
    game.pending_count += 1
    copy_record(child, state)
    return child


@inline
def _set_top(game: Record, state: Record, column: int, card: int) -> None:
    state.tops[column] = card
    if card == UNSEEN:
        game.met_unseen = True
    elif card:
        state.fixed += one(card)
    else:
        state.gaps += 1


@inline
def _uncover(game: Record, state: Record, column: int, layer: int) -> None:
    """Only a run's head stays fixed, since any part of the rest could leave without it."""
    head = game.heads[column, layer]
    state.layers[column] = layer
    game.unread[column] = min(game.unread[column], layer)
    _set_top(game, state, column, head)
    tail = one_each(game.ends[column, layer], head)
    state.loose += tail
    state.by_suit[head >> 4] += tail


@inline
def _loosen(state: Record, card: int) -> None:
    state.fixed -= one(card)
    state.loose += one(card)
    state.by_suit[card >> 4] += one(card)


@inline
def _dig(game: Record, state: Record, column: int) -> None:
    _loosen(state, state.tops[column])
    state.key += game.radix[column]
    _uncover(game, state, column, state.layers[column] - 1)


@inline
def _is_covered(state: Record, column: int) -> bool:
    return bool((state.covered[0] | state.covered[1]) >> column & 1)


@inline
def _card_under(game: Record, state: Record, column: int, row: int) -> int:
    """The top fixed card beneath a dealt one, or 0."""
    if row and state.covered[0] >> column & 1:
        return int(game.stock[0, column])
    return int(game.heads[column, state.layers[column]])


@routine
def _unbury(game: Record, state: Record, column: int, must_join: bool) -> None:
    """Lift a dealt card: one child for each chain of buried cards that could lie beneath it.

    A chain falls by one rank at a time from the fixed card below, or from any rank in a gap. The
    cards that stay buried must still fit the other columns.
    """
    row = state.covered[1] >> column & 1
    card, base = game.stock[row, column], _card_under(game, state, column, row)
    buried, others = state.buried[row], state.covered[row] ^ 1 << column
    bases, gaps, rest = 0, 0, others
    while rest:
        under = _card_under(game, state, lowest_bit(rest), row)
        bases += one(under) if under else 0
        gaps += under == 0
        rest &= rest - 1
    for above in range(rank_of(base) if base else 2, rank_of(base) + 1 if base else KING + 2):
        for end in range(above, 0, -1):
            chain = one_each(end, above)
            if chain & ~present(buried):
                break
            if not base and not chain and not (game.relaxed and above == 2):
                continue
            if must_join:
                in_suit = state.by_suit[card >> 4] >> 4 * end & 15 if chain else base == card + 1
                if end != rank_of(card) + 1 or not in_suit:
                    continue
            if shortfall(buried - chain, bases) > gaps:
                continue
            if total(buried - chain) < gaps and not game.relaxed:
                continue
            child = _push(game, state)
            child.covered[row], child.buried[row] = others, buried - chain
            child.loose += chain
            if card:
                _loosen(child, card)
            _set_top(game, child, column, base)


@routine
def _lift(game: Record, state: Record, column: int) -> None:
    if _is_covered(state, column):
        _unbury(game, state, column, False)
    else:
        _dig(game, _push(game, state), column)


@inline
def _deal(game: Record, state: Record) -> None:
    child, row = _push(game, state), state.dealt
    child.buried[row], child.covered[row] = state.loose, (1 << game.columns) - 1
    child.loose, child.fixed, child.gaps = 0, 0, 0
    child.key += 1 << DEALT_SHIFT
    child.dealt, child.landing = row + 1, game.columns
    for column in range(game.columns):
        if game.stock[row, column]:
            _set_top(game, child, column, game.stock[row, column])


@inline
def _land(game: Record, state: Record) -> bool:
    """Finish a deal. Returns False if the state lives on only in its children.

    A card that lands on the next one up in its suit joins that run, so it is loose at once. A
    column that the short deal passes over is unburied at once.
    """
    row = state.dealt - 1
    while state.landing:
        state.landing -= 1
        column = state.landing
        card = game.stock[row, column]
        if not card:
            _unbury(game, state, column, False)
            return False
        parent_is_buried = state.by_suit[card >> 4] >> 4 * rank_of(card + 1) & 15
        if parent_is_buried or _card_under(game, state, column, row) == card + 1:
            _unbury(game, state, column, True)
    return True


@inline
def _can_end_bare(state: Record, card: int, spare: int) -> bool:
    """Whether a run from this card down could end on a card that no other needs as a home.

    A card takes along only loose cards of its own suit, and nothing else may lie on those.
    """
    in_suit = present(state.by_suit[card >> 4]) & present(state.loose)
    missing = one_each(0, card) & ~in_suit
    return bool((spare & one_each(0, card + 1)) >> 3 > missing)


@inline
def _liftable(game: Record, state: Record) -> tuple[int, int, int]:
    """A bit for each column whose top card can go onto a card, or into a gap; and the free gaps.

    A card that rests on the table or on the next rank is dug out here and now. That only forgets
    where it lies, so it loses no line of play.
    """
    while True:
        free = state.gaps - shortfall(state.loose, state.fixed)
        spare = spare_homes(state.loose, state.fixed)
        onto_card, into_gap, was_dug = 0, 0, False
        for column in range(game.columns):
            card = state.tops[column]
            needs_gap = 1 - (spare >> 4 * rank_of(card + 1) & 1)
            if not card or needs_gap > free:
                continue
            if needs_gap == free and not _can_end_bare(state, card, spare):
                continue
            if not _is_covered(state, column):
                under = game.ends[column, state.layers[column] - 1]
                if under == 0 or rank_of(under) == rank_of(card) + 1:
                    _dig(game, state, column)
                    was_dug = True
                    break
            onto_card |= (1 - needs_gap) << column
            into_gap |= needs_gap << column
        if not was_dug:
            return onto_card, into_gap, free


@inline
def _is_new(game: Record, state: Record) -> bool:
    first = state.buried[0] << BURIED_SHIFT | state.covered[0]
    second = state.buried[1] << BURIED_SHIFT | state.covered[1]
    short_hash = index.shorten(mix(mix(np.uint64(state.key), 0) ^ mix(np.uint64(first), 1), second))
    states = array_at(game.seen.records, (game.seen.capacity,), SEEN_STATE)
    number = index.newest(game.seen, short_hash)
    while number:
        seen = states[np.uint64(number)]
        if seen.key == state.key and seen.rows[0] == first and seen.rows[1] == second:
            return False
        number = seen.older
    seen = states[np.uint64(index.append(game.seen, short_hash))]
    seen.key, seen.rows[0], seen.rows[1] = state.key, first, second
    return True


@inline
def _take_run(state: Record, suit: int) -> None:
    state.loose -= _ACE_TO_KING
    state.by_suit[suit] -= _ACE_TO_KING
    state.key += 1 << CLEARED_SHIFT + 4 * suit


@routine
def _clear(game: Record, state: Record, suit: int) -> None:
    """A run leaves from a loose King, or from a fixed one, which then needs no gap."""
    if present(state.by_suit[suit]) & present(state.loose) & one(KING):
        _take_run(_push(game, state), suit)
    for column in range(game.columns):
        if state.tops[column] == suit << 4 | KING:
            first = game.pending_count
            _lift(game, state, column)
            for number in range(first, game.pending_count):
                _take_run(game.pending[number], suit)


@inline
def _expand(game: Record, state: Record, onto_card: int, into_gap: int) -> None:
    """The likeliest steps go last, and so are tried first."""
    if state.dealt < game.rows and (game.relaxed or total(state.loose) >= state.gaps):
        _deal(game, state)
    columns = into_gap | onto_card << 16
    while columns:
        _lift(game, state, lowest_bit(columns) & 15)
        columns &= columns - 1
    if present(state.loose) & _ACE_TO_QUEEN == _ACE_TO_QUEEN:
        for suit in range(4):
            if present(state.by_suit[suit]) & _ACE_TO_QUEEN == _ACE_TO_QUEEN:
                _clear(game, state, suit)


@routine
def begin_counting(game: Record) -> None:
    index.empty(game.seen)
    game.steps, game.met_unseen, game.pending_count = 0, False, 1
    state, radix = game.pending[0], 1
    state.key, state.loose, state.fixed, state.gaps, state.dealt, state.landing = 0, 0, 0, 0, 0, 0
    for suit in range(4):
        state.by_suit[suit] = 0
    for row in range(MAX_COUNTED_ROWS):
        state.buried[row], state.covered[row] = 0, 0
    for column in range(game.columns):
        game.radix[column], game.unread[column] = radix, game.runs[column]
        radix *= game.runs[column] + 1
        _uncover(game, state, column, game.runs[column])


@routine
def advance_counting(game: Record, step_limit: int) -> int:
    """LOST, GAVE_UP, or PAUSED at that count of steps or for its index to be spread.

    A win here says nothing of the real game, so it is GAVE_UP too.
    """
    state = game.state
    while game.pending_count:
        is_full = game.pending_count > _MOST_WAITING or index.room(game.seen) < 1
        if is_full or game.met_unseen:
            return GAVE_UP
        if game.steps >= step_limit or index.is_crowded(game.seen):
            return PAUSED
        game.steps += 1
        game.pending_count -= 1
        copy_record(state, game.pending[game.pending_count])
        if state.landing and not _land(game, state):
            continue
        onto_card, into_gap, free = _liftable(game, state)
        if state.dealt == game.rows and (state.gaps == game.columns or free >= _AMPLE_GAPS):
            return GAVE_UP
        if _is_new(game, state):
            _expand(game, state, onto_card, into_gap)
    return GAVE_UP if game.met_unseen else LOST
