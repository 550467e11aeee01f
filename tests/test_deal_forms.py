"""Files of deals: tables, the ways of writing cards, and the checked layout."""

import csv
import dataclasses
import io
import itertools
import json

import pytest
from reading_support import INPUTS, SPIDER, THREE, by_rows, deals_of, in_suits, invoke, read

import spiderbank as sb

IDS = [101, 102, 103]
NUMBERED = list(zip(IDS, THREE, strict=True))
LISTS = [by_rows(position) for position in THREE]
TEXTS = [" ".join(cards) for cards in LISTS]
RELAXED = [(name, dataclasses.replace(deal, relaxed=True)) for name, deal in NUMBERED]


def table(header, row, ids=IDS, **dialect):
    """`row` makes the cells from an id and a list of cards."""
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([header, *map(row, ids, LISTS)])
    return text.getvalue()


def rows(template, joiner=" "):
    return "".join(
        template.format(name, joiner.join(cards)) + "\n"
        for name, cards in zip(IDS, LISTS, strict=True)
    )


@pytest.mark.parametrize(
    ("name", "options", "ids"),
    [
        ("id-second.csv", {}, IDS),
        ("pandas-index.csv", {}, IDS),
        ("id-last-more.csv", {}, IDS),
        ("id-thousands.csv", {}, ["1,001", "2,002", "3,003"]),
        ("id-paren.txt", {}, ["Cave (1)", "Cave (2)", "Kings'"]),
        ("id-hashhex.csv", {}, ["#1A3", "#A12", "#B77"]),
        ("percol.csv", {}, IDS),
        ("note-as.csv", {}, IDS),
        ("json-levelId.json", {"id_column": "levelId"}, IDS),
        ("ints.csv", {"card_codes": "SHDC"}, IDS),
    ],
)
def test_a_studio_file_gives_its_ids_and_deals(name, options, ids):
    found = sb.read_deals(INPUTS / name, **options)
    assert deals_of(found) == list(zip(ids, THREE, strict=True))
    assert (found.faults, found.notes) == ((), ())


def test_the_other_studio_files():
    assert deals_of(sb.read_deals(INPUTS / "json-relaxed.json")) == RELAXED
    assert deals_of(sb.read_deals(INPUTS / "suit-first.txt")) == [("level-1", SPIDER)]
    assert deals_of(sb.read_deals(INPUTS / "card-a-line.txt")) == [(1, SPIDER)]
    found = sb.read_deals(INPUTS / "json-levelId.json")
    assert deals_of(found) == list(enumerate(THREE, 1))
    assert "'levelId'" in found.notes[0]
    with pytest.raises(sb.InputError, match="--card-codes"):
        sb.read_deals(INPUTS / "ints.csv")


def test_the_command_reports_a_bad_first_row_and_shows_the_first_deal(tmp_path):
    done = invoke(
        "generate --no-grade --from", INPUTS / "firstempty.csv", "--out", tmp_path, code=1
    )
    assert "line 2: '#N/A' is not a card" in done.stderr
    assert "The first deal, 102" in done.stderr
    assert invoke("deal --game spiderette --suits 4 --seed 2").stdout in done.stderr
    assert sb.read_bank(tmp_path / "spiderette-4suit-explicit.json").scans[0].last == 2


AWKWARD_IDS = [
    ["AS", "10h 2C", "S1"],
    ['say "hi"', "a,b;c|d", "[x] (y)"],
    ["#1", "#fe", "#N/A"],
    ["# 1", "// x", "#"],
    ["007", "a: b", "Höhle\n2"],
    ["cards", "{1}", "a # b // c"],
]


@pytest.mark.parametrize("ids", AWKWARD_IDS)
@pytest.mark.parametrize("delimiter", ",;\t|")
def test_an_id_comes_through_whole_in_any_column(tmp_path, ids, delimiter):
    numbered = [f"Card {number}" for number in range(1, 53)]
    for header, row in (
        (["id", "cards"], lambda name, cards: [name, " ".join(cards)]),
        (["Note", "CARDS", " Id"], lambda name, cards: ["as KH ad", ",".join(cards), name]),
        (["ID", *numbered], lambda name, cards: [name, *cards]),
        ([*numbered[::-1], "id"], lambda name, cards: [*cards[::-1], name]),
    ):
        found = read(tmp_path, "Levels, May\n\n" + table(header, row, ids, delimiter=delimiter))
        assert (deals_of(found), found.faults) == (list(zip(ids, THREE, strict=True)), ())


