"""The search asks the counting game about its starts, and the proof must be none the worse."""

import pytest
from searches import MEMORY, SOLVING, solve, start_solve

from spiderbank_solver.game.catalog import READY
from spiderbank_solver.game.numbering import our_deal
from spiderbank_solver.kernel.solve.entries import solve_bytes, step_solve
from spiderbank_solver.kernel.solve.workspace import SEARCHING
from spiderbank_solver.kernel.staged.workspace import VETTING
from spiderbank_solver.kernel.states import PAUSED

# Without vetting, 200,000 nodes settle none of them.
HARD = [our_deal(READY["spiderette-4suit"], seed) for seed in (100_068, 102_163, 101_720, 101_868)]


def test_it_settles_hard_deals():
    assert [solve(position, 150_000).verdict for position in HARD] == ["won"] * 3 + ["lost"]


@pytest.mark.parametrize("position", HARD)
def test_slices_dirty_memory_and_the_budget_change_nothing(position):
    size = solve_bytes(150_000, 0)
    whole = solve(position, 150_000, size)
    MEMORY[:size] = 0xFF
    assert solve(position, 150_000, size, slice_nodes=13) == whole
    assert solve(position, whole.nodes + 1, size) == whole
    for budget in range(whole.nodes - 9000, whole.nodes - 1, 1500):
        cut_short = solve(position, budget, size)
        assert (cut_short.verdict, cut_short.nodes) == ("unknown", budget)


def test_it_never_takes_the_counting_game_from_a_proof_that_is_playing_it():
    """The proof would take the other position's loss for its own."""
    seen = set()
    for seed in range(100_000, 100_300):
        start_solve(our_deal(READY["spiderette-4suit"], seed), 100_000, 10**8)
        while step_solve(SOLVING, 500) == PAUSED:
            if SOLVING["phase"] == SEARCHING and SOLVING["round"] >= 5:
                seen.add((SOLVING["staged"]["phase"] == VETTING, SOLVING["proof"]["playing"] > 0))
    assert seen == {(False, False), (True, False), (False, True)}
