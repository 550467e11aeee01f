import subprocess
import sys

import pytest
from support import VARIANTS, VERDICTS

import spiderbank as sb
from spiderbank_solver.game.notation import parse_moves
from spiderbank_solver.host import solving


def test_an_answer_does_not_depend_on_what_was_solved_before():
    position = sb.deal("spider", 4, 3)
    first = sb.solve(position, shorten=1)
    for variant in VARIANTS:
        sb.solve(sb.deal(*variant, 6), budget=50_000)
    assert sb.solve(position, shorten=1) == first


@pytest.mark.parametrize("budget", [1, 10, 999, 40_000])
def test_a_spent_budget_means_unknown(budget):
    result = sb.solve(sb.deal("spider", 4, 14934, numbering="pysol"), budget=budget)
    assert (result.verdict, result.solution) == ("unknown", None)
    assert 0 < result.nodes <= budget


@pytest.mark.parametrize("variant", VARIANTS)
def test_it_solves_from_the_middle_of_a_game(variant):
    bank = sb.shipped_bank(*variant)
    moves = bank.deals[0].solution.split()
    for played in range(0, len(moves) + 1, 9):
        position = sb.replay(bank.position(bank.deals[0]), moves[:played])
        assert sb.replay(position, sb.solve(position).solution).is_won


@pytest.mark.parametrize("seed", VERDICTS["hard_but_won_4_suits"])
@pytest.mark.slow
def test_hard_deals_are_won(seed):
    assert sb.solve(sb.deal("spiderette", 4, seed), budget=10**8).verdict == "won"


def test_a_win_that_does_not_replay_is_a_loud_error(monkeypatch, tmp_path):
    monkeypatch.setattr(solving, "moves_in", lambda *_: parse_moves("deal"))
    with pytest.raises(sb.SolverError, match="does not replay"):
        sb.solve(sb.deal("spider", 1, 1))
    with pytest.raises(sb.SolverError, match="does not replay"):
        sb.generate("spider", 1, count=1, out=tmp_path)
    assert not list(tmp_path.glob("*.json"))


def test_each_level_of_shortening_gives_shorter_wins():
    positions, totals = [sb.deal("spider", 2, seed) for seed in range(1, 7)], []
    for level in range(4):
        solutions = [sb.solve(position, shorten=level).solution for position in positions]
        assert all(sb.replay(*pair).is_won for pair in zip(positions, solutions, strict=True))
        totals.append(sum(len(solution.split()) for solution in solutions))
    assert totals[0] > totals[1] > totals[2] >= totals[3]


@pytest.mark.slow
def test_the_highest_level_beats_the_one_below():
    position = sb.deal("spider", 2, 1)
    third, fourth = (sb.solve(position, shorten=level).solution for level in (3, 4))
    assert sb.replay(position, fourth).is_won
    assert len(fourth.split()) < len(third.split())


def test_loops_are_dropped():
    position = sb.deal("spiderette", 1, 1)
    win = sb.solve(position, shorten=1).solution.split()
    place, there, back = next(
        (place, there, back)
        for place in range(len(win))
        for here in [sb.replay(position, win[:place])]
        for there in sb.legal_moves(here)
        for back in sb.legal_moves(sb.play(here, there))
        if sb.replay(here, [there, back]) == here
    )
    looping = [*win[:place], there, back, *win[place:]]
    assert sb.hint(position, mode="solve", line=looping).line.split() == win


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
@pytest.mark.slow
def test_memory_stays_under_the_cap_when_the_tables_fill():
    code = """
import spiderbank as sb
def peak():
    return int(next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1])
position = sb.deal("spiderette", 4, 108)
sb.solve(position, budget=1, memory=200)
before = peak()
sb.solve(position, budget=10**7, memory=200)
print(before, peak())
"""
    before, after = map(int, subprocess.check_output([sys.executable, "-c", code]).split())
    assert after - before > 25_000, "choose a seed that fills the tables"
    assert after * 1024 < 200 * 10**6
