"""Players' results, here of simulated players."""

import json
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from in_process import exported, first_deals, own_bank, say, snapshot, validated

import spiderbank as sb
from spiderbank_bank.results.blend import figures
from spiderbank_bank.results.statistics import pairs_in_order, win_rate
from spiderbank_bank.storage import write_bank

SMALL = first_deals("spiderette", 1, 4)


def stored(bank, folder):
    write_bank(folder / "bank.json", bank)
    return folder / "bank.json"


def joined(folder, text, bank=SMALL, **settings):
    (folder / "plays.csv").write_text(text, "utf-8")
    found = sb.results(bank, folder / "plays.csv", out=folder / "bank.json", **settings)
    return found, sb.read_bank(folder / "bank.json")


def totals(bank, plays, wins):
    rows = (f"{e.seed},{n},{won}" for e, n, won in zip(bank.deals, plays, wins, strict=True))
    return "\n".join(["seed,plays,wins", *rows])


def true_rates(bank, dice):
    chances = np.array([entry.chance for entry in bank.deals]).clip(0.03, 0.97)
    odds = 0.7 * np.log(chances / (1 - chances)) - 1 + dice.normal(0, 0.5, len(chances))
    return 1 / (1 + np.exp(-odds))


@pytest.mark.parametrize(
    "text",
    [
        "seed,won\n1,1\n1,0\n2,0\n1,1\n",
        "Plays in May\n\nid;Seed;Won\n4;1;WAHR\n3;1;FALSCH\n2;2;FALSCH\n1;1;WAHR\n",
        "deal_id\tresult\n1.0\tWin\n#001\tabandoned\n2\tLOSS\n2\t\ndeal_id\tresult\n1\twon\n",
        "seed,plays,wins\n1,3,2\n2,1,0\n3,0,0\n",
        "seed,wins,losses\n1,1,1\n2,0,1\n1,1,0\n",
        "seed,won,count\n1,true,2\n1,false,1\n2,false,1\n",
        "game,suits,seed,won\nspiderette,1,1,1\nSpider,1,1,1\nspiderette,2,2,1\n7,1,1,0\n,,2,0\n,,1,y",
    ],
)
def test_every_form_of_table_gives_the_same_bank(tmp_path, text):
    _, plain = joined(tmp_path, "seed,games,won\n1,3,2\n2,1,0\n")
    found, bank = joined(tmp_path, text)
    assert (bank, found["plays"], found["won"]) == (plain, 4, 0.5)
    assert [entry.plays for entry in bank.deals] == [3, 1, 0, 0]
    assert all(0 < entry.won_by_players < 1 for entry in bank.deals)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,1\n2,0\n", "has no header with seed or id and won or wins"),
        ("seed,won\n1,1\n2,maybe\n", "line 3: 'maybe' is neither a win nor a loss"),
        ("seed,won\n1,7\n", "totals need a column of plays"),
        ("seed,plays,wins\n1,3,4\n", "4 wins in 3 plays"),
        ("seed,plays,wins\n1,-3,0\n", "'-3' is not a count"),
        ("seed,plays,wins\n1,1,200,30\n", "more cells than the header"),
        ("seed,won,count\n1,1,20\n1,0,30\n", "only ever 0 or 1: call it wins"),
        ("seed,won\n1.23E+11,1\n", "no row has a result .* made a rounded number"),
        ("seed,won\n", "no row has a result"),
    ],
)
def test_a_table_that_is_wrong_or_unclear_changes_nothing(tmp_path, text, cause):
    joined(tmp_path, "seed,won\n1,1\n")
    before = (tmp_path / "bank.json").read_bytes()
    with pytest.raises(sb.InputError, match=cause):
        joined(tmp_path, text)
    assert (tmp_path / "bank.json").read_bytes() == before


def test_ids_are_joined_and_rows_that_match_nothing_are_named(tmp_path):
    path = own_bank(tmp_path, [50, 51], ids=["a, b", "007"])
    (plays := tmp_path / "plays.csv").write_text('level,ok\n"a, b",1\n7,0\n\'007,0\n7,1\n')
    said = say("results --id-column level --won-column ok", path, plays)
    assert "2 rows matched no deal:\n  line 3: '7'\n" in said
    first, second = sb.read_bank(path).deals
    assert (first.plays, second.plays, sb.verify(path)) == (1, 1, [])
    validated("bank", json.loads(path.read_text()))


@pytest.mark.parametrize("each", [3, 30])
def test_the_blend_is_nearer_the_truth_than_the_raw_rate_or_the_chance(tmp_path, each):
    bank, dice = first_deals("spiderette", 1, 300), np.random.default_rng(each)
    truth = true_rates(bank, dice)
    wins = dice.binomial(each, truth)
    found, bank = joined(tmp_path, totals(bank, [each] * 300, wins), bank)
    blend, chance = np.array([[e.won_by_players, e.chance] for e in bank.deals]).T
    blend, raw, chance = (np.mean((one - truth) ** 2) for one in (blend, wins / each, chance))
    assert blend < 0.8 * min(raw, chance)
    assert found["predicts"]["chance"]["low"] > 0.6
    assert found["tiers"]["easy"]["low"] > found["tiers"]["expert"]["high"]


