"""The lookahead and the scorer under every rule: legal, never circling, the same in any memory."""

import random
import zlib
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from cramped import cramped_endgame
from support import VARIANTS, sample_positions
from training import scorer
from training.encoding import decode_moves
from training.networks import load_network
from training.player import Player

import spiderbank as sb
from spiderbank_solver.game.catalog import READY
from spiderbank_solver.game.notation import DEAL
from spiderbank_solver.game.numbering import our_deal
from spiderbank_solver.game.record import DEAL_RULES, RUNS_RULES, Rules
from spiderbank_solver.host import player_name as naming
from spiderbank_solver.host.engine import nearest_game
from spiderbank_solver.kernel.lookahead.entries import lookahead_bytes, step_game, step_plan
from spiderbank_solver.kernel.states import GAVE_UP, PAUSED, WON
from spiderbank_solver.limits import HINT_BUDGET

EVERY_RULE = pytest.mark.parametrize(("deal", "runs"), list(product(DEAL_RULES, RUNS_RULES)))


def player_for(position, budget):
    return Player(load_network(nearest_game(position.rules)), budget)


def followed(position, budget, peek=False):
    """Each position of a game by the top hint, with its chance. Every plan must be legal."""
    player, seen = player_for(position, budget), set()
    while not position.is_won:
        assert position not in seen
        seen.add(position)
        plan, chance = player.plan(position, peek=peek)
        yield position, chance
        if not plan:
            return
        assert sb.replay(position, plan).is_won == (chance == 1)
        position = sb.play(position, plan[0])
    yield position, None


def varied(position, number, nodes=10**9):
    player = player_for(position, 300)
    player.begin(position, number=number + 1)
    while (state := step_game(player.space, nodes)) == PAUSED:
        pass
    line = player.space["line"][: player.space["line_length"]].tolist()
    return decode_moves(line) if state == WON else None


def under(position, **rules):
    return replace(position, rules=replace(position.rules, **rules))


def odd_games(count, deal, runs):
    """Any width, pack and opening; and endgames that are short of cards."""
    for seed in range(count):
        chance = random.Random(seed)
        pack, width = "".join(chance.choices("SSSHDC", k=chance.randint(1, 8))), 2 + seed % 9
        places = chance.choices(range(width), k=chance.choice((1, 6, 13)) * len(pack))
        heights = tuple(map(places.count, range(width)))
        face_down = tuple(chance.choice((0, max(height - 1, 0))) for height in heights)
        rules = Rules(name="odd", heights=heights, face_down=face_down, pack=pack)
        yield our_deal(replace(rules, deal=deal, runs=runs), seed)
        for other in range(4 * seed, 4 * seed + 4):
            yield under(cramped_endgame(other, False), deal=deal, runs=runs)


def test_the_signature():
    """A change of logic also raises the version in `player_name.py`."""
    positions = [position for variant in VARIANTS for position in sample_positions(*variant, 1)]
    found = [
        list(map(str, player_for(position, 2000).plan(position, peek=peek)[0]))
        for position in positions
        for peek in (False, True)
    ]
    found += [list(map(str, varied(sb.deal("spider", 1, 1), k) or ())) for k in range(3)]
    assert zlib.crc32(repr(found).encode()) == 569745165


def test_a_new_network_renames_only_its_own_player(tmp_path, monkeypatch):
    name, shipped = naming.player_name.__wrapped__, naming.data_file
    before = {key: name(rules) for key, rules in READY.items()}
    assert before["spider-1suit"] == "lookahead-2-24df082c"
    (tmp_path / "new.json").write_text(" " + shipped("spider-1suit", "network").read_text())
    files = {"spider-1suit": tmp_path / "new.json"}
    monkeypatch.setattr(naming, "data_file", lambda key, kind: files.get(key) or shipped(key, kind))
    assert [key for key, rules in READY.items() if name(rules) != before[key]] == ["spider-1suit"]


@pytest.mark.parametrize("rules", READY.values(), ids=READY)
def test_plans_never_repeat_a_position_in_a_ready_game(rules):
    for seed, budget in enumerate((200, 300, 500, 1500)):
        assert list(followed(our_deal(rules, seed), budget, peek=seed == 1))


@EVERY_RULE
def test_plans_are_legal_and_give_up_only_without_a_deal(deal, runs):
    wins = 0
    for index, start in enumerate(odd_games(27, deal, runs)):
        *_, (end, _) = followed(start, 200, peek=index % 3 == 0)
        wins += end.is_won
        cards = sum(len(down) + len(up) for down, up in end.columns)
        assert not end.stock or (deal == "strict" and cards < len(end.columns))
        if line := varied(start, index):
            assert sb.replay(start, line).is_won
    assert wins > 30


