import dataclasses
import json
import random

import pytest
from support import (
    ROOT,
    RULE_CASES,
    VARIANTS,
    brute_force,
    case_position,
    run,
    sample_positions,
    small_endgame,
)

import spiderbank as sb
from spiderbank_solver.host.hints import masked
from spiderbank_solver.interface.structs import REASON_OF_DETAIL

SETTINGS = [(mode, budget) for mode in ("fair", "peek") for budget in (0, 600)]


def run_length(cards):
    run = [rank + cards[-1][1] for rank in "KQJT98765432A"]
    run = run[: run.index(cards[-1]) + 1]
    return max(count for count in range(1, len(run) + 1) if list(cards[-count:]) == run[-count:])


def follow(position, mode, budget):
    """Play the top hint to the end, checking on the way for each fault that players report."""
    seen = set()
    while True:
        assert position not in seen
        seen.add(position)
        reply = sb.hint(position, mode=mode, budget=budget)
        cards = sum(len(down + up) for down, up in position.columns)
        can_go_on = position.stock and (position.relaxed or cards >= len(position.columns))
        if reply.status != "playing" or reply.hints[0].reason == "no_progress":
            assert not can_go_on
            return position
        assert not reply.hints[0].loses
        position = sb.play(position, reply.hints[0].move)


@pytest.mark.parametrize(("mode", "budget"), SETTINGS)
@pytest.mark.parametrize("variant", VARIANTS)
def test_following_hints_never_circles_and_is_what_rates_measures(variant, mode, budget):
    for seed in range(1, 5):
        relaxed = seed == 4
        end = follow(sb.deal(*variant, seed, relaxed=relaxed), mode, budget)
        settings = {"start_seed": seed, "relaxed": relaxed, "player": mode, "hint_budget": budget}
        assert sb.rates(*variant, deals=1, budget=0, **settings)[0].player_won == end.is_won


@pytest.mark.parametrize(("mode", "budget"), SETTINGS)
def test_following_hints_through_awkward_endgames(mode, budget):
    starts = [*map(case_position, RULE_CASES), *(small_endgame(n, n % 3 == 0) for n in range(90))]
    assert sum(follow(start, mode, budget).is_won for start in starts) > 20


@pytest.mark.parametrize("budget", [0, None])
def test_a_run_is_split_to_fill_the_table_and_deal(budget):
    position, reasons = case_position("split-runs-to-deal"), []
    while "deal" not in reasons:
        top = sb.hint(position, budget=budget).hints[0]
        reasons.append(top.reason)
        position = sb.play(position, top.move)
    assert reasons[-2:] == ["fills_to_deal", "deal"]


@pytest.mark.parametrize(("mode", "budget"), [*SETTINGS, ("solve", None)])
def test_a_clear_that_leaves_too_few_cards_is_flagged(mode, budget):
    hints = sb.hint(case_position("finishing-a-run-loses"), mode=mode, budget=budget).hints
    (clear,) = (hint for hint in hints if str(hint.move) == "3-2")
    assert (clear.reason, clear.loses) == ("no_progress", True)
    assert clear is not hints[0]


def test_a_dead_game_is_lost_if_proved_and_otherwise_without_progress():
    shuttle = case_position("only-a-shuttle")
    bare = sb.hint(follow(shuttle, "fair", 0), budget=0)
    assert (bare.status, bare.hints[0].reason) == ("playing", "no_progress")
    for mode in ("fair", "peek", "solve"):
        assert sb.hint(shuttle, mode=mode).status == "lost"
        assert sb.hint(case_position("too-few-cards-to-deal"), mode=mode, budget=0).status == "lost"


@pytest.mark.parametrize("mode", ["fair", "peek", "solve"])
def test_what_a_hint_calls_lost_is_lost(mode):
    flagged = 0
    for position in (small_endgame(seed, seed % 2 == 0) for seed in range(80)):
        reply = sb.hint(position, mode=mode)
        losers = [sb.play(position, hint.move) for hint in reply.hints if hint.loses]
        for loser in losers[:3] + [position] * (reply.status == "lost"):
            truth = brute_force(loser, 400)
            assert truth != "won"
            flagged += truth == "lost"
    assert flagged > 0


