"""Compiled code on disk, in files named by a digest of all that went into them.

A file that cannot be read or written only costs a compile.
"""

import gzip
import io
import json
import logging
import os
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeAlias, TypeVar

import platformdirs

Bundle: TypeAlias = dict[str, bytes]
_Result = TypeVar("_Result")

_this_thread = threading.local()


def cache_folder() -> Path:
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    return Path(chosen) if chosen else platformdirs.user_cache_path("spiderbank", appauthor=False)


def pack(bundle: Bundle, level: int = 1) -> bytes:
    """A line of JSON with each part's name and size, and then the parts."""
    sizes = json.dumps({name: len(content) for name, content in bundle.items()})
    return gzip.compress(b"".join([sizes.encode(), b"\n", *bundle.values()]), level, mtime=0)


def unpack(packed: bytes) -> Bundle:
    stream = io.BytesIO(gzip.decompress(packed))
    return {name: stream.read(size) for name, size in json.loads(stream.readline()).items()}


def read(path: Path) -> Bundle | None:
    try:  # gzip's checksum catches a file that was cut off or overwritten
        return unpack(path.read_bytes())
    except (OSError, EOFError, ValueError, zlib.error):
        return None


def cached(key: str, build: Callable[[], Bundle]) -> Bundle:
    """What `build` gives. A process that finds another at the same work waits for its result."""
    path = cache_folder() / f"{key}.code"
    if (bundle := read(path)) is not None:
        return bundle
    if notice := vars(_this_thread).pop("notice", None):
        logging.getLogger("spiderbank").warning(notice)
    with _turn_to_write(path):
        if (bundle := read(path)) is None:
            bundle = build()
            _write(path, pack(bundle))
    return bundle


@contextmanager
def _turn_to_write(path: Path) -> Iterator[None]:
    from filelock import FileLock  # slow to import, and a warm start has no use for it

    with ExitStack() as stack:
        with suppress(OSError, NotImplementedError):
            path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(path.with_suffix(".lock")))
        yield


def _write(path: Path, content: bytes) -> None:
    draft = path.with_suffix(f".{os.urandom(4).hex()}")
    with suppress(OSError):
        try:
            draft.write_bytes(content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def once(part: str) -> Callable[[Callable[[], _Result]], Callable[[], _Result]]:
    """Make a function that loads compiled code run once, and say so if it must compile.

    It runs on a thread of its own, because LLVM holds up or swallows Ctrl-C on the main one.
    """

    def decorate(load: Callable[[], _Result]) -> Callable[[], _Result]:
        results: list[_Result] = []
        errors: list[BaseException] = []
        started, done = threading.Lock(), threading.Event()

        def work() -> None:
            _this_thread.notice = f"Compiling {part}. This happens once and takes under a minute."
            try:
                results.append(load())
            except BaseException as error:
                errors.append(error)
            done.set()

        def loaded() -> _Result:
            if not done.is_set():
                thread = threading.Thread(target=work, daemon=True)
                if started.acquire(blocking=False):
                    thread.start()
                while not done.wait(0.1):
                    pass
                if thread.ident:
                    thread.join()  # so that the caller may fork
            if errors:
                raise errors[0]
            return results[0]

        return loaded

    return decorate
