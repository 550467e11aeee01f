"""Weeks, and calendars that are exported again."""

import datetime
import json
import shutil
from dataclasses import replace

import pytest
from in_process import exported, first_deals, own_bank, say, snapshot
from support import CASES

import spiderbank as sb
from spiderbank_bank.export import daily

WEEK = ["easy", "easy", "medium", "medium", "hard", "hard", "expert"]
WEDNESDAY = datetime.date(2027, 1, 6)
TIERS = {entry.seed: entry.tier for entry in sb.shipped_bank("spiderette", 1).deals}


@pytest.fixture(autouse=True)
def set_day(monkeypatch):
    """Makes today that many days after the calendars' start."""

    def set_day(day):
        monkeypatch.setattr(daily, "today", lambda: WEDNESDAY + datetime.timedelta(day))

    set_day(-30)
    return set_day


def played(folder, days):
    """The deals of those days, by the rule that the manual gives."""
    keys = list(exported(folder, "daily")["dates"].values())
    return [keys[day % len(keys)] for day in days]


def assert_keeps_the_week(folder):
    days = range(-400, 400)
    assert [TIERS[seed] for seed in played(folder, days)] == [WEEK[(2 + day) % 7] for day in days]


def test_each_weekday_keeps_its_tier_as_the_calendar_repeats_and_grows(tmp_path, set_day):
    sb.export(first_deals("spiderette", 1, 30), out=tmp_path, daily=WEDNESDAY, week=",".join(WEEK))
    assert_keeps_the_week(tmp_path)
    given = exported(tmp_path, "daily")["dates"]
    assert len(set(given.values())) == len(given)
    sb.export(first_deals("spiderette", 1, 60), out=tmp_path)
    grown = exported(tmp_path, "daily")["dates"]
    assert given.items() < grown.items()
    assert_keeps_the_week(tmp_path)
    set_day(len(grown) + 9)
    past = played(tmp_path, range(len(grown) + 10))
    sb.export(first_deals("spiderette", 1, 120), out=tmp_path)
    assert played(tmp_path, range(len(past))) == past
    assert set(played(tmp_path, range(400))) > set(past)
    assert_keeps_the_week(tmp_path)


@pytest.mark.parametrize(
    ("count", "settings", "cause"),
    [
        (30, {"week": WEEK}, "give its first date"),
        (30, {"daily": WEDNESDAY, "week": WEEK[1:]}, "seven tiers, Monday first, not 6"),
        (30, {"daily": WEDNESDAY, "week": ["tough"] * 7}, "not 'tough'"),
        (6, {"daily": WEDNESDAY, "week": ["expert"] * 7}, "too few expert deals for a week"),
    ],
)
def test_a_week_that_cannot_be_kept_is_refused(tmp_path, count, settings, cause):
    with pytest.raises(sb.InputError, match=cause):
        sb.export(first_deals("spiderette", 1, count), out=tmp_path, **settings)
    assert snapshot(tmp_path) == {}


def test_another_week_changes_dates_only_by_force(tmp_path):
    bank = first_deals("spiderette", 1, 30)
    sb.export(bank, out=tmp_path, daily=WEDNESDAY)
    with pytest.raises(sb.InputError, match="its week is any tier on any day; use --force"):
        sb.export(bank, out=tmp_path, week=WEEK)
    sb.export(bank, out=tmp_path, week=WEEK, force=True)
    assert_keeps_the_week(tmp_path)


def test_growing_a_calendar_that_ran_out_keeps_the_days_played(tmp_path, set_day, caplog):
    out = tmp_path / "out"
    small = sb.select("spiderette-1suit", count=3, out=tmp_path)
    said = say(f"export --daily {WEDNESDAY} --out", out, small)
    assert "3 days, ends on 2027-01-08 and then repeats" in said
    set_day(7)
    before, unchanged = played(out, range(9)), snapshot(out)
    sb.export(small, out=out)
    assert snapshot(out) == unchanged
    sb.export(grown := first_deals("spiderette", 1, 5), out=out)
    assert played(out, range(11)) == before + [entry.seed for entry in grown.deals[3:]]
    assert "had run out. Its new deals begin on 2027-01-15" in caplog.text


@pytest.mark.parametrize("ids", [False, True])
def test_ids_that_have_other_cards_are_refused_and_by_force_follow_their_cards(tmp_path, ids):
    out = tmp_path / "out"
    sb.export(own_bank(tmp_path, [50, 51, 52]), out=out, daily=WEDNESDAY, ids=ids)
    before, reordered = snapshot(out), own_bank(tmp_path, [50, 52, 51])
    with pytest.raises(sb.InputError, match="'2027-01-07' has other cards"):
        sb.export(reordered, out=out, ids=ids)
    assert snapshot(out) == before
    sb.export(reordered, out=out, ids=ids, force=True)
    assert played(out, range(3)) == [1, 3, 2]


def test_a_calendar_of_the_first_release_is_compared_with_the_cards_beside_it(tmp_path):
    out = shutil.copytree(CASES / "format-1" / "own-export", tmp_path / "out")
    with pytest.raises(sb.InputError, match="has other cards"):
        sb.export(own_bank(tmp_path, [51, 50]), out=out)
    sb.export(own_bank(tmp_path, [50, 51, 52]), out=out)
    assert played(out, range(3)) == [1, 2, 3]


@pytest.mark.parametrize("count", [30, 40])
def test_forcing_out_a_deal_changes_no_other_date(tmp_path, count):
    sb.export(first_deals("spiderette", 1, 30), out=tmp_path, daily=WEDNESDAY)
    before, bank = played(tmp_path, range(30)), first_deals("spiderette", 1, count)
    thinned = replace(bank, deals=bank.deals[:4] + bank.deals[5:], dropped=bank.dropped + 1)
    sb.export(thinned, out=tmp_path, force=True)
    after = played(tmp_path, range(30))
    assert [day for day in range(30) if before[day] != after[day]] == [4]
    assert (after[4] in before) == (count == 30)


@pytest.mark.parametrize("start", [None, WEDNESDAY])
@pytest.mark.parametrize("damage", [b"", b'{"format":"spiderbank-daily","version":1,"start":3}'])
def test_force_gets_past_a_damaged_calendar(tmp_path, damage, start):
    bank = first_deals("spiderette", 1, 3)
    (tmp_path / "spiderette-1suit.daily.json").write_bytes(damage)
    with pytest.raises(sb.InputError, match=r"daily\.json: .*--force"):
        sb.export(bank, out=tmp_path, daily=start)
    sb.export(bank, out=tmp_path, daily=start, force=True)
    assert exported(tmp_path, "daily")["start"] == str(start or daily.today())


def test_ids_alone_are_as_small_as_seeds(tmp_path):
    bank = own_bank(tmp_path, range(50, 55), ids=["a", "b", "c", 7, "007"])
    ids, _ = sb.export(bank, out=tmp_path / "ids", ids=True)
    seeds, *_ = sb.export(first_deals("spiderette", 1, 5), out=tmp_path / "seeds")
    assert exported(tmp_path / "ids", "ids")["ids"] == ["a", "b", "c", 7, "007"]
    assert json.loads(ids.read_text())["tiers"] != "-----"
    assert ids.stat().st_size < seeds.stat().st_size + 10
