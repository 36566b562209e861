"""Only our own files are replaced: those whose bytes have the digest in their receipt."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import file_digest
from pathlib import Path

from storyline.errors import StorylineError
from storyline.publishing.exporting.seals import is_sealed
from storyline.runtime.destination import put_in_place, work_folder
from storyline.runtime.progress import log

RECEIPT = ".storyline-export"
"""Its name in a folder, and the end of its name beside a single file."""


@contextmanager
def writing(path: Path, *, is_folder: bool = False) -> Iterator[Path]:
    """Yield a path to write. It replaces `path`, if that is ours, when the block succeeds."""
    path = path.resolve()
    check, complete = (
        (_check_folder, _complete_folder) if is_folder else (check_destination, _complete_file)
    )
    with work_folder(path) as work:
        check(path)
        draft = work / f"draft{path.suffix}"
        yield draft
        # Again, since writing takes a while.
        check(path)
        complete(draft, path)
        put_in_place(draft, path)


def check_destination(path: Path) -> None:
    """Refuse whatever is there, unless it is a file of ours."""
    if not path.exists():
        return
    if not path.is_file():
        raise StorylineError(f"{path} is a folder or a device. Name a file.")
    # A log holds someone's changes to a snapshot, and DuckDB would replay it on the new file.
    has_log = Path(f"{path}.wal").exists()
    if has_log or not (_is_listed(path, _receipt_beside(path)) or is_sealed(path)):
        raise _not_ours(path)


def _not_ours(path: Path) -> StorylineError:
    return StorylineError(
        f"{path} was not written by storyline, or has been changed since. "
        "Move it away, or name another destination."
    )


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def _receipt_beside(path: Path) -> Path:
    return path.with_name(f".{path.name}{RECEIPT}")


def _is_listed(path: Path, receipt: Path) -> bool:
    try:
        digests = json.loads(receipt.read_bytes()).get(path.name)
    except FileNotFoundError, ValueError:
        return False
    return bool(digests) and path.is_file() and not path.is_symlink() and _digest(path) in digests


def _complete_file(draft: Path, path: Path) -> None:
    """List the draft beside the file that it replaces, and that file too, in case it stays."""
    receipt = draft.with_name(RECEIPT)
    digests = [_digest(each) for each in (draft, path) if each.exists()]
    receipt.write_text(json.dumps({path.name: digests}), encoding="utf-8")
    receipt.replace(_receipt_beside(path))


def _check_folder(folder: Path) -> None:
    """Refuse a folder that is neither new, nor empty, nor an earlier export."""
    if not folder.exists():
        return
    if not folder.is_dir():
        raise StorylineError(f"{folder} is a file, and this export is a folder. Name another.")
    if Path.cwd().is_relative_to(folder) or folder.is_mount():
        raise StorylineError(f"An export replaces its folder whole. Name a new one in {folder}.")
    if not (folder / RECEIPT).is_file() and any(folder.iterdir()):
        raise StorylineError(
            f"{folder} holds files that `storyline export` did not write. "
            "Name a new or empty folder."
        )


def _complete_folder(draft: Path, folder: Path) -> None:
    """Give the draft its receipt, and whatever users have put into the folder that it replaces."""
    digests = {path.name: [_digest(path)] for path in sorted(draft.iterdir())}
    (draft / RECEIPT).write_text(json.dumps(digests), encoding="utf-8")
    receipt = folder / RECEIPT
    theirs = [
        path
        for path in (sorted(folder.iterdir()) if folder.exists() else ())
        if path != receipt and not _is_listed(path, receipt)
    ]
    for path in theirs:
        if (draft / path.name).exists():
            raise _not_ours(path)
        if path.is_symlink():
            (draft / path.name).symlink_to(path.readlink())
        elif path.is_dir():
            shutil.copytree(path, draft / path.name, symlinks=True, copy_function=_carry)
        else:
            _carry(path, draft / path.name)
    if theirs:
        log.info("Kept your own files in %s: %s.", folder, ", ".join(p.name for p in theirs))


def _carry(source: str | Path, target: str | Path) -> None:
    # A hard link stays the same file for a program that has it open. Not every disk has them.
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)
