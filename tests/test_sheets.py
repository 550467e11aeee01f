"""`table`, through a spreadsheet, and back into `select`."""

import csv
import errno
import io
import os

import pytest
from in_process import first_deals, own_bank, say, snapshot

import spiderbank as sb

IDS = ["a", "a,b", "a;=1+1;", "007", "'007"]


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    return own_bank(tmp_path_factory.mktemp("own"), range(50, 55), IDS)


def opened(path, mark):
    """The cells of a spreadsheet that expects this separator."""
    return list(csv.reader(io.StringIO(path.read_text("utf-8-sig")), delimiter=mark))


def save(path, rows, mark, **how):
    width = max(map(len, rows))
    with open(path, "w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=mark, **how).writerows(r + [""] * (width - len(r)) for r in rows)


def kept(bank, sheet):
    say("select --force --out", sheet.with_name("kept.json"), "--keep", f"@{sheet}", bank)
    return [entry.key for entry in sb.read_bank(sheet.with_name("kept.json")).deals]


def test_semicolons_come_with_decimal_commas(tmp_path):
    sheet, entry = tmp_path / "new" / "deals.csv", sb.shipped_bank("spider", 4).deals[0]
    assert "1,000 deals" in say("table spider-4suit --separator ';' --out", sheet)
    heading, first, *_ = opened(sheet, ";")
    assert heading[:4] == ["seed", "grade", "tier", "chance"]
    assert first[:2] == [str(entry.seed), str(entry.grade).replace(".", ",")]
    assert "." not in sheet.read_text()
    assert say("table spider-4suit --separator Semicolon") == sheet.read_text()


@pytest.mark.parametrize("separator", ["comma", "semicolon", "tab"])
@pytest.mark.parametrize("expected", ",;\t")
def test_no_cell_is_a_formula_whichever_separator_is_expected(bank, tmp_path, separator, expected):
    sb.table([first_deals("spider", 1, 2), bank], out=tmp_path / "a.csv", separator=separator)
    assert not [c for row in opened(tmp_path / "a.csv", expected) for c in row if c[:1] == "="]


@pytest.mark.parametrize("separator", ["comma", "semicolon", "tab"])
@pytest.mark.parametrize("expected", ",;\t")
def test_select_reads_what_a_spreadsheet_saved(bank, bank_file, tmp_path, separator, expected):
    for path in (bank, bank_file):
        sheet, keys = tmp_path / "a.csv", [entry.key for entry in sb.read_bank(path).deals]
        sb.table(path, out=sheet, separator=separator, force=True)
        heading, _, *rows = opened(sheet, expected)
        save(sheet, [heading, *rows[::-1]], expected)
        assert kept(path, sheet) == keys[:0:-1]


@pytest.mark.parametrize(
    "text",
    [
        "sep=,\nseed,par\n7,1\n3,2\n",
        "sep=;\r\n7\r\n3\r\n",
        '"sep=,";\n"seed,par";\n"7,1";\n"3,2";\n',
        "7;1,5;easy;;;3;spiderette;2;spiderette-2suit\n3;2,5;;;;4;spiderette;2;spiderette-2suit",
        "7,4,easy,,,3,spiderette,2,spiderette-2suit\n3,2,easy,,,4,spiderette,2,spiderette-2suit",
        "seed,bank\n7,spiderette-2suit\n1,spider-1suit\nseed,bank\n3.0,\n",
    ],
)
def test_only_the_keys_of_this_bank_are_taken_from_a_sheet(bank_file, tmp_path, text):
    (tmp_path / "a.csv").write_text(text)
    assert kept(bank_file, tmp_path / "a.csv") == [7, 3]


def test_a_rounded_key_is_called_so(bank_file, tmp_path):
    (tmp_path / "a.csv").write_text("seed;par\n1,23457E+11;3\n")
    with pytest.raises(sb.InputError, match="made a rounded number of it"):
        kept(bank_file, tmp_path / "a.csv")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--out notes.csv", "exists and is different: use --force"),
        ("--out deals.xlsx", "name a file such as deals.csv"),
        ("--out .", "name a file such as deals.csv"),
        ("--separator : --out a.csv", "must be comma or semicolon or tab"),
    ],
)
def test_a_table_that_cannot_be_written_loses_nothing(tmp_path, monkeypatch, flags, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.csv").write_text("seed,my notes\n")
    before = snapshot(tmp_path)
    with pytest.raises(sb.InputError, match=cause):
        say(f"table spider-1suit {flags}")
    assert snapshot(tmp_path) == before


def test_a_target_that_is_open_elsewhere_is_called_so(bank_file, tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Access is denied")  # as Windows does

    (sheet := tmp_path / "deals.csv").write_text("seed\n")
    monkeypatch.setattr(os, "replace", refuse)
    with pytest.raises(sb.InputError, match=r"deals\.csv: it is open in another program: close"):
        sb.table(bank_file, out=sheet, force=True)
    assert snapshot(tmp_path) == {sheet: b"seed\n"}
