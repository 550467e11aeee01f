"""Choosing deals, and a row for each."""

import csv
import io
import json

import pytest
from in_process import first_deals, own_bank, say, validated
from support import edited

import spiderbank as sb


def seeds(path):
    return [entry.key for entry in sb.read_bank(path).deals]


def rows(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def test_a_thinned_bank_verifies_exports_and_says_what_was_dropped(bank_file, tmp_path):
    path = tmp_path / "thin.json"
    assert "8 deals" in say("select --drop 2,3 --drop '7, 14' --out", path, bank_file)
    assert (seeds(path), sb.verify(path)) == ([1, 4, *range(8, 14)], [])
    data = validated("bank", json.loads(path.read_text()))
    assert (data["selection"], data["scans"]) == ({"dropped": 4}, sb.info(bank_file)["scans"])
    assert "12 won, 2 lost" in (said := say("info", path)) and "select dropped 4" in said
    sb.export(path, out=tmp_path / "export")
    again = sb.select(path, count=3, out=tmp_path / "again")
    assert (sb.read_bank(again).dropped, sb.verify(again)) == (9, [])
    forged = edited(path, tmp_path / "forged.json", lambda data: data["deals"].pop())
    assert "12 won and 4 were dropped, but the bank holds 7" in sb.verify(forged)[-1]


def test_a_selection_can_be_merged_and_extended(bank_file, tmp_path):
    thin = sb.select(bank_file, drop=[1], out=tmp_path)
    (later,) = sb.generate("spiderette", 2, count=2, start_seed=100, out=tmp_path / "later")
    assert sb.verify(sb.merge([later.path, thin], out=tmp_path / "all")) == []
    sb.generate("spiderette", 2, count=12, out=tmp_path)
    assert (seeds(thin), sb.verify(thin)) == ([*seeds(bank_file)[1:], 15], [])


def test_a_list_to_keep_gives_the_order_and_may_be_a_sheet_in_any_order(bank_file, tmp_path):
    (tmp_path / "list.csv").write_text("My picks\n\npar;Seed\n8;7\n;\n9;3\n")
    say("select --keep '#00002' --keep", f"@{tmp_path}/list.csv", "--out", tmp_path, bank_file)
    assert seeds(tmp_path / bank_file.name) == [2, 7, 3]


def test_tiers_order_and_count(tmp_path):
    bank = first_deals("spiderette", 1, 40)
    settings = {"tier": ["Easy", "expert"], "sort": "grade", "count": 9}
    grades = sorted(entry.grade for entry in bank.deals if entry.tier in ("easy", "expert"))
    for reverse, expected in ((False, grades[:9]), (True, grades[::-1][:9])):
        path = sb.select(bank, **settings, reverse=reverse, out=tmp_path, force=True)
        assert [entry.grade for entry in sb.read_bank(path).deals] == expected


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--drop 5", "has no deal '5' to drop"),
        ("--keep 1 --drop 1", "none of the deals"),
        ("--keep ,", "none of the deals"),
        ("--min-chance 0.5", "is not playtested"),
        ("--sort par", "is not playtested"),
        ("--max-chance 50", "from 0 to 1"),
        ("--min-chance nan", "from 0 to 1"),
        ("--tier tough", "tier must be"),
        ("--keep @missing.txt", "cannot read missing.txt"),
    ],
)
def test_a_selection_that_cannot_be_made_is_refused(bank_file, tmp_path, flags, cause):
    with pytest.raises(sb.InputError, match=cause):
        say(f"select {flags} --out", tmp_path, bank_file)
    assert not list(tmp_path.iterdir())


def test_a_bank_is_thinned_in_place_only_by_force(bank_file, tmp_path):
    path = sb.select(bank_file, out=tmp_path)
    assert path.read_bytes() == bank_file.read_bytes()
    with pytest.raises(sb.InputError, match="--force"):
        sb.select(path, drop=[1], out=path)
    assert 1 not in seeds(sb.select(path, drop=[1], out=path, force=True))


