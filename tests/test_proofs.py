"""A false `lost` is the worst fault there can be."""

import json
import random
import zlib
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import accumulate, chain, islice, product

import pytest
from cramped import RULE_PAIRS, cramped_endgame, tiny_game, under, unplayed
from exhaustive import positions_visited, second_opinion
from searches import PROVING, prove, start_proof
from support import ROOT, VARIANTS, VERDICTS, brute_force, sample_positions, small_endgame

import spiderbank as sb
from spiderbank_solver.game.catalog import READY
from spiderbank_solver.game.position import Column, Position
from spiderbank_solver.kernel import states
from spiderbank_solver.kernel.proof.entries import proof_bytes, step_proof
from spiderbank_solver.kernel.proof.search import _PINNING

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
    assert zlib.crc32(repr(found).encode()) == 2320436522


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


# Each is called lost if the rule that it names is cut down.
WON_ONLY_IF_PINNING_KNOWS = {
    "that a card may stay parked through an exit, and its rank is then not narrow": board(
        "AH 4S-2S 9S 8S JS TS 4H 7S-5S", "JH-8H", "KH QH 3H 2H 7H-5H KS QS", "AS"
    ),
    "that a card which peeks bares its home": board(
        "", "7H KS-8S 5S-2S AH 6H", "6S", "KH-8H 5H-2H AS 7S"
    ),
    "that one spare home is enough if it can be moved": board(
        "8H-6H 5S-2S", "QH JS-6S", "", "KH 5H-AH 9H KS QS JH TH AS"
    ),
    "that two spare homes free two runs": board(
        "8C-6C KD-6D 5C 4D 3C-AC 9C", "5D 4C 3D-AD", "KC-TC", ""
    ),
    "that a card may be stuck in a gap that counts as free": board(
        "KC QD-6D 5C-2C AD KH KS-TS 8S AS",
        "QC-TC KD QH-TH 9S 7H 6S-2S 5D-2D",
        "6C",
        "9C-7C 6H 5H 9H 8H 7S",
        "3H-AH 4H AC",
    ),
    "that a card which could leave its gap may not have": board(
        "TH-AH 4S 7S-5S TS-8S", "QC JC KD QH JH KS 3S 2S 4D-2D", "KC QD-5D 4C-2C AD KH QS JS AC AS",
        "TC-5C",
    ),
    "that two gaps reach a third card, once the first has gone back": board(
        "7S-AS KH QH JS TH KS QS JH TS-8S", "9H-AH", "", ""
    ),
    "that both gaps may stay full through an exit": board(
        "KH QD JD TH-3H 2D AD KS-JS AS KD QH JH TD-3D 2H", "TS-2S AH", "", ""
    ),
}  # fmt: skip


@pytest.mark.parametrize("rule", WON_ONLY_IF_PINNING_KNOWS)
def test_the_pinning_game_allows_all_that_a_win_may_need(rule):
    assert verdict(WON_ONLY_IF_PINNING_KNOWS[rule]) == "won"


@pytest.mark.parametrize(
    "seeds", [range(100), pytest.param(range(100, 2500), marks=pytest.mark.slow)]
)
def test_no_smaller_game_loses_a_position_played_backwards_from_a_win(seeds):
    tally = Counter(smaller_games(p, 3000) for seed in seeds for p in unplayed(seed))
    assert tally[states.LOST] == 0
    assert tally[states.GAVE_UP] > max(10 * len(seeds), 20 * tally[states.PAUSED])


def with_two_cards_swapped(position, chance):
    piles = [list(column.up) for column in position.columns]
    (one, i), (other, j) = chance.sample([(p, n) for p in piles for n in range(len(p))], 2)
    one[i], other[j] = other[j], one[i]
    return replace(position, columns=tuple(Column((), tuple(pile)) for pile in piles))


@pytest.mark.parametrize("runs", ["stay", "leave"])
@pytest.mark.slow
def test_the_exhaustive_pass_confirms_losses_that_only_the_pinning_game_finds(runs):
    """With no stock, the rule for deals plays no part."""
    chance, tally = random.Random(1), Counter()
    for position in (p for seed in range(250) for p in 4 * list(unplayed(seed))[-8:]):
        position = under(with_two_cards_swapped(position, chance), runs=runs)
        if smaller_games(position, 3000) == states.LOST and PROVING["pinned"]["count"]:
            tally[second_opinion(position, 100_000, 10**7).verdict] += 1
    assert tally["won"] == 0
    assert tally["lost"] >= 25


def test_the_pinning_game_spares_a_flood_of_hundreds_of_thousands():
    position = board(
        "9D-7D",
        "5C KH 3D 2D AS 7H 6C 5H 4D 3S 2S",
        "TD 9C 3C 2H AC 2C QD JD TH",
        "QH 6S QS 5S",
        "7C",
        "JS 4C 4S 8H AH JH TC KD QC JC TS-8S",
        "KC 8C KS 9H AD 6H 7S 6D 5D 4H 3H",
    )
    assert verdict(position, 1000) == "lost"


def unread_by_its_pattern(position):
    """Prove a loss, then put the position to that proof again, which now remembers it."""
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
    # One node finds a pattern. A loss too quick to be worth one is recalled in two more.
    assert step_proof(PROVING, 3, 1000) == states.LOST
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


def test_no_play_uncovers_a_card_that_the_pinning_game_leaves_out():
    chance, masked_any = random.Random(2), 0
    for position in (p for seed in range(150) for p in 4 * list(unplayed(seed))[-8:]):
        position = with_two_cards_swapped(position, chance)
        if smaller_games(position, 3000) == states.LOST and PROVING["pinned"]["count"]:
            masked = masked_below(position, unread_by_its_pattern(position))
            masked_any += masked.has_unknown_cards
            assert not shows_an_unseen_card(masked, 100), position
    assert masked_any > 20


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
    tally, ample = Counter(), proof_bytes(10**6)
    for seed in range(count):
        position = small_endgame(seed, relaxed)
        # Small losses are rare, so past the first seeds only the claims of one are checked.
        if seed >= 150 and verdict(position, 1000) != "lost":
            continue
        if truth := brute_force(position, 600):
            for two_rows in (False, True):
                assert prove(position, 10**6, ample, two_rows=two_rows).verdict == truth, seed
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


def smaller_games(position, steps):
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
            state = smaller_games(position, 30_000)
            if state == states.PAUSED and PROVING["playing"] == _PINNING:  # counting has ended
                state = smaller_games(position, 10**7)
            tallies[rows][state] += 1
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
