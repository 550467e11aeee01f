"""Writing files so that a crash, a full disk or a second run never leaves half of one."""

import errno
import glob
import os
import stat
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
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
    with _drafted(path, content) as draft, writing(path):
        _replace(draft, _target(path))


def write_together(files: Mapping[Path, bytes]) -> None:
    """Write all of the files, in order, or leave every one as it was. The caller holds a lock."""
    with ExitStack() as drafts, ExitStack() as undo:
        steps = []
        for path, content in files.items():
            sweep_drafts(path)
            with writing(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                old = path.read_bytes() if path.exists() else None
            if content != old:
                copy = None if old is None else drafts.enter_context(_drafted(path, old, "old."))
                steps.append((path, drafts.enter_context(_drafted(path, content)), copy))
        for path, draft, copy in steps:
            with writing(path):
                undo.callback(_put_back, draft, copy, _target(path))
                _replace(draft, _target(path))
        undo.pop_all()


def _put_back(draft: Path, copy: Path | None, target: Path) -> None:
    if not draft.exists():
        with suppress(OSError):
            os.replace(copy, target) if copy else target.unlink()


def sweep_drafts(path: Path) -> None:
    """Remove those that a killed run left."""
    with writing(path):
        for draft in _target(path).parent.glob(f".{glob.escape(_target(path).name)}.*.part"):
            _remove(draft)


def _target(path: Path) -> Path:
    return Path(os.path.realpath(path))  # a link keeps pointing at the file


@contextmanager
def _drafted(path: Path, content: bytes, mark: str = "") -> Iterator[Path]:
    target = _target(path)
    draft = target.with_name(f".{target.name}.{mark}{os.getpid()}.part")
    try:
        with writing(path):
            with open(draft, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            with suppress(FileNotFoundError):
                draft.chmod(target.stat().st_mode)
        yield draft
    finally:
        with suppress(OSError):
            _remove(draft)


def _replace(draft: Path, target: Path) -> None:
    try:
        os.replace(draft, target)
    except PermissionError as error:
        if target.is_file():
            if not target.stat().st_mode & stat.S_IWUSR:
                error.strerror = "it is read-only"
            elif error.errno == errno.EACCES:
                # The draft shows that the folder can be written. Windows has no other word for it.
                error.strerror = "it is open in another program: close it, and run this again"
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
        sweep_drafts(path)
        yield
    finally:
        # On Windows an open file cannot go, and filelock removes it after closing it. Elsewhere
        # filelock leaves it, and the only safe time to remove it is while it is held.
        if sys.platform != "win32":
            with suppress(OSError):
                os.unlink(lock.lock_file)
        lock.release()
