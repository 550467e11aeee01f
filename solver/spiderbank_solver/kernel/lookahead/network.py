"""A small network that rates a position: each column and each link alone, and then their sum."""

from typing import Any

from spiderbank_solver.kernel import simd
from spiderbank_solver.kernel.jit import Array, Record, inline, routine
from spiderbank_solver.kernel.lookahead.features import (
    BY_COLUMN,
    column_features,
    rated_rows,
    table_features,
)
from spiderbank_solver.kernel.lookahead.links import link_features, supply_features, unpack_link
from spiderbank_solver.kernel.lookahead.storage import (
    LINKS,
    RANK_UNITS,
    SUIT_UNITS,
    UNRATED,
    column_count,
    stack_at,
)
from spiderbank_solver.kernel.lookahead.workspace import (
    CHANCE_KNOTS,
    EVEN_KNOT,
    KNOT_BITS,
    SCALE_BITS,
)

_LINK_PARTS = LINKS * RANK_UNITS // simd.PART
assert RANK_UNITS == 4 * SUIT_UNITS


@inline
def _through(weights: Array, rows: int, levels: Array, first: int) -> Any:
    """The sum of that many rows, each times its level."""
    sums = simd.times(simd.widened(simd.row(weights, 0)), levels[first])
    for unit in range(1, rows):
        row = simd.widened(simd.row(weights, unit))
        sums = simd.add(sums, simd.times(row, levels[first + unit]))
    return simd.narrowed(simd.shifted(sums, SCALE_BITS))


@inline
def _layer(weights: Array, levels: Array) -> Any:
    return _through(weights, len(levels), levels, 0)


@inline
def _clear_links(links: Record) -> None:
    simd.store(links.ranks, simd.zeros(links.ranks))
    simd.store(links.suits, simd.zeros(links.suits))


@routine
def _rate_stack(space: Record, number: int) -> None:
    network, count, stack = space.network, column_features(space, number), stack_at(space, number)
    sums = simd.row(network.column_in, space.features[0])
    for index in range(1, count):
        sums = simd.add(sums, simd.row(network.column_in, space.features[index]))
    simd.store(space.column_levels, simd.rectified(sums))
    simd.store(stack.vector, _layer(network.column_out, space.column_levels))
    _clear_links(stack.links)
    for index in range(link_features(space, number)):
        feature, link, in_suit = unpack_link(space.features[index])
        simd.add_to_row(stack.links.ranks, link, simd.row(network.rank_in, feature))
        simd.add_to_row(stack.links.suits, in_suit, simd.row(network.suit_in, feature))
    stack.sets.ranks &= ~UNRATED


@routine
def rate_supply(space: Record) -> None:
    """Once the root is laid out."""
    network, links = space.network, space.bare_links
    _clear_links(links)
    for link in range(LINKS):
        for feature in supply_features(space, link):
            simd.add_to_row(links.ranks, link, simd.row(network.supply_in, feature))
        for suit in range(4):
            simd.add_to_row(links.suits, 4 * link + suit, simd.row(network.suit_bias, link))


@inline
def _link_levels(space: Record, stacks: Array, part: int) -> tuple[Any, Any]:
    ranks, suits = simd.part(space.bare_links.ranks, part), simd.part(space.bare_links.suits, part)
    for column in range(column_count(space)):
        links = stack_at(space, stacks[column]).links
        ranks = simd.add(ranks, simd.part(links.ranks, part))
        suits = simd.add(suits, simd.part(links.suits, part))
    return simd.rectified(ranks), simd.rectified(suits)


@inline
def _rate_links(space: Record, stacks: Array) -> Any:
    """All links share their weights, and so do all suits."""
    network, (ranks, suits) = space.network, _link_levels(space, stacks, 0)
    for part in range(1, _LINK_PARTS):
        more_ranks, more_suits = _link_levels(space, stacks, part)
        ranks, suits = simd.add(ranks, more_ranks), simd.add(suits, more_suits)
    simd.fold_into(space.rank_levels, ranks)
    simd.fold_into(space.suit_levels, suits)
    whole, bias = simd.zeros(space.whole_suit_levels), simd.row(network.whole_suit, SUIT_UNITS)
    for suit in range(4):
        own = _through(network.whole_suit, SUIT_UNITS, space.suit_levels, SUIT_UNITS * suit)
        whole = simd.add(whole, simd.rectified(simd.add(own, bias)))
    simd.store(space.whole_suit_levels, whole)
    by_rank = _layer(network.rank_out, space.rank_levels)
    return simd.add(by_rank, _layer(network.suit_out, space.whole_suit_levels))


@inline
def rate(space: Record, position: Record) -> int:
    """The log-odds of winning from a position that is summed up, in units of 2^-20."""
    network, stacks = space.network, position.stacks
    if space.sets.ranks & UNRATED:
        for column in range(column_count(space)):
            if stack_at(space, stacks[column]).sets.ranks & UNRATED:
                _rate_stack(space, stacks[column])
    table_features(space, position)
    head = space.table_features[0]
    sums = simd.add(simd.row(network.table_in, head), _rate_links(space, stacks))
    for index in range(1, BY_COLUMN):
        sums = simd.add(sums, simd.row(network.table_in, space.table_features[index]))
    for column in range(column_count(space)):
        own = simd.row(network.table_in, space.table_features[BY_COLUMN + column])
        sums = simd.add(sums, simd.add(own, simd.load(stack_at(space, stacks[column]).vector)))
    levels, weights = simd.rectified(sums), simd.row(network.heads, head)
    total = simd.dot(simd.widened(levels), simd.widened(weights))
    return int(total + (network.head_bias[head] << SCALE_BITS))


@inline
def chance_of(space: Record, rating: int) -> int:
    """In thousandths, how often the fair player wins after heading for a position so rated."""
    place = min(max(rating + (EVEN_KNOT << KNOT_BITS), 0), (CHANCE_KNOTS - 1 << KNOT_BITS) - 1)
    knots, knot = space.network.chances[rated_rows(space)], place >> KNOT_BITS
    rise = (knots[knot + 1] - knots[knot]) * (place - (knot << KNOT_BITS))
    return int(min(max(knots[knot] + (rise >> KNOT_BITS), 1), 999))
