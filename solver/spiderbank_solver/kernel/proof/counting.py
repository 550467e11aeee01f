"""The counting game: it allows all that the real game does and more, so losing it is a proof.

A card is fixed where it lies, or loose. Loose cards have no place: it is enough that each could
rest on a card one rank higher, or in a gap. A step lifts a column's top fixed card, clears a suit
or deals. A deal fixes one more card on each column, and buries all the loose ones. Which of those
lay in which column is chosen only when the dealt card leaves.

    column   |4D  9C 8C 7H       fixed: 4D, 9C, 7H. Loose, once 7H is lifted: 7H, and 8C with it

docs/proofs.md shows that every real move is matched by steps. Each rule here is needed for that.
"""

import numpy as np

from spiderbank_solver.kernel.bits import KING, MAX_COLUMNS, lowest_bit, rank_of
from spiderbank_solver.kernel.capacities import (
    BURIED_SHIFT,
    CARD_BITS,
    MAX_CHAINS,
    MAX_CHILDREN,
    MAX_COUNTED_ROWS,
)
from spiderbank_solver.kernel.jit import Record, inline, record, routine
from spiderbank_solver.kernel.memory import copy_record
from spiderbank_solver.kernel.proof import index
from spiderbank_solver.kernel.proof.outcomes import (
    DIGGING,
    begin_key,
    hash_key,
    open_state,
    read_down_to,
    recall,
    settle,
)
from spiderbank_solver.kernel.proof.tallies import (
    ACE_TO_KING,
    ACE_TO_QUEEN,
    EVERY_CARD,
    bit_of,
    climb,
    one,
    one_each,
    present,
    ranks_of,
    shortfall,
    spare_homes,
    total,
)
from spiderbank_solver.kernel.states import GAVE_UP, LOST, PAUSED
from spiderbank_solver.kernel.table import STRICT, UNSEEN, stock_card

COUNTED_WORDS = 5 + MAX_COUNTED_ROWS
_MOST_WAITING = 768
_CARD = (1 << CARD_BITS) - 1
_MOST_WAYS = 512
_CHAINS_A_STEP = 4
_AMPLE_GAPS = 3  # with so many free gaps it is nearly always won, so it stops there

_STATE = record(
    loose="i8",  # tallies, like the next three
    fixed="i8",  # only the top fixed card of each column
    heads="i8",  # each column's top fixed card, leaving out dealt ones
    by_suit=("i8", 4),  # loose and buried cards together
    buried=("i8", MAX_COUNTED_ROWS),  # the cards that were loose when each row was dealt
    covered=("i2", MAX_COUNTED_ROWS),  # one bit for each column where that row's card still lies
    layers=("u1", MAX_COLUMNS),  # how many of its first runs still have their head
    tops=("i1", MAX_COLUMNS),  # the top fixed card, or 0
    gaps="i1",  # columns with no fixed card
    dealt="i1",  # of the last MAX_COUNTED_ROWS rows of the stock
    landing="i1",  # just after a deal, how many columns are yet to take their card
    is_open="i1",  # it only waits for its children to be settled
)

COUNTING = record(
    digging=DIGGING,
    columns="i8",
    relaxed="i8",  # whether a deal may ever meet an empty column
    stock=("i1", (MAX_COUNTED_ROWS, MAX_COLUMNS)),
    chains="i8",  # tried in short deals, and not yet counted as steps
    ways=("i8", _MOST_WAYS + MAX_CHAINS),  # tallies of what could stay buried
    state=_STATE,
    pending=(_STATE, _MOST_WAITING + MAX_CHILDREN + 1),
)
assert _MOST_WAYS + MAX_CHAINS <= MAX_CHILDREN, "each way of a short deal is a child"
PENDING_BYTES = COUNTING["pending"].itemsize


@inline
def _push(game: Record, state: Record) -> Record:
    """Queue a copy of a state, and return it to be changed."""
    child = game.pending[game.digging.pending_count]
    game.digging.pending_count += 1
    copy_record(child, state)
    return child


@inline
def _set_top(game: Record, state: Record, column: int, card: int) -> None:
    state.tops[column] = card
    if card == UNSEEN:
        game.digging.is_stopped = True
    elif card:
        state.fixed += one(card)
    else:
        state.gaps += 1


