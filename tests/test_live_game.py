"""A game after its launch: chapters, more levels, dates beside them, and retired deals."""

import datetime
import json
import shutil
import subprocess
from itertools import groupby, pairwise
from statistics import fmean

import pytest
from in_process import exported, first_deals, own_bank, say, snapshot
from support import CASES, ROOT, program

import spiderbank as sb
from spiderbank_bank.export import daily, exporting
from spiderbank_bank.export.levels import draw_levels
from spiderbank_bank.grades.tiers import TIERS
from spiderbank_bank.shipped import shipped_banks

START = datetime.date(2027, 1, 4)
WEEK = "easy,easy,medium,medium,hard,hard,expert"
BANK = sb.shipped_bank("spider", 2)
SPIDERS = [sb.shipped_bank("spider", suits) for suits in (4, 1, 2)]
DEALS = {entry.seed: entry for entry in BANK.deals}


@pytest.fixture(autouse=True)
def set_day(monkeypatch):
    """Makes today that many days after the start. These banks are verified in other tests."""

    def set_day(day):
        monkeypatch.setattr(daily, "today", lambda: START + datetime.timedelta(day))

    monkeypatch.setattr(exporting, "require_sound", lambda *_, **__: None)
    set_day(-30)
    return set_day


def levels(folder):
    return json.loads((folder / "levels.json").read_text())["levels"]


def seeds(folder):
    return [level["seed"] for level in levels(folder)]


def dates(folder):
    return list(json.loads(next(folder.glob("*.daily.json")).read_text())["dates"].values())


def hardness(level):
    bank = sb.shipped_bank(level["game"], level["suits"])
    grade = next(entry.grade for entry in bank.deals if entry.seed == level["seed"])
    return TIERS.index(level["tier"]), -level["chance"], grade


def kit(script, *values):
    module = (ROOT / "spiderbank" / "web" / "kit" / "banks.js").as_uri()
    source = f"import * as kit from '{module}'; const given = {json.dumps(values)};"
    source += f"console.log(JSON.stringify(({script})(...given)));"
    return json.loads(
        subprocess.check_output([program("node"), "--input-type=module"], input=source, text=True)
    )