def piles(position):
    return [" ".join(down + up) for down, up in position.columns]


@pytest.mark.parametrize(
    "content",
    [
        "id,cards\n" + rows("{},{}", ","),
        "id,cards,note\n" + rows("{},{},as", ","),
        "id,cards,note\n" + rows("{},{}", ","),
        "id,cards" + "," * 51 + "\n" + rows("{},{}", ","),
        "game,Karten,id\n" + rows("spiderette,{1},{0}", ","),
        "mood,id,shuffle\n" + rows("ad,{},{}"),
        "id,cards,deck\n" + rows("{},52,{}"),
        "id,cards\n" + rows("{},\"['{}']\"", "', '"),
        "id,cards,note\n" + rows('{},{},"unclosed'),
        '"id" , "cards" \n' + rows('"{}" , "{}" '),
        "sep=;\nid;cards\n" + rows("{};{}\nid;cards", ", "),
        f"id,cards\n101,{TEXTS[0]}\n\ncards,id\n{TEXTS[1]},102\n{TEXTS[2]},103",
        "id," + ",".join(map(str, range(52))) + "\n" + rows("{},{}", ","),
        table(["stock", "id", "table"], lambda n, c: [" ".join(c[28:]), n, " ".join(c[:28])]),
        "Stock;ID;Pile 7;Pile 6;Pile 5;Pile 4;Pile 3;Pile 2;Pile 1\n"
        + "\n".join(";".join([" ".join(p.stock), str(n), *piles(p)[::-1]]) for n, p in NUMBERED),
        json.dumps([{"id": n, "tableau": piles(p), "stock": p.stock} for n, p in NUMBERED]),
        json.dumps({"levels": [{"id": n, "deck": by_rows(p)} for n, p in NUMBERED], "v": 2}),
        "\n\n".join("\n".join([f"{n}:", *by_rows(p)]) for n, p in NUMBERED),
    ],
    ids=itertools.count(),
)
def test_every_shape_of_table_gives_the_same_deals(tmp_path, content):
    found = read(tmp_path, content)
    assert (deals_of(found), found.faults) == (NUMBERED, ())


@pytest.mark.parametrize("bad", ["100,#N/A", "100,", "100,to do", "#N/A,#N/A", "100,AS 2S"])
@pytest.mark.parametrize("header", ["id,cards\n", ""])
def test_no_row_vanishes(tmp_path, bad, header):
    good = rows("{},{}").splitlines()
    for place in range(4):
        found = read(tmp_path, header + "\n".join([*good[:place], bad, *good[place:]]))
        assert deals_of(found) == NUMBERED
        assert [fault[:7] for fault in found.faults] == [f"line {place + 1 + bool(header)}:"]


@pytest.mark.parametrize(
    ("content", "ids", "note"),
    [
        ("levelId,cards\n" + rows("{},{}"), IDS, "the ids are in 'levelId'"),
        ("difficulty,cards\n" + rows("d{},{}"), [1, 2, 3], None),
        ("name,seed,cards\n" + rows("{},7,{}"), IDS, "nothing is taken from 'seed'"),
        (rows("{},easy,{}"), IDS, "the first of its fields"),
        (rows("#x{}: {}"), ["#x101", "#x102", "#x103"], None),
        (rows("{}: {}") + f"#x: {TEXTS[0]}", IDS, "line 4: passed over as a comment"),
        ("first: to do\n" + rows("{}: {}"), IDS, "line 1: passed over as a title"),
        ("Not for relaxed play\nid,cards\n" + rows("{},{}"), IDS, "speaks of relaxed rules"),
    ],
    ids=itertools.count(),
)
def test_what_had_to_be_judged_is_said(tmp_path, content, ids, note):
    found = read(tmp_path, content)
    assert deals_of(found) == list(zip(ids, THREE, strict=True))
    assert [note in said for said in found.notes] == ([True] if note else [])


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("id,cards\n" + rows("{},{}"), {"id_column": "level"}, "no column 'level': it has 'id'"),
        (rows("{}: {}"), {"id_column": "level"}, "has the column 'level'"),
        ("id,ID,cards\n" + rows("1,{},{}"), {}, "two columns named"),
        ("id,before,after\n" + rows("{0},{1},{1}"), {}, "each hold a deal"),
        ("cards,id\n" + rows("{1},1,{0}"), {}, "more cells than the header"),
        ("id,cards,relaxed\n" + rows("{},{},maybe"), {}, "relaxed must be true or false"),
        (TEXTS[0].replace("C", "S"), {"suits": 4}, "3-suit spiderette, which was not asked for"),
        ("\n".join(LISTS[0] + LISTS[1]), {}, "give --game"),
        (" ".join(map(str, range(52, 0, -1))), {"card_codes": "SHDC"}, "add from-1"),
        (b"PK\3\4\24\0", {}, "save it as CSV"),
        (TEXTS[0], {"card_codes": "SHX"}, "the suits in their order"),
    ],
    ids=itertools.count(),
)
def test_what_is_unclear_is_refused(tmp_path, content, options, cause):
    with pytest.raises(sb.InputError, match=cause):
        read(tmp_path, content, **options)


