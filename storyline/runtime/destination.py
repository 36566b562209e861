"""Puts a file or folder in place whole or not at all, even when the process is killed."""

import ctypes
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

lazy from filelock import FileLock, Timeout

from storyline.errors import StorylineError

_AT_FDCWD, _RENAME_EXCHANGE = -100, 2


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write; it becomes `path` at once when the block succeeds."""
    path = path.resolve()
    with work_folder(path) as work:
        yield work / path.name
        put_in_place(work / path.name, path)


@contextmanager
def work_folder(destination: Path) -> Iterator[Path]:
    """An empty, hidden folder beside `destination`. Clears what a killed run left there."""
    if not destination.parent.is_dir():
        raise StorylineError(f"The folder {destination.parent} does not exist. Create it first.")
    root = destination.with_name(f".{destination.name}.storyline-partial")
    root.mkdir(mode=0o700, exist_ok=True)
    lock = FileLock(root / "lock")
    try:
        lock.acquire(blocking=False)
    except Timeout as error:
        raise StorylineError(f"Another run is writing {destination}. Wait for it.") from error
    work = root / "work"
    try:
        _clear(work, destination)
        work.mkdir()
        yield work
    finally:
        try:
            _clear(work, destination)
        finally:
            lock.release()
        with suppress(OSError):
            Path(lock.lock_file).unlink(missing_ok=True)
            root.rmdir()


def put_in_place(draft: Path, destination: Path) -> None:
    """Replace `destination` by `draft`, which lies directly in its work folder."""
    for path in draft.iterdir() if draft.is_dir() else [draft]:
        # Without this, a power cut can leave the new name on a file with no content.
        if path.is_file() and not path.is_symlink() and os.access(path, os.W_OK):
            with path.open("rb+") as file:
                os.fsync(file.fileno())
    if destination.exists():
        shutil.copymode(destination, draft)
    if not destination.is_dir():
        draft.replace(destination)
    elif not _exchange(draft, destination):
        destination.rename(_set_aside(draft.parent))
        draft.rename(destination)


def _set_aside(work: Path) -> Path:
    return work.with_name("previous")


def _clear(work: Path, destination: Path) -> None:
    if _set_aside(work).exists() and not destination.exists():
        _set_aside(work).rename(destination)
    for folder in filter(Path.exists, (work, _set_aside(work))):
        shutil.rmtree(folder)


def _exchange(one: Path, other: Path) -> bool:
    """Swap two folders in one step, where the system can. Python has no call for it."""
    rename = sys.platform == "linux" and getattr(ctypes.CDLL(None), "renameat2", None)
    if not rename:
        return False
    return bool(rename(_AT_FDCWD, bytes(one), _AT_FDCWD, bytes(other), _RENAME_EXCHANGE) == 0)
