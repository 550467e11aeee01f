"""Writing files so that a crash, a full disk or a second run never leaves half of one."""

import glob
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from spiderbank_solver.errors import InputError
from spiderbank_solver.input.text import describe_os_error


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
        # Not with tempfile, which on Windows answers a refusal by trying two billion more names.
        probe = folder / f".{uuid4().hex[:8]}.probe"
        probe.touch(exist_ok=False)
        probe.unlink()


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
            _replace(draft, target)
        finally:
            _remove(draft)


def _replace(draft: Path, target: Path) -> None:
    try:
        os.replace(draft, target)
    except PermissionError as error:
        if target.exists() and not target.stat().st_mode & stat.S_IWUSR:
            error.strerror = "it is read-only"
        raise


def _remove(draft: Path) -> None:
    with suppress(FileNotFoundError):
        if sys.platform == "win32":  # which will not remove a read-only file
            draft.chmod(stat.S_IREAD | stat.S_IWRITE)
        draft.unlink()


def refuse_to_replace(path: Path, content: bytes) -> None:
    with writing(path):
        if path.exists() and path.read_bytes() != content:
            raise InputError(f"{path} exists and is different: use --force to replace it")


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other runs away from `path`. The system frees the lock if this process dies."""
    from filelock import FileLock, Timeout  # only now, because it is slow to import

    lock = FileLock(path.with_name(f".{path.name}.lock"), blocking=False)
    with writing(path):
        try:
            lock.acquire()
        except Timeout:
            raise InputError(f"another run is working on {path}: let it finish first") from None
    try:
        with writing(path):
            for draft in path.parent.glob(f".{glob.escape(path.name)}.*.part"):  # of a killed run
                _remove(draft)
        yield
    finally:
        # On Windows an open file cannot go, and filelock removes it after closing it. Elsewhere
        # filelock leaves it, and the only safe time to remove it is while it is held.
        if sys.platform != "win32":
            with suppress(OSError):
                os.unlink(lock.lock_file)
        lock.release()
