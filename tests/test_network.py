"""The lookahead's network: its arithmetic against plain NumPy, and a floor on how well it plays."""

import json
from collections import Counter

import numpy as np
import pytest
from support import VARIANTS, sample_positions
from training.encoding import decode_moves
from training.learning import BATCH, LAYERS, LEARNER, add_slopes, rate_sample
from training.networks import load_network
from training.pacing import describe_step
from training.player import Player
from training.run import random_network
from training.samples import SAMPLE, remember

import spiderbank as sb
from spiderbank_solver.data_files import data_file
from spiderbank_solver.game.catalog import READY
from spiderbank_solver.kernel.jit import allocate, entry
from spiderbank_solver.kernel.lookahead.plans import take_up
from spiderbank_solver.kernel.lookahead.steps import _step_length, list_steps, survey
from spiderbank_solver.kernel.lookahead.storage import LINKS
from spiderbank_solver.kernel.lookahead.workspace import NETWORK, SCALE_BITS

ONE = 2**SCALE_BITS


@entry
def describe_goal(space, sample):
    remember(space, sample)


@entry
def rate_first_sample(learner):
    sample, levels = learner.samples[0], learner.levels[0]
    return int(2**30 * rate_sample(learner.weights, sample, learner.columns, levels))


@entry
def list_root_steps(space, splits):
    take_up(space, 0)
    survey(space, space.rated)
    return list_steps(space, space.rated, splits != 0, 1000)


@entry
def describe_root_step(space, move):
    describe_step(space, space.rated, move)


def goals(variant, network):
    """What the network was told of each plan's goal, and what it said. A win is not rated."""
    player = Player(network, 200)
    for position in sample_positions(*variant, 1):
        if 0 < player.plan(position)[1] < 1:
            describe_goal(player.space, sample := allocate(SAMPLE))
            yield sample, len(position.columns), player.space["rating"]


def plain_rating(network, sample, columns):
    net = {name: network[name].astype(np.int64) for name in LAYERS}
    sums = net["table_in"][sample["table"][: sample["table_count"]]].sum(axis=0)
    for features in np.split(sample["columns"], sample["column_counts"].cumsum())[:columns]:
        sums += net["column_in"][features].sum(axis=0).clip(0) @ net["column_out"] >> SCALE_BITS
    ranks, suits = net["supply_in"][sample["supply"]].sum(axis=1), np.stack([net["suit_bias"]] * 4)
    for packed in sample["links"][: sample["link_count"]].tolist():
        feature, link, suit = packed // 64, packed // 4 % 16, packed % 4
        assert link < LINKS
        ranks[link] += net["rank_in"][feature]
        suits[suit, link] += net["suit_in"][feature]
    whole = suits.clip(0).sum(axis=1) @ net["whole_suit"][:-1] >> SCALE_BITS
    sums += (whole + net["whole_suit"][-1]).clip(0).sum(axis=0) @ net["suit_out"] >> SCALE_BITS
    sums += ranks.clip(0).sum(axis=0) @ net["rank_out"] >> SCALE_BITS
    head = sample["table"][0]
    return sums.clip(0) @ net["heads"][head] + (net["head_bias"][head] << SCALE_BITS)


@pytest.mark.parametrize("key", READY)
def test_each_file_has_the_layers_in_the_kernels_order(key):
    layers = json.loads(data_file(key, "network").read_text(encoding="utf-8"))
    shapes = [(name, np.shape(weights)) for name, weights in layers.items()]
    assert shapes == [(name, NETWORK[name].shape) for name in NETWORK.names]


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_compiled_network_equals_a_numpy_twin(variant):
    network = load_network("{}-{}suit".format(*variant))
    rated = list(goals(variant, network))
    assert len({rating for *_, rating in rated}) > 5
    for sample, columns, rating in rated:
        assert rating == plain_rating(network, sample, columns)


def test_every_legal_move_is_a_step_of_the_length_that_the_network_gives():
    network, lengths = load_network("spider-4suit"), set()
    player = Player(network, 100)
    space = player.space
    for position in sample_positions("spider", 4, 2):
        if not all(up for _, up in position.columns):  # it would try just one of the empty ones
            continue
        player.plan(position)
        steps = [
            step
            for splits in (0, 1)
            for step in space["steps"][: list_root_steps(space, splits)].tolist()
        ]
        moves = decode_moves(move for move, _ in steps)
        assert Counter(moves) == Counter(m for m in sb.legal_moves(position) if not m.is_deal)
        for move, length in steps:
            describe_root_step(space, move)
            levels = network["step_in"][space["step_features"]].sum(axis=0).clip(0)
            assert length == _step_length(
                max(16 * int(levels @ network["step_out"]) // ONE**2, -40)
            )
            lengths.add(length)
    assert len(lengths) > 8


def test_a_step_is_about_as_long_as_training_assumes():
    for doubt in range(-40, 600):
        softplus = 4 * np.logaddexp(0, doubt / 16)
        assert _step_length(doubt) == pytest.approx(min(softplus, 124) + 0.5, abs=1.2)


@pytest.mark.slow
def test_the_learner_rates_as_the_kernel_does_and_knows_its_slope():
    network, learner, noise = random_network(1), allocate(LEARNER), np.random.default_rng(1)
    sample, columns, rating = list(goals(("spider", 4), network))[5]
    learner["samples"][0], learner["columns"] = sample, columns
    for layer in LAYERS:
        learner["weights"][layer] = network[layer] / ONE
    odds = rate_first_sample(learner) / 2**30
    assert odds == pytest.approx(rating / ONE**2, abs=0.02)
    add_slopes(learner)  # a whole batch of this one sample, whose target is 0
    error = BATCH / (1 + np.exp(-odds))
    for layer in LAYERS:
        weights, slope = learner["weights"][layer], learner["slope"][layer] / error
        nudge = 1e-4 * (np.sign(slope) + noise.choice((-0.5, 0.5), slope.shape))
        weights += nudge
        rise = rate_first_sample(learner) / 2**30 - odds
        weights -= nudge
        assert rise == pytest.approx((slope * nudge).sum(), rel=0.1, abs=2e-6), layer
        assert rise > 1e-5, layer


@pytest.mark.parametrize(
    ("variant", "floor"), [*zip(VARIANTS, (95, 70, 30, 72, 35, 8), strict=True)]
)
def test_the_fair_player_wins_its_share(variant, floor):
    (rate,) = sb.rates(*variant, deals=100, budget=0, player="fair", hint_budget=300)
    assert rate.player_won >= floor
