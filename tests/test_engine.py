"""The browser's engine, held equal to Python in Node."""

import gzip
import shutil
import subprocess
import sys

import pytest
from kit_support import KIT, assert_equal_to_python, kit
from support import (
    ROOT,
    RULE_CASES,
    VARIANTS,
    case_position,
    program,
    sample_positions,
    small_endgame,
)

import spiderbank as sb
from spiderbank_solver.host.hints import masked

sys.path.append(str(ROOT / "scripts"))
import engine_files

UNSETTLED = sb.deal("spiderette", 4, 101).to_dict()
"""No search ends on it soon."""


def test_the_built_files_are_not_stale():
    built = {path.name: path.read_bytes() for path in engine_files.BUILT.iterdir()}
    del built[engine_files.MODULE]  # it loads only if its stamp is the one in layout.js
    unpacked = {n: gzip.decompress(b) if n.endswith(".bin") else b for n, b in built.items()}
    wanted = engine_files.contents()
    stale = [name for name in unpacked | wanted if unpacked.get(name) != wanted.get(name)]
    assert not stale, "run scripts/python scripts/build_engine.py"


@pytest.mark.slow
def test_the_build_gives_a_working_engine(tmp_path):
    program("wasm-ld")
    shutil.copytree(KIT, tmp_path / "kit", ignore=shutil.ignore_patterns("built"))
    (tmp_path / "package.json").write_text('{"type": "module"}')
    script, out = ROOT / "scripts" / "build_engine.py", tmp_path / "kit" / "engine" / "built"
    subprocess.run([sys.executable, script, "--out", out], check=True)
    calls = [("hint", sb.deal("spider", 4, 1), {"mode": mode}) for mode in ("fair", "solve")]
    assert_equal_to_python([*calls, ("solve", sb.deal("spiderette", 2, 5), {})], tmp_path / "kit")


def test_fair_and_peek_hints_are_equal():
    positions = [p for variant in VARIANTS for p in sample_positions(*variant, 1, every=15)]
    positions += [
        *map(case_position, RULE_CASES),
        *(small_endgame(n, n % 2 == 0) for n in range(30)),
    ]
    settings = [{}, {"mode": "peek", "budget": 3000}, {"budget": 0}, {"budget": 1}]
    calls = [("hint", p, options) for p in positions for options in settings]
    calls += [("hint", masked(p), {"mode": "peek", "budget": 500}) for p in positions]
    assert {reply["status"] for reply in assert_equal_to_python(calls)} >= {"playing", "lost"}


@pytest.mark.slow
def test_solves_are_equal():
    calls = [
        (
            "solve",
            sb.deal(*variant, seed, relaxed=seed == 1),
            {"budget": 100_000, "shorten": seed % 3},
        )
        for variant in VARIANTS
        for seed in (0, 1, 5)
    ]
    calls += [("solve", small_endgame(n, n % 2 == 0), {"shorten": n % 3}) for n in range(40)]
    calls += [("solve", sb.deal("spider", 4, 1), {"budget": 1})]
    calls += [("solve", sb.deal("spiderette", 1, 1), {"shorten": 3})]
    verdicts = {reply["verdict"] for reply in assert_equal_to_python(calls)}
    assert verdicts == {"won", "lost", "unknown"}


