"""Every argument of every public function, given a value of the wrong type."""

import inspect
import json
import shutil
from dataclasses import replace

import pytest

import spiderbank as sb

POSITION = sb.deal("spiderette", 1, 1)
WRONG = [object(), 1.5, {"a": 1}, [object()], b"\0", "\0", -7, sb.Move("2", "7"), None]
OWNERS = {"Game": lambda: sb.Game(POSITION), "Bank": lambda: sb.shipped_bank("spiderette", 1)}


def public_calls():
    calls = {"Game": sb.Game}
    for name in sb.__all__:
        if not inspect.isclass(thing := getattr(sb, name)):
            calls[name] = thing
        elif name in OWNERS:
            methods = inspect.getmembers(OWNERS[name](), inspect.ismethod)
            calls |= {f"{name}.{key}": method for key, method in methods if key[0] != "_"}
    return {name: call for name, call in calls.items() if inspect.signature(call).parameters}


@pytest.fixture
def good(bank_file, tmp_path, monkeypatch):
    """A right value for each argument that has no default, by its name or its function's too."""
    monkeypatch.chdir(tmp_path)
    bank = sb.read_bank(bank_file)
    (tmp_path / "deal.json").write_text(json.dumps(POSITION.to_dict()))
    (tmp_path / "plays.csv").write_text("seed,won\n1,1\n")
    (scan,) = bank.scans
    empty = replace(scan, first=99, last=99, won=0, lost=1)
    header = json.loads(bank_file.read_text()) | {"scans": [empty.to_dict()], "deals": []}
    (tmp_path / "later.json").write_text(json.dumps(header))
    return {
        "game": "spiderette",
        "suits": 1,
        "seed": 1,
        "position": POSITION,
        "start": POSITION,
        "column": 2,
        "samples": 1,
        "move": "2-7",
        "text": "2-7",
        "moves": "2-7",
        "data": POSITION.to_dict(),
        "entry": bank.deals[0],
        "bank": bank,
        "banks": [bank],
        "path": shutil.copy(bank_file, tmp_path),
        "paths": [bank_file, "later.json"],
        "deals": sb.read_deals("deal.json"),
        "out": "out",
        "plot_difficulty out": "plot.png",
        "calibrate game": "wisp",
        "calibrate out": "rules.json",
        "results file": "plays.csv",
        "read_position path": "deal.json",
        "read_deals path": "deal.json",
    }


@pytest.mark.parametrize("name", public_calls())
def test_a_value_of_the_wrong_type_is_an_input_error(name, good, tmp_path):
    function = public_calls()[name]
    parameters = inspect.signature(function).parameters
    needed = [key for key, parameter in parameters.items() if parameter.default is parameter.empty]
    arguments = {key: good.get(f"{name} {key}") or good[key] for key in needed}
    before, faults = sorted(tmp_path.rglob("*.json")), []
    for key, parameter in parameters.items():
        takes_none = "None" in str(parameter.annotation) or parameter.default is False
        for value in WRONG[: -1 if takes_none else None]:
            if key.endswith("_difficulty") and isinstance(value, float):  # which is right there
                continue
            try:
                function(**arguments | {key: value})
                faults.append(f"{key}={value!r} was accepted")
            except sb.InputError:
                pass
            except Exception as error:
                faults.append(f"{key}={value!r} raised {error!r}")
    assert faults == []
    assert sorted(tmp_path.rglob("*.json")) == before
    # The other arguments were right, so each refusal was of the wrong one.
    small = {key: 1 for key in ("count", "deals", "games") if key in parameters}
    function(**small | arguments | ({"deals": 4, "games": 0} if name == "calibrate" else {}))