def test_deals_that_surprise_are_listed_and_drawn(tmp_path):
    bank = first_deals("spiderette", 1, 200)
    # Rates that the fit can follow exactly, so that only the planted deals stray.
    rates = 1 / (1 + np.exp([-0.4 * figures(entry)["chance"] for entry in bank.deals]))
    hard, easy = int(rates.argmax()), int(rates.argmin())
    rates[hard], rates[easy] = 0.1, 0.9
    wins = np.random.default_rng(1).binomial(60, rates)
    found, _ = joined(tmp_path, totals(bank, [60] * 200, wins), bank, plot=tmp_path / "a.svg")
    assert [deal["seed"] for deal in found["harder"]] == [bank.deals[hard].seed]
    assert [deal["seed"] for deal in found["easier"]] == [bank.deals[easy].seed]
    assert "much harder" in (tmp_path / "a.svg").read_text()


def test_intervals_hold_although_plays_of_one_deal_are_alike():
    dice, plays, areas, rates = np.random.default_rng(1), np.full(80, 40.0), [], []
    for _ in range(300):
        ease = dice.normal(size=80)
        wins = dice.binomial(40, 1 / (1 + np.exp(-ease - dice.normal(size=80)))).astype(float)
        areas.append(pairs_in_order(ease, plays, wins))
        rates.append(win_rate(plays, wins))
    for found, truth in ((areas, fmean := np.mean([one["auc"] for one in areas])), (rates, 0.5)):
        assert 0.9 < np.mean([one["low"] < truth < one["high"] for one in found]) < 0.99
    assert 0.68 < fmean < 0.73
    by_hand = pairs_in_order(np.array([1.0, 2.0]), np.array([4.0, 4.0]), np.array([1.0, 3.0]))
    assert by_hand["auc"] == (3 * 3 + (1 * 3 + 3 * 1) / 2) / 16


def test_newer_results_replace_the_old_and_move_no_date_or_level(tmp_path):
    bank, out = first_deals("spiderette", 1, 60), tmp_path / "out"
    joined(tmp_path, totals(bank, [200] * 60, range(1, 181, 3)), bank)
    path, week = tmp_path / "bank.json", ["easy"] * 3 + ["hard"] * 4
    sb.export(path, out=out, levels=10, daily="2099-01-05", week=week, by="won_by_players")
    levels, calendar = exported(out, "levels"), exported(out, "daily")
    order = [entry.seed for entry in bank.deals][::-1]
    assert levels["levels"][0]["seed"] in order[:3]
    assert calendar["dates"]["2099-01-05"] in order[:15]
    (tmp_path / "plays.csv").write_text(totals(bank, [100] * 60, range(90, 30, -1)))
    sb.results(path, tmp_path / "plays.csv")
    assert {entry.plays for entry in sb.read_bank(path).deals} == {100}
    sb.export(path, out=out)
    assert exported(out, "levels") == levels
    assert calendar["dates"].items() <= exported(out, "daily")["dates"].items()
    assert exported(out, "seeds")["tiers"][:5] == "eeeee"


def test_table_and_select_use_it_and_later_deals_get_one(tmp_path):
    _, bank = joined(tmp_path, "seed,plays,wins\n1,90,9\n2,90,80\n3,90,40\n")
    grown = replace(bank, deals=(*bank.deals, first_deals("spiderette", 1, 5).deals[4]))
    rows = sb.table(stored(replace(grown, dropped=995), tmp_path))
    assert [row["plays"] for row in rows] == [90, 90, 90, 0, 0]
    assert all(0 < row["won_by_players"] < 1 for row in rows)
    flags = "--keep 1,2,3 --min-won-by-players 0.3 --sort won_by_players --out"
    say(f"select {flags}", tmp_path / "few.json", tmp_path / "bank.json")
    assert [entry.seed for entry in sb.read_bank(tmp_path / "few.json").deals] == [2, 3]


def test_difficulty_orders_the_deals_that_tie_in_chance(tmp_path):
    bank = first_deals("spider", 1, 40)
    path = sb.select(bank, sort="difficulty", max_difficulty=2, out=tmp_path)
    rows = sb.table(path)
    assert [row["grade"] for row in rows] == sorted(
        entry.grade for entry in bank.deals if entry.chance == 1 and entry.grade <= 42
    )
    assert len({row["difficulty"] for row in rows}) == len(rows) > 10


def test_another_bank_or_a_studio_s_own_key_is_not_replaced(tmp_path):
    stored(first_deals("spiderette", 1, 5), tmp_path)
    with pytest.raises(sb.InputError, match="exists and is different"):
        joined(tmp_path, "seed,won\n1,1\n")
    theirs = replace(SMALL, deals=(replace(SMALL.deals[0], _extra={"plays": "many"}),))
    path = stored(theirs, tmp_path)
    before = snapshot(tmp_path)
    with pytest.raises(sb.InputError, match='a key "plays" of your own'):
        sb.results(path, tmp_path / "plays.csv")
    assert snapshot(tmp_path) == before


def test_memory_does_not_follow_the_rows(tmp_path):
    peaks = []
    for rows in (10, 2_000, 20_000):
        (tmp_path / "plays.csv").write_text("seed,won\n" + "1,1\n2,0\n" * rows)
        tracemalloc.start()
        sb.results(SMALL, tmp_path / "plays.csv")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < peaks[1] + 300_000
