"""The pinning game: a closer copy of the real one than the counting game, once the stock is out.

It too allows all that the real game does. But a loose card stays pinned to what it lies on until
it could move, and only then joins the pool of its rank, whose cards may lie on any home that no
pin takes. Where the game is won with a pooled card that can no longer move, it is played again
with that card pinned to each place in turn.

docs/proofs.md shows that every real move is matched.
"""

from spiderbank_solver.kernel.bits import KING, MAX_COLUMNS, count_bits, lowest_bit, rank_of
from spiderbank_solver.kernel.capacities import CARD_BITS
from spiderbank_solver.kernel.jit import Record, inline, record, routine
from spiderbank_solver.kernel.memory import array_at, copy_record
from spiderbank_solver.kernel.proof import index
from spiderbank_solver.kernel.proof.counting import PENDING_BYTES
from spiderbank_solver.kernel.proof.outcomes import (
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
    excess,
    one,
    one_each,
    present,
    ranks_of,
    tally_of,
    total,
)
from spiderbank_solver.kernel.states import GAVE_UP, LOST, PAUSED
from spiderbank_solver.kernel.table import UNSEEN

PINNED_WORDS = 12
_TABLE = 4  # in place of the suit of a home
_BELOW_KINGS = 15 * ACE_TO_QUEEN
_AMPLE_GAPS = 4
_MOST_STEPS_TO_REFINE = 20_000  # beyond them, listing the flood is the better hope
_MOST_CHILDREN = 2 * MAX_COLUMNS + 6

_ROUGH, _FINE, _UNTRIED = range(3)
"""Only the fine game pins cards afresh, and only where the rough one is won from the same state."""

_STATE = record(
    loose=("i8", 4),  # tallies, by suit
    fixed=("i8", 4),  # only the top fixed card of each column
    pins=("i8", _TABLE + 1),  # the cards that are pinned to a home of each suit, or to the table
    tabled="i8",  # a tally of the loose cards that lie in gaps, at the least
    parked="i8",  # the ranks of which more than that may
    layers=("u1", MAX_COLUMNS),
    gaps="i1",
    lifted="i1",  # the card that the last step moved, and the one that it uncovered, or 0
    uncovered="i1",
    kind="i1",
    is_open="i1",
)
_ROOM = PENDING_BYTES // _STATE.itemsize

PINNING = record(
    state=_STATE,
    unsettled=_STATE,  # as it was before its cards were unpinned
    floor="i8",  # the pending states below this wait for the rough game
    # What follows from `state`.
    free="i8",  # gaps
    spare="i8",  # ranks with a home to spare
    links="i8",  # cards that may lie on the next in their suit
    in_reach="i8",  # cards that may be in a top run,
    to_gap="i8",  # and then have a gap to go to,
    peeking="i8",  # though they could only come back
    mixing="i8",  # cards that may change their place
)


@inline
def _pending(space: Record, number: int) -> Record:
    """The counting game has ended, so its room is free."""
    return array_at(space.counting.pending[0], (_ROOM,), _STATE)[number]


@inline
def _push(space: Record, state: Record) -> Record:
    child = _pending(space, space.counting.digging.pending_count)
    space.counting.digging.pending_count += 1
    copy_record(child, state)
    return child


@inline
def _sum(tallies: Record) -> int:
    return int(tallies[0] + tallies[1] + tallies[2] + tallies[3])


@inline
def _pools(state: Record, bare: int) -> tuple[int, int]:
    """The cards that are not pinned, and the homes that no pin takes, less one that is `bare`."""
    cards = homes = 0
    for suit in range(4):
        unpinned = state.loose[suit]
        for place in range(_TABLE + 1):
            unpinned -= state.pins[place] >> suit & ACE_TO_KING
        untaken = state.loose[suit] + state.fixed[suit] - (tally_of(state.pins[suit]) << 4)
        untaken -= bit_of(bare) >> suit & ACE_TO_KING
        cards, homes = cards | present(unpinned) << suit, homes | present(untaken) << suit
    return cards, homes


@inline
def _uncover(digging: Record, state: Record, column: int, layer: int) -> None:
    head = digging.heads[column, layer]
    state.layers[column] = layer
    if head == UNSEEN:
        digging.is_stopped = True
    elif head:
        suit, tail = head >> 4, one_each(digging.ends[column, layer], head)
        state.fixed[suit] += one(head)
        state.loose[suit] += tail
        state.pins[suit] |= tail << suit
    else:
        state.gaps += 1


@routine
def _dig(digging: Record, state: Record, column: int) -> int:
    """Pool the column's top fixed card. Returns the card that it lay on, or 0."""
    layer = state.layers[column]
    card = digging.heads[column, layer]
    state.fixed[card >> 4] -= one(card)
    state.loose[card >> 4] += one(card)
    _uncover(digging, state, column, layer - 1)
    return int(digging.ends[column, layer - 1])


