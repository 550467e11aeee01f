"""What a stack costs. Lower is better, and a position costs the sum of its stacks."""

from spiderbank_solver.kernel.bits import EACH_SUIT, FULL_RUN, KING, rank_of
from spiderbank_solver.kernel.jit import Record, inline, routine
from spiderbank_solver.kernel.staged.tables import (
    stack_at,
)
from spiderbank_solver.kernel.staged.workspace import JUDGE


@routine
def set_prices(terms: Record, prices: Record) -> None:
    for head in range(1, KING + 1):
        prices.join[0, 0, head] = prices.join[1, 0, head] = (
            terms.footing_king if head == KING else terms.footing + terms.footing_rank * head // 8
        )
        for top in range(1, KING + 1):
            if top == head + 1:
                cost = terms.off_suit
            else:
                cost = terms.misfit + terms.misfit_rank * head // 8
                cost += terms.misfit_uphill * (head >= top) + terms.misfit_king * (head == KING)
                cost += terms.misfit_distance * abs(top - head - 1) // 8
                cost += terms.on_ace * (top == 1) + terms.on_king * (top == KING)
            prices.join[0, top, head] = cost
            prices.join[1, top, head] = cost + terms.hidden + terms.hidden_fit * (top == head + 1)
        for length in range(1, head + 1):
            bonus = terms.run_square * length * (length - 1) // 8
            bonus += (
                (terms.run_king * (head == KING) + terms.run_ace * (length == head))
                * (length - 1)
                // 4
            )
            prices.run[head, length] = -bonus
    prices.run[KING, FULL_RUN] -= terms.cleared
    prices.shape[0] = terms.first_misfit
    prices.shape[1] = terms.second_misfit
    prices.shape[2] = terms.third_misfit
    for bits in range(8):
        prices.covers[bits] = terms.covers_suit_parent * (bits & 1)
        prices.covers[bits] += terms.covers_parent * (bits >> 1 & 1)
        prices.covers[bits] += terms.covers_child * (bits >> 2)
    prices.shape[3] = prices.empty[0] = 0
    prices.empty[1] = -terms.one_empty
    for empties in range(2, 16):
        step = terms.two_empty if empties == 2 else terms.more_empty
        prices.empty[empties] = prices.empty[empties - 1] - step


@inline
def set_landing(space: Record, column: int) -> None:
    """A dealt card that joins a run saves a move. So a search for short wins steers by that."""
    card, landing = space.next_row[column], space.landing
    part = space.settings.foresight if card and not space.stop_at_win else 0
    for rank in range(KING + 1):
        cost = space.prices[JUDGE].join[0, rank, rank_of(card)] * part >> 8
        for suit in range(4):
            landing[column & 15, suit << 4 | rank] = cost
    landing[column & 15, card + 1 & 63] = 0


@inline
def run_cost(space: Record, view: int, head: int, length: int) -> int:
    return int(space.prices[view].run[rank_of(head), length & 15])


@inline
def cleared_cost(space: Record, view: int) -> int:
    return run_cost(space, view, KING, FULL_RUN)


@inline
def stacked_cost(
    space: Record, view: int, under: Record, head: int, length: int, on_hidden: int
) -> int:
    """The cost of the stack that a separate run makes on top of `under`."""
    terms, prices = space.settings.costs[view], space.prices[view]
    rank, top = rank_of(head), rank_of(under.top)
    cost = under.cost[view] + prices.join[on_hidden & 1, top, rank] + prices.run[rank, length & 15]
    cost += terms.depth * under.runs >> 3
    misfit = prices.shape[min(under.misfits, 3) & 3] + (terms.covers_run * under.length >> 2)
    cost += misfit * ((top != 0) & (top != rank + 1))
    if on_hidden:
        cost += terms.hidden_column * (under.hidden == 0)
        cost += terms.hidden_suit * (under.top == head + 1)
    covers = under.beneath >> (head + 1) & 1 | (under.beneath >> (head - length) & 1) << 2
    covers |= (under.beneath >> (rank + 1) & EACH_SUIT != 0) << 1
    return int(cost + prices.covers[covers & 7])


@inline
def resized_cost(space: Record, view: int, stack: Record, length: int) -> int:
    """The cost of `stack` with its top run made longer or shorter; or cleared if it is finished."""
    if length == FULL_RUN:
        return int(stack_at(space, stack.below).cost[view] + cleared_cost(space, view))
    change = run_cost(space, view, stack.head, length) - run_cost(
        space, view, stack.head, stack.length
    )
    return int(stack.cost[view] + change)


@inline
def landed_cost(space: Record, view: int, stack: Record, head: int, length: int) -> int:
    """The cost of `stack` once a run has landed on it."""
    if stack.top == head + 1:
        return resized_cost(space, view, stack, stack.length + length)
    return stacked_cost(space, view, stack, head, length, 0)


@inline
def dealt_cost(space: Record, stack: Record, column: int) -> int:
    card = space.next_row[column & 15]
    return landed_cost(space, JUDGE, stack, card, 1) if card else int(stack.cost[JUDGE])
