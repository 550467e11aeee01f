"""Compiled entry points on disk, in files named by a digest of all that went into them.

Numba's own cache misses an edit to a callee in another file, fails for ever on a damaged file, and
has names that are too long for Windows.
"""

import gzip
import hashlib
import os
import pickle
import re
import sys
import uuid
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

_KERNEL = Path(__file__).parent
_IMPORT = re.compile(rf"^from {__package__}([\w.]*) import ([^(\n]+|\([^)]*)", re.MULTILINE)


@cache
def _imported_by(source: Path) -> list[Path]:
    found = []
    for module, names in _IMPORT.findall(source.read_text(encoding="utf-8")):
        place = _KERNEL.joinpath(*module.split("."))
        found += [place, *(place / name for name in re.findall(r"\w+", names))]
    return [path for place in found if (path := place.with_suffix(".py")).is_file()]


@cache
def source_digest(source: Path) -> str:
    """Of a kernel file and every kernel file that it imports, however indirectly."""
    sources = [source]
    for path in sources:
        sources += [other for other in dict.fromkeys(_imported_by(path)) if other not in sources]
    text = "".join(path.read_text(encoding="utf-8") for path in sources)
    return hashlib.sha256(text.encode()).hexdigest()


def cache_folder() -> Path:
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    return Path(chosen) if chosen else platformdirs.user_cache_path("spiderbank", appauthor=False)


class EntryCache(NullCache):
    """A file that cannot be read or written only costs a compile."""

    def __init__(self, function: Callable[..., Any]) -> None:
        # Now, because the files may be edited while this process still holds their old code.
        self._name = function.__name__, source_digest(Path(function.__code__.co_filename))

    def _path(self, signature: Any, codegen: Any) -> Path:
        tools = sys.version, numba.__version__, codegen.magic_tuple()
        key = (self._name, signature, tools, getattr(numba.config, "BOUNDSCHECK", None))
        return cache_folder() / f"{hashlib.sha256(repr(key).encode()).hexdigest()[:20]}.gz"

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        try:  # gzip's checksum catches a file that was cut off or overwritten
            content = gzip.decompress(self._path(signature, context.codegen()).read_bytes())
            parts = pickle.loads(content)
        except (OSError, EOFError, zlib.error):
            return None
        return CompileResult._rebuild(context, *parts)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        path = self._path(signature, compiled.codegen)
        draft = path.with_suffix(f".{uuid.uuid4().hex[:8]}")
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                draft.write_bytes(gzip.compress(dumps(compiled._reduce()), 1))
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
