"""Training: it repeats, it resumes, it learns, and it keeps only what is really better."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from click.testing import CliRunner
from train_network import main as command
from training.calibration import calibrated
from training.games import Game, play_games
from training.gate import compare
from training.networks import load_network, read_network, write_network
from training.run import Run, Settings, random_network

from spiderbank_solver.game.catalog import READY
from spiderbank_solver.game.numbering import our_deal
from spiderbank_solver.game.record import Rules
from spiderbank_solver.host.calibration import chances_given, fit_chances
from spiderbank_solver.host.playing import hints_win
from spiderbank_solver.kernel.lookahead.workspace import EVEN_KNOT, SCALE_BITS


def train(folder, words):
    words = f"spiderette-1suit --budget 200 --gate-budget 200 --calibration-deals 2 {words}".split()
    return CliRunner().invoke(
        command, [*words, "--folder", str(folder), "--network", str(folder / "present.json")]
    )


@pytest.mark.parametrize(
    ("ahead", "behind", "is_better"),
    [(0, 0, False), (5, 0, False), (6, 0, True), (60, 40, False), (61, 39, True), (0, 30, False)],
)
def test_the_gate_is_an_exact_sign_test(ahead, behind, is_better):
    pairs = [(True, False)] * ahead + [(False, True)] * behind + [(True, True), (False, False)] * 50
    assert compare(*zip(*pairs, strict=True)).is_better == is_better


def test_calibration_finds_a_known_curve():
    generator = np.random.default_rng(1)
    odds = generator.normal(0, 2, 4000)
    results = generator.random(len(odds)) < 1 / (1 + np.exp(-1 - odds / 2))
    games = [
        Game(won, np.array([0]), np.array([rating * 4**SCALE_BITS]), np.array([0]))
        for won, rating in zip(results, odds, strict=True)
    ]
    knots = calibrated(games)[0]
    assert knots[[EVEN_KNOT - 4, EVEN_KNOT, EVEN_KNOT + 4]] == pytest.approx(
        [500, 731, 881], abs=30
    )


def test_calibration_follows_a_curve_that_bends():
    generator = np.random.default_rng(1)
    odds = generator.uniform(-3, 3, 20_000)
    results = generator.random(len(odds)) < 1 / (1 + np.exp(-odds * np.where(odds < 0, 0.3, 1.5)))
    games = [
        Game(won, np.array([0]), np.array([rating * 4**SCALE_BITS]), np.array([0]))
        for won, rating in zip(results, odds, strict=True)
    ]
    knots = calibrated(games)[0, [EVEN_KNOT - 5, EVEN_KNOT, EVEN_KNOT + 3]]
    assert knots == pytest.approx([321, 500, 905], abs=30)


def test_calibration_takes_off_the_luck_that_was_still_to_come():
    lucky = Game(True, np.array([1, 0]), np.array([0, 0]), np.array([300, 400]))
    assert calibrated([lucky] * 2000)[:2, EVEN_KNOT] == pytest.approx([600, 300], abs=10)


@pytest.mark.slow
def test_luck_is_nothing_on_average_and_explains_much_of_a_result():
    key = "spiderette-2suit"
    games = list(play_games(load_network(key), READY[key], range(400), 100, 1))
    won, luck = np.array([(game.won, game.luck.sum() / 1000) for game in games]).T
    assert abs(luck.mean()) < 0.06
    assert np.var(won - luck) < 0.6 * np.var(won)


def test_a_studios_chances_find_a_known_curve_and_never_fall():
    generator = np.random.default_rng(1)
    given = generator.integers(1, 1000, 8000).tolist()
    tallies = [(int(generator.random() < (said / 1000) ** 2), said) for said in given]
    assert fit_chances(tallies) == pytest.approx([10 * point**2 for point in range(11)], abs=40)
    assert fit_chances([(1,)]) == tuple(range(0, 1001, 100))
    contrary = fit_chances([(int(said < 500), said) for said in given])
    assert list(contrary) == sorted(contrary)


def test_a_studios_game_is_tallied_as_the_hints_play_it():
    rules = Rules(name="small", heights=(3,) * 6, face_down=(2,) * 6, pack="SSH")
    deals = [our_deal(rules, seed) for seed in range(12)]
    tallies = [chances_given(position, 300) for position in deals]
    assert [tally[0] for tally in tallies] == [hints_win(p, "fair", 300) for p in deals]
    assert {tally[0] for tally in tallies} == {0, 1}
    assert all(0 < min(given) <= max(given) < 1000 for _, *given in tallies)


@pytest.mark.slow
def test_a_run_depends_on_its_seed_and_not_on_threads_or_breaks(tmp_path):
    def trained(seed, jobs, breaks):
        settings = Settings(
            "spiderette-2suit", seed, rounds=3, budget=200, rate=1e-2, reuse=2, long_share=0.01
        )
        run = Run(settings, load_network("spiderette-2suit"))
        with ThreadPoolExecutor(jobs) as threads:
            for _ in range(settings.rounds):
                run.play_round(threads)
                if breaks:
                    run.save(tmp_path / "checkpoint.npz")
                    run = Run(settings, random_network(0))
                    run.resume(tmp_path / "checkpoint.npz")
        return run.network().tobytes()

    assert trained(1, 1, False) == trained(1, 2, True) != trained(2, 1, False)


@pytest.mark.slow
def test_training_keeps_steps_from_growing_too_long():
    """Left to grow, they lose every game of four-suit Spiderette within half an hour."""
    start = np.array([load_network("spiderette-4suit")])[0]
    start["step_in"] *= 3
    start["step_out"] *= 6
    run = Run(Settings("spiderette-4suit", 1, 1, 100, rate=0, reuse=1, long_share=0.01), start)
    with ThreadPoolExecutor(1) as threads:
        run.play_round(threads)
    for layer, most in (("step_in", 620), ("step_out", 1340)):
        assert np.sqrt(np.mean(run.network()[layer] ** 2.0)) < most
        assert np.corrcoef(run.network()[layer].ravel(), start[layer].ravel())[0, 1] > 0.99


@pytest.mark.slow
def test_a_candidate_that_learned_replaces_its_random_start(tmp_path):
    write_network(tmp_path / "present.json", random_network(1))
    result = train(tmp_path, "--fresh --rounds 40 --rate 0.003 --gate-deals 150")
    assert "The candidate is now" in result.output, result.output
    kept, candidate = (read_network(tmp_path / f"{name}.json") for name in ("present", "candidate"))
    assert (kept["heads"] == candidate["heads"]).all()
    assert (kept["chances"] != candidate["chances"]).any()


@pytest.mark.slow
def test_a_candidate_that_is_no_better_changes_nothing(tmp_path):
    write_network(tmp_path / "present.json", load_network("spiderette-1suit"))
    before = (tmp_path / "present.json").read_bytes()
    assert "stays as it is" in train(tmp_path, "--rounds 1 --gate-deals 20").output
    assert "Resuming after round 1" in train(tmp_path, "--rounds 1 --gate-deals 20").output
    assert "a run with other settings" in train(tmp_path, "--rounds 1 --seed 2").output
    assert (tmp_path / "present.json").read_bytes() == before
