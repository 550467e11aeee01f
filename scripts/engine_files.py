"""What the browser's engine holds, all taken from Python's own kernel, limits and data."""

import gzip
import inspect
import json
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from spiderbank_solver import capacities, limits
from spiderbank_solver.compiler.sources import source_digest
from spiderbank_solver.data_files import DATA, data_file, lenders
from spiderbank_solver.game.catalog import NAMED_GAMES, READY, named_rules
from spiderbank_solver.game.numbering import deal
from spiderbank_solver.kernel import bits, states, table
from spiderbank_solver.kernel.encoding import decode_moves, encode_position
from spiderbank_solver.kernel.jit import allocate
from spiderbank_solver.kernel.lookahead import entries as lookahead
from spiderbank_solver.kernel.lookahead.weights import read_network
from spiderbank_solver.kernel.lookahead.workspace import LOOKAHEAD, NETWORK
from spiderbank_solver.kernel.proof import entries as proof
from spiderbank_solver.kernel.proof.host import BRIEF_STORE_BYTES
from spiderbank_solver.kernel.proof.workspace import PROOF
from spiderbank_solver.kernel.solve import entries as solve
from spiderbank_solver.kernel.solve.host import load_tuning
from spiderbank_solver.kernel.solve.workspace import SOLVE

_SCRIPTS = Path(__file__).parent
BUILT = _SCRIPTS.parent / "spiderbank" / "web" / "kit" / "engine" / "built"
MODULE = "kernel.wasm"
ENTRIES: dict[Any, Any] = {
    lookahead.plan_moves: LOOKAHEAD,
    proof.begin_proof: PROOF,
    proof.step_proof: PROOF,
    solve.begin_solve: SOLVE,
    solve.step_solve: SOLVE,
}

_PAGE_BYTES = 1 << 16
FIRST_ADDRESS = 16 * _PAGE_BYTES
MOST_BYTES = 256 * 10**6 // _PAGE_BYTES * _PAGE_BYTES

_WORKSPACE_BYTES = sum(record.itemsize + _PAGE_BYTES for record in (LOOKAHEAD, PROOF, SOLVE))
_STORE_MEGABYTES = (MOST_BYTES - FIRST_ADDRESS - _WORKSPACE_BYTES - _PAGE_BYTES) // 10**6
"""Proofs get all that is left."""
PYTHON_MEMORY = limits.FIXED_MEMORY + _STORE_MEGABYTES
"""The `memory` that gives Python's proofs the same room."""

_TABLE = ["table", *(f"table.{name}" for name in table.TABLE.names or ())]
_RECORDS: dict[str, tuple[np.dtype[Any], list[str]]] = {
    "lookahead": (LOOKAHEAD, [*_TABLE, "network", "peek", "plan", "plan_length", "chance"]),
    "proof": (PROOF, _TABLE),
    "store": (np.dtype(("u1", _STORE_MEGABYTES * 10**6)), []),
    "solve": (SOLVE, [*_TABLE, "tuning", "nodes", "line", "line_length"]),
}
"""Each with the fields that the host uses. Fair hints reach no further than the store's start."""
_LIMITS = ["DEFAULT_BUDGET", "HINT_BUDGET", "MAX_BUDGET", "MAX_SHORTEN", "SOLVE_HINT_BUDGET"]
_CONSTANTS = {
    "MAX_CARDS": bits.MAX_CARDS,
    "UNSEEN": table.UNSEEN,
    "PAUSED": states.PAUSED,
    "WON": states.WON,
    "LOST": states.LOST,
    "SLICE_NODES": limits.SLICE_NODES,
    "BRIEF_STORE_BYTES": BRIEF_STORE_BYTES,
}
_HEADING = "// Written by scripts/build_engine.py.\n"


def stamp() -> int:
    """Changes with any source that goes into the module."""
    sources = [source_digest(Path(inspect.getfile(entry.__wrapped__))) for entry in ENTRIES]
    sources += [entry.__name__ for entry in ENTRIES]
    sources += [
        (_SCRIPTS / name).read_text("utf-8") for name in ("build_engine.py", "webassembly.py")
    ]
    return zlib.crc32("".join(sources).encode()) >> 1


