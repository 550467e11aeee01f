"""A false `lost` is the worst fault there can be."""

from collections import Counter

import pytest
from support import VARIANTS, VERDICTS, brute_force, small_endgame

import spiderbank as sb
from spiderbank_solver.kernel.proof import host


def exhaust(position, budget=10**6, table_bytes=10**8):
    found = host.prove(position, budget, table_bytes)
    if found.line is not None:
        assert sb.replay(position, found.line).is_won
    return found.verdict


@pytest.mark.parametrize(
    ("suits", "seed"),
    [(int(suits), seed) for suits, seeds in VERDICTS["lost_by_suits"].items() for seed in seeds],
)
@pytest.mark.slow
def test_known_lost_deals_are_proved_lost(suits, seed):
    position = sb.deal("spiderette", suits, seed)
    assert exhaust(position, 10**8, 10**9) == "lost"
    if host._workspace.space["nodes"] < 300_000:  # the larger ones take long, and show nothing more
        assert sb.solve(position).verdict == "lost"


@pytest.mark.parametrize(("seed", "positions"), VERDICTS["reachable_positions_4_suits"].items())
def test_the_pass_visits_exactly_the_reachable_positions(seed, positions):
    assert exhaust(sb.deal("spiderette", 4, int(seed))) == "lost"
    assert host._workspace.space["count"] == positions


def test_a_tiny_lost_deal_is_proved_early():
    assert sb.solve(sb.deal("spiderette", 4, 5)).nodes < 10_000


@pytest.mark.parametrize("relaxed", [False, True])
@pytest.mark.slow
def test_verdicts_match_brute_force_on_small_endgames(relaxed):
    tally = Counter()
    for seed in range(6000 if relaxed else 1000):
        position = small_endgame(seed, relaxed)
        # Small losses are rare, so past the first seeds only the claims of one are checked.
        if seed >= 150 and exhaust(position, 600) != "lost":
            continue
        if truth := brute_force(position, 600):
            assert (exhaust(position), sb.solve(position).verdict) == (truth, truth), seed
            tally[truth] += 1
    assert min(tally["won"], tally["lost"]) >= 15


@pytest.mark.parametrize("variant", VARIANTS)
def test_no_position_on_a_winning_line_is_called_lost(variant):
    bank = sb.shipped_bank(*variant)
    for entry in bank.deals[:10]:
        position = bank.position(entry)
        for move in entry.solution.split():
            assert exhaust(position, 2000) != "lost"
            position = sb.play(position, move)


def test_a_full_table_or_a_spent_budget_proves_nothing():
    position = sb.deal("spiderette", 4, 6)
    assert exhaust(position, table_bytes=50_000) == "unknown"
    assert exhaust(position, budget=3000) == "unknown"
    assert exhaust(position) == "lost"
