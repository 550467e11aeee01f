"""The SDK, and one set of requests with Python's replies, for every test of a native host."""

import random
import subprocess
import sys
from array import array
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from support import ROOT

from spiderbank._sdk.folder import sdk_files
from spiderbank_solver.game import rules as reference
from spiderbank_solver.game.catalog import NAMED_GAMES, named_rules
from spiderbank_solver.game.notation import UNKNOWN
from spiderbank_solver.game.numbering import our_deal
from spiderbank_solver.game.record import DEAL_RULES, RUNS_RULES, Rules
from spiderbank_solver.host import engine
from spiderbank_solver.host.marshalling import moves_in, to_json
from spiderbank_solver.interface.shapes import Struct
from spiderbank_solver.interface.structs import REPLY, REQUEST, STRUCTS

NATIVE = ROOT / "tests" / "native"
GAME_COUNT = 90


class Exchange(NamedTuple):
    kind: str
    position: object
    options: dict
    """As `host.engine.ask` takes them."""
    request: array
    reply: array
    """Each struct's numbers in order, without the unused room of its lists."""
    reply_json: dict


def write_sdk(folder, *targets):
    for name, content in sdk_files(targets).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def numbers_of(struct, declared):
    for name, storage, length, _, field in declared.members:
        items = [getattr(struct, name)]
        if length:
            items = items[0][: max(getattr(struct, f"{name}_count"), 0)]
        elif field.optional and isinstance(storage, Struct) and not getattr(struct, f"has_{name}"):
            continue
        for item in items:
            yield from numbers_of(item, storage) if isinstance(storage, Struct) else [item]


def _own_rules(chance):
    runs, width = chance.randint(1, 8), chance.randint(2, 10)
    tallest = chance.randint(1, max(13 * runs // width, 1))
    heights = [chance.randint(column == 0, tallest) for column in range(width)]
    return Rules(
        name="own",
        heights=tuple(heights),
        face_down=tuple(chance.randrange(height or 1) for height in heights),
        pack="".join(chance.choices("SHDC"[: chance.randint(1, 4)], k=runs)),
        chances=chance.choice([None, tuple(range(0, 1001, 100))]),
    )


def _games(chance):
    named = [named_rules(game, suits) for game in NAMED_GAMES for suits in (1, 2, 3, 4)]
    for number in range(GAME_COUNT):
        rules = named[number % len(named)] if number < 3 * len(named) else _own_rules(chance)
        if number >= len(named):
            rules = replace(rules, deal=chance.choice(DEAL_RULES), runs=chance.choice(RUNS_RULES))
        yield rules


def _wandered(opening, moves, chance):
    position, moves = reference.replay(opening, moves), list(moves)
    for _ in range(chance.choice([0, 0, 3, 25, 60])):
        if legal := reference.legal_moves(position):
            moves.append(chance.choice(legal))
            position = reference.play(position, moves[-1])
    return position, moves


def _as_seen(position):
    columns = [type(c)((UNKNOWN,) * len(c.down), c.up) for c in position.columns]
    stock = (UNKNOWN,) * len(position.stock)
    return type(position)(columns=tuple(columns), stock=stock, rules=position.rules)


def _questions(rules, chance):
    seed = chance.randrange(2**32 - 9)
    opening = our_deal(rules, seed)
    yield "deal", opening, {"seed": seed}
    yield "winnable_deal", opening, {"seed": seed, "tries": 2, "budget": 5000, "shorten": 0}
    win = moves_in(engine.ask("solve", opening, budget=30_000).solved, "solution") or []
    for mode in ("fair", "peek", "solve") * 2:
        position, moves = _wandered(opening, win[: chance.randint(0, len(win))], chance)
        budgets = [300, 3000] if mode == "solve" else [0, 300, 3000]
        options = {"mode": mode, "budget": chance.choice(budgets)}
        if chance.random() < 0.5:
            yield "hint", opening, options | {"moves": moves, "solution": win * (mode == "solve")}
        else:
            yield "hint", _as_seen(position) if mode == "fair" else position, options
    yield "solve", position, {"budget": 10_000, "shorten": int(chance.random() < 0.2)}
    yield "play", opening, {"moves": moves}
    yield "destination", position, {"column": chance.randint(1, len(rules.heights))}
    yield chance.choice(
        [
            ("grade", position, {}),
            ("play_out", position, {"budget": 50, "player": chance.randrange(3)}),
            ("review", opening, {"moves": moves[:12], "budget": 300}),
        ]
    )


@cache
def exchanges():
    chance, found = random.Random(1), []
    for rules in _games(chance):
        for kind, position, options in _questions(rules, chance):
            reply = engine.ask(kind, position, **options)
            request = numbers_of(engine._engine.request, REQUEST)
            numbers = array("q", request), array("q", numbers_of(reply, REPLY))
            found.append(Exchange(kind, position, options, *numbers, to_json(reply, REPLY)))
    return found


def write_exchanges(folder):
    """For the programs in tests/native: the requests, the replies, and code that walks both."""
    (folder / "requests").write_bytes(b"".join(each.request for each in exchanges()))
    (folder / "replies").write_bytes(b"".join(each.reply for each in exchanges()))
    lines = []
    for struct in STRUCTS:
        lines.append(f"static void walk_{struct.name}(Spiderbank{struct.name} *it, Walk *walk) {{")
        for name, storage, length, _, field in struct.members:
            item, when = f"it->{name}{'[i]' if length else ''}", ""
            if length:
                when = f"for (int i = 0; i < within(it->{name}_count, {length}, walk); i++)"
            elif field.optional and isinstance(storage, Struct):
                when = f"if (it->has_{name})"
            if isinstance(storage, Struct):
                lines.append(f"{when} walk_{storage.name}(&{item}, walk);")
            else:
                lines.append(f"{when} {item} = walk->visit({item}, walk);")
        lines.append("}")
    (folder / "walks.h").write_text("\n".join(lines) + "\n")


def zig_cc(target):
    return [sys.executable, "-m", "ziglang", "cc", "-target", target]


def run_in(folder, *words, **options):
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True, **options)
    assert done.returncode == 0, (done.returncode, done.stdout[-2000:], done.stderr[-2000:])
    return done.stdout
