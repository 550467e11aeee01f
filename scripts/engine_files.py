"""What the browser kit takes from Python's own declarations, limits and data."""

import ctypes
import gzip
import json
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from engine_declarations import layout, reply_types, table

from spiderbank_solver import capacities, compiler, limits
from spiderbank_solver.compiler.webassembly import stamp
from spiderbank_solver.data_files import DATA
from spiderbank_solver.game.catalog import NAMED_GAMES, READY, named_rules
from spiderbank_solver.game.numbering import deal
from spiderbank_solver.host import marshalling
from spiderbank_solver.host.weights import weights_blob
from spiderbank_solver.interface import structs
from spiderbank_solver.kernel.requests.workspace import WEIGHTS

BUILT = Path(__file__).parent.parent / "spiderbank" / "web" / "kit" / "engine" / "built"
MODULE = "kernel.wasm"
_HEADING = "// Written by scripts/build_engine.py.\n"


def contents() -> dict[str, bytes]:
    """Each file but the module, before it is packed."""
    weights = {f"{game}.bin": _in_planes(weights_blob(game)) for game in structs.WEIGHTS.values}
    about = {"size": WEIGHTS.itemsize, "crcs": [*map(zlib.crc32, weights.values())]}
    scripts = {
        "games.js": _games(),
        "scorer.js": _scorer_weights(),
        "sentences.js": _sentences(),
        "replies.js": reply_types(),
        "urls.js": _urls([MODULE, *weights]),
        "layout.js": _constant("MODULE", {"name": MODULE, "stamp": stamp()})
        + _constant("WEIGHTS", about)
        + _constant("KNOWN_ANSWER", _known_answer())
        + layout(),
    }
    return weights | {name: (_HEADING + text).encode() for name, text in scripts.items()}


def packed(name: str, content: bytes) -> bytes:
    return gzip.compress(content, mtime=0) if name.endswith(".bin") else content


def _in_planes(data: bytes) -> bytes:
    """Each int16 with its sign moved to the lowest bit; then all low bytes, then all high ones.

    Most weights are small, so this gzips to a fifth less.
    """
    numbers = np.frombuffer(data, "<i2")
    return bytes((numbers << 1 ^ numbers >> 15).view("u1").reshape(-1, 2).T.tobytes())


def _constant(name: str, value: object) -> str:
    return f"\nexport const {name} = {json.dumps(value)};\n"


def _games() -> str:
    games = {
        name: {
            "title": game.title,
            "ready": game.ready,
            "heights": game.heights,
            "face_down": named_rules(name, 1).face_down,
            "packs": {suits: named_rules(name, suits).pack for suits in (1, 2, 3, 4)},
        }
        for name, game in NAMED_GAMES.items()
    }
    kind = "{title: string, ready: number[], heights: number[], face_down: number[], "
    kind += "packs: Record<number, string>}"
    most = {name: size for name, size in vars(capacities).items() if name.isupper()}
    most |= {"MAX_BUDGET": limits.MAX_BUDGET, "MAX_SHORTEN": limits.MAX_SHORTEN}
    names = f"\n/** @typedef {{{' | '.join(map(json.dumps, games))}}} NamedGame */\n"
    return names + table("GAMES", kind, games) + _constant("LIMITS", most)


def _scorer_weights() -> str:
    records = {game: np.frombuffer(weights_blob(game), WEIGHTS)[0]["scorer"] for game in READY}
    rows = {game: dict(zip(r.dtype.names, r.item(), strict=True)) for game, r in records.items()}
    return table("WEIGHTS", "Record<string, number>", rows)


def _sentences() -> str:
    wording = json.loads((DATA / "sentences.json").read_text(encoding="utf-8"))
    return (
        table("SENTENCES", "string", wording["sentences"])
        + table("WORDS", "Record<string, string>", wording["words"])
        + table("REASONS", 'import("./replies.js").Reason', structs.REASON_OF_DETAIL)
    )


def _urls(names: list[str]) -> str:
    """In the one form that bundlers follow, and made late, since a CommonJS bundle has no URL."""
    listed = "".join(f'  "{name}": () => new URL("./{name}", import.meta.url),\n' for name in names)
    return f"\n/** @type {{Record<string, () => URL>}} */\nexport const URLS = {{\n{listed}}};\n"


def _known_answer() -> dict[str, Any]:
    """What the kit checks as it loads: fair hints by a made-up network, as in its answers.js."""
    seeds, budget, weights = (1, 2, 3, 4), 500, np.zeros(1, WEIGHTS)
    fields: Any = WEIGHTS.fields
    network, at = fields["network"][:2]
    length = network.itemsize // 2
    weights["version"], weights["has_chance"] = structs.VERSION, True
    weights["game"] = structs.WEIGHTS["spider-2suit"]
    for spread in range(255, 400):
        weights.view("<i2")[at // 2 :][:length] = np.arange(length) ** 2 % spread - spread // 2
        weights["checksum"] = zlib.adler32(weights.tobytes()[4:])
        replies = [_fair_hints(deal("spider", 2, n), budget, weights.tobytes()) for n in seeds]
        if len({reply.chance for reply in replies}) == len(seeds):
            break
    else:
        raise RuntimeError("no made-up network tells the deals apart, so a fault would not show")
    return {
        "seeds": seeds,
        "budget": budget,
        "heading": [*weights.tobytes()[:at].rstrip(b"\0")],
        "network": {"at": at, "length": length, "spread": spread},
        "answer": " ".join(f"{marshalling.move_of(r.hints[0].move)} {r.chance}" for r in replies),
    }


def _fair_hints(position: Any, budget: int, weights: bytes) -> Any:
    call = compiler.load()
    request, reply = marshalling.c_type(structs.REQUEST)(), marshalling.c_type(structs.REPLY)()
    call.default_request(ctypes.addressof(request), structs.REQUEST.size, structs.KIND["hint"])
    marshalling.put_rules(request.rules, position.rules)
    marshalling.put_position(request.position, position)
    request.budget = budget
    memory = np.empty(call.memory_needed(ctypes.addressof(request)), "u1")
    engine = memory.ctypes.data
    call.create(engine, len(memory))
    call.load_weights(engine, weights, len(weights))
    call.begin(engine, ctypes.addressof(request))
    while call.step(engine, limits.SLICE_NODES) > 0:
        pass
    if call.read(engine, ctypes.addressof(reply), structs.REPLY.size):
        raise RuntimeError("the engine gave no hint for the known answer")
    return reply.hints
