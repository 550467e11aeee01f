"""The lookahead's network: its arithmetic against plain NumPy, and a floor on how well it plays."""

import numpy as np
import pytest
from support import VARIANTS, sample_positions
from training.networks import load_network
from training.player import Player

import spiderbank as sb
from spiderbank_solver.kernel.bits import MAX_COLUMNS
from spiderbank_solver.kernel.jit import entry
from spiderbank_solver.kernel.lookahead.features import column_features
from spiderbank_solver.kernel.lookahead.workspace import SCALE_BITS


@entry
def count_features(space, column):
    return column_features(space, space.rated.stacks[column])


def plain_rating(network, columns, table):
    layers = {name: network[name].astype(np.int64) for name in network.dtype.names}
    sums = layers["table_in"][table].sum(axis=0)
    for features in columns:
        levels = layers["column_in"][features].sum(axis=0).clip(0)
        sums += levels @ layers["column_out"] >> SCALE_BITS
    head = table[0]
    return sums.clip(0) @ layers["heads"][head] + (layers["head_bias"][head] << SCALE_BITS)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_compiled_network_equals_a_numpy_twin(variant):
    player, ratings = Player(load_network("{}-{}suit".format(*variant)), 200), set()
    space = player.space
    for position in sample_positions(*variant, 1):
        if player.plan(position)[1] == 1:  # a win is not rated
            continue
        rating = space["rating"]
        columns = [
            space["features"][: count_features(space, column)].copy()
            for column in range(len(position.columns))
        ]
        table = space["table_features"][: len(columns) - MAX_COLUMNS or None]
        assert rating == plain_rating(space["network"], columns, table)
        ratings.add(rating)
    assert len(ratings) > 5


@pytest.mark.parametrize(
    ("variant", "floor"), [*zip(VARIANTS, (90, 50, 5, 60, 20, 4), strict=True)]
)
def test_the_fair_player_wins_its_share(variant, floor):
    (rate,) = sb.rates(*variant, deals=100, budget=0, player="fair", hint_budget=300)
    assert rate.player_won >= floor