@EVERY_RULE
def test_the_scorer_lists_every_move_and_plays_as_its_scores_say(deal, runs):
    wins = 0
    for index, start in enumerate(odd_games(27, deal, runs)):
        weights, peek = scorer.scorer_weights(nearest_game(start.rules)), index % 3 == 0
        position, seen = start, set()
        while position not in seen:
            seen.add(position)
            (scores, _), legal = scorer.scores(position, peek=peek), sb.legal_moves(position)
            assert list(scores) == [move for move in legal if not move.is_deal]
            best = max([DEAL, *scores], key=lambda move: scores.get(move, 0))
            if best not in legal:
                break
            position = sb.play(position, best)
        else:
            pytest.fail("the scorer went round in a circle")
        scorer.load(start, peek=peek)
        assert (scorer.play_out(weights) == scorer.FULL_PROGRESS) == position.is_won
        wins += position.is_won
    assert wins > 20


def test_where_runs_stay_plans_are_the_same_with_their_removals():
    removals = 0
    for position, _ in followed(sb.deal("spider", 1, 3, relaxed=True), 300):
        player = player_for(position, 300)
        plan, chance = player.plan(under(position, runs="stay"))
        assert ([move for move in plan if not move.is_removal], chance) == player.plan(position)
        removals += sum(move.is_removal for move in plan)
    assert removals >= 8


@pytest.mark.parametrize(("deal", "removes"), [("strict", False), ("short", True)])
def test_a_finished_run_stays_while_the_table_needs_its_cards(deal, removes):
    spades, hearts = (tuple(rank + suit for rank in "KQJT98765432A") for suit in "SH")
    columns = (sb.Column((), spades), sb.Column((), hearts[:3]), *[sb.Column((), ())] * 5)
    start = replace(sb.deal("spiderette", 2, 1), columns=columns, stock=hearts[3:])
    start = under(start, deal=deal, runs="stay")
    plan, _ = player_for(start, 500).plan(start)
    assert (str(plan[0]) == "1-out", plan[-1]) == (removes, DEAL)
    scores, _ = scorer.scores(start, peek=False)
    assert (scores[sb.parse_move("1-out")] > 0) == removes
    assert scorer.play_out(scorer.scorer_weights("spiderette-2suit")) == scorer.FULL_PROGRESS
    assert list(followed(start, 5000))[-1][0].is_won


def test_plans_depend_on_neither_slices_nor_what_the_memory_held():
    noise = np.random.default_rng(0)
    for position in list(sample_positions("spider", 2, 1))[::3]:
        player = player_for(position, 3000)
        expected, space = player.plan(position), player.space
        network, whole = space["network"].copy(), space.base.view(np.uint8)
        for memory in (whole, player.memory):
            memory[:] = np.frombuffer(noise.bytes(len(memory)), np.uint8)
        space["network"], steps = network, 1
        player.begin(position)
        while step_plan(space, 7) == PAUSED:
            steps += 1
        plan = decode_moves(space["plan"][: space["plan_length"]].tolist())
        assert (plan, space["chance"] / 1000) == expected
        assert steps >= space["nodes"] / 7
    assert varied(sb.deal("spider", 1, 1), 0, nodes=1) == varied(sb.deal("spider", 1, 1), 0)


def test_less_memory_is_a_smaller_budget_and_is_never_overrun():
    assert lookahead_bytes(HINT_BUDGET) <= lookahead_bytes(10**12) < 11 * 10**6
    player, searched = Player(load_network("spider-4suit"), 100_000), []
    positions = sample_positions("spider", 4, 1)
    position = next(p for p in positions if player.plan(p) and player.space["nodes"] > 80_000)
    whole = player.memory
    for size in (0, 5000, 10**6, 2 * 10**6, 5 * 10**6):
        whole[:], player.memory = 7, whole[:size]
        player.begin(position)
        state = step_plan(player.space, 10**9)
        assert state == (GAVE_UP if size <= 5000 else WON)
        assert (whole[size:] == 7).all()
        searched += [player.space["nodes"]] * (state == WON)
    assert searched == sorted(set(searched))


def test_plan_and_chance_ignore_the_hidden_cards():
    for position, _ in list(followed(sb.deal("spider", 4, 3), 300))[::5]:
        columns = tuple(sb.Column(("??",) * len(down), up) for down, up in position.columns)
        masked = replace(position, columns=columns, stock=("??",) * len(position.stock))
        assert player_for(position, 500).plan(position) == player_for(masked, 500).plan(masked)


def test_the_chance_ends_at_the_result_and_foretells_it():
    halfway = {True: [], False: []}
    for seed in range(40):
        *steps, (end, last) = followed(sb.deal("spiderette", 2, seed), 500)
        assert all(0 < chance <= 1 for _, chance in steps)
        assert steps[-1][1] == 1 if end.is_won else last == 0
        halfway[end.is_won].append(next(c for p, c in [*steps, (end, last)] if len(p.stock) < 4))
    won, lost = (sum(halfway[result]) / len(halfway[result]) for result in (True, False))
    assert won > lost + 0.3


def test_varied_players_differ_repeat_themselves_and_really_win():
    start = sb.deal("spider", 1, 2)
    lines = [varied(start, player) for player in range(6)]
    assert lines[::-1] == [varied(start, player) for player in reversed(range(6))]
    wins = {tuple(line) for line in lines if line}
    assert len(wins) >= 4
    assert all(sb.replay(start, line).is_won for line in wins)
    assert [varied(sb.deal("spiderette", 2, 5), player) for player in range(4)] == [None] * 4
