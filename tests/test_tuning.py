"""Each script that writes weights runs, and writes what the kernel can read."""

import json

import pytest
from support import ROOT

from spiderbank_solver.data_files import DATA
from spiderbank_solver.kernel.staged.weights import read_weights, weights_path

pytestmark = pytest.mark.slow


def run_script(name, words, *more):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(ROOT / "scripts")
        __import__(name).main([*words.split(), *map(str, more)], standalone_mode=False)


def test_tuning_the_search(tmp_path):
    words = "spiderette 2 win --allowance 1000 --steps 1 --deals 16 --jobs 1 --out"
    run_script("tune_search", words, tmp_path / "weights.json")
    change = read_weights(tmp_path / "weights.json") - read_weights(
        weights_path("spiderette", 2, "win")
    )
    assert 0 < abs(change).max() < 500


def test_tuning_the_scorer(tmp_path):
    run_script("tune_scorer", "--steps 1 --deals 10 --out", tmp_path)
    tuned, shipped = (json.loads((path / "scorer.json").read_text()) for path in (tmp_path, DATA))
    assert tuned["spider"]["1"].keys() == shipped["spider"]["1"].keys()
    assert tuned != shipped
    assert json.dumps(tuned, indent=2) in (tmp_path / "weights.js").read_text()