@pytest.mark.parametrize(
    "content",
    [
        "id,cards,Relaxed\n" + rows("{},{},TRUE"),
        "relaxed: true\nid,cards\n" + rows("{},{}"),
        "Spiderette, 4 suits, relaxed\n" + rows("{}: {}"),
        "id,rules,cards\n" + rows("{},relaxed,{}"),
        json.dumps(
            {
                "rules": {"relaxed": True},
                "deals": [{"id": n, "cards": by_rows(p)} for n, p in NUMBERED],
            }
        ),
        '{"relaxed": true}\n' + rows('{{"id": {}, "cards": "{}"}}'),
        json.dumps([{"id": n, "position": p.to_dict(), "relaxed": True} for n, p in NUMBERED]),
        json.dumps({"relaxed": True, "deals": [p.to_dict() | {"id": n} for n, p in NUMBERED]}),
    ],
    ids=itertools.count(),
)
def test_relaxed_rules_are_honoured(tmp_path, content):
    found = read(tmp_path, content)
    assert (deals_of(found), found.faults) == (RELAXED, ())


SUIT_NAMES = {"S": "spades", "H": "Hearts", "D": "DIAMOND", "C": "clubs"}


@pytest.mark.parametrize(
    ("write", "codes"),
    [
        (lambda rank, suit: f"{suit}{'A23456789TJQK'[rank]}", None),
        (lambda rank, suit: f"{suit.lower()}{rank + 1}", None),
        (lambda rank, suit: f"{rank + 1:02}{suit.lower()}", None),
        (lambda rank, suit: f"{rank + 1} of {SUIT_NAMES[suit]}", None),
        (lambda rank, suit: {"rank": rank + 1, "suit": SUIT_NAMES[suit]}, None),
        (lambda rank, suit: {"Value": rank + 1, "Suit": "CDHS".index(suit)}, "CDHS"),
        (lambda rank, suit: "CDHS".index(suit) * 13 + rank + 1, "cdhs,from-1"),
        (lambda rank, suit: (rank - 1) % 13 * 4 + "CDHS".index(suit), "CDHS,by-rank,ace-high"),
    ],
    ids=itertools.count(),
)
def test_cards_as_games_hold_them(tmp_path, write, codes):
    cards = [write("A23456789TJQK".index(rank), suit) for rank, suit in by_rows(SPIDER)]
    forms = [json.dumps([{"id": 7, "cards": cards}])]
    if not isinstance(cards[0], dict):
        words = list(map(str, cards))
        forms += [
            "7," + ",".join(words),
            "id;cards\n7;" + ", ".join(words),
            "\n".join(["7:", *words]),
        ]
    for content in forms:
        assert deals_of(read(tmp_path, content, card_codes=codes)) == [(7, SPIDER)]


def test_deals_may_be_held_by_id(tmp_path):
    by_id = dict(zip("abc", LISTS, strict=True))
    for data in (by_id, {"levels": by_id, "tags": ["x"]}):
        assert deals_of(read(tmp_path, json.dumps(data))) == list(zip("abc", THREE, strict=True))


