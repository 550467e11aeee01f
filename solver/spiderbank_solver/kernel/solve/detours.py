"""Dropping detours from a win: cards that move twice where once, or never, would do.

Here a move is a step, "this card onto that one", which holds wherever the two have got to. A trial
leaves one step out, and plays on. A step that is then not legal waits until it is, and one that is
already so is dropped. The trial holds if it meets the line again, or wins, in fewer moves.
"""

import numpy as np

from spiderbank_solver.kernel.bits import DEAL, FULL_RUN, OUT, mix, pack_move, rank_of, unpack_move
from spiderbank_solver.kernel.jit import Hash, Record, inline, routine
from spiderbank_solver.kernel.memory import copy_record
from spiderbank_solver.kernel.solve.workspace import (
    DROPPING_DETOURS,
    FIRST_CARD,
    MOST_WAITING,
    REACH,
)
from spiderbank_solver.kernel.table import card_count, may_deal_onto_empty

_GONE = 0
"""What a card rests on while it is not on the table, and so what a finished run is moved onto."""
_STEPS_A_NODE = 4


@inline
def _step_of(card: int, onto: int) -> int:
    return card << 8 | onto


@inline
def _link_key(card: int, under: int) -> Hash:
    return mix(np.uint64(card << 8), under)


@inline
def _top_above(links: Record, place: int) -> int:
    while links.over[np.uint64(place)]:
        place = links.over[np.uint64(place)]
    return place


@inline
def _column_of(links: Record, place: int) -> int:
    while place >= FIRST_CARD:
        place = links.under[np.uint64(place)]
    return place - 1


@inline
def _put(links: Record, card: int, onto: int) -> None:
    links.key += _link_key(card, onto) - _link_key(card, links.under[card & 127])
    links.under[card & 127], links.over[onto & 127] = onto, card


@inline
def _uncover(links: Record, place: int) -> None:
    links.key += _link_key(place, place) * np.uint64(links.is_down[place & 127])
    links.over[place & 127] = links.is_down[place & 127] = 0


@routine
def _remove_run(links: Record, king: int) -> None:
    _uncover(links, links.under[king])
    _put(links, king, _GONE)
    card = king
    while card:
        links.under[card], card = _GONE, links.over[card]
    links.cards -= FULL_RUN


@inline
def _settle(space: Record, links: Record, top: int) -> None:
    """Let finished runs leave."""
    faces = space.detours.faces
    while rank_of(faces[top & 127]) == 1 and not space.table.runs_stay:
        head, top = top, links.under[top & 127]
        while faces[top & 127] == faces[head & 127] + 1 and not links.is_down[top & 127]:
            head, top = top, links.under[top & 127]
        if rank_of(faces[head & 127]) != FULL_RUN:
            return
        _remove_run(links, head)


@routine
def _deal(space: Record, links: Record) -> bool:
    """Say whether it was legal."""
    is_legal, table = True, space.table
    for column in range(table.columns):
        is_legal &= links.over[column + 1] != 0
    if not (is_legal or may_deal_onto_empty(table, links.cards)):
        return False
    for column in range(table.columns):
        card = links.next_card
        if space.detours.faces[card]:
            _put(links, card, _top_above(links, column + 1))
            links.next_card, links.cards = card + 1, links.cards + 1
            _settle(space, links, card)
    return True


@inline
def _free_place(space: Record, links: Record, onto: int) -> int:
    """`onto` if nothing is on it, or another empty column for one that is taken, or else -1."""
    if onto >= FIRST_CARD:
        return onto if links.under[onto] != _GONE and not links.over[onto] else -1
    if onto == _GONE or not links.over[onto]:
        return onto
    for place in range(1, space.table.columns + 1):
        if not links.over[place]:
            return place
    return -1


@inline
def _run_top(space: Record, links: Record, card: int) -> int:
    """The top card of the run that this one heads, or 0 if it cannot move."""
    faces, top = space.detours.faces, card
    while faces[links.over[top & 127] & 127] + 1 == faces[top & 127] and links.over[top & 127]:
        top = links.over[top & 127]
    return 0 if links.over[top & 127] or links.is_down[card & 127] else top


@inline
def _move(space: Record, links: Record, card: int, onto: int, top: int) -> None:
    under = links.under[card & 127]
    if onto == _GONE:
        _remove_run(links, card)
    else:
        _uncover(links, under)
        _put(links, card, onto)
        _settle(space, links, top)
        _settle(space, links, under)


@routine
def _follow(space: Record, links: Record, step: int) -> None:
    if step == DEAL:
        _deal(space, links)
    else:
        _move(space, links, step >> 8, step & 127, _top_above(links, step >> 8))


@inline
def _note(detours: Record, step: int) -> None:
    detours.shortcut[detours.length] = step
    detours.shortcut_keys[detours.length] = detours.trial.key
    detours.length += 1


@inline
def _take_step(space: Record, step: int) -> bool:
    """Take it in the trial, if it is needed. Returns False if it must wait."""
    detours, card, onto = space.detours, step >> 8 & 127, step & 127
    links = detours.trial
    under = links.under[card]
    if under == _GONE:
        return bool(card < links.next_card)
    if under == onto and not links.is_down[onto]:
        return True
    if max(under, onto) < FIRST_CARD and onto != _GONE and not detours.faces[links.next_card]:
        return True  # after the last deal, one column is as good as another
    onto = _free_place(space, links, onto)
    top = _run_top(space, links, card) if onto >= 0 else 0
    if not top or (onto == _GONE and rank_of(detours.faces[top]) != 1):
        return False
    _move(space, links, card, onto, top)
    _note(detours, _step_of(card, onto))
    return True