@inline
def _uncover(game: Record, state: Record, column: int, layer: int) -> None:
    """Only a run's head stays fixed, since any part of the rest could leave without it."""
    head = game.digging.heads[column, layer]
    state.layers[column] = layer
    state.heads = state.heads & ~(_CARD << CARD_BITS * column) | head << CARD_BITS * column
    _set_top(game, state, column, head)
    tail = one_each(game.digging.ends[column, layer], head)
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
    _uncover(game, state, column, state.layers[column] - 1)


@inline
def _is_covered(state: Record, column: int) -> bool:
    return bool((state.covered[0] | state.covered[1]) >> column & 1)


@inline
def _card_under(game: Record, state: Record, column: int, row: int) -> int:
    """The top fixed card beneath a dealt one, or 0."""
    if row and state.covered[0] >> column & 1:
        return int(game.stock[0, column])
    return int(state.heads >> CARD_BITS * column & _CARD)


@inline
def _bases(game: Record, state: Record, columns: int, row: int) -> tuple[int, int]:
    """What the row's buried cards may rest on in those columns: a tally of cards, and gaps."""
    bases, gaps = 0, 0
    while columns:
        under = _card_under(game, state, lowest_bit(columns), row)
        bases += one(under) & ~1
        gaps += under == 0
        columns &= columns - 1
    return bases, gaps


@inline
def _list_ways(game: Record, count: int, buried: int, base: int, bases: int, gaps: int) -> int:
    """Add to `ways` what stays buried once a chain is taken that could lie on `base`.

    A chain falls by one rank at a time from that card, or from any rank in a gap. The cards that
    stay buried must still fit the other columns.
    """
    missing = ~present(buried)
    for above in range(rank_of(base) if base else 2, rank_of(base) + 1 if base else KING + 2):
        may_be_empty = base != 0 or (game.relaxed != 0 and above == 2)
        for end in range(above if may_be_empty else above - 1, 0, -1):
            chain = one_each(end, above)
            if chain & missing:
                break
            rest = buried - chain
            game.ways[np.uint64(count)] = rest
            fills_gaps = gaps == 0 or game.relaxed != 0 or total(rest) >= gaps
            count += (shortfall(rest, bases) <= gaps) & fills_gaps
    return count


@routine
def _unbury(game: Record, state: Record, column: int, must_join: bool) -> None:
    """Lift a dealt card: one child for each chain of buried cards that could lie beneath it."""
    row = state.covered[1] >> column & 1
    card, base = game.stock[row, column], _card_under(game, state, column, row)
    buried, others = state.buried[row], state.covered[row] ^ 1 << column
    bases, gaps = _bases(game, state, others, row)
    for way in range(_list_ways(game, 0, buried, base, bases, gaps)):
        chain = buried - game.ways[way]
        if must_join:
            ends_in_parent = chain & -chain & present(state.by_suit[card >> 4]) & one(card + 1)
            if not (ends_in_parent != 0 if chain else base == card + 1):
                continue
        child = _push(game, state)
        child.covered[row], child.buried[row] = others, buried - chain
        child.loose += chain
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
    child.dealt, child.landing = row + 1, game.columns
    for column in range(game.columns):
        if game.stock[row, column]:
            _set_top(game, child, column, game.stock[row, column])


@inline
def _drop_repeats(game: Record, first: int, newest: int, count: int) -> int:
    """Of the ways from `newest` on, keep those unlike any from `first` on. Returns the count."""
    kept = newest
    for way in range(newest, count):
        twins, rest = 0, game.ways[np.uint64(way)]
        for other in range(first, newest):
            twins |= game.ways[np.uint64(other)] == rest
        game.ways[np.uint64(kept)] = rest
        kept += 1 - twins
    game.chains += count - newest
    return kept