def test_solve_hints_are_equal_with_their_undo():
    calls = [("hint", small_endgame(n, n % 2 == 0), {"mode": "solve"}) for n in range(20)]
    for variant in VARIANTS:
        bank = sb.shipped_bank(*variant)
        start, win = bank.position(bank.deals[0]), bank.deals[0].solution
        rash = ["deal"] * -(-len(start.stock) // len(start.columns))
        for options in (
            {"moves": rash, "budget": 20_000},
            {"moves": rash, "budget": 0, "solution": win},
            {"moves": win.split()[:-20]},
            {"moves": win.split()[:9], "solution": win, "line": "deal"},
            {"moves": win},
            {"line": win},
        ):
            calls.append(("hint", start, {"mode": "solve"} | options))
    replies = assert_equal_to_python(calls)
    assert {r["verdict"] for r in replies if "undo" in r} == {"lost", "unknown"}


def test_reviews_are_equal():
    calls = []
    for game, rules in (("spiderette", {}), ("wisp", {"runs": "stay", "deal": "short"})):
        start = sb.deal(game, 1, 1, rules=rules)
        rash = ["deal"] * -(-len(start.stock) // len(start.columns))
        calls += [
            ("review", start, {"moves": sb.solve(start).solution}),
            ("review", start, {"moves": rash, "budget": 50_000}),
            ("review", masked(start), {"moves": []}),
        ]
    replies = assert_equal_to_python(calls)
    assert all(any(reply[key] for reply in replies) for key in ("win", "turning_point", "mistakes"))


def test_a_review_reports_progress_and_can_be_aborted():
    bank = sb.shipped_bank("spider", 4)
    start, win = bank.position(bank.deals[0]), bank.deals[0].solution
    ((outcome, shares),) = kit([["reviewProgress", start.to_dict(), win]])
    assert (outcome, len(shares)) == ("AbortError", 3)
    assert shares[0] <= shares[1] <= shares[2] < 1


def test_replies_keep_the_callers_suits():
    calls = []
    for suits, letters in ((1, "DD"), (2, "CH"), (2, "DS")):
        data = sb.deal("spiderette", suits, 1).to_dict()
        for pile in (data["stock"], *(p for column in data["columns"] for p in column.values())):
            pile[:] = [rank + letters["SH".index(suit)] for rank, suit in pile]
        calls += [("hint", sb.parse_position(data), {"mode": m}) for m in ("fair", "peek", "solve")]
    replies = assert_equal_to_python(calls)
    assert {card[1] for hint in replies[0]["hints"] for card in hint["cards"]} == {"D"}


def test_it_follows_its_own_line_to_the_win():
    assert kit([["follow", sb.deal("spiderette", 4, 1).to_dict()]]) == ["won"]


def test_it_finds_the_next_winnable_deal():
    asked = [{"seed": 5}, {"seed": 5, "relaxed": True}, {"seed": 2**32 - 1}, {}]
    found = kit([["engine", "winnableDeal", "spiderette", 2, options] for options in asked])
    assert found[0]["seed"] == 7  # 5 and 6 are lost
    for options, deal in zip(asked, found, strict=True):
        position = sb.deal("spiderette", 2, deal["seed"], relaxed="relaxed" in options)
        assert deal["position"] == position.to_dict()
        assert sb.replay(position, deal["solution"]).is_won


def test_bad_requests_never_reach_the_module():
    good = sb.deal("spiderette", 1, 1).to_dict()
    hidden = masked(sb.deal("spiderette", 1, 1)).to_dict()
    faults = {
        "must be an object": ["hint", None],
        "extra KS": ["solve", good | {"stock": ["KS"] * 24}],
        "has 7 columns, not 11": ["hint", good | {"columns": [{}] * 11}],
        'inside "options"': ["solve", good | {"options": {"relaxed": True}}],
        "not a rule that we know": ["solve", good | {"rules": {"redeals": 1}}],
        "solving needs cards": ["solve", hidden],
        "solve mode needs cards": ["hint", hidden, {"mode": "solve"}],
        "moves: they turn up a ?? card": ["hint", hidden, {"moves": "6-4"}],
        "moves: move 2 (1-1): cards must": ["hint", good, {"moves": "deal 1-1"}],
        "over the limit": ["hint", good, {"moves": "deal " * 10_001}],
        "solution: move 1": ["hint", good, {"solution": "win"}],
        "mode must be": ["hint", good, {"mode": "cheat"}],
        "budget must be a whole number from 0": ["hint", good, {"budget": "9"}],
        "budget must be a whole number from 1": ["solve", good, {"budget": 0}],
        "shorten must be": ["solve", good, {"shorten": 5}],
        "progress must be": ["review", good, {"progress": 1}],
        "seed must be": ["winnableDeal", "spider", 1, {"seed": -1}],
    }
    results = kit([["engine", *call] for call in faults.values()])
    for words, result in zip(faults, results, strict=True):
        assert (result["name"], words in result["thrown"]) == ("InputError", True), result


def test_aborting_stops_a_call_and_the_next_is_answered():
    assert kit([["aborting", UNSETTLED]]) == [["TimeoutError", "TimeoutError", "AbortError", "won"]]


def test_closing_stops_every_call():
    assert kit([["closing", UNSETTLED]]) == [["EngineError closed"] * 2]


def test_a_refusal_of_webassembly_or_memory_is_named():
    unsupported, memory = "EngineError unsupported", "EngineError memory"
    assert kit([["refusals"]]) == [[unsupported, "playing", unsupported, memory, memory, "playing"]]


def test_a_wrong_file_is_never_used_and_is_fetched_again():
    wrong = "EngineError download"
    assert kit([["damagedFiles"]]) == [[wrong, wrong, "playing", wrong, wrong]]


def test_a_module_that_miscalculates_is_unsupported():
    """The opcodes spoiled are i16x8.add, i16x8.max_s and i32x4.mul."""
    swaps = [
        [f"\xfd{right}\x01", f"\xfd{wrong}\x01"]
        for right, wrong in ("\x8e\x91", "\x98\x96", "\xb5\xae")
    ]
    (faults,) = kit([["miscompiled", swaps]])
    assert [str(fault).split(" here")[0] for fault in faults] == [
        "unsupported: WebAssembly miscalculates"
    ] * 3


def test_a_file_that_comes_with_status_0_is_used():
    assert kit([["answersWithNoStatus"]]) == ["playing"]


def test_a_stalled_download_ends_and_is_fetched_again():
    late = "spiderette-1suit.bin did not load: it took over 2000 ms"
    assert kit([["stalledDownload"]]) == [["download", late, "playing"]]


def test_a_false_win_never_reaches_the_caller():
    start = sb.deal("spiderette", 1, 1)
    win, rash = sb.solve(start).solution, {"mode": "solve", "budget": 0, "moves": "deal"}
    calls = [
        ["solve", start.to_dict()],
        ["hint", start.to_dict(), {"mode": "solve"}],
        ["hint", start.to_dict(), rash | {"solution": win}],
        ["winnableDeal", "spiderette", 1],
        ["review", start.to_dict(), {"moves": win}],
        ["review", start.to_dict(), {"moves": "deal deal deal deal"}],
    ]
    (messages,) = kit([["falseWins", calls]])
    assert ["does not replay" in message for message in messages] == [True] * len(calls)


def test_memory_follows_the_request_and_does_not_grow_from_game_to_game():
    openings = [sb.deal(*variant, 1).to_dict() for variant in VARIANTS]
    calls = [["hint", p, {"mode": mode}] for mode in ("fair", "solve") for p in openings]
    sizes = [size for _, size in kit([["memorySizes", calls]])[0]]
    (fair,), (solve,) = set(sizes[: len(VARIANTS)]), set(sizes[len(VARIANTS) :])
    assert fair < solve
    assert (fair <= 24 * 10**6, solve <= 64 * 10**6) == (True, True)


def test_it_keeps_within_the_memory_that_it_is_given():
    opening = sb.deal("spiderette", 1, 1).to_dict()
    calls = [["hint", opening], ["solve", opening, {"budget": 10**12}]]
    (outcomes,) = kit([["memorySizes", calls, {"memory": 8}]])
    assert [outcome for outcome, _ in outcomes] == ["playing", "won"]
    assert 7 * 10**6 < outcomes[-1][1] <= 8 * 10**6


def test_sentences_can_be_translated():
    wording = {
        "sentences": {"turns_card": "Deckt {turned:card} auf", "can_be_won": "Noch zu gewinnen."},
        "words": {"card": {rank + "S": f"Pik {rank}" for rank in "A23456789TJQK"}},
    }
    start = sb.deal("spider", 1, 1)
    english = sb.hint(start, mode="peek").hints
    slow, instant, solved, *refused = kit(
        [
            ["engine", "hint", start.to_dict(), {"mode": "peek", "wording": wording}],
            ["hint", start.to_dict(), {"mode": "peek", "wording": wording}],
            ["engine", "hint", start.to_dict(), {"mode": "solve", "wording": wording}],
            ["engine", "hint", start.to_dict(), {"wording": {"sentences": {"dael": "Gibt"}}}],
            ["engine", "hint", start.to_dict(), {"wording": {"sentences": {"deal": "{dealt:n}"}}}],
            ["hint", start.to_dict(), {"wording": wording["sentences"]}],
        ]
    )
    expected = {f"Deckt Pik {h.turned[0]} auf" if h.turned else h.text for h in english}
    assert {h["text"] for h in slow["hints"]} == {h["text"] for h in instant["hints"]} == expected
    assert solved["message"] == "Noch zu gewinnen."
    assert [result["thrown"] for result in refused] == [
        'there is no sentence "dael"',
        "the sentence deal has nothing to put for {dealt:n}",
        'wording must be an object with "sentences" and "words"',
    ]
