"""The engine as any host sees it: through its dozen functions, in memory that we give."""

import ctypes
import json
import random
import re
from itertools import product

import numpy as np
import pytest

import spiderbank as sb
from spiderbank_solver import compiler
from spiderbank_solver.data_files import DATA
from spiderbank_solver.game.catalog import NAMED_GAMES, READY, named_rules
from spiderbank_solver.game.record import DEAL_RULES, RUNS_RULES
from spiderbank_solver.game.stated_rules import check_rules
from spiderbank_solver.host.engine import nearest_game
from spiderbank_solver.host.marshalling import c_type, put_moves, put_position, put_rules, to_json
from spiderbank_solver.host.weights import weights_blob
from spiderbank_solver.interface import structs
from spiderbank_solver.interface.functions import RESULT
from spiderbank_solver.interface.structs import KIND, MODE, REPLY, REQUEST

OWN = {"name": "narrow", "heights": [5, 0, 3, 2], "face_down": [2, 0, 1, 0], "pack": "SSH"}
TINY = {"name": "tiny", "heights": [3, 2, 2, 1], "pack": "SS"}


def request_for(kind, position, moves=(), mode="fair", **numbers):
    request = c_type(REQUEST)()
    assert compiler.load().default_request(ctypes.byref(request), REQUEST.size, KIND[kind]) == 0
    put_rules(request.rules, position.rules)
    put_position(request.position, position)
    put_moves(request, "moves", map(sb.parse_move, moves))
    for name, number in (numbers | {"mode": MODE[mode]}).items():
        setattr(request, name, number)
    return request