@routine
def _pass_over(game: Record, state: Record) -> None:
    """Unbury the columns that the short row does not reach: one child for each way.

    Columns can trade the ends of their chains, so many ways leave the same cards buried.
    """
    digging, row, count = game.digging, state.dealt - 1, 1
    game.ways[0] = state.buried[row]
    while not game.stock[row, state.landing - 1]:
        state.landing -= 1
        base = _card_under(game, state, state.landing, row)
        state.covered[row] ^= 1 << state.landing
        _set_top(game, state, state.landing, base)
        bases, gaps = _bases(game, state, state.covered[row], row)
        end = count
        for way in range(count):
            if end > _MOST_WAYS:
                digging.is_stopped = True
                return
            listed = _list_ways(game, end, game.ways[way], base, bases, gaps)
            end = _drop_repeats(game, count, end, listed)
        for way in range(count, end):
            game.ways[way - count] = game.ways[way]
        count = end - count
    for way in range(count):
        child = _push(game, state)
        child.buried[row], child.loose = game.ways[way], state.buried[row] - game.ways[way]
    digging.steps += game.chains // _CHAINS_A_STEP
    game.chains %= _CHAINS_A_STEP


@inline
def _land(game: Record, state: Record) -> None:
    """A dealt card that lands on the next one up in its suit joins that run, so it is loose."""
    row = state.dealt - 1
    while state.landing:
        state.landing -= 1
        column = state.landing
        card = game.stock[row, column]
        parent_is_buried = state.by_suit[card >> 4] >> 4 * rank_of(card + 1) & 15
        base = _card_under(game, state, column, row)
        may_reach = not base or rank_of(base) > rank_of(card + 1)
        if base == card + 1 or (parent_is_buried and may_reach):
            _unbury(game, state, column, True)


@inline
def _movable(state: Record, spare: int, free: int) -> int:
    """The cards that could go onto a spare home or into a free gap, if they were fixed on top.

    A card takes along only loose cards of its own suit. The last of those must be bare, which
    takes a spare home of its rank, or one more gap.
    """
    loose = 0
    for suit in range(4):
        loose |= present(state.by_suit[suit]) << suit
    can_end_bare = climb(spare, loose & ranks_of(state.loose))
    if free < 1:
        return can_end_bare & spare >> 4 if free == 0 else 0
    return can_end_bare | spare >> 4 if free == 1 else EVERY_CARD


@inline
def _liftable(game: Record, state: Record) -> tuple[int, int, int]:
    """A bit for each column whose top card can go onto a card, or into a gap; and the free gaps.

    A card that rests on the table or on the next rank is dug out here and now. That only forgets
    where it lies, so it loses no line of play.
    """
    while True:
        free = state.gaps - shortfall(state.loose, state.fixed)
        spare = spare_homes(state.loose, state.fixed)
        movable, liftable, has_home = _movable(state, spare, free), 0, 0
        for column in range(MAX_COLUMNS):
            if column == game.columns:  # a plain loop would be compiled to slow vector code
                break
            card = bit_of(state.tops[column]) & EVERY_CARD
            liftable |= (movable & card != 0) << column
            has_home |= (spare >> 4 & card != 0) << column
        fitting = liftable & ~(state.covered[0] | state.covered[1])
        while fitting:
            column = lowest_bit(fitting)
            under = game.digging.ends[column, state.layers[column] - 1]
            if under == 0 or rank_of(under) == rank_of(state.tops[column]) + 1:
                _dig(game, state, column)
                break
            fitting &= fitting - 1
        if not fitting:
            return liftable & has_home, liftable & ~has_home, free


@inline
def _take_run(state: Record, suit: int) -> None:
    state.loose -= ACE_TO_KING
    state.by_suit[suit] -= ACE_TO_KING


@routine
def _clear(game: Record, state: Record, suit: int) -> None:
    """A run leaves from a loose King, or from a fixed one, which then needs no gap."""
    if present(state.by_suit[suit]) & present(state.loose) & one(KING):
        _take_run(_push(game, state), suit)
    for column in range(game.columns):
        if state.tops[column] == suit << 4 | KING:
            first = game.digging.pending_count
            _lift(game, state, column)
            for number in range(first, game.digging.pending_count):
                _take_run(game.pending[number], suit)


