"""Writing files so that a crash, a full disk or a second run never leaves half of one."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from spiderbank_solver.errors import InputError
from spiderbank_solver.input.text import describe_os_error

_held_locks: set[int] = set()


class BusyError(InputError):
    """Another run holds the file."""


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write to {path}: {describe_os_error(error)}") from None


def prepare_folder(folder: Path) -> None:
    """Make the folder, and find out now rather than after the work that it cannot be written."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"cannot write to {folder}: it is a file, not a folder")
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()


def write_atomically(path: Path, content: bytes) -> None:
    target = Path(os.path.realpath(path))  # a link keeps pointing at the file
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    with writing(path):
        try:
            with open(draft, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            with suppress(FileNotFoundError):
                draft.chmod(target.stat().st_mode)
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)


def refuse_to_replace(path: Path, content: bytes) -> None:
    with writing(path):
        if path.exists() and path.read_bytes() != content:
            raise InputError(f"{path} exists and is different: use --force to replace it")


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other runs away from `path`. The system frees the lock if this process dies."""
    lock = path.with_name(f".{path.name}.lock")
    with writing(path):
        descriptor = _acquire(lock, path)
    _held_locks.add(descriptor)
    try:
        for draft in path.parent.glob(f".{path.name}.*.part"):  # left by a killed run
            draft.unlink(missing_ok=True)
        yield
    finally:
        _held_locks.discard(descriptor)
        with suppress(OSError):
            lock.unlink()
        os.close(descriptor)


def _acquire(lock: Path, path: Path) -> int:
    while True:
        descriptor = os.open(lock, os.O_RDWR | os.O_CREAT, 0o666)
        try:
            _lock(descriptor)
        except (BlockingIOError, PermissionError):
            os.close(descriptor)
            raise BusyError(f"another run is working on {path}: let it finish first") from None
        # The last holder may have removed the file between our opening and locking it.
        with suppress(FileNotFoundError):
            if os.path.samestat(os.fstat(descriptor), lock.stat()):
                return descriptor
        os.close(descriptor)


def _drop_inherited_locks() -> None:
    """Or a worker would hold its parent's locks for a moment after the parent is killed."""
    while _held_locks:
        os.close(_held_locks.pop())


if sys.platform == "win32":
    import msvcrt

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

    os.register_at_fork(after_in_child=_drop_inherited_locks)
