"""Other programs' game numbers. The vectors come from running those programs' own dealing code."""

import json

import pytest
from support import CASES

import spiderbank as sb
from spiderbank_solver.game.numbering import (
    check_seed,
    check_start_seed,
    check_variants,
    seed_to_json,
)

VECTORS = json.loads((CASES / "game-numbers.json").read_text())
LONG = 12345678901234567890


def pysol(seed, numbering="pysol"):
    return sb.deal("spider", 4, seed, numbering=numbering)


@pytest.mark.parametrize("case", VECTORS, ids="{numbering} {game} {suits} {seed}".format_map)
def test_a_number_deals_what_its_program_deals(case):
    dealt = sb.deal(case["game"], case["suits"], case["seed"], numbering=case["numbering"])
    assert [" ".join(down + up) for down, up in dealt.columns] == case["columns"]
    assert " ".join(dealt.stock) == case["stock"]
    is_open = case["game"] in ("simple-simon", "open-spider")
    assert all(not down if is_open else len(up) == 1 for down, up in dealt.columns)
    is_kpat_spider = case["numbering"] == "kpat" and "spider" in case["game"]
    rules = ("relaxed", "leave") if is_kpat_spider else ("strict", "stay")
    assert (dealt.rules.deal, dealt.rules.runs) == rules


def test_a_stated_rule_takes_the_place_of_the_program_s_and_changes_no_card():
    for numbering, rules in (("pysol", {"runs": "leave"}), ("kpat", {"deal": "strict"})):
        usual, changed = (
            sb.deal("spider", 4, 7, numbering=numbering, rules=r) for r in (None, rules)
        )
        assert (changed.columns, changed.stock) == (usual.columns, usual.stock)
        assert changed.rules == sb.deal("spider", 4, 7).rules != usual.rules


def test_a_number_may_be_written_as_pysol_shows_it():
    for written in ("123", "ms123", "#ms123", " MS123\n", "#00000000000000000123", 123.0):
        assert pysol(written) == pysol(123)
    for written in (str(LONG), f"#{LONG}", f"{LONG:,}"):
        assert pysol(written) == pysol(LONG) != pysol(LONG + 1)


def test_ms_numbers_are_other_deals_from_32000_up():
    assert pysol("ms31999") == pysol(31999) == pysol(31999, "pysol-ms")
    assert pysol("ms32000") == pysol(32000, "pysol-ms") != pysol(32000)
    assert check_seed("seed", "ms31999", "pysol") == 31999
    with pytest.raises(sb.InputError, match="use the pysol-ms numbering"):
        check_seed("seed", "ms32000", "pysol")


@pytest.mark.parametrize(
    ("game", "suits", "seed", "numbering", "cause"),
    [
        ("spider", 4, 10**20 + 1, "pysol", "from 0 to 100000000000000000000"),
        ("spider", 4, f"ms{2**33}", "pysol", "from 1 to 8589934591"),
        ("spider", 4, "ms0", "pysol", "from 1 to"),
        ("spider", 4, float(LONG), "pysol", "rounded"),
        ("spider", 4, "1.23457E+19", "pysol", "rounded"),
        ("spider", 4, "12,34", "pysol", "whole number"),
        ("spider", 4, "9" * 5000, "pysol", "whole number"),
        ("spider", 4, True, "pysol", "whole number"),
        ("spider", 4, 2**32, "spiderbank", "from 0 to 4294967295"),
        ("spider", 4, LONG, "spiderbank", "pysol numbering"),
        ("spider", 4, "ms123", "spiderbank", "pysol numbering"),
        ("spider", 4, 0, "kpat", "from 1 to 2147483647"),
        ("spider", 4, 2**31, "kpat", "from 1 to 2147483647"),
        ("spiderette", 2, 1, "pysol", "only spider at 1 or 2 or 4 suits; .* spiderette at 4 suits"),
        ("spiderette", 4, 1, "kpat", "only spider at .*; simple-simon at 4 suits$"),
    ],
    ids=range(15),
)
def test_a_number_that_names_no_deal_is_refused(game, suits, seed, numbering, cause):
    with pytest.raises(sb.InputError, match=cause):
        sb.deal(game, suits, seed, numbering=numbering)


def test_a_run_of_seeds_must_end_within_its_numbering():
    assert check_start_seed(str(10**20 - 1), 2, "pysol") == 10**20 - 1
    with pytest.raises(sb.InputError, match="the seeds end at 2147483647"):
        check_start_seed(2**31 - 1, 2, "kpat")


def test_default_suits():
    def usual(game, numbering):
        return [each.rules.suits for each in check_variants(game, None, False, numbering, None)]

    found = [
        usual("spider", name) for name in ("spiderbank", "pysol", " PySol", "pysol-ms", "kpat")
    ]
    assert found == [[1, 2, 4], [4], [4], [4], [2]]
    assert [usual("wisp", "spiderbank"), usual("simple-simon", "kpat")] == [[4], [4]]


def test_json_holds_as_text_just_the_seeds_that_javascript_cannot_tell_apart():
    assert [seed_to_json(2**53 - 1), seed_to_json(2**53)] == [9007199254740991, "9007199254740992"]
