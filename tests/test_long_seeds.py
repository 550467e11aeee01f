"""Other programs' seeds, through every file that holds one."""

import json

import pytest
from in_process import validated

import spiderbank as sb
from spiderbank_bank.run.journal import Journal

LONG = 12345678901234567891
QUICK = {"numbering": "pysol", "shorten": 0}


def as_javascript_reads(text):
    def exact(digits):
        assert abs(int(digits)) < 2**53, f"{digits} would be rounded"
        return int(digits)

    return json.loads(text, parse_int=exact)


def generated(out, start, count, **options):
    sb.generate("spider", 1, out=out, start_seed=start, count=count, **QUICK | options)
    (path,) = out.glob("*.json")
    return path


@pytest.mark.parametrize("start", [2**53 - 2, LONG, 10**20 - 3])
def test_a_bank_and_its_exports_keep_every_digit(tmp_path, start):
    seeds = list(range(start, start + 4))
    written = [seed if seed < 2**53 else str(seed) for seed in seeds]
    for count in (3, 4):  # growing reads the bank, the calendar and the levels back
        path = generated(tmp_path / "bank", str(start), count, games=1)
        files = sb.export(path, out=tmp_path / "out", daily="2999-01-01")
        files += sb.export(path, out=tmp_path / "levels", levels=2)
    files += sb.export(path, out=tmp_path / "ids", ids=True)
    data = {file.stem.rpartition(".")[2]: as_javascript_reads(file.read_text()) for file in files}
    data["bank"] = as_javascript_reads(path.read_text())
    for kind, content in data.items():
        validated(kind, content)

    assert [entry["seed"] for entry in data["bank"]["deals"]] == written
    assert [entry.seed for entry in sb.read_bank(path).deals] == seeds
    assert list(data["daily"]["dates"].values()) == data["ids"]["ids"] == written
    assert {level["seed"] for level in data["levels"]["levels"]} < set(written)
    for entry, seed in zip(data["cards"]["deals"], seeds, strict=True):
        position = sb.parse_position(entry["position"])
        assert position == sb.deal("spider", 1, seed, numbering="pysol")
        assert sb.replay(position, data["solutions"]["solutions"][str(entry["seed"])]).is_won
    assert as_javascript_reads(json.dumps(sb.info(path)))["scans"][-1]["last"] == written[-1]


def test_banks_of_long_seeds_merge_and_are_selected_from(tmp_path):
    halves = [generated(tmp_path / str(start), start, 2) for start in (LONG, LONG + 2)]
    merged = sb.merge(halves, out=tmp_path / "merged")
    chosen = sb.select(merged, out=tmp_path / "chosen", keep=[LONG + 1, str(LONG + 2)])
    assert sb.verify(chosen) == []
    assert [entry.seed for entry in sb.read_bank(chosen).deals] == [LONG + 1, LONG + 2]


def test_a_progress_file_keeps_long_seeds_and_is_resumed(tmp_path, monkeypatch):
    record, recorded = Journal.record, []

    def interrupt_after_the_first(journal, outcomes):
        record(journal, outcomes)
        recorded.append([outcome.number for outcome in outcomes])
        if len(recorded) == 1:
            raise KeyboardInterrupt

    monkeypatch.setattr(Journal, "record", interrupt_after_the_first)
    with pytest.raises(KeyboardInterrupt):
        generated(tmp_path, LONG, 3)
    (progress,) = tmp_path.glob("*.progress")
    assert as_javascript_reads(progress.read_text().splitlines()[1][9:])["number"] == str(LONG)
    bank = sb.read_bank(generated(tmp_path, LONG, 3))
    assert [entry.seed for entry in bank.deals] == [LONG, LONG + 1, LONG + 2]
    assert sum(numbers.count(LONG) for numbers in recorded) == 1


def test_rates_name_long_seeds_as_text(tmp_path):
    table = tmp_path / "tried.csv"
    options = {"numbering": "pysol", "progress_dir": tmp_path, "csv": table}
    (rate,) = sb.rates("spider", 2, deals=2, start_seed=LONG, **options)
    assert as_javascript_reads(json.dumps(rate.to_dict()))["start_seed"] == str(LONG)
    assert table.read_text().splitlines()[2].startswith(f"'{LONG + 1},won,")


@pytest.mark.parametrize(("numbering", "start"), [("kpat", 1), ("pysol-ms", "ms40000")])
def test_a_bank_says_whose_numbers_and_rules_it_has(tmp_path, numbering, start):
    path = generated(tmp_path, start, 1, numbering=numbering)
    validated("bank", json.loads(path.read_text()))
    bank = sb.read_bank(path)
    assert (bank.numbering, bank.relaxed, sb.verify(path)) == (numbering, numbering == "kpat", [])
    assert bank.position(bank.deals[0]) == sb.deal("spider", 1, start, numbering=numbering)