@pytest.mark.parametrize("variant", VARIANTS)
def test_fair_hints_rank_every_move_and_ignore_hidden_cards(variant):
    chance = random.Random(1)
    for position in sample_positions(*variant, 1):
        reply = sb.hint(position, budget=2000)
        assert sorted(str(h.move) for h in reply.hints) == sorted(
            map(str, sb.legal_moves(position))
        )
        assert [h.score for h in reply.hints] == sorted(
            (h.score for h in reply.hints), reverse=True
        )
        hidden = [*position.stock, *(card for down, _ in position.columns for card in down)]
        chance.shuffle(hidden)
        columns = [
            sb.Column(tuple(hidden.pop() for _ in down), up) for down, up in position.columns
        ]
        shuffled = dataclasses.replace(position, columns=tuple(columns), stock=tuple(hidden))
        assert sb.hint(shuffled, budget=2000) == reply == sb.hint(masked(position), budget=2000)


def test_only_a_fair_search_gives_a_chance():
    easy, hard = sb.deal("spider", 1, 1), sb.deal("spiderette", 4, 1)
    assert 0 < sb.hint(hard).chance < sb.hint(easy).chance < 1
    assert sb.hint(case_position("only-a-shuttle")).to_dict()["chance"] == 0
    assert sb.hint(easy, moves=sb.solve(easy).solution).chance == 1
    for options in ({"mode": "peek"}, {"mode": "solve"}, {"budget": 0}):
        assert "chance" not in sb.hint(easy, **options).to_dict()


def test_a_hint_tells_a_front_end_what_to_highlight():
    position = sb.deal("spiderette", 1, 1)
    for mode, text in (
        ("fair", "Turns over a hidden card"),
        ("peek", "Turns over the king of spades"),
    ):
        reply = json.loads(
            run(f"hint - --mode {mode} --budget 0", stdin=json.dumps(position.to_dict())).stdout
        )
        (hint,) = (hint for hint in reply["hints"] if hint["move"] == "6-4")
        assert reply["used_hidden_cards"] == (mode == "peek")
        assert (hint["from"], hint["to"], hint["count"], hint["cards"]) == (6, 4, 1, ["8S"])
        assert (hint["reason"], hint["effects"], hint["text"]) == (
            "turns_card",
            ["turns_card"],
            text,
        )


def test_solve_mode_says_what_it_lacks():
    with pytest.raises(sb.InputError, match="1 face down in column 2"):
        sb.hint(masked(sb.deal("spiderette", 1, 1)), mode="solve")


@pytest.mark.parametrize("budget", [0, 600])
def test_peek_uses_the_face_down_cards_that_are_known(budget):
    position = sb.deal("spiderette", 1, 1)
    columns = list(masked(position).columns)
    columns[5] = sb.Column((*columns[5].down[1:], position.columns[5].down[-1]), columns[5].up)
    reply = sb.hint(
        dataclasses.replace(position, columns=tuple(columns)), mode="peek", budget=budget
    )
    turned = {(h.move.source, h.turned) for h in reply.hints if h.detail == "turns_card"}
    assert (6, "KS") in turned
    assert {card for source, card in turned if source != 6} == {None}
    for position in sample_positions("spider", 2, 1):
        if len({card for down, _ in position.columns for card in down}) > 1:  # else they are known
            blind = sb.hint(masked(position), mode="peek", budget=budget)
            assert blind.hints == sb.hint(position, budget=budget).hints


def test_a_hints_fields_are_the_facts_of_its_move():
    details = set()
    for position in [*sample_positions("spider", 2, 3, 3), *map(case_position, RULE_CASES)]:
        for hint in sb.hint(position, mode="peek", budget=600).hints:
            details.add(hint.detail)
            move, after = hint.move, sb.play(position, hint.move)
            source, target = after.columns[move.source - 1].up, after.columns[move.target - 1].up
            assert bool(hint.plan) == (hint.reason == "prepares")
            if hint.detail in ("turns_card", "uncovers_card"):
                assert (hint.turned or hint.uncovered) == source[-1]
            if hint.detail == "builds_suit":
                assert run_length(target) == hint.run_length
                assert target[-1][1] == hint.run_suit
            if hint.detail == "moves_onto":
                assert hint.onto == target[-hint.move.count - 1]
            if hint.detail == "deal":
                assert hint.dealt == len(position.stock) - len(after.stock)
            if hint.detail == "prepares_goal":
                assert (hint.plan[0], len(hint.plan)) == (move, hint.goal_moves)
                before = sb.replay(position, hint.plan[:-1])
                (last,) = (h for h in sb.hint(before, budget=0).hints if h.move == hint.plan[-1])
                assert hint.goal in (*last.effects, "builds_suit")
    assert details >= {"turns_card", "uncovers_card", "builds_suit", "prepares_goal", "deal"}
    manual = (ROOT / "docs" / "hints.md").read_text(encoding="utf-8")
    assert all(
        f"| `{reason}` | `{detail}` |" in manual for detail, reason in REASON_OF_DETAIL.items()
    )


