"""Samples of plans that were not played.

Play depends on small differences between plans, which the luck of whole games drowns. So a few
rival plans meet the very same new cards, and the network learns how they then differ.
"""

import numpy as np

from spiderbank_solver.kernel.jit import Array, Record, inline, record, routine
from spiderbank_solver.kernel.lookahead.entries import step_plan
from spiderbank_solver.kernel.lookahead.features import sum_up, turned_cards
from spiderbank_solver.kernel.lookahead.plans import conclude, take_up
from spiderbank_solver.kernel.lookahead.search import HOPELESS
from spiderbank_solver.kernel.lookahead.storage import position_at, stack_at
from spiderbank_solver.kernel.memory import copy_record
from spiderbank_solver.kernel.table import TABLE, UNSEEN, make_move
from training.dice import roll, shuffle
from training.samples import MOST_RIVALS, RATING_UNIT, planned_chance, remember

_SPREAD = 0.1 * RATING_UNIT
"""A plan rated this much lower is e times less likely to be a rival."""

RIVALS = record(
    count="i8",
    numbers=("i8", MOST_RIVALS + 1),
    merits=("f8", MOST_RIVALS + 1),
    root=TABLE,
    tables=(TABLE, MOST_RIVALS),
)


@inline
def _choose(space: Record, rivals: Record, dice: Record, turning: bool, most: int) -> None:
    """At random, but the better the likelier; and the plan itself, if it is of that kind."""
    numbers, merits, rivals.count = rivals.numbers, rivals.merits, 0
    for number in range(space.position_count):
        sum_up(space, position_at(space, number))
        if (turned_cards(space) > 0) != turning or take_up(space, number) == HOPELESS:
            continue
        merit, place = space.rating - _SPREAD * np.log(-np.log(roll(dice))), rivals.count
        merit = np.inf if number == space.best else merit
        while place > 0 and merits[place - 1] < merit:
            numbers[place], merits[place], place = numbers[place - 1], merits[place - 1], place - 1
        numbers[place], merits[place], rivals.count = number, merit, min(rivals.count + 1, most)


@routine
def set_out(
    space: Record, rivals: Record, dice: Record, turning: bool, most: int, samples: Array
) -> None:
    """After a search, play out on other tables some plans that turn a card, or that do not."""
    best, first_turned = space.best, -1
    _choose(space, rivals, dice, turning, most)
    copy_record(rivals.root, space.table)
    shuffle(dice, rivals.root, False)
    for index in range(rivals.count):
        table, space.best = rivals.tables[index], rivals.numbers[index]
        conclude(space)
        remember(space, samples[index])
        samples[index].rivals = 0 if index else rivals.count
        copy_record(table, rivals.root)
        for column in range(table.columns):
            if stack_at(space, space.rated.stacks[column]).top == UNSEEN:
                first_turned = column if first_turned < 0 else first_turned
                own = column, table.hidden[column] - 1
                first = first_turned, table.hidden[first_turned] - 1
                table.cards[own], table.cards[first] = table.cards[first], table.cards[own]
        for move in space.plan[: space.plan_length]:
            make_move(table, move)
    space.best = best
    conclude(space)


@routine
def judge(space: Record, rivals: Record, samples: Array) -> None:
    """Each is worth the best that a new search finds from there."""
    copy_record(rivals.root, space.table)
    for index in range(rivals.count):
        copy_record(space.table, rivals.tables[index])
        step_plan(space, 1 << 40)
        samples[index].target = planned_chance(space)
    copy_record(space.table, rivals.root)
