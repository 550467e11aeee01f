import datetime
import json

import jsonschema
import pytest
from in_process import exported, validated
from support import CASES, edited, refused, run

import spiderbank as sb
from spiderbank_bank.export import daily
from spiderbank_bank.export.documents import compact, deal_documents
from spiderbank_bank.shipped import FIRST_SIX
from spiderbank_solver.game.catalog import READY


@pytest.fixture(autouse=True)
def _before_any_calendar_begins(monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: datetime.date(2026, 1, 1))


def test_seeds_tiers_and_solutions(bank_file, tmp_path):
    run("export", bank_file, "--out", tmp_path)
    deals = validated("bank", json.loads(bank_file.read_text()))["deals"]
    seeds, names = (
        exported(tmp_path, "seeds"),
        {"e": "easy", "m": "medium", "h": "hard", "x": "expert"},
    )
    assert seeds["seeds"] == [entry["seed"] for entry in deals]
    assert [names[letter] for letter in seeds["tiers"]] == [entry["tier"] for entry in deals]
    assert exported(tmp_path, "solutions")["solutions"] == {
        str(e["seed"]): e["solution"] for e in deals
    }


@pytest.mark.parametrize("name", ["spiderette-1suit.json", "spiderette-4suit-explicit.json"])
def test_exported_cards_are_won_by_exported_solutions(tmp_path, name):
    path = CASES / "format-1" / name
    validated("bank", json.loads(path.read_text()))
    sb.export(path, out=tmp_path, cards=True, daily="2027-01-01")
    solutions, deals = (
        exported(tmp_path, "solutions")["solutions"],
        exported(tmp_path, "cards")["deals"],
    )
    keys = [deal.get("seed", deal.get("id")) for deal in deals]
    assert keys == list(exported(tmp_path, "daily")["dates"].values()) != []
    for key, deal in zip(keys, deals, strict=True):
        assert sb.replay(sb.parse_position(deal["position"]), solutions[str(key)]).is_won


def test_the_schemas_accept_real_positions_and_reject_faulty_data(bank_file):
    position = validated("position", json.loads(run("deal --seed 1 --relaxed --json").stdout))
    with pytest.raises(jsonschema.ValidationError):
        validated("position", position | {"stock": ["1S"]})
    with pytest.raises(jsonschema.ValidationError):
        validated("bank", json.loads(bank_file.read_text()) | {"deals": [{"solution": "deal"}]})


def test_dates_already_given_never_change(tmp_path):
    out = tmp_path / "out"
    (bank,) = sb.generate("spiderette", 1, count=3, start_seed=50, out=tmp_path / "a")
    (lower,) = sb.generate("spiderette", 1, count=2, out=tmp_path / "b")
    sb.export(bank.path, out=out, daily="2028-02-28")
    given = exported(out, "daily")["dates"]
    assert given == {"2028-02-28": 50, "2028-02-29": 51, "2028-03-01": 52}
    merged = sb.merge([lower.path, bank.path], out=tmp_path / "c")
    sb.export(merged, out=out, daily=datetime.date(2028, 2, 28))
    assert exported(out, "daily")["dates"] == given | {"2028-03-02": 1, "2028-03-03": 2}
    assert "starts on" in refused("export", merged, "--daily", "2028-05-01", "--out", out)
    assert "not in this bank" in refused(
        "export", lower.path, "--daily", "2028-02-28", "--out", out
    )


def test_a_bank_that_fails_is_not_exported(bank_file, tmp_path):
    bad = edited(bank_file, tmp_path / "bad.json", lambda d: d["deals"][0].update(solution="deal"))
    assert "fails verification" in refused("export", bad, "--out", tmp_path / "out")
    assert "fails verification" in refused("export", bad, "--site", tmp_path / "out")
    assert not list((tmp_path / "out").rglob("*.json"))


def test_a_calendar_in_the_folder_is_kept_without_being_asked_for(bank_file, tmp_path):
    (other,) = sb.generate("spiderette", 2, count=2, start_seed=500, out=tmp_path / "other")
    sb.export(bank_file, out=tmp_path, daily="2027-01-01")
    assert "not in this bank" in refused("export", other.path, "--out", tmp_path)


def test_exporting_a_site_again_keeps_its_dates_and_edits(tmp_path):
    site, before = tmp_path / "site", datetime.date.today()
    (bank,) = sb.generate("spiderette", 1, count=2, out=tmp_path)
    run("export", bank.path, "--site", site)
    first = exported(site / "banks", "daily")
    assert str(before) <= first["start"] <= str(datetime.date.today())
    (site / "game" / "page.css").write_text("mine")
    sb.generate("spiderette", 1, count=3, out=tmp_path)
    assert "page.css: differs, and was kept" in run("export", bank.path, "--site", site).stderr
    assert (site / "game" / "page.css").read_text() == "mine"
    assert first["dates"].items() < exported(site / "banks", "daily")["dates"].items()


def test_a_site_does_not_replace_someone_s_page(bank_file, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "--force" in refused("export", bank_file, "--site", tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("name", READY)
def test_shipped_banks_verify_and_export_small(name):
    bank = sb.read_bank(name)
    assert (len(bank.deals), sb.verify(bank, jobs=2)) == (1000 if name in FIRST_SIX else 500, [])
    assert {entry.tier for entry in bank.deals} == {"easy", "medium", "hard", "expert"}
    assert len(compact(deal_documents(bank)[f"{bank.name}.seeds.json"])) < 10_000


def test_picking_by_tier_and_date():
    deals = sb.shipped_bank("spider", 2).deals
    assert sb.pick_deal("spider", 2, date="2026-01-03").seed == deals[2].seed
    assert sb.pick_deal("spider", 2, date="2025-12-31").seed == deals[999].seed
    picked = json.loads(run("pick --suits 2 --tier expert --json").stdout)
    assert picked["tier"] == "expert"
    assert sb.replay(sb.parse_position(picked), picked["solution"]).is_won
    assert "not a date" in refused("pick --date 01/02/2027")
