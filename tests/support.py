"""Helpers that several test files share."""

import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

import forked
import pytest

import spiderbank as sb

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
COMMAND = [sys.executable, "-m", "spiderbank"]
VARIANTS = [(game, suits) for game in ("spider", "spiderette") for suits in (1, 2, 4)]
RULE_CASES = {case["name"]: case for case in json.loads((CASES / "rules.json").read_text())}
VERDICTS = json.loads((CASES / "verdicts.json").read_text())


def case_position(name):
    return sb.parse_position(RULE_CASES[name]["position"])


def command(words, *more):
    return [*COMMAND, *words.split(), *map(str, more)]


def run(words, *more, code=0, stdin=None, **options):
    data = stdin.encode() if isinstance(stdin, str) else stdin
    if forked.IS_POSSIBLE and data is None and not options:
        done = forked.run_forked(command(words, *more)[len(COMMAND) :])
    else:
        done = subprocess.run(command(words, *more), input=data, capture_output=True, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert done.returncode == code, done.stderr
    assert "Traceback" not in done.stderr
    return done


def refused(words, *more, **options):
    """The one line with which the command turns its input down."""
    done = run(words, *more, code=2, **options)
    assert done.stdout == ""
    (line,) = done.stderr.splitlines()
    return line


@contextmanager
def running(arguments, **options):
    if os.name == "posix":  # a test run in the background would pass on an ignored Ctrl-C
        options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    process = subprocess.Popen(arguments, **options)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)


def journal_lines(folder):
    return sum(path.read_bytes().count(b"\n") for path in folder.glob("*.progress"))


@contextmanager
def serving(words):
    """A real server on a free loopback port: its process and its address."""
    with running(command(f"{words} --port 0"), stdout=subprocess.PIPE, text=True) as process:
        line = process.stdout.readline()
        yield process, next(word for word in line.split() if word.startswith("http://127.0.0.1:"))


def call(url, body=None, headers=None, method=None):
    """The status, JSON and headers of the reply."""
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    request = urllib.request.Request(url, data, headers or {}, method=method)
    try:
        reply = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
    except urllib.error.HTTPError as error:
        reply = error
    with reply:
        is_json = "json" in reply.headers.get("content-type", "")
        return reply.status, json.load(reply) if is_json else reply.read(), reply.headers


def program(*names):
    """Where an optional program is. CI sets SPIDERBANK_ALL_TESTS, so that nothing is skipped."""
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    assert not os.environ.get("SPIDERBANK_ALL_TESTS"), f"{names[0]} is not installed"
    pytest.skip(f"needs {names[0]} on the PATH")


def edited(path, target, change):
    data = json.loads(path.read_text())
    change(data)
    target.write_text(json.dumps(data))
    return target


def sample_positions(game, suits, games, every=7):
    """Positions from real wins, some of them a few random moves off the line."""
    bank, chance = sb.shipped_bank(game, suits), random.Random(suits)
    for entry in bank.deals[:games]:
        position = bank.position(entry)
        for number, move in enumerate(entry.solution.split()):
            if number % every == 0:
                yield wander(position, chance, chance.choice((0, 0, 3)))
            position = sb.play(position, move)


def wander(position, chance, moves):
    for _ in range(moves):
        if legal := sb.legal_moves(position):
            position = sb.play(position, chance.choice(legal))
    return position


def small_endgame(seed, relaxed):
    """One or two runs of Spiderette, in pieces, perhaps with the short deal still to come."""
    chance = random.Random(seed)
    pieces = []
    for suit in chance.choice(("S", "SH", "SH", "SS")):
        cards = [rank + suit for rank in "KQJT98765432A"]
        cuts = sorted(chance.sample(range(1, 13), chance.randint(4, 9)))
        pieces += [cards[start:end] for start, end in zip([0, *cuts], [*cuts, 13], strict=True)]
    chance.shuffle(pieces)
    cards = [card for piece in pieces for card in piece]
    stock = [cards.pop(chance.randrange(len(cards))) for _ in range(chance.choice((0, 3, 3, 10)))]
    cuts = sorted(chance.sample(range(1, len(cards)), min(6, len(cards) - 1)))
    piles = [cards[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
    columns = []
    for pile in [*piles, *[[]] * (7 - len(piles))]:
        hidden = max(len(pile) - chance.choice((1, 1, 2, 13)), 0)
        columns.append({"down": pile[:hidden], "up": pile[hidden:]})
    data = {"game": "spiderette", "suits": 2, "columns": columns, "stock": stock}
    return sb.parse_position(data | {"relaxed": relaxed})


def brute_force(start, limit):
    """The verdict by the reference rules alone, with no reduction, or None if it is too large."""
    seen, stack = {start}, [start]
    while stack and len(seen) < limit:
        position = stack.pop()
        if position.is_won:
            return "won"
        children = [sb.play(position, move) for move in sb.legal_moves(position)]
        fresh = [child for child in children if child not in seen]
        seen.update(fresh)
        stack += sorted(fresh, key=disorder, reverse=True)
    return None if stack else "lost"


def disorder(position):
    pairs = [pair for _, up in position.columns for pair in pairwise(up)]
    joins = sum(a[1] == b[1] and a[0] + b[0] in "KQJT98765432A" for a, b in pairs)
    return sum(3 * len(down) + len(up) for down, up in position.columns) - joins
