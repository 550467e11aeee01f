"""Calling the browser kit from tests. Needs Node."""

import json
import os
import random
import subprocess
from itertools import product

from support import ROOT, program

import spiderbank as sb
from spiderbank_solver.game.record import DEAL_RULES, RUNS_RULES
from spiderbank_solver.limits import HOST_MEMORY

KIT = ROOT / "spiderbank" / "web" / "kit"
PYTHON_MEMORY = HOST_MEMORY + 254
"""About the room that the kit gives by default."""
BOTH_RULES = [{"deal": deal, "runs": runs} for deal, runs in product(DEAL_RULES, RUNS_RULES)]


def own_game(seed):
    """Any layout and pack within the limits."""
    chance = random.Random(seed)
    pack = "".join(chance.choices("SHDC"[: chance.randint(1, 4)], k=chance.randint(1, 8)))
    width = chance.randint(2, 10)
    most = max(13 * len(pack) // width // chance.choice((1, 2)), 1)
    heights = [most, *(chance.randint(0, most) for _ in range(width - 1))]
    hidden = [chance.randrange(max(height, 1)) for height in heights]
    layout = {"name": "own", "heights": heights, "face_down": hidden, "pack": pack}
    return layout | chance.choice(BOTH_RULES)


def nearly_cleared(seed, rules):
    """One run in one to three pieces, and few other cards on the table: here the rules differ."""
    chance = random.Random(seed)
    run = [rank + "S" for rank in "KQJT98765432A"]
    rest = chance.sample([rank + "H" for rank in "KQJT98765432A"], 13)
    cuts = sorted(chance.sample(range(1, 13), seed % 3))
    pieces = [run[start:end] for start, end in zip([0, *cuts], [*cuts, 13], strict=True)]
    piles = [[[], piece] for piece in pieces] + [[[], []] for _ in range(4 - len(pieces))]
    for _ in range(chance.choice((1, 1, 5))):
        down, up = chance.choice(piles)
        (down if up else up).append(rest.pop())
    layout = {"name": "small", "heights": [4, 4, 3, 3], "pack": "SH"}
    columns = tuple(sb.Column(tuple(down), tuple(up)) for down, up in piles)
    if len(pieces) == 1 and rules.get("runs") != "stay":
        return nearly_cleared(seed + 1, rules)
    return sb.Position(rules=layout | rules, columns=columns, stock=tuple(rest))


def kit(calls, zone="UTC", folder=KIT):
    arguments = [program("node"), ROOT / "tests" / "kit_driver.js", folder / "index.js"]
    output = subprocess.check_output(
        arguments,
        input=json.dumps(calls),
        encoding="utf-8",
        env=os.environ | {"TZ": zone},
        timeout=300,
    )
    return json.loads(output)


def assert_equal_to_python(calls, folder=KIT):
    """Returns the replies. The engine is told to remember no line, since Python does not."""
    asked = [["engine", name, p.to_dict(), {"line": None} | options] for name, p, options in calls]
    replies = kit(asked, folder=folder)
    for (name, position, options), reply in zip(calls, replies, strict=True):
        expected = getattr(sb, name)(position, memory=PYTHON_MEMORY, **options)
        assert reply == expected.to_dict(), (name, position.to_dict(), options)
    return replies
