import json
import os
import shutil

import pytest
from support import edited, refused, run

import spiderbank as sb
from spiderbank_solver.version import SOLVER_VERSION

BASE = "generate --game spiderette --suits 2"


@pytest.fixture
def folder(bank_file, tmp_path):
    shutil.copy(bank_file, tmp_path)
    return tmp_path


def test_a_bank_holds_the_first_winnable_seeds_and_accounts_for_the_rest(bank_file):
    data = json.loads(bank_file.read_text())
    assert (data["format"], data["version"], data["numbering"]) == ("spiderbank", 1, "spiderbank")
    assert [entry["seed"] for entry in data["deals"]] == [1, 2, 3, 4, *range(7, 15)]
    (scan,) = data["scans"]
    assert [scan[key] for key in ("first", "last", "won", "lost", "unknown")] == [1, 14, 12, 2, 0]
    assert (scan["solver"], scan["budget"]) == (SOLVER_VERSION, 10**6)
    for entry in data["deals"]:
        assert sb.replay(sb.deal("spiderette", 2, entry["seed"]), entry["solution"]).is_won
    assert os.listdir(bank_file.parent) == [bank_file.name]


@pytest.mark.parametrize("jobs", [1, 3])
def test_bytes_do_not_depend_on_jobs(bank_file, tmp_path, jobs):
    done = run(f"{BASE} --count 12 --jobs {jobs} --out", tmp_path)
    assert (tmp_path / bank_file.name).read_bytes() == bank_file.read_bytes()
    assert "12 won, 2 lost, 0 unknown" in done.stdout
    assert "deals/s" not in done.stderr


def test_an_extended_bank_equals_one_made_in_one_go(bank_file, tmp_path):
    for count in (3, 4, 12, 12):
        (result,) = sb.generate("spiderette", 2, count=count, out=tmp_path)
    assert result.added == 0
    assert result.path.read_bytes() == bank_file.read_bytes()


def test_a_later_solver_extends_a_bank_and_leaves_the_rest_alone(bank_file, tmp_path):
    def age(data):
        data["scans"][0] |= {"solver": "0.0.1", "machine": "ours"}
        data["deals"][0]["title"] = "First steps"
        data["studio"] = "Ours"

    path = edited(bank_file, tmp_path / bank_file.name, age)
    before = json.loads(path.read_text())
    sb.generate("spiderette", 2, count=15, out=tmp_path, budget=50_000)
    after = json.loads(path.read_text())
    assert (after["deals"][:12], after["scans"][:1]) == (before["deals"], before["scans"])
    assert (after["studio"], after["scans"][1]["first"], len(after["deals"])) == ("Ours", 15, 15)
    assert sb.verify(path) == []


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--count 5", "holds 12 deals"),
        ("--count 20 --start-seed 9", "starts at seed 1"),
        ("--count 12 --shorten 0", "made with --shorten 1"),
        ("--count 20 --no-grade", "it is graded"),
        ("--count 20 --tier easy", "collects all deals"),
    ],
)
def test_a_different_bank_is_kept_unless_forced(bank_file, folder, flags, cause):
    assert cause in refused(f"{BASE} {flags} --out", folder)
    assert (folder / bank_file.name).read_bytes() == bank_file.read_bytes()
    run(f"{BASE} {flags} --force --out", folder)
    assert (folder / bank_file.name).read_bytes() != bank_file.read_bytes()


def test_a_bank_that_fails_is_not_extended(bank_file, tmp_path):
    edited(bank_file, tmp_path / bank_file.name, lambda d: d["deals"][2].update(solution="deal"))
    assert "seed 3" in refused(f"{BASE} --count 20 --out", tmp_path)


def test_every_suit_count_is_checked_before_any_work(bank_file, folder):
    refused("generate --game spiderette --suits 1,2 --count 5 --out", folder)
    assert os.listdir(folder) == [bank_file.name]


def test_a_folder_that_cannot_be_made_is_refused(bank_file):
    assert "cannot write" in refused(f"{BASE} --out", bank_file / "inside")


def test_a_bank_says_in_its_name_that_it_is_different(tmp_path):
    run("generate --numbering pysol --count 2 --out", tmp_path)
    run("generate --suits 2 --relaxed --count 2 --out", tmp_path)
    assert sorted(os.listdir(tmp_path)) == ["spider-2suit-relaxed.json", "spider-4suit-pysol.json"]
    run("verify", *tmp_path.iterdir())


@pytest.mark.slow
def test_a_hopeless_budget_ends_with_advice(tmp_path):
    with pytest.raises(sb.InputError, match="raise the budget"):
        sb.generate("spiderette", 4, count=1, budget=1, out=tmp_path)


def test_one_tier_is_a_slice_of_the_whole_bank(tmp_path):
    (result,) = sb.generate("spiderette", 1, count=4, tier="hard", out=tmp_path)
    hard = [entry for entry in sb.shipped_bank("spiderette", 1).deals if entry.tier == "hard"]
    assert [(e.seed, e.grade) for e in result.bank.deals] == [(e.seed, e.grade) for e in hard[:4]]
    assert result.bank.scans[0].other_tiers > 0
    assert sb.verify(result.path) == []


def test_grades_added_later_equal_grades_made_at_once(bank_file, tmp_path):
    run(f"{BASE} --count 6 --no-grade --out", tmp_path)
    run(f"{BASE} --count 12 --out", tmp_path)
    path = tmp_path / bank_file.name
    assert {entry.grade for entry in sb.read_bank(path).deals} == {None}
    run("grade", path)
    assert path.read_bytes() == bank_file.read_bytes()


def test_banks_from_separate_ranges_merge(bank_file, tmp_path):
    (later,) = sb.generate("spiderette", 2, count=3, start_seed=100, out=tmp_path / "later")
    run("merge", later.path, bank_file, "--out", tmp_path / "all")
    merged = sb.read_bank(tmp_path / "all" / bank_file.name)
    assert merged.deals == later.bank.deals + sb.read_bank(bank_file).deals
    assert sb.verify(merged) == []
    assert "--force" in refused("merge", bank_file, later.path, "--out", tmp_path / "all")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"suits": 2, "start_seed": 14}, "overlap"),
        ({"suits": 1, "start_seed": 100}, "its suits is 1, not 2"),
        ({"suits": 2, "start_seed": 100, "relaxed": True}, "its rule for deals is relaxed"),
        ({"suits": 2, "start_seed": 100, "rules": {"deal": "short"}}, "deals is short, not strict"),
        ({"suits": 2, "start_seed": 100, "grade": False}, "grader"),
    ],
)
def test_banks_that_do_not_match_are_not_merged(bank_file, tmp_path, settings, cause):
    (other,) = sb.generate("spiderette", count=2, out=tmp_path, **settings)
    assert cause in refused("merge", bank_file, other.path, "--out", tmp_path / "all.json")
    assert not (tmp_path / "all.json").exists()