@inline
def _survey(game: Record, state: Record) -> int:
    """Work out what may move, and return the pooled cards."""
    pooled, homes = _pools(state, 0)
    loose = _sum(state.loose)
    spares = excess(loose + _sum(state.fixed), loose - state.tabled << 4)
    spare, links, free = ranks_of(spares), pooled & homes >> 4, state.gaps - total(state.tabled)
    for suit in range(4):
        links |= state.pins[suit] & ACE_TO_KING << suit
    in_reach = at_once = climb(homes & spare, links)
    parked, to_gap, peeking = state.parked & ranks_of(pooled) * (free > 0), 0, 0
    if free == 1:
        narrow = spare & ~ranks_of(spares & ~ACE_TO_KING | at_once << 4)
        to_gap, peeking = at_once, climb(narrow, ~spare >> 4) & ~(spare >> 4 | parked)
        ends = homes & (spare | (parked | ranks_of(at_once & pooled)) << 4)
        for suit in range(4):
            ends |= present(state.pins[suit] & at_once) << 4 + suit
        in_reach = climb(ends, links)
    elif free == 2:
        for _ in range(3):  # after one card has gone and may return; then with one gap full; both
            to_gap = in_reach
            in_reach = climb(homes & (spare | (parked | ranks_of(to_gap & pooled)) << 4), links)
    elif free:
        in_reach = to_gap = at_once = EVERY_CARD
    state.parked = parked | ranks_of(at_once & to_gap & pooled) & ~peeking
    game.free, game.spare, game.links, game.in_reach = free, spare, links, in_reach
    game.to_gap, game.peeking = to_gap, peeking
    game.mixing = in_reach & spare >> 4 | to_gap & ~peeking
    return pooled


@inline
def _can_move(game: Record, card: int) -> bool:
    return bool(card and (game.mixing | game.to_gap) & bit_of(card))


@routine
def _loosen_all(space: Record, state: Record) -> None:
    """Forget whatever a move within the flood could change."""
    game, digging, changed = space.pinning, space.counting.digging, 1
    while changed and not digging.is_stopped:
        pooled, changed = _survey(game, state), 0
        leaving = present(game.in_reach & pooled & game.spare >> 4)
        leaving &= present(state.tabled - tally_of(state.pins[_TABLE]))
        state.tabled, state.parked = state.tabled - leaving, state.parked | 15 * leaving
        for place in range(_TABLE + 1):
            changed |= state.pins[place] & game.mixing | leaving
            state.pins[place] &= ~game.mixing
        for column in range(0 if leaving else space.table.columns):
            layer = state.layers[column]
            card = digging.heads[column, layer]
            if _can_move(game, card):
                under = digging.ends[column, layer - 1]
                if under == 0 or rank_of(under) == rank_of(card) + 1:
                    _dig(digging, state, column)
                    state.pins[under >> 4 if under else _TABLE] |= bit_of(card) & _BELOW_KINGS
                    state.tabled += 0 if under else one(card)
                    changed = 1


@inline
def _take_run(space: Record, state: Record, suit: int) -> None:
    """From the newest pending state, which is dropped if a card of the run must be in a gap."""
    state.loose[suit] -= ACE_TO_KING
    state.pins[suit] &= ~(ACE_TO_KING << suit)
    if excess(state.tabled, _sum(state.loose)):
        space.counting.digging.pending_count -= 1


@inline
def _expand(space: Record, state: Record) -> None:
    """The likeliest steps go last, and so are tried first."""
    game, digging = space.pinning, space.counting.digging
    state.parked |= ranks_of(game.to_gap) & ~game.peeking
    state.lifted, state.uncovered = 0, 0
    state.kind = _UNTRIED if state.kind == _FINE else _ROUGH
    for has_home in range(2):
        for column in range(space.table.columns):
            card = digging.heads[column, state.layers[column]]
            if _can_move(game, card) and game.spare >> 4 * rank_of(card + 1) & 1 == has_home:
                child = _push(space, state)
                child.lifted, child.uncovered = card, _dig(digging, child, column)
                child.tabled += 0 if has_home else one(card)
                child.pins[_TABLE] |= bit_of(card) & game.peeking & _BELOW_KINGS
    for suit in range(4):
        if game.links >> suit & ACE_TO_QUEEN != ACE_TO_QUEEN:
            continue
        for column in range(space.table.columns):
            if digging.heads[column, state.layers[column]] == suit << 4 | KING:
                child = _push(space, state)
                child.uncovered = _dig(digging, child, column)
                _take_run(space, child, suit)
        if present(state.loose[suit]) & one(KING):
            child = _push(space, state)
            child.tabled -= one(KING)
            _take_run(space, child, suit)


