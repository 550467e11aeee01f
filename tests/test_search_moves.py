"""The searches' own copies of the rules against the reference."""

import random
from dataclasses import replace

import pytest
from cramped import RULE_PAIRS, cramped_endgame
from exhaustive import EXHAUSTIVE
from searches import MEMORY
from staged_probes import exhaustive_step, staged_step
from support import RULE_CASES, case_position, small_endgame
from training.encoding import decode_moves, encode_moves, encode_position

import spiderbank as sb
from spiderbank_solver.game.catalog import READY
from spiderbank_solver.game.numbering import our_deal
from spiderbank_solver.kernel.jit import allocate
from spiderbank_solver.kernel.staged.tables import LEAST_BYTES
from spiderbank_solver.kernel.staged.workspace import POSITION, STACK, STAGED

PASS, SEARCH = allocate(EXHAUSTIVE), allocate(STAGED)


def column_of(stacks, number):
    down, up, covered = [], [], False
    while (stack := stacks[number])["head"]:
        codes = range(stack["head"], stack["head"] - stack["length"], -1)
        (down if covered else up)[:0] = [" A23456789TJQK"[n & 15] + "SHDC"[n >> 4] for n in codes]
        covered, number = covered or stack["on_hidden"], stack["below"]
    return sb.Column(tuple(down), tuple(up))


def check_move(position, move):
    legal, expected = sb.legal_moves(position), sb.play(position, move).columns
    (code,), width = encode_moves([move]), len(expected)
    PASS["table"] = SEARCH["table"] = encode_position(position)

    listed = decode_moves(PASS["moves"][: exhaustive_step(PASS, code)].tolist())
    assert sorted(map(str, listed)) == sorted(map(str, legal))
    assert tuple(column_of(PASS["stacks"], n) for n in PASS["child"][:width]) == expected

    if position.rules.runs == "leave":  # otherwise it chooses when to remove, and only wins tell
        assert staged_step(SEARCH, code, MEMORY.ctypes.data, LEAST_BYTES)
        child = MEMORY[: 2 * POSITION.itemsize].view(POSITION)[1]
        stacks = MEMORY[SEARCH["stacks"] - MEMORY.ctypes.data :][: 200 * STACK.itemsize].view(STACK)
        assert tuple(column_of(stacks, n) for n in child["stacks"][:width]) == expected


def check_game(position, seed, length):
    chance = random.Random(seed)
    for _ in range(length):
        if not (moves := sb.legal_moves(position)):
            return
        move = chance.choice(moves)
        check_move(position, move)
        position = sb.play(position, move)


@pytest.mark.parametrize("key", READY)
def test_from_a_new_deal(key):
    for seed, deal in enumerate(("strict", "relaxed")):
        check_game(our_deal(replace(READY[key], deal=deal), seed), seed, 60)


@pytest.mark.parametrize(("deal", "runs"), RULE_PAIRS)
def test_in_endgames(deal, runs):
    for seed in range(20):
        check_game(cramped_endgame(seed, deal, runs), seed, 15)
        position = small_endgame(seed, False)
        check_game(replace(position, rules=replace(position.rules, deal=deal, runs=runs)), seed, 15)


@pytest.mark.parametrize("case", RULE_CASES)
def test_every_move_of_the_rule_cases(case):
    position = case_position(case)
    for move in sb.legal_moves(position):
        check_move(position, move)


def test_a_finished_run_leaves_when_it_is_uncovered():
    spades, hearts = ([rank + suit for rank in "KQJT98765432A"] for suit in "SH")
    columns = [{"down": ["KH"], "up": [*spades, "AH"]}, {"up": hearts[1:-1]}, *[{}] * 5]
    data = {"game": "spiderette", "suits": 2, "columns": columns, "stock": []}
    check_move(sb.parse_position(data), sb.parse_move("1-2"))