def contents() -> dict[str, bytes]:
    """Each file but the module, before it is packed."""
    files, listed = {}, ""
    for name, rules in READY.items():
        data, parts = b"", {}
        for part, record in _game_data(rules.name, rules.suits).items():
            parts[part] = [len(data), len(data) + record.nbytes]
            data += record.tobytes()
        files[f"{name}.bin"] = data = _in_planes(data)
        listed += f'  "{name}.bin": {{ crc: {zlib.crc32(data)}, parts: {json.dumps(parts)} }},\n'
    layout = f"""{_HEADING}
export const MODULE = {{ name: "{MODULE}", stamp: {stamp()} }};

export const KNOWN_ANSWER = {json.dumps(_known_answer())};

export const CONSTANTS = {json.dumps(_CONSTANTS)};

/** @type {{Record<string, {{crc: number, parts: Record<string, [number, number]>}}>}} */
export const DATA = {{
{listed}}};

/** @typedef {{[offset: number, type: string, length: number]}} Field */
/** @type {{Record<string, {{address: number, size: number, fields: Record<string, Field>}}>}} */
export const RECORDS = {{
{_records()}}};
"""
    chosen = json.dumps({name: getattr(limits, name) for name in _LIMITS})
    limits_file = f"{_HEADING}\nexport const LIMITS = {chosen};\n"
    scripts = {"layout.js": layout, "limits.js": limits_file, "urls.js": _urls([MODULE, *files])}
    scripts |= {"games.js": _games(), "scorer.js": _scorer_weights()}
    return files | {name: text.encode() for name, text in scripts.items()}


def packed(name: str, content: bytes) -> bytes:
    return gzip.compress(content, mtime=0) if name.endswith(".bin") else content


def _in_planes(data: bytes) -> bytes:
    """Each int16 with its sign moved to the lowest bit; then all low bytes, then all high ones.

    Most weights are small, so this gzips to a fifth less.
    """
    numbers = np.frombuffer(data, "<i2")
    return bytes((numbers << 1 ^ numbers >> 15).view("u1").reshape(-1, 2).T.tobytes())


def _game_data(game: str, suits: int) -> dict[str, Any]:
    return {
        "network": read_network(data_file(f"{game}-{suits}suit", "network")),
        "tuning": load_tuning(game, suits),
    }


def _table(name: str, kind: str, rows: dict[str, Any]) -> str:
    listed = "".join(f"  {json.dumps(key)}: {json.dumps(row)},\n" for key, row in rows.items())
    return f"\n/** @type {{Record<string, {kind}>}} */\nexport const {name} = {{\n{listed}}};\n"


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
    sizes = {name: size for name, size in vars(capacities).items() if name.isupper()}
    names = f"\n/** @typedef {{{' | '.join(map(json.dumps, games))}}} NamedGame */\n"
    limit = f"\nexport const CAPACITIES = {json.dumps(sizes)};\n"
    return _HEADING + names + _table("GAMES", kind, games) + limit


def _scorer_weights() -> str:
    tuned = json.loads((DATA / "scorer.json").read_text("utf-8"))
    found = {f"{game}-{n}suit": row for game, rows in tuned.items() for n, row in rows.items()}
    rows = {key: next(found[name] for name in lenders(key) if name in found) for key in READY}
    return _HEADING + _table("WEIGHTS", "Record<string, number>", rows)


def _urls(names: list[str]) -> str:
    """In the one form that bundlers follow, and made late, since a CommonJS bundle has no URL."""
    listed = "".join(f'  "{name}": () => new URL("./{name}", import.meta.url),\n' for name in names)
    kind = "/** @type {Record<string, () => URL>} */"
    return f"{_HEADING}\n{kind}\nexport const URLS = {{\n{listed}}};\n"


def _known_answer() -> dict[str, Any]:
    """What the kit checks as it loads: a plan by a made-up network, as in its lookahead.js."""
    seed, budget, space = 3, 2000, allocate(LOOKAHEAD)
    weights = np.arange(NETWORK.itemsize // 2) ** 2 % 1021 - 510
    space["network"] = weights.astype("<i2").view(NETWORK)[0]
    space["table"] = encode_position(deal("spider", 2, seed))
    lookahead.plan_moves(space, budget)
    plan = decode_moves(space["plan"][: space["plan_length"]].tolist())
    return {"seed": seed, "budget": budget, "answer": " ".join(map(str, [*plan, space["chance"]]))}


def _records() -> str:
    text, address = "", FIRST_ADDRESS
    for name, (record, used) in _RECORDS.items():
        fields = json.dumps({path: _field(record, path) for path in used})
        text += f"  {name}: {{ address: {address}, size: {record.itemsize}, fields: {fields} }},\n"
        address += -(-record.itemsize // _PAGE_BYTES) * _PAGE_BYTES
    return text


def _field(kind: Any, path: str) -> tuple[int, str, int]:
    """Its offset, type and length. A record within another counts as so many bytes."""
    offset = 0
    for name in path.split("."):
        offset += kind.fields[name][1]
        kind = kind[name]
    item = np.dtype("u1") if kind.base.names else kind.base
    return offset, item.name, kind.itemsize // item.itemsize
