"""The lookahead: its signature, its chance, its varied players, and that it never circles."""

import zlib
from dataclasses import replace

import pytest
from support import VARIANTS, sample_positions

import spiderbank as sb
from spiderbank_solver.kernel.lookahead import host
from spiderbank_solver.kernel.lookahead.name import player_name
from spiderbank_solver.limits import never_stop


def followed(position, budget, peek=False):
    """Each position of a game by the top hint, with its chance."""
    while not position.is_won:
        plan, chance = host.plan_with_chance(position, peek=peek, budget=budget)
        yield position, chance
        if not plan:
            return
        position = sb.play(position, plan[0])
    yield position, None


def varied(position, player):
    return host.play_varied(position, player, budget=300, pause=never_stop)


def test_the_signature():
    """A change of logic also raises the version in `name.py`."""
    positions = [position for variant in VARIANTS for position in sample_positions(*variant, 1)]
    found = [
        (list(map(str, plan)), chance)
        for position in positions
        for peek in (False, True)
        for plan, chance in [host.plan_with_chance(position, peek=peek, budget=2000)]
    ]
    found += [list(map(str, varied(sb.deal("spider", 1, 1), k) or ())) for k in range(3)]
    signature = f"{player_name()} {zlib.crc32(repr(found).encode())}"
    assert signature == "lookahead-1-83859508 1647427545", signature


@pytest.mark.parametrize("variant", VARIANTS)
def test_following_plans_never_repeats_a_position(variant):
    for seed, budget in enumerate((200, 300, 500, 1500)):
        seen = set()
        for position, _ in followed(sb.deal(*variant, seed), budget, peek=seed == 1):
            assert position not in seen
            seen.add(position)


def test_plan_and_chance_ignore_the_hidden_cards():
    for position, _ in list(followed(sb.deal("spider", 4, 3), 300))[::5]:
        columns = tuple(sb.Column(("??",) * len(down), up) for down, up in position.columns)
        masked = replace(position, columns=columns, stock=("??",) * len(position.stock))
        replies = [host.plan_with_chance(p, peek=False, budget=500) for p in (position, masked)]
        assert replies[0] == replies[1]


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
    for line in wins:
        position = start
        for move in line:
            position = sb.play(position, move)
        assert position.is_won


def test_varied_players_lose_a_lost_deal_and_leave_the_hints_alone():
    lost = sb.deal("spiderette", 2, 5)
    before = list(followed(lost, 300))
    assert [varied(lost, player) for player in range(4)] == [None] * 4
    assert list(followed(lost, 300)) == before
