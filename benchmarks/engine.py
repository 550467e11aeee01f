"""The browser's engine against Python: equal replies, time and memory, in Node.

scripts/python benchmarks/engine.py
"""

import json
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from timing import timed

import spiderbank as sb
from spiderbank_solver.game.catalog import READY
from spiderbank_solver.game.record import Rules
from spiderbank_solver.limits import HOST_MEMORY

_PYTHON_MEMORY = HOST_MEMORY + 254
"""About the room that the kit gives by default."""
_PLAYER_BUDGET = 500
_SLIPS = 0.03
Call = tuple[str, sb.Position, dict[str, Any]]


def moments(rules: Rules, games: int) -> Iterator[tuple[sb.Position, list[str]]]:
    """Each opening and the moves so far, through whole games of a player who sometimes slips."""
    chance = random.Random(rules.suits)
    for seed in range(1, games + 1):
        played = sb.Game(start := sb.deal(None, None, seed, rules=rules))
        while True:
            yield start, list(map(str, played.moves))
            reply = sb.hint(played.position, budget=_PLAYER_BUDGET)
            if reply.status != "playing" or reply.hints[0].reason == "no_progress":
                break
            played.play(
                (chance.choice(reply.hints) if chance.random() < _SLIPS else reply.hints[0]).move
            )


def as_call(task: str, number: int, start: sb.Position, moves: list[str]) -> Call:
    if task == "solve hint":
        return "hint", start, {"mode": "solve", "moves": moves}
    if task == "review":
        return "review", start, {"moves": moves}
    if task == "solve":
        return "solve", sb.replay(start, moves), {"budget": 10**6, "shorten": number % 2}
    return "hint", sb.replay(start, moves), {"mode": task.split()[0]}


def in_python(call: Call) -> Any:
    method, position, options = call
    return getattr(sb, method)(position, memory=_PYTHON_MEMORY, **options).to_dict()


def in_node(node: Any, calls: list[Call]) -> Any:
    print(json.dumps([(m, p.to_dict(), o) for m, p, o in calls]), file=node.stdin, flush=True)
    return json.loads(node.stdout.readline())


@click.command(help=__doc__)
@click.option("--games", default=3, help="For each ready game, under its usual rules and others.")
@click.option("--hints", default=100, help="Fair and peek positions from those games.")
@click.option("--solves", default=20, help="The same, for solve hints and solves.")
def main(games: int, hints: int, solves: int) -> None:
    others = ({"deal": "relaxed"}, {"deal": "short", "runs": "stay"})
    changed = [replace(rules, **others[n % 2]) for n, rules in enumerate(READY.values())]  # type: ignore[arg-type]
    played = [list(moments(rules, games)) for rules in (*READY.values(), *changed)]
    tasks = {"fair hint": hints, "peek hint": hints, "solve hint": solves, "review": 1}
    tasks["solve"] = solves  # last, since memory never shrinks
    driver = ["node", str(Path(__file__).with_name("engine_driver.js"))]
    faults = 0
    with subprocess.Popen(driver, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:
        for task, count in tasks.items():
            ours, theirs, memory, kinds = [], [], set(), Counter[str]()
            for pool in played:
                chosen = random.Random(task).sample(pool, min(count, len(pool)))
                calls = [as_call(task, number, *moment) for number, moment in enumerate(chosen)]
                in_python(calls[0]), in_node(node, calls[:1])  # so that loading is not timed
                (expected, seconds), got = timed(in_python, calls), in_node(node, calls)
                for call, want, have in zip(calls, expected, got["replies"], strict=True):
                    kinds["equal" if want == have else "DIFFERENT"] += 1
                    kinds["with undo"] += "undo" in want
                    if want != have:
                        click.echo(json.dumps([call[0], call[1].to_dict(), call[2]]), err=True)
                ours.append(sum(got["seconds"]))
                theirs.append(sum(seconds))
                memory.add(round(got["memory"] / 10**6, 1))
            asked, faults = kinds["equal"] + kinds["DIFFERENT"], faults + kinds["DIFFERENT"]
            worst = max(a / b for a, b in zip(ours, theirs, strict=True))
            click.echo(
                f"{task}: {dict(+kinds)}; {1000 * sum(ours) / asked:.1f} ms against Python's "
                f"{1000 * sum(theirs) / asked:.1f} ms, {sum(ours) / sum(theirs):.2f} times "
                f"({worst:.2f} in the worst game); memory: {max(memory)} MB"
            )
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
