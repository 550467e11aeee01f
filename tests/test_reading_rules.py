"""Every game and rule is read, kept, and never passed over."""

import itertools
import json
import random

import click
import pytest
from reading_support import THREE, deals_of, invoke, read

import spiderbank as sb
from spiderbank._cli.display import board
from spiderbank_solver.host.hints import as_seen
from spiderbank_solver.host.samples import arrangements

SHORT_STAY = {"deal": "short", "runs": "stay"}
OWN = {"name": "cave", "heights": [4, 4, 0, 5, 6], "face_down": [2, 0, 0, 4, 3], "pack": "CCCHHD"}
TINY = {"name": "tiny", "heights": [3, 3], "pack": "S", "deal": "relaxed"}
NO_STOCK = {"name": "flat", "heights": [9, 9, 8], "pack": "SH", "tiers": [10, 20, 30]}
NAMED = [("spider", 3), ("spiderette", 3), ("wisp", 2), ("simple-simon", 4), ("open-spider", 1)]
DEALS = [
    *(
        sb.deal(game, suits, 1, rules=rules)
        for game, suits in NAMED
        for rules in (None, SHORT_STAY)
    ),
    *(sb.deal(None, None, 1, rules=rules) for rules in (OWN | SHORT_STAY, TINY, NO_STOCK)),
]
WISP = sb.deal("wisp", 4, 1)


def name_of(position):
    return f"{position.rules.key}-{position.rules.deal}"


def listed(position):
    piles = [down + up for down, up in position.columns]
    table = [card for row in itertools.zip_longest(*piles) for card in row if card]
    return " ".join([*table, *position.stock])


@pytest.mark.parametrize("position", DEALS, ids=name_of)
def test_a_position_is_read_back_from_its_data_and_its_board(position):
    chance = random.Random(1)
    for _ in range(6):
        assert sb.parse_position(json.dumps(position.to_dict())) == position
        assert sb.parse_position(click.unstyle(board(position))) == position
        seen = sb.parse_position(as_seen(position, "fair").to_dict())
        sample = next(arrangements(seen, 1))
        assert (sb.parse_position(sample.to_dict()), sample.rules) == (sample, position.rules)
        for _ in range(8):
            moves = sb.legal_moves(position)
            position = sb.play(position, chance.choice(moves)) if moves else position


@pytest.mark.parametrize("position", DEALS, ids=name_of)
def test_a_file_of_deals_is_dealt_by_the_rules_given(tmp_path, position):
    cards, stock = listed(position), " ".join(position.stock)
    piles = [" ".join(down + up) for down, up in position.columns]
    header = ",".join(f"column{number}" for number in range(1, len(piles) + 1))
    stated = {key: value for key, value in position.to_dict().items() if key != "columns"}
    for content, rules in (
        (f"7: {cards}", position.rules),
        (f"id,cards\n7,{cards}", position.rules),
        (f"id,{header},stock\n7,{','.join(piles)},{stock}", position.rules),
        ("7:\n" + cards.replace(" ", "\n"), position.rules),
        (json.dumps(stated | {"deals": [{"id": 7, "cards": cards}]}), None),
        (json.dumps([position.to_dict() | {"id": 7}]), None),
        (click.unstyle(board(position)).partition("\n\n")[0] + f"\n7: {cards}", None),
    ):
        assert deals_of(read(tmp_path, content, rules=rules)) == [(7, position)]


def test_each_row_has_its_own_game_and_rules(tmp_path):
    rows = [f"1,,,,{listed(THREE[0])}", f"2,Will o' the Wisp,short,stay,{listed(WISP)}"]
    found = read(tmp_path, "\n".join(["id,game,deal,runs,cards", *rows]))
    assert deals_of(found) == [(1, THREE[0]), (2, sb.deal("wisp", 4, 1, rules=SHORT_STAY))]
    found = read(tmp_path, f"runs stay\nid,rules,cards\n1,short,{listed(THREE[0])}")
    assert found.first[1] == sb.deal("spiderette", 4, 1, rules=SHORT_STAY)


def test_a_title_that_only_speaks_of_a_game_is_told(tmp_path):
    found = read(tmp_path, f"Our wisp levels\n1: {listed(WISP)}")
    assert (found.first[1].game, "speaks of a game" in found.notes[0]) == ("spiderette", True)