def test_table_has_a_row_for_each_deal_and_takes_a_ready_made_name(bank_file):
    found, entries = rows(say("table spider-2suit", bank_file)), sb.read_bank(bank_file).deals
    assert list(found[0])[:6] == ["seed", "grade", "tier", "chance", "par", "moves"]
    assert [row["bank"] for row in found] == ["spider-2suit"] * 1000 + ["spiderette-2suit"] * 12
    assert [tuple(row.values())[:6] for row in found[1000:]] == [
        (str(e.seed), str(e.grade), e.tier, "", "", str(len(e.solution.split()))) for e in entries
    ]


def test_a_file_comes_before_a_ready_made_bank_of_its_name(bank_file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert sb.read_bank("spider-2suit") == sb.shipped_bank("spider", 2)
    with pytest.raises(sb.InputError, match="the ready-made banks are spider-1suit, "):
        sb.read_bank("spider-2suits")
    (tmp_path / "spider-2suit").write_bytes(bank_file.read_bytes())
    assert sb.read_bank("spider-2suit") == sb.read_bank(bank_file)


@pytest.mark.parametrize(
    ("ids", "cells"),
    [
        (["=A1+1", "007", "3-7", "1e5", "@x"], ["'=A1+1", "'007", "'3-7", "'1e5", "'@x"]),
        (["Mar-1", "true", "'a", 10**15, "-2"], ["'Mar-1", "'true", "''a", f"'{10**15}", "'-2"]),
        (
            ["level-1", 'a, "b"', "Étape 1", 12, "x;y"],
            ["level-1", 'a, "b"', "Étape 1", "12", "x;y"],
        ),
    ],
)
def test_ids_stay_text_in_a_spreadsheet_and_come_back_from_it(tmp_path, ids, cells):
    bank = own_bank(tmp_path, range(50, 55), ids)
    assert [row["id"] for row in sb.table(bank)] == ids
    text = say("table", bank)
    assert [row["id"] for row in rows(text)] == cells
    assert text.startswith("\ufeff") == (not text.isascii())
    for mark in ",;\t":
        with open(tmp_path / "list.csv", "w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file, delimiter=mark).writerows(
                [["id", "par"], *[[c, 1] for c in cells[1:]]]
            )
        say("select --force --out", tmp_path / "kept.json", "--keep", f"@{file.name}", bank)
        assert (seeds(tmp_path / "kept.json"), sb.verify(tmp_path / "kept.json")) == (ids[1:], [])


def test_rates_names_every_deal_and_what_became_of_it(tmp_path):
    words = "rates --game spiderette --suits 4 --deals 12 --budget 5000 --json --csv"
    (rate,) = json.loads(say(words, tmp_path / "a.csv", "--player", "fair", "--hint-budget", 0))
    found = rows((tmp_path / "a.csv").read_text())
    solved = [sb.solve(sb.deal("spiderette", 4, seed), budget=5000) for seed in range(1, 13)]
    assert [(int(row["seed"]), row["verdict"], int(row["nodes"])) for row in found] == [
        (seed, result.verdict, result.nodes) for seed, result in enumerate(solved, 1)
    ]
    assert [row["verdict"] for row in found].count("unknown") == rate["unknown"] > 0
    assert [row["player"] for row in found].count("lost") == 12 - rate["player_won"]


def test_rates_of_a_game_s_own_deals(tmp_path):
    own_bank(tmp_path, range(1, 11), ids=[f"0{number}" for number in range(10)])
    source, sheet = tmp_path / "deals.jsonl", tmp_path / "a.csv"
    (rate,) = json.loads(say("rates --json --from", source, "--csv", sheet))
    assert (rate["numbering"], rate["deals"], rate["won"], rate["lost"]) == ("explicit", 10, 8, 2)
    assert [row["id"] for row in rows(sheet.read_text())] == [f"'0{n}" for n in range(10)]
    assert json.loads(say("rates --json --deals 4 --from", source, "--csv", sheet))[0]["deals"] == 4
    with pytest.raises(sb.InputError, match="is not a file of rates"):
        say("rates --from", source, "--csv", source)


def test_info_plots_the_spread_of_difficulty(bank_file, tmp_path):
    assert "12 deals" in say("info spider-4suit --plot", tmp_path / "a.svg", bank_file)
    picture = (tmp_path / "a.svg").read_text()
    assert all(words in picture for words in ("spider-4suit, 1,000", "expert", "not playtested"))
