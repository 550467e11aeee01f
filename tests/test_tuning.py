"""Each script that writes weights runs, and writes what the kernel can read."""

import json
from importlib import import_module

import pytest
from support import ROOT

from spiderbank_solver.data_files import DATA

pytestmark = pytest.mark.slow


def run_script(name, words, *more):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(ROOT / "scripts")
        __import__(name).main([*words.split(), *map(str, more)], standalone_mode=False)


def test_tuning_makes_poor_weights_win_more_of_other_deals(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    tuner = import_module("tune_search")
    trial, path = tuner.Trial("spiderette-2suit", "win", 400), tmp_path / "weights.json"
    poor = tuner.read_weights(DATA / "spiderette-2suit-win.json")
    poor[: tuner.TERMS.index("share")] = 10  # every feature of a position costs the same
    tuner.write_weights(path, poor)
    words = "spiderette-2suit win --allowance 400 --steps 15 --deals 200 --rate 1 --jobs 1"
    run_script("tune_search", words, "--start", path, "--out", path)
    before, after = (
        sum(trial.reward(trial.table(seed), weights)[1] > 0 for seed in range(500))
        for weights in (poor, tuner.read_weights(path))
    )
    assert after > before + 50, (before, after)


def test_tuning_the_scorer(tmp_path):
    run_script("tune_scorer", "spider-1suit --steps 1 --deals 10 --out", tmp_path / "scorer.json")
    tuned, shipped = (json.loads((path / "scorer.json").read_text()) for path in (tmp_path, DATA))
    assert tuned["spider-1suit"].keys() == shipped["spider-1suit"].keys()
    assert [game for game in shipped if tuned[game] != shipped[game]] == ["spider-1suit"]