@inline
def _pin_a_stuck_card(space: Record, state: Record) -> bool:
    """One child for each place where it could lie, if it is of a rank at which anything happens."""
    game = space.pinning
    pooled, homes = _pools(state, state.uncovered)
    stuck = pooled & ~game.mixing & (game.spare >> 4 | ranks_of(game.to_gap)) & _BELOW_KINGS
    for place in range(_TABLE + 1):
        stuck &= ~state.pins[place]  # a twin's pin would hide its own
    if not stuck:
        return False
    while count_bits(stuck) > 1:
        stuck &= stuck - 1
    rank, suit = lowest_bit(stuck) >> 2, lowest_bit(stuck) & 3
    state.kind, on_homes = _UNTRIED, _sum(state.loose) - state.tabled
    has_gap = (state.tabled - tally_of(state.pins[_TABLE])) >> 4 * rank & 15
    if has_gap or (state.parked & stuck and state.gaps > total(state.tabled)):
        child = _push(space, state)
        child.pins[_TABLE] |= stuck
        child.tabled += 0 if has_gap else one(rank)
    for place in range(4):
        on_homes -= tally_of(state.pins[place])
    for other in range(3, -1, -1):
        if on_homes >> 4 * rank & 15 and homes >> 4 * rank + 4 + (suit ^ other) & 1:
            _push(space, state).pins[suit ^ other] |= stuck
    return True


@inline
def _hash(space: Record, state: Record) -> int:
    """Fill in its key, too."""
    key = space.counting.digging.key
    heads = 0
    for column in range(space.table.columns):
        heads |= space.counting.digging.heads[column, state.layers[column]] << CARD_BITS * column
    begin_key(space, heads, state.kind, state.loose)
    for place in range(_TABLE + 1):
        key[5 + place] = state.pins[place]
    key[10], key[11] = state.tabled, state.parked
    return hash_key(space, PINNED_WORDS)


@routine
def _settle(space: Record, state: Record, is_lost: bool) -> None:
    settle(space, space.pinned, _hash(space, state), PINNED_WORDS, state.layers, is_lost)


@inline
def _try(space: Record, state: Record) -> bool:
    """Queue a state's children. Returns False if it is won, or as good as won."""
    game, digging = space.pinning, space.counting.digging
    copy_record(game.unsettled, state)
    _loosen_all(space, state)
    if digging.is_stopped or digging.pending_count + _MOST_CHILDREN > _ROOM:
        return False
    read_down_to(space, state.layers)
    if state.lifted and not game.in_reach & bit_of(state.lifted):
        return True  # it has only just moved, so it must head a top run
    if state.gaps == space.table.columns or game.free >= _AMPLE_GAPS:
        return False
    if state.kind == _FINE and digging.steps > _MOST_STEPS_TO_REFINE:
        return False
    if state.kind == _FINE and _pin_a_stuck_card(space, game.unsettled):
        return True
    outcome = recall(space, space.pinned, _hash(space, state), PINNED_WORDS, state.layers)
    if outcome == PAUSED:
        _push(space, state).is_open = True
        open_state(space, state.layers)
        _expand(space, state)
    return bool(outcome != GAVE_UP and not digging.is_stopped)


@routine
def begin_pinning(space: Record) -> None:
    """On the columns that the counting game has just been given."""
    digging = space.counting.digging
    digging.steps, digging.pending_count, space.pinning.floor = 0, 1, 0
    state = _pending(space, 0)
    for suit in range(4):
        state.loose[suit], state.fixed[suit], state.pins[suit] = 0, 0, 0
    state.pins[_TABLE], state.tabled, state.parked, state.gaps = 0, 0, 0, 0
    state.lifted, state.uncovered, state.kind, state.is_open = 0, 0, _UNTRIED, False
    for column in range(space.table.columns):
        digging.unread[0, column] = digging.runs[column]
        _uncover(digging, state, column, digging.runs[column])


@routine
def advance_pinning(space: Record, step_limit: int) -> int:
    """LOST, GAVE_UP, or PAUSED at that count of steps or for its index to be spread."""
    game, digging = space.pinning, space.counting.digging
    state = game.state
    while digging.pending_count:
        if index.is_crowded(space.pinned):
            return PAUSED
        top = _pending(space, digging.pending_count - 1)
        if digging.pending_count == game.floor:  # the rough game was lost, so the fine one is
            digging.pending_count, game.floor = digging.pending_count - 1, 0
        elif top.is_open:
            digging.pending_count -= 1
            _settle(space, top, True)
        elif top.kind == _UNTRIED:
            top.kind, game.floor = _FINE, digging.pending_count
            _push(space, top).kind = _ROUGH
        elif digging.steps >= step_limit:
            return PAUSED
        else:
            digging.steps += 1
            digging.pending_count -= 1
            copy_record(state, top)
            if not _try(space, state):
                game.floor *= not digging.is_stopped
                while digging.pending_count > game.floor:
                    digging.pending_count -= 1
                    if _pending(space, digging.pending_count).is_open:
                        _settle(space, _pending(space, digging.pending_count), False)
                if not game.floor:
                    return GAVE_UP
                game.floor = 0
    return LOST
