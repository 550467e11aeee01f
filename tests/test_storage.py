"""The limits of the bank file."""

import json

import pytest

import spiderbank as sb
from spiderbank_bank import storage


def test_a_bank_of_over_a_million_deals_is_refused_before_they_are_read(bank_file, tmp_path):
    data = json.loads(bank_file.read_text()) | {"deals": [0] * 1_000_001}
    (tmp_path / "bank.json").write_text(json.dumps(data))
    with pytest.raises(sb.InputError, match="1,000,001 deals are over a bank's limit of 1,000,000"):
        sb.read_bank(tmp_path / "bank.json")


def test_merging_cannot_pass_the_limit(bank_file, tmp_path, monkeypatch):
    (later,) = sb.generate("spiderette", 2, count=2, start_seed=100, out=tmp_path)
    monkeypatch.setattr(storage, "MAX_BANK_DEALS", 13)
    with pytest.raises(sb.InputError, match="14 deals are over"):
        sb.merge([bank_file, later.path], out=tmp_path / "all.json")


def test_an_added_number_too_large_for_a_float_stays_json(bank_file, tmp_path):
    added = r'"weight": [1e999, -1e999], "note": "\"Infinity\\", '
    text = bank_file.read_text()
    for key in ('"format"', '"first"', '"seed"'):
        text = text.replace(key, added + key, 1)
    (path := tmp_path / bank_file.name).write_text(text)
    sb.generate("spiderette", 2, count=13, out=tmp_path)
    assert path.read_text().count(added[:-2]) == 3
    assert sb.verify(path) == []
