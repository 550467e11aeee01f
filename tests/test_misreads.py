"""Files that could pass for other deals, other rules or other ids."""

import dataclasses
import itertools
import shutil

import pytest
from reading_support import INPUTS, THREE, by_rows, deals_of, invoke, read
from support import CASES

import spiderbank as sb

IDS = [101, 102, 103]
NUMBERED = list(zip(IDS, THREE, strict=True))
RELAXED = [(name, dataclasses.replace(deal, relaxed=True)) for name, deal in NUMBERED]
DEAL = THREE[0]
CARDS = " ".join(by_rows(DEAL))
PILES, STOCK = [" ".join(down + up) for down, up in DEAL.columns], " ".join(DEAL.stock)
ROWS = [" ".join(DEAL.stock[start : start + 7]) for start in range(0, 24, 7)]


@pytest.mark.parametrize(
    ("name", "deals"),
    [
        ("piles-stock-pile.csv", NUMBERED),
        ("piles-german.csv", NUMBERED),
        ("piles-no-header.csv", NUMBERED),
        ("rules-first-blank.csv", NUMBERED[:1] + RELAXED[1:]),
        ("title-cards.csv", NUMBERED),
        ("relaxed-n.csv", NUMBERED),
        ("relaxed-wahr.csv", RELAXED),
        ("r-table.txt", NUMBERED),
        ("mongo.jsonl", list(enumerate(THREE, 1))),
    ],
)
def test_a_studio_file_gives_its_deals(name, deals):
    found = sb.read_deals(INPUTS / name)
    assert (deals_of(found), found.faults) == (deals, ())


@pytest.mark.parametrize(
    "content",
    [
        "7: " + " / ".join([*PILES, STOCK]),
        "7: " + "   ".join([*PILES, *ROWS]),
        "7\t" + "\t".join([STOCK, *PILES]),
        "7," + ",".join(f'"{pile}"'.replace(" ", ",") for pile in [*PILES, STOCK]),
        "7;" + ";".join(pile.replace(" ", "") for pile in [*PILES, STOCK]),
        "id,cards\n7," + " | ".join([*PILES, *ROWS]),
        "id,a,b,c,d,e,f,g,deck\n7," + ",".join([*PILES, STOCK]),
        "Rest,id,"
        + ",".join(f"Stapel {n}" for n in range(7, 0, -1))
        + f"\n{STOCK},7,"
        + ",".join(PILES[::-1]),
        str({"id": 7, "cards": [pile.split() for pile in [*PILES, STOCK]]}).replace("'", '"'),
    ],
    ids=itertools.count(),
)
def test_cells_of_several_cards_are_columns_and_a_stock(tmp_path, content):
    assert deals_of(read(tmp_path, content)) == [(7, DEAL)]


@pytest.mark.parametrize(
    "cells",
    [
        [*PILES[::-1], STOCK],
        [*PILES[:3], STOCK, *PILES[3:]],
        [" ".join(PILES[:2]), *PILES[2:], STOCK],
    ],
    ids=range(3),
)
@pytest.mark.parametrize("header", ["", "id,a,b,c,d,e,f,g,h\n"])
def test_cells_that_are_unclear_are_refused(tmp_path, header, cells):
    with pytest.raises(sb.InputError, match="columns are unclear"):
        read(tmp_path, header + ",".join(["7", *cells]))


def test_cells_are_one_list_if_the_caller_says_so(tmp_path):
    cards = iter(by_rows(DEAL))
    rows = ",".join(" ".join(itertools.islice(cards, size)) for size in (7, 6, 5, 4, 3, 2, 1, 24))
    assert read(tmp_path, rows, deal_by="rows").first == (1, DEAL)


@pytest.mark.parametrize(
    ("name", "cells"),
    [("relaxed", ("", "1.0")), ("Strict", ("y", "FALSCH")), ("mode", ("daily", "Relaxed"))],
)
def test_a_rule_in_any_row_holds(tmp_path, name, cells):
    found = read(tmp_path, f"id,{name},cards\n1,{cells[0]},{CARDS}\n2,{cells[1]},{CARDS}")
    assert [position.relaxed for _, position in deals_of(found)] == [False, True]
    assert "mixes rules" in found.notes[-1]


@pytest.mark.parametrize(
    ("content", "options", "said"),
    [
        (f"id,kind,cards\n1,relaxed,{CARDS}", {}, "speaks of relaxed"),
        (f"1: {CARDS} relaxed", {}, "speaks of relaxed"),
        (f"id,rules,cards\n1,,{CARDS}\n2,vegas,{CARDS}", {}, "'vegas' is no rule"),
        (f"id,rules,cards\n1,strict,{CARDS}", {"relaxed": True}, "--relaxed overrules"),
        (
            f"id,rules,relaxed,cards\n1,,,{CARDS}\n2,strict,yes,{CARDS}",
            {},
            "rule for deals is strict",
        ),
        (f"id,suits,cards\n1,,{CARDS}\n2,2,{CARDS}", {}, "line 3: the cards are not this game's"),
    ],
    ids=itertools.count(),
)
def test_a_rule_that_is_not_applied_is_told(tmp_path, content, options, said):
    found = read(tmp_path, content, **options)
    assert said in " ".join(found.notes + found.faults)


def test_spoiled_ids_and_seeds_are_told():
    found = sb.read_deals(INPUTS / "spoiled-ids.csv")
    assert [name for name, _ in deals_of(found)] == ["1.23457E+11", "07-Mar", "'007"]
    assert [note[:6] for note in found.notes if "spreadsheet" in note] == [
        f"line {number}" for number in (2, 3, 4)
    ]
    with pytest.raises(Exception, match="spreadsheet"):
        invoke("deal --numbering pysol --seed 1.23457E+11")


def test_an_encoding_is_stated_or_else_named():
    assert "Windows-1252" in sb.read_deals(INPUTS / "ids-1250.csv").notes[0]
    found = sb.read_deals(INPUTS / "ids-1250.csv", encoding="cp1250")
    assert ([name for name, _ in deals_of(found)], found.notes) == (
        ["Łódź", "Kraków", "Gdańsk"],
        (),
    )


@pytest.mark.parametrize(
    ("release", "name", "ids"),
    [
        ("ebe963c", "underscore-id.json", [1, 2, 3]),
        ("ebe963c", "name-and-id.csv", ["Cave", "Keep", "Moor"]),
        ("e23852b", "r-table.txt", ['"1" 101', '"2" 102', '"3" 103']),
    ],
)
def test_a_bank_that_a_release_made_is_extended_under_its_own_ids(tmp_path, release, name, ids):
    path = tmp_path / "spiderette-4suit-explicit.json"
    shutil.copy(CASES / "format-1" / f"{release}-from-{name.partition('.')[0]}.json", path)
    (first,) = sb.read_bank(path).deals
    changed = (INPUTS / name).read_text().replace("QH", "XX", 1).replace("6C", "QH", 1)
    with pytest.raises(sb.InputError, match="other deals"):
        sb.generate_from(read(tmp_path, changed.replace("XX", "6C")), out=tmp_path)
    for count in (2, 3):
        sb.generate_from(sb.read_deals(INPUTS / name), out=tmp_path, count=count)
    deals = sb.read_bank(path).deals
    assert [(deal.id, deal.position) for deal in deals] == list(zip(ids, THREE, strict=True))
    assert deals[0] == first
