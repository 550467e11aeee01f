"""Banks and progress that a release left, under today's defaults and today's player."""

import json
import shutil

import pytest
from in_process import say, validated
from support import CASES, edited

import spiderbank as sb
from spiderbank_bank.playtest import players
from spiderbank_bank.run import tasks
from spiderbank_bank.storage import bank_bytes

PYSOL, PLAYTESTED = CASES / "format-1" / "pysol", CASES / "format-1" / "playtested"
PYSOL_BANK = PYSOL / "spiderette-4suit-pysol.json"
RELEASED_PLAYER = "lookahead-1-83859508"


def pysol_bank(folder, count, **settings):
    return sb.generate("spiderette", 4, numbering="pysol", count=count, out=folder, **settings)[0]


@pytest.fixture
def no_solving(monkeypatch):
    monkeypatch.setattr(tasks, "_work_on", lambda *_: pytest.fail("solved again"))


@pytest.fixture
def later_player(monkeypatch):
    monkeypatch.setattr(players, "player_name", lambda *_: "lookahead-99")


def test_a_pysol_bank_keeps_its_bytes_and_grows_under_its_own_rule(tmp_path, caplog):
    stored = sb.read_bank(shutil.copy(PYSOL_BANK, tmp_path))
    assert (bank_bytes(stored), stored.rules.runs) == (PYSOL_BANK.read_bytes(), "leave")
    grown = pysol_bank(tmp_path, 3)
    assert (grown.path.name, grown.bank.rules) == (PYSOL_BANK.name, stored.rules)
    assert (grown.bank.deals[:2], grown.added, sb.verify(grown.path)) == (stored.deals, 1, [])
    assert grown.path.read_text().splitlines()[0] == PYSOL_BANK.read_text().splitlines()[0]
    assert "keeps its rule" in caplog.text


def test_asking_for_the_other_rule_takes_force_and_changes_no_grade(tmp_path):
    stored = sb.read_bank(shutil.copy(PYSOL_BANK, tmp_path))
    with pytest.raises(sb.InputError, match=r'different bank.*"runs": "leave".*--force'):
        pysol_bank(tmp_path, 2, rules={"runs": "stay"})
    made = pysol_bank(tmp_path, 2, force=True)
    data = validated("bank", json.loads(made.path.read_text()))
    assert (made.path.name, data["version"], data["rules"]["runs"]) == (PYSOL_BANK.name, 2, "stay")
    assert [entry.solution.count("-out") for entry in made.bank.deals] == [4, 4]
    assert [entry.grade for entry in made.bank.deals] == [entry.grade for entry in stored.deals]
    assert pysol_bank(tmp_path, 3).bank.rules == made.bank.rules


def test_a_broken_pysol_run_goes_on_under_its_own_rule(tmp_path, no_solving):
    for path in PYSOL.glob("*.progress"):
        shutil.copy(path, tmp_path)
    assert pysol_bank(tmp_path, 2).path.read_bytes() == PYSOL_BANK.read_bytes()
    options = {"numbering": "pysol", "budget": 10**5, "progress_dir": tmp_path}
    (rate,) = sb.rates("spiderette", 4, deals=3, **options)
    assert (rate.won, rate.rules.runs, list(tmp_path.glob("*.progress"))) == (2, "leave", [])


def test_a_key_named_rules_that_a_user_added_is_still_theirs(tmp_path):
    path = edited(PYSOL_BANK, tmp_path / "bank.json", lambda data: data.update(rules="see wiki"))
    assert json.loads(bank_bytes(sb.read_bank(path))) == json.loads(path.read_text())
    assert sb.verify(path) == []


def test_a_later_player_extends_a_bank_and_signs_its_deals(tmp_path, later_player, caplog):
    stored = sb.read_bank(path := shutil.copy(PLAYTESTED / "spiderette-2suit.json", tmp_path))
    (grown,) = sb.generate("spiderette", 2, count=3, out=tmp_path)
    assert (grown.bank.deals[:2], grown.bank.playtest) == (stored.deals, stored.playtest)
    assert (sb.read_bank(path), sb.verify(path)) == (grown.bank, [])
    assert sb.info(path)["players"] == {RELEASED_PLAYER: 2, "lookahead-99": 1}
    assert "different players" in caplog.text
    assert "player 'lookahead-99' (1 deal)" in say("info", path)
    assert sb.info(sb.playtest(path, force=True))["players"] == {"lookahead-99": 3}
    assert "playtest_player" not in grown.path.read_text()


def test_a_later_player_plays_as_in_a_new_bank(tmp_path, monkeypatch):
    shutil.copy(PLAYTESTED / "spiderette-2suit.json", tmp_path)
    work_on, jobs = tasks._work_on, []
    monkeypatch.setattr(
        tasks, "_work_on", lambda job, *rest: jobs.append(job) or work_on(job, *rest)
    )
    (grown,) = sb.generate("spiderette", 2, count=3, out=tmp_path)
    (new,) = sb.generate("spiderette", 2, count=1, games=2, out=tmp_path / "new")
    assert grown.bank.playtest.budget != new.bank.playtest.budget
    assert {job.playtest for job in jobs} == {new.bank.playtest}


def test_an_earlier_player_s_progress_is_taken_up_in_its_name(tmp_path, later_player, no_solving):
    shutil.copy(*PLAYTESTED.glob("*.progress"), tmp_path)
    (made,) = sb.generate("spiderette", 2, count=2, games=2, out=tmp_path)
    assert sb.info(made.path)["players"] == {RELEASED_PLAYER: 2}
    assert list(tmp_path.iterdir()) == [made.path]


def test_a_rate_is_never_shared_between_two_players(tmp_path, monkeypatch):
    monkeypatch.setattr("spiderbank_bank.run.journal.Journal.discard", lambda _: None)
    work_on, worked = tasks._work_on, []
    monkeypatch.setattr(tasks, "_work_on", lambda *given: worked.append(1) or work_on(*given))
    options = {"deals": 1, "budget": 0, "player": "fair", "hint_budget": 50}
    for player, total in (("first", 1), ("first", 1), ("second", 2)):
        monkeypatch.setattr(players, "player_name", lambda *_, name=player: name)
        sb.rates("spiderette", 1, progress_dir=tmp_path, **options)
        assert len(worked) == total