@inline
def _expand(game: Record, state: Record, onto_card: int, into_gap: int) -> None:
    """The likeliest steps go last, and so are tried first."""
    if state.dealt < MAX_COUNTED_ROWS and (game.relaxed or total(state.loose) >= state.gaps):
        _deal(game, state)
    columns = into_gap | onto_card << 16
    while columns:
        _lift(game, state, lowest_bit(columns) & 15)
        columns &= columns - 1
    if present(state.loose) & ACE_TO_QUEEN == ACE_TO_QUEEN:
        for suit in range(4):
            if present(state.by_suit[suit]) & ACE_TO_QUEEN == ACE_TO_QUEEN:
                _clear(game, state, suit)


@inline
def _hash(space: Record, state: Record) -> int:
    """Fill in its key, too."""
    begin_key(space, state.heads, state.dealt, state.by_suit)
    for row in range(MAX_COUNTED_ROWS):
        space.counting.digging.key[5 + row] = state.buried[row] << BURIED_SHIFT | state.covered[row]
    return hash_key(space, COUNTED_WORDS)


@routine
def _settle(space: Record, state: Record, is_lost: bool) -> None:
    settle(space, space.counted, _hash(space, state), COUNTED_WORDS, state.layers, is_lost)


@inline
def _try(space: Record, state: Record) -> bool:
    """Queue a state's children. Returns False if it is won, or as good as won."""
    game = space.counting
    if game.digging.pending_count > _MOST_WAITING:
        return False
    if state.landing and not game.stock[state.dealt - 1, state.landing - 1]:
        _pass_over(game, state)
        return not game.digging.is_stopped
    _land(game, state)
    loose, short_hash = state.loose, _hash(space, state)
    index.expect(space.counted, short_hash)
    onto_card, into_gap, free = _liftable(game, state)
    is_won = state.dealt == MAX_COUNTED_ROWS and (state.gaps == game.columns or free >= _AMPLE_GAPS)
    if is_won or game.digging.is_stopped:
        return False
    may_clear = present(state.loose) & ACE_TO_QUEEN == ACE_TO_QUEEN
    if state.dealt == MAX_COUNTED_ROWS and not (onto_card or into_gap or may_clear):
        read_down_to(space, state.layers)
        return True
    if state.loose != loose:
        short_hash = _hash(space, state)
    outcome = recall(space, space.counted, short_hash, COUNTED_WORDS, state.layers)
    if outcome == PAUSED:
        _push(game, state).is_open = True
        open_state(space, state.layers)
        _expand(game, state, onto_card, into_gap)
    return bool(outcome != GAVE_UP and not game.digging.is_stopped)


@routine
def begin_counting(space: Record) -> None:
    """At `space.child`, once the digging has begun."""
    game, table = space.counting, space.table
    game.columns, game.relaxed = table.columns, table.deal_rule != STRICT
    game.digging.pending_count, game.chains = 1, 0
    state, first_row = game.pending[0], table.stock_rows - MAX_COUNTED_ROWS
    state.loose, state.fixed, state.gaps, state.landing, state.is_open = 0, 0, 0, 0, False
    state.heads, state.dealt = 0, space.child_row - first_row
    for suit in range(4):
        state.by_suit[suit] = 0
    for row in range(MAX_COUNTED_ROWS):
        state.buried[row], state.covered[row] = 0, 0
    for column in range(game.columns):
        for row in range(state.dealt, MAX_COUNTED_ROWS):
            game.stock[row, column] = stock_card(table, first_row + row, column)
        _uncover(game, state, column, game.digging.runs[column])


@routine
def advance_counting(space: Record, step_limit: int) -> int:
    """LOST, GAVE_UP, or PAUSED at that count of steps or for its index to be spread.

    A win here says nothing of the real game, so it is GAVE_UP too.
    """
    game = space.counting
    state, may_be_lost = game.state, True
    while game.digging.pending_count:
        top = game.pending[game.digging.pending_count - 1]
        is_spent = game.digging.steps >= step_limit and not top.is_open
        if may_be_lost and (is_spent or index.is_crowded(space.counted)):
            return PAUSED
        game.digging.pending_count -= 1
        if top.is_open:
            _settle(space, top, may_be_lost)
        elif may_be_lost:
            game.digging.steps += 1
            copy_record(state, top)
            may_be_lost = _try(space, state)
    return LOST if may_be_lost else GAVE_UP