def test_a_row_with_no_id_never_takes_another_s(tmp_path):
    found = read(tmp_path, table(["id", "cards"], lambda n, c: [n, " ".join(c)], ["a", "", 2]))
    assert deals_of(found) == [("a", THREE[0]), (2, THREE[2])]
    assert found.faults == ("line 3: it has no id, and its number, 2, is the id of line 4",)


@pytest.mark.parametrize(("name", "encoding"), [("лес", "cp1251"), ("レベル", "shift_jis")])
def test_an_id_in_another_code_page_gets_a_note(tmp_path, name, encoding):
    for padding in ("", "\n"):  # at an even length it could pass for UTF-16
        found = read(tmp_path, f"id,cards\n{name},{TEXTS[0]}{padding}".encode(encoding))
        assert "garbled" in found.notes[0]


def test_bare_ranks_are_one_suit(tmp_path):
    position = sb.deal("spiderette", 1, 1)
    ranks = [card[0] for card in by_rows(position)]
    numbers = ["A23456789TJQK".index(rank) + 1 for rank in ranks]
    for content in (" ".join(ranks), json.dumps(numbers), "1," + ",".join(map(str, numbers))):
        assert deals_of(read(tmp_path, content)) == [(1, position)]


def test_packs_with_one_card_a_line_follow_on_when_the_game_is_given(tmp_path):
    found = read(tmp_path, "\n".join(LISTS[0] + LISTS[1]), game="spiderette")
    assert deals_of(found) == list(enumerate(THREE[:2], 1))


@pytest.mark.parametrize("letters", ["C", "CH", "SD", "DC"])
def test_a_bank_keeps_the_suits_of_its_file_and_they_change_no_grade(tmp_path, letters):
    usual = sb.deal("spiderette", len(letters), 1)
    own = in_suits(usual, letters)
    found = read(tmp_path, "\n".join(" ".join(by_rows(deal)) for deal in (usual, own)))
    (made,) = sb.generate_from(found, out=tmp_path)
    first, second = sb.read_bank(made.path).deals
    assert (second.position, second.grade, sb.verify(made.path)) == (own, first.grade, [])


def opening(position):
    face_up = " ".join(up[-1] for _, up in position.columns)
    return f"{face_up} / {' '.join(position.stock[: len(position.columns)])}"


@pytest.mark.parametrize("deal_by", ["rows", "columns", "hidden-first"])
@pytest.mark.parametrize("deal_from", ["front", "back"])
@pytest.mark.parametrize("stock_order", ["forward", "backward"])
def test_the_layout_is_found_from_an_opening(tmp_path, deal_by, deal_from, stock_order):
    layout = {"deal_by": deal_by, "deal_from": deal_from, "stock_order": stock_order}
    wanted = deals_of(read(tmp_path, rows("{}: {}"), **layout))
    found = read(tmp_path, rows("{}: {}"), opening=opening(wanted[1][1]))
    assert deals_of(found) == wanted
    flags = f"--deal-by {deal_by} --deal-from {deal_from} --stock-order {stock_order}"
    assert found.notes[0] == f"the opening fits line 2 with {flags}"
    assert len(found.notes) == 1 + (deal_by == "hidden-first")  # which hides the heights


def test_an_opening_finds_other_heights(tmp_path):
    content = " ".join(by_rows(SPIDER))
    _, wanted = read(tmp_path, content, heights=[6, 5, 5, 6, 5, 5, 6, 5, 5, 6]).first
    assert read(tmp_path, content, opening=opening(wanted)).first == (1, wanted)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--stock-order", "backward"], "not fit --stock-order backward.*--stock-order forward"),
        (["--opening", opening(THREE[0])[:-2] + "AS"], "first row dealt would be KS 2S"),
        (["--opening", opening(sb.deal("spiderette", 4, 9))], "under no layout"),
        (["--opening", "QH 3C"], "It has 2 cards, but .* are 14"),
    ],
)
def test_a_layout_that_does_not_fit_is_refused(tmp_path, options, cause):
    given = ["--out", tmp_path, "--opening", opening(THREE[0]), *options]
    with pytest.raises(sb.InputError, match=cause):
        invoke("generate --from", INPUTS / "id-second.csv", *given)
    assert not list(tmp_path.iterdir())
