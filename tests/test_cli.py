import json
import os
import signal
import subprocess
import sys

import pytest
from support import command, refused, run, running

import spiderbank as sb


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("deal --seed -1", "seed must be a whole number from 0 to 4294967295"),
        ("deal --seed 4294967296", "seed must be"),
        ("deal --seed x", "not a whole number"),
        ("deal --seed 1 --suits 5", "suits must be 1, 2, 3 or 4"),
        ("deal --seed 1 --relaxed --deal short", "stated both as 'short' and as 'relaxed'"),
        ("generate --game wisp --suits 2 --tier easy", "no tiers yet"),
        ("pick --game wisp --suits 2", "no ready-made bank"),
        ("deal --seed 1 --game klondike", "klondike"),
        ("deal --seed 1 --suits 2 --game spiderette --numbering pysol", "spiderette at 4 suits"),
        ("deal", "--seed"),
        ("solve --seed 1 --budget 0", "budget must be"),
        ("solve --seed 1 --budget 1e99", "budget must be"),
        ("solve --seed 1 --budget 1.5", "not a whole number"),
        ("solve --seed 1 --memory 10", "memory (in MB) must be"),
        ("solve --seed 1 --shorten 9", "shorten must be"),
        ("solve missing.json", "cannot read missing.json"),
        ("solve missing.json --numbering kpat", "--numbering is for seeded deals"),
        ("hint - --budget -1", "budget must be"),
        ("generate --count 0", "count must be"),
        ("generate --jobs 0", "jobs must be"),
        ("generate --suits ,", "at least one"),
        ("generate --start-seed 4294967295", "the seeds end"),
        ("generate --deal-by columns", "only applies with --from"),
        ("rates --deals 0", "deals must be"),
        ("serve --port 70000", "port must be"),
        ("serve --cors example.com", "not an origin"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(tmp_path, words, cause):
    assert cause in refused(words, cwd=tmp_path)
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize("typed", ["1e3", "10^3", "1,000", "1_000"])
def test_numbers_as_people_type_them(typed):
    assert (
        json.loads(run(f"deal --seed {typed} --json").stdout)
        == sb.deal("spider", 1, 1000).to_dict()
    )


def test_a_readable_board_numbered_moves_and_the_score():
    text = run("solve --game spiderette --suits 4 --seed 1").stdout
    moves = sb.solve(sb.deal("spiderette", 4, 1)).solution.split()
    assert " QH  [6C]" in text
    assert f"{len(moves):>4}. {moves[-1]}" in text
    assert f"Final score: {900 - len(moves)}." in text


def test_readable_fair_hints_show_no_hidden_card():
    text = run("hint --game spiderette --suits 4 --seed 1").stdout
    assert "   1. " in text
    assert " QH  [??]" in text


def test_readable_peeking_hints_show_the_table_but_not_the_stock():
    text = run("hint --game spiderette --suits 4 --seed 1 --mode peek").stdout
    assert " QH  [6C]" in text
    assert "Deal 1: ?? ?? ??" in text


def without(module, *words):
    """Run the command as if a module were not installed."""
    code = f"import sys; sys.modules[{module!r}] = None; import spiderbank.__main__ as m; m.main()"
    return subprocess.run(
        [sys.executable, "-c", code, *map(str, words)], capture_output=True, text=True
    )


def test_light_commands_never_load_the_engine(bank_file, tmp_path):
    for words in (
        ["--help"],
        ["generate", "--help"],
        ["deal", "--seed", 1],
        ["pick", "--date", "today"],
        ["verify", bank_file],
        ["info", bank_file],
        ["export", bank_file, "--out", tmp_path],
    ):
        assert without("llvmlite", *words).returncode == 0, words
    assert "llvmlite" in without("llvmlite", "solve", "--seed", 1).stderr


@pytest.mark.parametrize(
    ("module", "words", "extra"),
    [
        ("fastapi", "serve --port 0", "serve"),
        ("distributed", "rates --scheduler unused", "cluster"),
        ("matplotlib.figure", "rates --plot unused.png", "plot"),
    ],
)
def test_a_missing_extra_is_named(module, words, extra):
    done = without(module, *words.split())
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert f"needs the {extra} extra" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")
def test_a_filter_replies_at_once_and_ctrl_c_stops_an_endless_search():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    endless = sb.deal("spider", 4, 14934, numbering="pysol")
    with running(command("solve - --budget 1e12"), **pipes) as process:
        for position in (sb.deal("spider", 1, 1), endless):
            print(json.dumps(position.to_dict()), file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["verdict"] == "won"
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.3)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