class Engine:
    """In memory full of rubbish."""

    def __init__(self, size, rules=None):
        self.memory = np.full(size // 8 + 1, 0xA5C3_17E9_5B2D_F18F, np.uint64)
        assert self.call("create", size) == "ok"
        if rules:
            blob = weights_blob(nearest_game(rules))
            assert self.call("load_weights", blob, len(blob)) == "ok"

    def call(self, name, *arguments):
        result = getattr(compiler.load(), name)(self.memory.ctypes.data, *arguments)
        return RESULT.values[result - RESULT.first]

    def answer(self, request, nodes=10**5):
        assert self.call("begin", ctypes.byref(request)) == "ok"
        while (result := self.call("step", nodes)) == "paused":
            pass
        reply = c_type(REPLY)()
        assert (result, self.call("read", ctypes.byref(reply), REPLY.size)) == ("ok", "ok")
        return to_json(reply, REPLY)


def needed(request):
    return compiler.load().memory_needed(ctypes.byref(request))


def least_memory():
    return needed(request_for("play", sb.deal("spider", 1, 1)))


def cards_of(position):
    return {key: position.to_dict()[key] for key in ("columns", "stock")}


def test_the_named_rules_and_the_dealer_are_pythons():
    engine = Engine(least_memory())
    games = [named_rules(*pair) for pair in product(NAMED_GAMES, (1, 2, 3, 4))]
    for rules, seed in product([*games, check_rules(rules=OWN)], (0, 7, 2**32 - 1)):
        dealt = sb.deal(None, None, seed, rules=rules)
        request = request_for("deal", dealt, seed=seed)
        if rules in games:
            ctypes.memset(ctypes.byref(request.rules), 7, structs.RULES.size)
            game = structs.GAME[rules.name]
            assert compiler.load().named_rules(ctypes.byref(request.rules), game, rules.suits) == 0
        assert engine.answer(request)["position"] == cards_of(dealt)


def test_each_ready_game_has_its_own_weights_and_another_borrows():
    assert [nearest_game(rules) for rules in READY.values()] == list(READY)
    assert nearest_game(named_rules("wisp", 2)) == "spiderette-2suit"
    assert nearest_game(named_rules("open-spider", 1)) == "spider-1suit"


@pytest.mark.parametrize(("deal", "runs"), [*product(DEAL_RULES, RUNS_RULES)])
def test_the_engine_plays_by_the_reference_rules(deal, runs):
    chance, details = random.Random(1), set()
    rules = check_rules(rules=TINY | {"deal": deal, "runs": runs})
    engine = Engine(least_memory(), rules)
    for seed in range(40):
        start = position = sb.deal(None, None, seed, rules=rules)
        moves = []
        while len(moves) < 40 and (legal := [*map(str, sb.legal_moves(position))]):
            reply = engine.answer(request_for("hint", start, moves, budget=0))
            hints = reply["hints"]["hints"]
            assert sorted(hint["move"] for hint in hints) == sorted(legal)
            assert reply["position"] == cards_of(position)
            details.add(hints[0]["detail"])
            moves.append(hints[0]["move"] if chance.random() < 0.9 else chance.choice(legal))
            position = sb.play(position, moves[-1])
    assert {"clears_run", "deal", "turns_card"} <= details


@pytest.mark.parametrize(
    ("deal", "cards", "result"),
    [
        ("strict", 2, "illegal_move"),
        ("short", 2, "ok"),
        ("short", 3, "illegal_move"),
        ("relaxed", 3, "ok"),
    ],
)
def test_a_deal_onto_an_empty_column_follows_its_rule(deal, cards, result):
    position = sb.deal(None, None, 1, rules=TINY | {"heights": [cards, 0, 0], "deal": deal})
    request = request_for("play", position, ["deal"])
    assert Engine(least_memory()).call("begin", ctypes.byref(request)) == result


@pytest.mark.parametrize(("last", "result"), [("AS", "ok"), ("2S", "bad_position")])
def test_the_cards_that_are_left_must_be_whole_runs(last, result):
    piles = (tuple(rank + "S" for rank in "KQJT98765432"), (last,), (), ())
    position = sb.Position(rules=TINY, columns=tuple(sb.Column((), up) for up in piles), stock=())
    request = request_for("play", position)
    assert Engine(least_memory()).call("begin", ctypes.byref(request)) == result


def requests_of_each_kind():
    easy, hard = sb.deal("spiderette", 1, 1), sb.deal("spiderette", 1, 9)
    lost = ["deal"] * 4
    return [
        request_for("solve", hard, budget=50_000, shorten=1),
        request_for("winnable_deal", easy, seed=9),
        request_for("hint", easy, budget=5000),
        request_for("hint", easy, lost, "peek", budget=5000),
        request_for("hint", easy, mode="solve", budget=50_000),
        request_for("hint", easy, lost, "solve", budget=50_000),
        request_for("grade", easy),
        request_for("play_out", easy, budget=400, player=3),
        request_for("review", easy, lost, budget=50_000),
    ]


def test_a_reply_hangs_on_neither_slices_nor_spare_memory_nor_what_came_before():
    rules, requests = named_rules("spiderette", 1), requests_of_each_kind()
    shared = Engine(2 * max(map(needed, requests)), rules)
    for request in requests:
        fresh = Engine(needed(request), rules)
        assert shared.answer(request, nodes=37) == fresh.answer(request)


@pytest.mark.parametrize("room", [0, 2_000_000])
def test_less_memory_never_changes_a_verdict(room):
    least = needed(request_for("play_out", sb.deal("spider", 1, 1), budget=1))
    engine, verdicts = Engine(least + room, named_rules("spiderette", 1)), set()
    for seed in range(1, 25):
        position = sb.deal("spiderette", 1, seed)
        truth = {sb.solve(position).verdict, "unknown"}
        verdicts.add(
            engine.answer(request_for("solve", position, budget=20_000))["solved"]["verdict"]
        )
        for mode in MODE.values:
            hints = engine.answer(request_for("hint", position, mode=mode, budget=20_000))["hints"]
            assert hints.get("verdict", "unknown") in truth
            assert hints["status"] == "playing" or "lost" in truth
            assert len(hints["hints"]) == len(sb.legal_moves(position))
    assert "won" in verdicts or room < 2_000_000
    request = ctypes.byref(request_for("hint", position))
    assert Engine(least_memory(), position.rules).call("begin", request) == "too_little_memory"


def test_a_winnable_deal_is_the_first_from_its_seed():
    lost = sb.deal("spiderette", 4, 5)
    request = request_for("winnable_deal", lost, seed=5)
    engine = Engine(needed(request), lost.rules)
    reply = engine.answer(request)
    first = next(s for s in range(5, 20) if sb.solve(sb.deal("spiderette", 4, s)).solution)
    assert reply["seed"] == first > 5
    assert sb.replay(sb.deal("spiderette", 4, first), reply["solved"]["solution"]).is_won
    request.tries = 1
    assert engine.answer(request)["solved"]["verdict"] != "won"


def spoil(path, value):
    def change(request):
        *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
        for step in steps:
            request = request[step] if isinstance(step, int) else getattr(request, step)
        if isinstance(last, int):
            request[last] = value
        else:
            setattr(request, last, value)

    return change


@pytest.mark.parametrize(
    ("path", "value", "error"),
    [
        ("size", 8, "wrong_version"),
        ("version", 2, "wrong_version"),
        ("kind", 99, "bad_argument"),
        ("budget", -2, "bad_argument"),
        ("moves_count", 10_001, "bad_argument"),
        ("rules.heights_count", 11, "bad_rules"),
        ("rules.face_down.0", 1, "bad_rules"),
        ("rules.pack.0", 4, "bad_rules"),
        ("rules.runs", 2, "bad_rules"),
        ("rules.pack.0", 1, "wrong_weights"),
        ("position.columns_count", 6, "bad_position"),
        ("position.stock_count", 23, "bad_position"),
        ("position.stock.0", 14, "bad_position"),
        ("position.stock.0", 0x11, "bad_position"),
        ("position.columns.0.cards.0", 1, "bad_position"),
        ("position.columns.0.cards.0", 15, "bad_position"),
        ("position.columns.1.face_down", 2, "bad_position"),
        ("position.columns.1.cards_count", -1, "bad_position"),
        ("position.stock.0", 15, "unknown_cards"),
        ("moves.0", 0x121, "illegal_move"),
        ("moves.0", 0xFFFF, "illegal_move"),
    ],
)
def test_a_spoiled_request_is_an_error_code(path, value, error):
    position = sb.deal("spiderette", 1, 1)
    engine, request = (
        Engine(least_memory() + 2 * 10**6, position.rules),
        request_for("solve", position, ["6-4"]),
    )
    assert engine.call("begin", ctypes.byref(request)) == "ok"
    spoil(path, value)(request)
    assert engine.call("begin", ctypes.byref(request)) == error
    assert engine.call("step", 1) == "out_of_order"


def test_calls_out_of_order_and_damaged_weights_are_error_codes():
    position, reply = sb.deal("spider", 1, 1), ctypes.byref(c_type(REPLY)())
    engine, request = Engine(least_memory()), ctypes.byref(request_for("grade", position))
    blob = weights_blob("spider-1suit")
    assert engine.call("begin", request) == "wrong_weights"
    assert engine.call("load_weights", blob, len(blob) - 1) == "bad_weights"
    assert engine.call("load_weights", blob[:900] + b"?" + blob[901:], len(blob)) == "bad_weights"
    assert engine.call("begin", request) == "wrong_weights"
    assert engine.call("load_weights", blob, len(blob)) == engine.call("begin", request) == "ok"
    assert engine.call("step", 1) == "paused"
    assert engine.call("read", reply, REPLY.size) == "out_of_order"
    assert (engine.call("cancel"), engine.call("step", 1)) == ("ok", "out_of_order")
    assert engine.call("begin", None) == "bad_argument"
    assert engine.call("create", 1000) == "too_little_memory"
    engine.memory = engine.memory.copy()
    assert engine.call("begin", request) == "not_created"


def test_only_a_calibrated_game_has_a_chance():
    assert sb.hint(sb.deal(None, None, 1, rules=OWN)).chance is None
    assert sb.hint(sb.deal("wisp", 2, 1)).chance is None
    copy = {"name": "copy", "heights": [*range(1, 8)], "pack": "SHSH"}
    usual = sb.hint(sb.deal("spiderette", 2, 1)).chance
    halved = sb.deal(None, None, 1, rules=copy | {"chances": [*range(0, 501, 50)]})
    assert sb.hint(halved).chance == pytest.approx(usual / 2, abs=0.001)


def test_the_table_has_every_sentence_and_names_only_a_replys_fields():
    table = json.loads((DATA / "sentences.json").read_text(encoding="utf-8"))
    assert set(table["sentences"]) == set(structs.SENTENCE.values)
    fields = {field.key for field in (*structs.HINT.fields, *structs.HINTS.fields)}
    for name, kind in re.findall(r"\{(\w+):?(\w*)", "".join(table["sentences"].values())):
        assert name in fields
        assert not kind or kind in table["words"]