@inline
def _stop_waiting(detours: Record, count: int, card: int) -> int:
    """A card's earlier steps are of no use once it has taken a later one."""
    kept = 0
    for index in range(count):
        detours.waiting[kept] = detours.waiting[index]
        kept += detours.waiting[index] >> 8 != card
    return kept


@inline
def _take_waiting_steps(space: Record, count: int) -> int:
    """Returns how many still wait."""
    waiting, index = space.detours.waiting, 0
    while index < count:
        if _take_step(space, waiting[index]):
            count -= 1
            for later in range(index, count):
                waiting[later] = waiting[later + 1]
            index = 0
        else:
            index += 1
    return count


@routine
def _splice(space: Record, first: int, end: int) -> None:
    detours, line = space.detours, space.line
    saved = end - first - detours.length
    space.line_length, detours.made = space.line_length - saved, max(detours.made, end) - saved
    for index in range(detours.length):
        line[first + index] = detours.shortcut[index]
        detours.keys[(first + index) % REACH] = detours.shortcut_keys[index]
    for index in range(end - saved, space.line_length):
        line[index] = line[index + saved]
    for index in range(end - saved, detours.made):
        detours.keys[index % REACH] = detours.keys[(index + saved) % REACH]


@routine
def _try_without(space: Record, first: int, in_its_place: int) -> bool:
    """Shorten the line if it can do without that step. `in_its_place` is another, or 0."""
    detours, links, count = space.detours, space.detours.trial, 1 if in_its_place else 0
    copy_record(links, detours.here)
    detours.length, detours.waiting[0] = 0, in_its_place
    for index in range(first, detours.made):
        step = space.line[index]
        detours.work += 1 + count
        if step == DEAL:
            if not _deal(space, links):
                return False
            _note(detours, DEAL)
        elif index > first and _take_step(space, step):
            count = _stop_waiting(detours, count, step >> 8)
        elif index > first:
            if count == MOST_WAITING:
                return False
            detours.waiting[count] = step
            count += 1
            continue
        count = _take_waiting_steps(space, count)
        is_won = links.cards == 0 and not detours.faces[links.next_card]
        if is_won or links.key == detours.keys[index % REACH]:
            end = space.line_length if is_won else index + 1
            if detours.length >= end - first:
                return False
            _splice(space, first, end)
            return True
    return False


@inline
def _drop_detour(space: Record, first: int) -> bool:
    """If its card moves again, try only that second move: first in its turn, and then sooner."""
    card = space.line[first] >> 8
    for later in range(first + 1, space.detours.made if card else 0):
        if space.line[later] >> 8 == card:
            return _try_without(space, first, 0) or _try_without(space, first, space.line[later])
    return False


@routine
def _lay_out(space: Record) -> None:
    table, faces, links = space.table, space.detours.faces, space.detours.here
    for place in range(len(faces)):
        faces[place] = links.under[place] = links.over[place] = links.is_down[place] = 0
    links.key, links.cards, card = 0, card_count(table), FIRST_CARD
    for column in range(table.columns):
        for height in range(table.heights[column]):
            faces[card] = table.cards[column, height]
            links.is_down[card] = height < table.hidden[column]
            _put(links, card, card - 1 if height else column + 1)
            card += 1
    links.next_card = card
    for index in range(table.stock_rows * table.columns):
        faces[card + index] = table.stock[index]


@routine
def _make_a_step(space: Record, index: int) -> None:
    links, step = space.detours.ahead, space.line[index]
    if step != DEAL:
        source, target, count = unpack_move(step)
        card = _top_above(links, source + 1)
        for _ in range(count - 1):
            card = links.under[card]
        step = _step_of(card, _GONE if target == OUT else _top_above(links, target + 1))
    _follow(space, links, step)
    space.line[index], space.detours.keys[index % REACH] = step, links.key


@routine
def _make_a_move(space: Record, index: int) -> None:
    links, faces, step = space.detours.here, space.detours.faces, space.line[index]
    if step != DEAL:
        card, onto = step >> 8, step & 127
        target = OUT if onto == _GONE else _column_of(links, onto)
        count = faces[card] - faces[_top_above(links, card)] + 1
        space.line[index] = pack_move(_column_of(links, card), target, count)
    _follow(space, links, step)


@inline
def begin_dropping_detours(space: Record) -> None:
    space.phase, space.kept, space.detours.made = DROPPING_DETOURS, 0, 0
    _lay_out(space)
    copy_record(space.detours.ahead, space.detours.here)


@routine
def drop_detours(space: Record, nodes: int) -> bool:
    """Work for about as long as that many nodes take, and say whether the line is finished."""
    detours = space.detours
    detours.work = 0
    while space.kept < space.line_length:
        if detours.work >= _STEPS_A_NODE * min(nodes, 1 << 40):
            return False
        detours.work += 1
        if detours.made < min(space.kept + REACH, space.line_length):
            _make_a_step(space, detours.made)
            detours.made += 1
        elif not _drop_detour(space, space.kept):
            _make_a_move(space, space.kept)
            space.kept += 1
    return True
