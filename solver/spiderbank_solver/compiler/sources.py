"""Digests of source files. Numba's own cache misses an edit to a callee in another file."""

import hashlib
import re
from functools import cache
from pathlib import Path

COMPILER = Path(__file__).parent
PACKAGE = COMPILER.parent
_IMPORT = re.compile(r"^from ([\w.]+) import ([^(\n]+|\([^)]*)", re.MULTILINE)


@cache
def _text(source: Path) -> str:
    return source.read_text(encoding="utf-8")


@cache
def _imported_by(source: Path) -> list[Path]:
    """Files of this package and, for a script or a test, those beside it."""
    found = []
    for module, names in _IMPORT.findall(_text(source)):
        steps = module.split(".")
        if steps[0] == PACKAGE.name:
            roots = [] if steps[1:2] == [COMPILER.name] else [PACKAGE.parent]
        else:
            roots = [] if source.is_relative_to(PACKAGE) else [source.parent, source.parent.parent]
        for place in (root.joinpath(*steps) for root in roots):
            found.append(place)
            if place.is_dir():
                found += [place / name for name in re.findall(r"\w+", names)]
    return [path for place in found if (path := place.with_suffix(".py")).is_file()]


@cache
def source_digest(source: Path) -> str:
    """Of a file, all that it imports with `from`, however indirectly, and the front end."""
    sources = {source: None}
    waiting = [source]
    for path in waiting:
        for other in _imported_by(path):
            if other not in sources:
                sources[other] = None
                waiting.append(other)
    return digest(*map(_text, sources), _text(COMPILER / "frontend.py"))


def digest(*things: str | bytes) -> str:
    total = hashlib.sha256()
    for thing in things:
        total.update((thing.encode() if isinstance(thing, str) else thing) + b"\0")
    return total.hexdigest()[:20]
