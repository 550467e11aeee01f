import json

import pytest
from support import edited, refused, run


def cut_last_move(data):
    data["deals"][1]["solution"] = data["deals"][1]["solution"].rpartition(" ")[0]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda d: d["deals"][1].update(solution="deal 1-1"), "seed 2: move 2 (1-1): cards must"),
        (lambda d: d["deals"][1].update(solution="deal x"), "seed 2: move 2: 'x' is not a move"),
        (cut_last_move, "seed 2: the game is not won after the last move"),
        (lambda d: d["deals"].__setitem__(1, d["deals"][0]), "seed 1: it is repeated"),
        (lambda d: d["deals"].pop(), "says 12 won, but the bank holds 11"),
        (lambda d: d["scans"][0].update(lost=3), "accounts for 15 deals"),
        (lambda d: d["scans"][0].update(first=2, last=15), "seed 1: it lies outside every scan"),
        (lambda d: d["scans"].append(d["scans"][0]), "overlap"),
        (lambda d: d.update(suits=4), "seed 1: move"),
        (lambda d: d["deals"][0].update(grade=0, tier="expert"), "a grade of 0 is not expert"),
    ],
)
def test_each_fault_is_named(bank_file, tmp_path, change, fault):
    assert fault in run("verify", edited(bank_file, tmp_path / "bank.json", change), code=1).stdout


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda d: d.update(version=3), "format version 3, newer than 2"),
        (lambda d: d.update(format="other"), "wrong kind of file"),
        (lambda d: d["deals"][3].update(seed=-1), "deal 4: seed must be"),
        (lambda d: d["deals"][3].pop("solution"), 'deal 4: it has no "solution"'),
        (lambda d: d.update(deals={}), "deals must be a list"),
    ],
)
def test_an_unreadable_bank_is_bad_input(bank_file, tmp_path, change, cause):
    assert cause in refused("verify", edited(bank_file, tmp_path / "bank.json", change))


def test_a_cut_off_bank_does_not_stop_the_others(bank_file, tmp_path):
    (tmp_path / "cut.json").write_bytes(bank_file.read_bytes()[:700])
    done = run("verify", tmp_path / "cut.json", bank_file, code=2)
    assert "cut off" in done.stderr
    assert "ok, 12 deals" in done.stdout


def test_a_bank_saved_again_by_powershell_still_verifies(bank_file, tmp_path):
    (tmp_path / "bank.json").write_text(bank_file.read_text(), "utf-16", newline="\r\n")
    assert "ok, 12 deals" in run("verify", tmp_path / "bank.json").stdout


def test_info(bank_file):
    (summary,) = json.loads(run("info --json", bank_file).stdout)
    assert (summary["deals"], summary["scanned"], summary["lost"]) == (12, 14, 2)
    assert sum(summary["tiers"].values()) == 12
    assert "12 deals of 2-suit Spiderette" in run("info", bank_file).stdout
