"""Reviewing a played game: the turning point, mistakes, luck, and a win's length."""

import json
import random
from dataclasses import replace

import pytest
from support import brute_force, case_position, run, small_endgame

import spiderbank as sb
from spiderbank_solver.game.rules import why_no_win
from spiderbank_solver.host.hints import masked

EASY = sb.deal("spiderette", 1, 1)
HASTY = "6-4 deal deal deal deal"


def fair_game(start):
    moves = []
    while (reply := sb.hint(start, moves=moves)).status == "playing":
        if reply.hints[0].reason == "no_progress":
            break
        moves.append(reply.hints[0].move)
    return moves


def with_a_detour(start, win):
    """One move of the win made in two, by way of another column."""
    for place, move in enumerate(map(sb.parse_move, win)):
        for stop in range(1, len(start.columns) + 1):
            legs = [sb.Move(move.source, stop, move.count), sb.Move(stop, move.target, move.count)]
            if why_no_win(start, line := [*win[:place], *legs, *win[place + 1 :]]) is None:
                return line
    raise AssertionError("choose a win that has room for a detour")


def test_the_turning_point_is_where_a_brute_force_finds_it():
    exact = 0
    for seed in range(150):
        chance, positions, moves = random.Random(seed), [small_endgame(seed, False)], []
        while len(moves) < 6 and (legal := sb.legal_moves(positions[-1])):
            moves.append(chance.choice(legal))
            positions.append(sb.play(positions[-1], moves[-1]))
        if sb.solve(positions[0]).verdict != "won" or brute_force(positions[-1], 300) != "lost":
            continue
        review = sb.review(positions[0], moves)
        point = review.turning_point
        assert (review.opening, review.verdict, review.status) == ("won", "lost", "lost")
        assert (point.latest, point.move) == (point.earliest, moves[point.earliest - 1])
        assert point.position == positions[point.earliest - 1]
        assert sb.replay(point.position, point.line).is_won
        assert brute_force(positions[point.latest], 3000) != "won"
        assert (
            sb.hint(positions[0], mode="solve", moves=moves).undo == len(moves) + 1 - point.latest
        )
        exact += 1
    assert exact >= 3


def test_with_no_proof_no_move_is_called_losing():
    start = sb.deal("spider", 4, 2)
    win = sb.solve(start, shorten=1).solution.split()
    review = sb.review(start, [*win[:3], "deal"], solution=win, budget=8)
    point = review.turning_point
    assert (review.status, review.verdict) == ("playing", "unknown")
    assert (point.earliest, point.latest, point.move) == (4, None, None)
    assert point.line.split() == win[3:]


def test_there_is_no_turning_point_without_a_turn():
    assert (going := sb.review(EASY, "6-4")).verdict == going.opening == "won"
    lost = sb.review(sb.deal("spiderette", 4, 5), "deal")
    assert (lost.opening, lost.verdict) == ("lost", "lost")
    assert going.turning_point is lost.turning_point is None
    assert sb.review(case_position("too-few-cards-to-deal"), []).opening == "lost"


def test_a_hasty_deal_is_a_mistake_with_the_hint_as_the_better_move():
    review = sb.review(EASY, HASTY)
    costs = [mistake.cost for mistake in review.mistakes]
    assert len(review.chances) == 6
    assert costs
    assert costs == sorted(costs, reverse=True)
    for mistake in review.mistakes:
        assert str(mistake.move) == "deal"
        assert mistake.better == sb.hint(EASY, moves=HASTY.split()[: mistake.number - 1]).hints[0]


def test_the_fair_half_depends_on_no_card_that_was_never_seen():
    moves = ["6-4", "deal", "deal"]
    left = [len(column.down) for column in sb.replay(EASY, moves).columns]
    columns = [
        sb.Column(("??",) * hidden + down[hidden:], up)
        for (down, up), hidden in zip(EASY.columns, left, strict=True)
    ]
    seen = replace(EASY, columns=tuple(columns), stock=EASY.stock[:14] + masked(EASY).stock[14:])
    blind, full = sb.review(seen, moves), sb.review(EASY, moves)
    assert blind.mistakes
    assert (blind.chances, blind.mistakes) == (full.chances, full.mistakes)
    assert (blind.bad_luck, blind.verdict, blind.turning_point) == (full.bad_luck, "unknown", None)


def test_a_game_lost_by_the_hints_is_bad_luck_and_no_mistake():
    starts = (sb.deal("spiderette", 1, seed) for seed in range(2, 30))
    games = ((start, fair_game(start)) for start in starts)
    start, moves = next(game for game in games if not sb.replay(*game).is_won)
    review = sb.review(start, moves)
    assert (review.mistakes, review.win) == ((), None)
    assert review.bad_luck
    for remark in review.bad_luck:
        before, after = (sb.replay(start, moves[: remark.number - back]) for back in (1, 0))
        turns = [len(c.down) for c in before.columns] != [len(c.down) for c in after.columns]
        assert turns or remark.move.is_deal


@pytest.mark.parametrize("rules", [None, {"runs": "stay"}])
def test_a_win_is_set_against_par_and_its_own_line_shortened(rules, tmp_path):
    start = sb.deal("spiderette", 1, 1, rules=rules)
    moves = with_a_detour(start, sb.solve(start, shorten=1).solution.split())
    game, review = sb.Game(start), sb.review(start, moves)
    for move in moves:
        game.play(move)
    (made,) = sb.generate("spiderette", 1, rules=rules, count=1, playtest=True, out=tmp_path)
    (entry,) = made.bank.deals
    assert (review.win.score, review.chances[-1]) == (game.score, 1)
    assert (review.win.par, review.win.par_moves) == (entry.par, len(entry.fair_solution.split()))
    assert sb.replay(start, review.win.shortened).is_won
    assert len(review.win.shortened.split()) < len(moves)


def test_an_uncalibrated_game_has_mistakes_but_no_chances():
    start = sb.deal("wisp", 1, 1)
    review = sb.review(start, ["deal"] * 5)
    assert review.chances is None
    assert {mistake.cost for mistake in review.mistakes} == {None}


def test_it_reports_progress_and_can_be_cancelled():
    shares = []
    sb.review(EASY, HASTY, progress=shares.append)
    assert shares == sorted(shares)
    assert shares[0] < 0.1 < 0.8 < shares[-1] <= 1
    with pytest.raises(ZeroDivisionError):
        sb.review(EASY, HASTY, progress=lambda share: 1 / (share < 0.3))


def test_the_command_and_the_filter_read_a_log(tmp_path):
    expected, log = sb.review(EASY, HASTY).to_dict(), tmp_path / "game.log"
    log.write_text("4-5\nrestart\n5-3\n1-6\nundo\n" + "deal\n" * 4)
    game = "review --game spiderette --suits 1 --seed 1 --first-column 0"
    assert json.loads(run(f"{game} --json --moves-from", log).stdout) == expected
    request = EASY.to_dict() | {"id": 7, "moves": HASTY.split()}
    assert json.loads(run("review -", stdin=json.dumps(request)).stdout) == {"id": 7} | expected
    report = run(f"{game} --moves-from", log, "--plot", tmp_path / "chance.svg").stdout
    assert f"move {expected['turning_point']['latest']}, deal, lost it" in str(report)
    assert "where it was lost" in (tmp_path / "chance.svg").read_text()
    assert "give the moves" in run(game, code=2).stderr
