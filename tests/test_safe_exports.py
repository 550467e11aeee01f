"""An export does no harm unasked."""

import json
import os
from pathlib import Path

import pytest
from in_process import exported, first_deals, own_bank, say, snapshot

import spiderbank as sb
from spiderbank import _site
from spiderbank_bank import shipped

SMALL, GROWN = (first_deals("spiderette", 1, count) for count in (3, 5))
OTHER = first_deals("spiderette", 2, 3)


@pytest.fixture(autouse=True)
def _small_ready_made_banks(monkeypatch):
    """Replaying all 6,000 deals for each test would be slow."""
    banks = {bank.name: first_deals(bank.game, bank.suits, 2) for bank in shipped.shipped_banks()}
    monkeypatch.setattr(shipped, "_load", banks.get)


def listing(site):
    return json.loads((site / "site.json").read_text())


@pytest.mark.parametrize("export", [sb.export, sb.export_site])
@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("fault", [OSError(28, "No space left on device"), KeyboardInterrupt()])
@pytest.mark.parametrize("failing_call", [2, 5])
def test_an_export_that_fails_part_way_changes_nothing(
    tmp_path, monkeypatch, export, step, fault, failing_call
):
    export(SMALL, out=tmp_path, daily="2099-01-01")
    before, calls, real = snapshot(tmp_path), [], getattr(os, step)

    def fail_once(*arguments):
        calls.append(arguments)
        if len(calls) == failing_call:
            raise fault
        return real(*arguments)

    monkeypatch.setattr(os, step, fail_once)
    with pytest.raises((sb.InputError, KeyboardInterrupt)):
        export([GROWN, OTHER], out=tmp_path)
    assert snapshot(tmp_path) == before


def test_a_refusal_for_one_bank_writes_no_other(tmp_path):
    sb.export(GROWN, out=tmp_path, daily="2099-01-01")
    before = snapshot(tmp_path)
    with pytest.raises(sb.InputError, match="not in this bank"):
        sb.export([OTHER, SMALL], out=tmp_path)
    assert snapshot(tmp_path) == before


def test_drafts_of_a_killed_export_are_swept_and_its_files_brought_up_to_date(tmp_path):
    sb.export(SMALL, out=tmp_path, cards=True)
    for kind in ("seeds", "daily"):
        (tmp_path / f".spiderette-1suit.{kind}.json.123.part").write_text("{")
    written = sb.export(GROWN, out=tmp_path)
    assert sorted(tmp_path.iterdir()) == sorted(written)
    assert len(exported(tmp_path, "cards")["deals"]) == 5


def test_ready_made_banks_do_not_replace_a_studio_s_files(tmp_path):
    sb.export(GROWN, out=tmp_path / "own")
    with pytest.raises(sb.InputError, match="is of another bank: name your banks"):
        say("export --out", tmp_path / "own")
    assert say("export --out", tmp_path / "new") == say("export --out", tmp_path / "new")


def test_a_site_keeps_its_other_games(tmp_path):
    sb.export_site([SMALL, OTHER], out=tmp_path)
    before = listing(tmp_path)
    sb.export_site(GROWN, out=tmp_path)
    after = listing(tmp_path)
    assert (after["banks"], after["files"]) == (before["banks"], before["files"])
    assert after["digest"] != before["digest"]
    assert len(json.loads((tmp_path / after["banks"][0]["deals"]).read_text())["seeds"]) == 5


@pytest.mark.parametrize("flags", ["", "--force"])
def test_with_no_bank_named_a_site_keeps_a_studio_s_banks(tmp_path, flags):
    sb.export_site([GROWN], out=tmp_path)
    before = snapshot(tmp_path)
    (tmp_path / "kit" / "index.js").unlink()
    say(f"export {flags} --site", tmp_path)
    assert snapshot(tmp_path) == before
    with pytest.raises(sb.InputError, match="has banks of its own"):
        say(f"export {flags} --cards --site", tmp_path)


def test_a_site_of_the_ready_made_banks_can_be_exported_again_with_other_options(tmp_path):
    say("export --site", tmp_path)
    say("export --cards --site", tmp_path)
    assert [shelf["deals"].split(".")[1] for shelf in listing(tmp_path)["banks"]] == [
        "cards"
    ] * len(shipped.READY)


def test_another_kind_of_bank_takes_a_game_s_place_only_by_force(tmp_path):
    site, own = tmp_path / "site", own_bank(tmp_path, [50])
    sb.export_site(SMALL, out=site)
    with pytest.raises(sb.InputError, match="has another bank of 1-suit spiderette"):
        sb.export_site(own, out=site)
    sb.export_site(own, out=site, force=True)
    assert ["explicit" in shelf["deals"] for shelf in listing(site)["banks"]] == [True]


def test_a_site_lists_every_file_and_its_digest_covers_edits(tmp_path, monkeypatch):
    web, site = tmp_path / "web", tmp_path / "site"
    for name in ("index.html", "kit/engine/kernel.wasm", "kit/package.json", "kit/types/a.d.ts"):
        (web / name).parent.mkdir(parents=True, exist_ok=True)
        (web / name).write_bytes(b"\0\xff\r\n")
    monkeypatch.setattr(_site, "_WEB", web)
    sb.export_site(SMALL, out=site, levels=2)
    first = listing(site)
    assert {site / name for name in [*first["files"], "site.json"]} == set(snapshot(site))
    assert [name for name in first["files"] if "kit" in name] == ["kit/engine/kernel.wasm"]
    assert Path(site, "kit/engine/kernel.wasm").read_bytes() == b"\0\xff\r\n"
    assert first["levels"] == "banks/levels.json"
    (site / "index.html").write_text("mine")
    sb.export_site(out=site)
    assert {key for key in first if listing(site)[key] != first[key]} == {"digest", "hashes"}


def test_a_site_s_pages_are_renewed_together_unless_one_was_edited(tmp_path, monkeypatch):
    web, site, names = tmp_path / "web", tmp_path / "site", ("index.html", "main.js")
    monkeypatch.setattr(_site, "_WEB", web)
    web.mkdir()

    def export(version):
        for name in names:
            (web / name).write_text(version)
        sb.export_site(SMALL, out=site)
        return [(site / name).read_text() for name in names]

    assert [export("1"), export("2")] == [["1", "1"], ["2", "2"]]
    (site / "index.html").write_text("mine")
    assert [export("2"), export("3")] == [["mine", "2"]] * 2


def test_an_export_of_no_named_bank_gains_no_game_that_a_front_end_may_lack(tmp_path):
    names = {path.name.partition(".")[0] for path in sb.export([], out=tmp_path)}
    assert names == {f"{game}-{n}suit" for game in ("spider", "spiderette") for n in (1, 2, 4)}
