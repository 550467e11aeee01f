import json

import pytest
from support import refused, run

import spiderbank as sb
from spiderbank_bank.rates.win_rate import wilson


def test_wilson_interval():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert wilson(20, 20) == pytest.approx((0.8389, 1), abs=1e-4)


def test_rates_count_what_solve_finds():
    (rate,) = json.loads(
        run("rates --game spiderette --suits 4 --deals 40 --budget 2e4 --json").stdout
    )
    results = [sb.solve(sb.deal("spiderette", 4, seed), budget=20_000) for seed in range(1, 41)]
    won, lost, unknown = (sum(r.verdict == v for r in results) for v in ("won", "lost", "unknown"))
    assert min(won, lost, unknown) > 0
    assert (rate["deals"], rate["won"], rate["lost"], rate["unknown"]) == (40, won, lost, unknown)
    expected = wilson(won, 40)[0], wilson(won + unknown, 40)[1]
    assert (rate["low"], rate["high"]) == pytest.approx(expected, abs=1e-6)
    (smaller,) = sb.rates("spiderette", 4, deals=40, budget=10_000)
    assert dict(rate["settled"])[10_000] == smaller.won + smaller.lost


@pytest.mark.slow
def test_table_and_plot(tmp_path):
    words = (
        "rates --game spider,spiderette --suits 1 --deals 6 --player fair --hint-budget 0 --plot"
    )
    heading, _, spiderette = run(words, tmp_path / "rates.png").stdout.splitlines()
    assert "fair player won" in heading
    assert spiderette.split()[:6] == ["spiderette", "1", "6", "4", "2", "0"]
    assert (tmp_path / "rates.png").read_bytes().startswith(b"\x89PNG")
    assert ".png" in refused(words, tmp_path / "rates.doc")


def test_the_bare_scorer_wins_half_its_one_suit_spider_games():
    (rate,) = sb.rates("spider", 1, deals=200, player="fair", budget=0)
    assert rate.hint_budget == 0
    assert rate.player_won >= 100