def test_our_own_board_of_a_studios_game_needs_no_note(caplog):
    rules = {"name": "garden", "heights": [4, 4, 4, 4], "pack": "SH", "runs": "stay"}
    position = sb.deal(None, None, seed=1, rules=rules)
    assert sb.parse_position(click.unstyle(board(position))) == position
    assert not caplog.records


def test_an_opening_fits_a_game_with_no_stock(tmp_path):
    position = sb.deal("simple-simon", 4, 1)
    tops = " ".join(up[-1] for _, up in position.columns)
    content = " ".join(listed(position).split()[::-1])
    assert read(tmp_path, content, game="simple-simon", opening=tops).first[1] == position


@pytest.mark.parametrize(
    ("stated", "cause"),
    [
        ({"rules": {"wrap": True}}, "'wrap' is not a rule"),
        ({"rules": {"deal": "sometimes"}}, "must be strict or relaxed or short"),
        ({"rules": "vegas"}, "'vegas' is no rule"),
        ({"rules": ["stay"]}, "must be an object"),
        ({"options": {"rules": {"wrap": True}}}, "'wrap' is not a rule"),
        ({"rules": {"deal": "short"}, "relaxed": True}, "but the rule for deals is short"),
    ],
)
def test_a_rule_that_we_do_not_know_is_refused(tmp_path, stated, cause):
    data = THREE[0].to_dict()
    bare = {"columns": data["columns"], "stock": data["stock"]}
    for position in (data | stated, bare | stated, {"position": data} | stated):
        with pytest.raises(sb.InputError, match=cause):
            sb.parse_position(position)
    with pytest.raises(sb.InputError, match=cause):
        read(tmp_path, json.dumps(stated | {"deals": [listed(THREE[0])]}))


def test_a_rule_in_words_that_we_do_not_know_is_refused(tmp_path):
    with pytest.raises(sb.InputError, match="is no rule"):
        sb.parse_position("Rules: any sequence moves\n" + click.unstyle(board(WISP)))
    with pytest.raises(sb.InputError, match="is no rule"):
        read(tmp_path, f"id,rules,cards\n1,vegas,{listed(WISP)}")


def test_a_finished_run_stays_if_the_rules_say_so():
    run = [rank + "S" for rank in "KQJT98765432A"]
    data = {"columns": [{"up": run}, *[{}] * 6], "stock": []}
    assert sb.parse_position(data).is_won
    staying = sb.parse_position(data, rules={"runs": "stay"})
    assert (staying.is_won, sb.play(staying, "1-out").is_won) == (False, True)


def test_options_give_a_typed_board_its_game_and_must_agree_with_it(tmp_path):
    position, path = sb.deal(None, None, 1, rules=OWN), tmp_path / "board"
    (tmp_path / "rules").write_text(json.dumps(OWN))
    path.write_text(click.unstyle(board(position)).partition("\n\n")[2].replace("Deal", "deal"))
    words = "replay --json --moves #"
    marked = json.loads(invoke(words, path, "--rules", tmp_path / "rules").stdout)
    assert marked["position"] == position.to_dict()
    path.write_text(click.unstyle(board(sb.deal("wisp", 4, 1, rules=SHORT_STAY))))
    for flags in ("--relaxed", "--runs leave", "--game spiderette", "--suits 2"):
        with pytest.raises(sb.InputError, match="in the options"):
            invoke(f"{words} {flags}", path)


def test_a_filter_takes_options_and_keeps_the_moves_beside_a_position():
    request = {"id": 4, "position": WISP.to_dict(), "moves": "deal"}
    reply = json.loads(invoke("replay - --runs stay", stdin=json.dumps(request)).stdout)
    wanted = sb.play(sb.deal("wisp", 4, 1, rules={"runs": "stay"}), "deal")
    assert (reply["id"], reply["position"]) == (4, wanted.to_dict())


def test_a_bank_from_a_file_keeps_its_game(tmp_path):
    position = sb.deal("wisp", 1, 1, rules=SHORT_STAY)
    (tmp_path / "deals").write_text(listed(position))
    words = "generate --no-grade --jobs 1 --game wisp --deal short --runs stay --from"
    invoke(words, tmp_path / "deals", "--out", tmp_path)
    bank = sb.read_bank(tmp_path / "wisp-1suit-explicit-short-stay.json")
    assert (bank.deals[0].position, sb.verify(bank)) == (position, [])
