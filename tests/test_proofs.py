"""A false `lost` is the worst fault there can be."""

import json
import random
import zlib
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import accumulate, chain, islice, product

import pytest
from cramped import RULE_PAIRS, cramped_endgame, tiny_game
from exhaustive import positions_visited, second_opinion
from searches import PROVING, prove, start_proof
from support import ROOT, VARIANTS, VERDICTS, brute_force, sample_positions, small_endgame

import spiderbank as sb
from spiderbank_solver.game.catalog import READY
from spiderbank_solver.game.position import Column, Position
from spiderbank_solver.kernel import states
from spiderbank_solver.kernel.proof.entries import step_proof

ENDGAMES = json.loads((ROOT / "tests/cases/endgames.json").read_text(encoding="utf-8"))
KNOWN_LOST = [(int(n), seed) for n, seeds in VERDICTS["lost_by_suits"].items() for seed in seeds]


def verdict(position, budget=10**6, *, two_rows=False):
    return prove(position, budget, two_rows=two_rows).verdict


def along(position, line):
    return accumulate(line, sb.play, initial=position)


def board(*columns, stock="", relaxed=False):
    """A column is its cards, with a bar after any that are face down. KS-9S is a run."""

    def cards(text):
        ranks, listed = "KQJT98765432A", []
        for word in text.split():
            run = "-" in word and ranks[ranks.index(word[0]) : ranks.index(word[3]) + 1]
            listed += [rank + word[1] for rank in run] if run else [word]
        return tuple(listed)

    piles = tuple(Column(*map(cards, column.rpartition("|")[::2])) for column in columns)
    return Position(game="spiderette", suits=2, columns=piles, stock=cards(stock), relaxed=relaxed)


def test_the_signature():
    """A change to the proof updates this number, on purpose."""
    positions = [position for variant in VARIANTS for position in sample_positions(*variant, 1)]
    positions += [sb.deal("spiderette", 4, seed) for seed in (5, 6, 29, 258)]
    findings = [prove(position, 20_000) for position in positions]
    findings.append(prove(sb.deal("spiderette", 4, 145), 10**6, 2 * 10**7))
    found = [(f.line and list(map(str, f.line)), f.verdict, f.nodes) for f in findings]
    assert zlib.crc32(repr(found).encode()) == 3477870936


