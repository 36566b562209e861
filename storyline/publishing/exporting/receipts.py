"""Tells what an export wrote from what a user wrote or has edited, in formats with no own mark."""

import json
import os
import shutil
from hashlib import file_digest
from pathlib import Path

from storyline.errors import StorylineError
from storyline.runtime.progress import log

FOLDER_RECEIPT = ".storyline-export"


def not_ours(path: Path) -> StorylineError:
    return StorylineError(
        f"{path} was not written by `storyline export`, or has been changed since. "
        "Move it away, or name another destination."
    )


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def receipt_beside(path: Path) -> Path:
    return path.with_name(f".{path.name}{FOLDER_RECEIPT}")


def is_listed(path: Path, receipt: Path) -> bool:
    """Whether the receipt has this file as it is now."""
    try:
        digests = json.loads(receipt.read_bytes()).get(path.name)
    except (FileNotFoundError, ValueError):
        return False
    return bool(digests) and path.is_file() and not path.is_symlink() and digest(path) in digests


def complete_file(draft: Path, path: Path) -> None:
    """List the draft beside the file that it replaces, and that file too, in case it stays."""
    receipt = draft.with_name(FOLDER_RECEIPT)
    digests = [digest(each) for each in (draft, path) if each.exists()]
    receipt.write_text(json.dumps({path.name: digests}), encoding="utf-8")
    receipt.replace(receipt_beside(path))


def check_folder(folder: Path) -> None:
    """Refuse a folder that is neither new, nor empty, nor an earlier export."""
    if not folder.exists():
        return
    if not folder.is_dir():
        raise StorylineError(f"{folder} is a file, and this export is a folder. Name another.")
    if Path.cwd().is_relative_to(folder) or folder.is_mount():
        raise StorylineError(f"An export replaces its folder whole. Name a new one in {folder}.")
    if not (folder / FOLDER_RECEIPT).is_file() and any(folder.iterdir()):
        raise StorylineError(
            f"{folder} holds files that `storyline export` did not write. "
            "Name a new or empty folder."
        )


def complete_folder(draft: Path, folder: Path) -> None:
    """Give the draft its receipt, and whatever users have put into the folder that it replaces."""
    digests = {path.name: [digest(path)] for path in sorted(draft.iterdir())}
    (draft / FOLDER_RECEIPT).write_text(json.dumps(digests), encoding="utf-8")
    receipt = folder / FOLDER_RECEIPT
    theirs = [
        path
        for path in (sorted(folder.iterdir()) if folder.exists() else ())
        if path != receipt and not is_listed(path, receipt)
    ]
    for path in theirs:
        if (draft / path.name).exists():
            raise not_ours(path)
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