def test_moves_that_turn_an_unknown_card_are_refused():
    with pytest.raises(sb.InputError, match="turn up a"):
        sb.hint(masked(sb.deal("spiderette", 1, 1)), moves="6-4")


def test_passing_the_line_back_wins_with_no_more_search():
    position = sb.deal("spider", 4, 2)
    reply = sb.hint(position, mode="solve")
    while reply.status == "playing":
        first, *rest = reply.line.split()
        assert (reply.verdict, str(reply.hints[0].move)) == ("won", first)
        position = sb.play(position, first)
        reply = sb.hint(position, mode="solve", line=rest, budget=1)
    assert position.is_won


@pytest.mark.parametrize(("game", "seed"), [("spider", 100_002), ("spiderette", 100_006)])
@pytest.mark.slow
def test_solve_hints_without_the_line_do_not_undo_each_other(game, seed):
    assert follow(sb.deal(game, 4, seed), "solve", None).is_won


def test_a_stale_line_is_not_trusted():
    position = sb.deal("spiderette", 1, 1)
    assert sb.hint(position, mode="solve", line="deal deal") == sb.hint(position, mode="solve")


def test_solve_falls_back_to_peek_and_says_so():
    position = sb.deal("spider", 4, 2)
    reply = sb.hint(position, mode="solve", budget=10)
    assert (reply.status, reply.verdict, reply.mode, reply.line) == (
        "playing",
        "unknown",
        "peek",
        None,
    )
    assert reply.hints == sb.hint(position, mode="peek").hints
    assert "ran out" in reply.message


def test_undo_goes_back_to_the_last_winnable_position():
    start = case_position("finishing-a-run-loses")
    after = sb.play(start, "3-2")
    moves = ["3-2", sb.legal_moves(after)[0]]
    reply = sb.hint(start, mode="solve", moves=moves)
    assert (reply.status, reply.undo) == ("lost", 2)
    assert "Undo 2 moves" in reply.message
    assert sb.replay(start, reply.undo_line).is_won


@pytest.mark.parametrize("seed", [23, 34, 45])
def test_a_known_win_always_gives_an_undo(seed):
    (entry,) = (e for e in sb.shipped_bank("spiderette", 4).deals if e.seed == seed)
    start, moves = sb.deal("spiderette", 4, seed), ["deal"] * 4
    reply = sb.hint(start, mode="solve", moves=moves, solution=entry.solution, budget=20_000)
    assert reply.undo
    assert sb.replay(sb.replay(start, moves[: -reply.undo]), reply.undo_line).is_won


def test_with_no_known_win_the_opening_gets_the_whole_budget():
    start = sb.deal("spiderette", 4, 1)
    reply = sb.hint(start, mode="solve", moves=["deal"] * 4, budget=sb.solve(start).nodes + 1)
    assert reply.undo == 4


def test_hints_follow_a_known_win_and_pass_over_a_false_one():
    start = sb.deal("spider", 4, 2)
    win = sb.solve(start, shorten=1).solution.split()
    reply = sb.hint(start, mode="solve", moves=win[:5], solution=win, budget=1)
    assert reply.line.split() == win[5:]
    reply = sb.hint(start, mode="solve", moves=win[:5], solution=win[:-1], budget=1)
    assert (reply.verdict, reply.undo) == ("unknown", None)


def test_best_destination_prefers_own_suit_then_any_card_then_a_gap():
    def best(*tops):
        columns = [{"down": [], "up": [top] if top else []} for top in ("5H", *tops)]
        columns += [{"down": ["??"] * (51 - sum(map(bool, ("5H", *tops)))), "up": ["KS"]}]
        data = {"game": "spiderette", "suits": 4, "columns": columns, "stock": []}
        return str(sb.best_destination(sb.parse_position(data), 1))

    assert best("", "6S", "6H", "9C", "9D") == "1-4"
    assert best("", "6S", "7H", "9C", "9D") == "1-3"
    assert best("", "7S", "7H", "9C", "9D") == "1-2"
    assert best("2C", "7S", "7H", "9C", "9D") == "None"