@pytest.mark.parametrize("count", [7, 20, 50, 100, 503])
@pytest.mark.parametrize("banks", [[BANK], SPIDERS, shipped_banks()], ids=["one", "three", "all"])
def test_chapters_start_easy_keep_to_one_game_and_rest_after_each_peak(banks, count):
    drawn = draw_levels(banks, count)["levels"]
    assert len({(x["game"], x["suits"], x["seed"]) for x in drawn}) == count
    assert [level["tier"] for level in drawn[:5]] == ["easy"] * 5
    assert drawn[0]["chance"] == 1 and all(level["chance"] for level in drawn)
    chapters = [(n, list(group)) for n, group in groupby(drawn, lambda level: level["chapter"])]
    assert [number for number, _ in chapters] == list(range(1, len(chapters) + 1))
    for _, chapter in chapters:
        assert len({(x["game"], x["suits"]) for x in chapter}) == 1 and len(chapter) < 15
    games = [game for game, _ in groupby((x["game"], x["suits"]) for x in drawn)]
    assert len(games) == len(set(games)) == min(len(banks), -(-count // 5))
    for before, peak, rest in zip(drawn[3::5], drawn[4::5], drawn[5::5], strict=False):
        assert hardness(before) < hardness(peak)
        assert hardness(rest) < hardness(peak) or rest["tier"] == "easy"
        if rest["chapter"] == peak["chapter"]:
            assert hardness(rest)[1:] < hardness(peak)[1:]


def test_suits_rise_and_each_game_starts_easy_though_all_its_deals_have_dates(tmp_path):
    banks = [first_deals("simple-simon", 4, 300), first_deals("spiderette", 1, 300)]
    sb.export(banks, out=tmp_path, daily=daily.today())
    sb.export(banks, out=tmp_path, levels=10)
    drawn = exported(tmp_path, "levels")["levels"]
    assert [level["suits"] for level in drawn] == [1] * 5 + [4] * 5
    assert [drawn[place]["tier"] for place in (0, 1, 5, 6)] == ["easy"] * 4


@pytest.mark.parametrize("curve", ["chapters", "rising"])
@pytest.mark.parametrize("banks", [[BANK], SPIDERS], ids=["one", "three"])
def test_more_levels_follow_the_published_ones_and_carry_the_curve_on(tmp_path, banks, curve):
    sb.export(banks, out=tmp_path, levels=50, curve=curve)
    published = exported(tmp_path, "levels")["levels"]
    assert [level["tier"] for level in published[:4]] == ["easy"] * 4
    sb.export(banks, out=tmp_path, levels=80)
    sb.export(banks, out=tmp_path, levels=81, force=True)
    grown = levels(tmp_path)
    assert grown[:50] == published
    assert len({(level["suits"], level["seed"]) for level in grown}) == 81
    first, last, new = (
        fmean(x["chance"] for x in part) for part in (grown[:10], grown[40:50], grown[50:])
    )
    assert new <= last + 0.02 < first
    assert ("chapter" in grown[-1]) == (curve == "chapters")
    with pytest.raises(sb.InputError, match="it has 81 levels, more than 50; use --force"):
        sb.export(banks, out=tmp_path, levels=50)


def test_a_rising_curve_takes_even_steps_across_suit_counts(tmp_path):
    sb.export(SPIDERS, out=tmp_path, levels=60, curve="rising")
    drawn = levels(tmp_path)
    steps = [easier["chance"] - harder["chance"] for easier, harder in pairwise(drawn)]
    assert 0 <= min(steps) <= max(steps) < 0.051
    assert (drawn[0]["chance"], drawn[-1]["chance"]) == (1, 0.05)
    assert 0.45 <= drawn[30]["chance"] <= 0.55
    assert {level["suits"] for level in drawn} == {1, 2, 4}


def test_levels_of_the_last_release_grow(tmp_path):
    shutil.copy(CASES / "format-1" / "levels.json", tmp_path)
    published, bank = levels(tmp_path), sb.shipped_bank("spiderette", 1)
    sb.export(bank, out=tmp_path, levels=5)
    sb.export(bank, out=tmp_path, levels=8, curve="chapters")
    sb.export(bank, out=tmp_path, levels=25)
    grown = exported(tmp_path, "levels")["levels"]
    assert grown[:2] == published
    assert [level.get("chapter") for level in grown] == [None] * 5 + [1] * 10 + [2] * 10


def test_in_one_suit_spider_levels_of_one_chance_still_rise(tmp_path):
    drawn = draw_levels([sb.shipped_bank("spider", 1)], 60)["levels"]
    tied = [hardness(x)[2] for n, x in enumerate(drawn, 1) if n % 5 == 3 and x["chance"] == 1]
    assert len(tied) >= 4 and all(easier < harder for easier, harder in pairwise(tied))


@pytest.mark.parametrize("week", [None, WEEK])
def test_levels_and_dates_of_one_folder_share_no_deal_as_both_grow(tmp_path, week, set_day):
    sb.export(BANK, out=tmp_path, levels=50, daily=START, week=week)
    given = dates(tmp_path)
    sb.export(BANK, out=tmp_path, levels=80)
    assert dates(tmp_path) == given and len(given) == 735
    set_day(100)
    sb.export(BANK, out=tmp_path)
    assert dates(tmp_path)[:735] == given != dates(tmp_path)
    assert not {*seeds(tmp_path)} & {*dates(tmp_path)}


def test_two_folders_keep_clear_of_each_other_and_remember_it(tmp_path):
    one, two = tmp_path / "game" / "levels", tmp_path / "game" / "daily"
    sb.export(first_deals("spider", 2, 200), out=one, levels=50)
    sb.export(first_deals("spider", 2, 200), out=two, daily=START, avoid=one)
    assert sorted(seeds(one) + dates(two)) == list(range(1, 201))
    sb.export(first_deals("spider", 2, 300), out=one, levels=80, avoid=two)
    one, two = ((tmp_path / "moved" / folder.name) for folder in (one, two))
    (tmp_path / "game").rename(tmp_path / "moved")
    sb.export(first_deals("spider", 2, 300), out=two)
    assert sorted(seeds(one) + dates(two)) == list(range(1, 301))
    shutil.rmtree(one)
    with pytest.raises(sb.InputError, match="holds no export to avoid; give --avoid again"):
        sb.export(BANK, out=two)


def test_a_calendar_of_the_whole_bank_lends_its_farthest_dates(tmp_path, caplog):
    sb.export(BANK, out=tmp_path, daily=START)
    given = dates(tmp_path)
    sb.export(BANK, out=tmp_path, levels=50)
    assert dates(tmp_path) == given
    assert min(map(given.index, seeds(tmp_path))) > 2 * 365
    assert "50 new levels are also daily deals" in caplog.text


def test_a_ready_made_site_with_levels_keeps_the_dates_of_pick(tmp_path):
    sb.export_site("spider-2suit", out=tmp_path, levels=50)
    assert dates(tmp_path / "banks") == list(DEALS)


@pytest.mark.parametrize("cards", [False, True])
def test_a_retired_level_alone_changes_and_its_link_still_deals_it(tmp_path, cards):
    sb.export(BANK, out=tmp_path, levels=50, daily=START, cards=cards)
    before, given = levels(tmp_path), dates(tmp_path)
    old = before[22]
    say(f"export spider-2suit --retire {old['seed']} {'--cards' * cards} --out", tmp_path)
    after = levels(tmp_path)
    new = after[22]
    assert (after[:22], after[23:], dates(tmp_path)) == (before[:22], before[23:], given)
    assert (new["tier"], new["chapter"]) == (old["tier"], old["chapter"])
    assert abs(new["chance"] - old["chance"]) <= 0.05
    assert new["seed"] not in given + [level["seed"] for level in before]
    unchanged = snapshot(tmp_path)
    sb.export(BANK, out=tmp_path, cards=cards)
    assert snapshot(tmp_path) == unchanged
    listed, linked, level = kit(
        "(bank, key, l) => [kit.listDeals(bank), kit.findDeal(bank, key), kit.levelDeal(l, 23)]",
        exported(tmp_path, "cards" if cards else "seeds"),
        old["seed"],
        exported(tmp_path, "levels"),
    )
    assert [deal["key"] for deal in listed] == [seed for seed in DEALS if seed != old["seed"]]
    assert linked["position"] == sb.deal("spider", 2, old["seed"]).to_dict()
    assert (level["key"], level["chapter"]) == (new["seed"], 3)


@pytest.mark.parametrize("week", [None, WEEK])
def test_a_retired_deal_keeps_its_past_dates_and_loses_the_rest(tmp_path, set_day, week):
    def dealt():
        days = [str(START + datetime.timedelta(day)) for day in range(200)]
        script = "(bank, dates, days) => days.map((day) => kit.dailyDeal(bank, dates, day).key)"
        return kit(script, exported(tmp_path, "seeds"), exported(tmp_path, "daily"), days)

    bank = first_deals("spider", 2, 40)
    sb.export(bank, out=tmp_path, daily=START, week=week)
    for today, hated_day in ((3, 2), (5, 9), (50, 9)):
        set_day(today)
        before = dealt()
        sb.export(bank, out=tmp_path, retire=(hated := before[hated_day]))
        after = dealt()
        changed = [day for day in range(200) if before[day] != after[day]]
        assert changed == [day for day in range(today + 2, 200) if before[day] == hated] != []
        assert {DEALS[after[day]].tier for day in changed} == {DEALS[hated].tier}
    set_day(120)
    sb.export(first_deals("spider", 2, 90), out=tmp_path)
    grown, retired = dealt(), {deal["seed"] for deal in exported(tmp_path, "seeds")["retired"]}
    assert grown[:122] == after[:122] and max(grown) > 40
    assert len(retired) == 3 and not retired & {*grown[122:]}


def test_a_retired_id_is_known_by_its_cards(tmp_path):
    out = tmp_path / "out"
    sb.export(own_bank(tmp_path, [50, 51, 52]), out=out, retire="2", ids=True)
    with pytest.raises(sb.InputError, match="its retired deal 2 has other cards"):
        sb.export(reordered := own_bank(tmp_path, [50, 52, 51]), out=out, ids=True)
    sb.export(reordered, out=out, ids=True, force=True)
    assert exported(out, "ids")["ids"] == [1, 2]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"retire": 9}, "no bank named has a deal 9"),
        ({"retire": 1}, "several banks have a deal 1: name one, as in spider-1suit:1"),
        ({"retire": ["spider-2suit:1", "spider-2suit:2"]}, "every deal of spider-2suit"),
        ({"retire": "spider-2suit:1"}, "no deal left to replace 1"),
        ({"avoid": "nowhere"}, "nowhere holds no export to avoid"),
        ({"curve": "rising"}, "a curve needs levels"),
        ({"by": "won_by_players"}, "the results command adds it"),
        ({"levels": 5}, "1 new levels need as many deals, but there are 0"),
    ],
)
def test_what_cannot_be_done_changes_nothing(tmp_path, settings, cause):
    banks = [first_deals("spider", suits, 2) for suits in (1, 2)]
    sb.export(banks, out=tmp_path, levels=4)
    before = snapshot(tmp_path)
    with pytest.raises(sb.InputError, match=cause):
        sb.export(banks, out=tmp_path, **settings)
    assert snapshot(tmp_path) == before