@pytest.mark.parametrize(("deal", "runs"), RULE_PAIRS)
@pytest.mark.parametrize(
    "seeds", [range(300), pytest.param(range(300, 2000), marks=pytest.mark.slow)]
)
def test_verdicts_match_the_exhaustive_pass_on_cramped_endgames(seeds, deal, runs):
    tally = Counter()
    for seed in seeds:
        position = cramped_endgame(seed, deal, runs)
        truth = second_opinion(position, 20_000, 10**6).verdict
        for two_rows in (False, True) if truth != "unknown" else ():
            found = verdict(position, 50_000, two_rows=two_rows)
            # The pass is the better at finding wins, but the proof must reach each of its losses.
            assert found == truth or (found, truth) == ("unknown", "won"), seed
            tally[found] += 1
    assert min(tally["won"], tally["lost"]) > max(len(seeds) // 4, 20 * tally["unknown"])


WON_ONLY_THANKS_TO = {
    "the foot of a run leaving without its head": board(
        "KS QS KS-9S 4S-AS 7S-5S", "", "8S-6S | 5S 4S AS JS-8S 3S 2S"
    ),
    "a clear from a King that has no gap, and one from a loose King": board(
        "8S 7S | 6S-4S KS-TS TS 9S 7S-AS", "", "3S 2S | AS 9S 8S KS-JS"
    ),
    "a dealt card joining its run": board("", "KS TS-5S", "3S 2S | AS QS", stock="4S JS"),
    "a card taking its run along": board("", "TS KS 9S | 8S-AS QS JS", ""),
    "a card dealt into a gap": board(
        "JS-3S KS QS 2S AS", "", "5S 4S | 3S 2S QS-7S", stock="KS AS 6S", relaxed=True
    ),
    "a relaxed deal with fewer cards than gaps": board(
        "", "", "", "", "KS-JS", stock="TS-AS", relaxed=True
    ),
}


@pytest.mark.parametrize("step", WON_ONLY_THANKS_TO)
def test_the_counting_game_has_each_step_that_a_win_may_need(step):
    assert verdict(WON_ONLY_THANKS_TO[step], two_rows=True) == "won"


def unread_by_its_pattern(position):
    """Prove a loss, then put the position to that proof again, which now has a pattern for it."""
    start_proof(position, two_rows=False)
    piles, unread = PROVING["child"].copy(), PROVING["floods"][0]["unread"]
    untouched = unread.copy()
    if step_proof(PROVING, 3000, 3000) != states.LOST:
        return None
    PROVING["child"], unread[:] = piles, untouched
    PROVING["state"], PROVING["nodes"], PROVING["uncounted"], PROVING["child_row"] = (
        states.PAUSED,
        0,
        0,
        0,
    )
    assert step_proof(PROVING, 1, 1000) == states.LOST
    return unread.tolist()


def masked_below(position, unread_layers):
    """Where only the table is unread, a card is slipped in beneath the column."""
    columns = []
    for (down, up), unread in zip(position.columns, unread_layers, strict=False):
        cards = down + up
        heads = [n for n in range(len(cards)) if n <= len(down) or not in_suit(*cards[n - 1 :][:2])]
        read = heads[unread - 1] if unread else 0
        hidden = max(len(down), read)
        columns.append(Column(("??",) * min(unread, 1) + cards[read:hidden], cards[hidden:]))
    return replace(position, columns=tuple(columns))


def in_suit(lower, upper):
    return lower[1] == upper[1] and lower[0] + upper[0] in "KQJT98765432A"


@pytest.mark.parametrize(("deal", "runs"), RULE_PAIRS)
@pytest.mark.slow
def test_no_play_uncovers_a_card_that_a_pattern_leaves_out(deal, runs):
    masked_any = 0
    for seed, game in product(range(1200), (cramped_endgame, tiny_game)):
        position = game(seed, deal, runs)
        if unread := unread_by_its_pattern(position):
            masked = masked_below(position, unread)
            masked_any += masked.has_unknown_cards
            assert not shows_an_unseen_card(masked, 40), seed
    assert masked_any > 100


def shows_an_unseen_card(position, limit):
    queue, seen = [position], {position}
    for reached in islice(queue, limit):
        for child in (sb.play(reached, move) for move in sb.legal_moves(reached)):
            if any("??" in column.up for column in child.columns):
                return True
            if child not in seen:
                seen.add(child)
                queue.append(child)
    return False


@pytest.mark.parametrize(("relaxed", "count"), [(False, 1000), (True, 6000)])
@pytest.mark.slow
def test_spiderette_endgames_match_brute_force(relaxed, count):
    tally = Counter()
    for seed in range(count):
        position = small_endgame(seed, relaxed)
        # Small losses are rare, so past the first seeds only the claims of one are checked.
        if seed >= 150 and verdict(position, 1000) != "lost":
            continue
        if truth := brute_force(position, 600):
            assert verdict(position) == verdict(position, two_rows=True) == truth, seed
            assert second_opinion(position, 10**6).verdict == truth, seed
            assert sb.solve(position).verdict == truth, seed
            tally[truth] += 1
    assert min(tally["won"], tally["lost"]) >= 15, tally


def shipped_lines(key, deals):
    bank = sb.shipped_bank(READY[key].name, READY[key].suits)
    return [list(along(bank.position(e), e.solution.split()))[:-1] for e in bank.deals[deals]]


@pytest.mark.parametrize("key", READY)
def test_no_position_on_a_winning_line_is_called_lost(key):
    for line in shipped_lines(key, slice(3)):
        verdicts = [verdict(position, 2000) for position in line]
        assert "lost" not in verdicts
        assert verdicts[-5:] == ["won"] * 5


def first_counting_game(position, steps):
    """LOST; GAVE_UP if it ended with no proof, so that a flood opened; or PAUSED after all."""
    start_proof(position, two_rows=True)
    while (state := step_proof(PROVING, steps, 100)) == states.PAUSED and not PROVING["depth"]:
        pass
    if state == states.LOST:
        return state
    return states.GAVE_UP if PROVING["depth"] else states.PAUSED


@pytest.mark.parametrize("key", READY)
@pytest.mark.slow
def test_the_counting_game_ends_without_a_loss_along_shipped_solutions(key):
    """It is asked wherever two rows of stock or fewer are left. A pause shows nothing."""
    tallies = defaultdict(Counter)
    for position in chain(*shipped_lines(key, slice(100))):
        if (rows := -(-len(position.stock) // len(position.columns))) <= 2:
            tallies[rows][first_counting_game(position, 30_000)] += 1
    assert tallies[0].total() > 1000
    for rows, tally in tallies.items():
        assert tally[states.LOST] == 0
        assert tally[states.GAVE_UP] >= (1, 0.9, 0.6)[rows] * tally.total(), (rows, tally)


def dealt_after_careless_play(seed, deal, runs):
    """Four-suit Spider with all its cards, and one deal left or none."""
    chance = random.Random(seed)
    position = sb.deal("spider", 4, seed, rules={"deal": deal, "runs": runs})
    while len(position.stock) > 10 * (seed % 2):
        moves = sb.legal_moves(position)
        may_deal = moves[-1].is_deal and chance.random() < 0.2
        position = sb.play(position, moves[-1] if may_deal else chance.choice(moves))
    return position


@pytest.mark.parametrize(("deal", "runs"), RULE_PAIRS)
@pytest.mark.slow
def test_the_exhaustive_pass_confirms_losses_of_full_spider_size(deal, runs):
    first, visited = 100 * RULE_PAIRS.index((deal, runs)), []
    for seed in range(first, first + 30):
        position = dealt_after_careless_play(seed, deal, runs)
        if verdict(position, 50_000) == "lost":
            second = second_opinion(position, 500_000).verdict
            assert second != "won", seed
            visited += [positions_visited()] * (second == "lost")
    assert len(visited) >= 4
    assert max(visited) > 10_000


def test_the_exhaustive_pass_confirms_simple_simons_losses():
    deals = (sb.deal("simple-simon", 4, seed, numbering="pysol") for seed in range(1, 301))
    lost = [position for position in deals if verdict(position, 20_000) == "lost"]
    tally = Counter(second_opinion(position, 500_000).verdict for position in lost)
    assert tally["won"] == 0
    assert tally["lost"] >= 14


@pytest.mark.parametrize(("suits", "seed"), KNOWN_LOST)
def test_known_lost_deals_are_proved_lost(suits, seed):
    assert prove(sb.deal("spiderette", suits, seed), 10**8, 10**8).verdict == "lost"


@pytest.mark.slow
def test_the_exhaustive_pass_agrees_with_the_known_losses_that_it_reaches_quickly():
    deals = (sb.deal("spiderette", *known) for known in KNOWN_LOST)
    tally = Counter(second_opinion(position, 10**6).verdict for position in deals)
    assert tally["won"] == 0
    assert tally["lost"] >= 25


@pytest.mark.parametrize(("seed", "positions"), VERDICTS["reachable_positions_4_suits"].items())
def test_the_exhaustive_pass_visits_exactly_the_reachable_positions(seed, positions):
    assert second_opinion(sb.deal("spiderette", 4, int(seed)), 10**6).verdict == "lost"
    assert positions_visited() == positions


def test_a_tiny_lost_deal_is_proved_early():
    found = sb.solve(sb.deal("spiderette", 4, 5))
    assert found.verdict == "lost"
    assert found.nodes < 10_000


def test_most_hard_endgames_are_settled_in_few_nodes():
    results = (sb.solve(sb.parse_position(case["position"]), budget=50_000) for case in ENDGAMES)
    assert sum(result.verdict != "unknown" for result in results) >= 33


def test_a_full_store_or_a_spent_budget_proves_nothing():
    position = sb.deal("spiderette", 4, 145)
    for store_bytes in (0, 9_999, 10_000, 50_000):
        assert prove(position, 10**7, store_bytes).verdict == "unknown"
    needed = prove(position, 10**7, 10**8)
    assert prove(position, needed.nodes, 10**8) == needed
    assert needed.verdict == "lost"
    short = prove(position, needed.nodes - 1, 10**8)
    assert (short.verdict, short.nodes) == ("unknown", needed.nodes - 1)


@pytest.mark.parametrize("store_bytes", [25_000, 60_000])
def test_a_small_store_never_changes_a_verdict(store_bytes):
    tally = Counter()
    for position in (cramped_endgame(seed, *RULE_PAIRS[seed % 6]) for seed in range(300)):
        found = prove(position, 50_000, store_bytes).verdict
        tally[found] += 1
        assert found in ("unknown", verdict(position))
    assert len(tally) == 3


@pytest.mark.parametrize("seed", [6, 29, 100_597])
def test_pauses_change_nothing(seed):
    position = sb.deal("spiderette", 4, seed)
    assert prove(position, slice_nodes=7) == prove(position)


def test_a_proof_holds_whatever_the_unseen_cards_are():
    tally = Counter()
    for seed in range(1500):
        position = cramped_endgame(seed, *RULE_PAIRS[seed % 6])
        columns = tuple(Column(("??",) * len(down), up) for down, up in position.columns)
        masked = replace(position, columns=columns, stock=("??",) * len(position.stock))
        if masked != position:
            found = verdict(masked, 20_000)
            tally[found] += 1
            assert found == "unknown" or found == verdict(position) == "lost", seed
    assert min(tally["lost"], tally["unknown"]) >= 30


def test_an_unseen_card_that_might_be_part_of_a_run_proves_nothing():
    assert verdict(board("KS-9S 8H 7S", "AS", "2H")) == "lost"
    assert verdict(board("KS-9S ?? 7S", "AS", "2H")) == "unknown"
