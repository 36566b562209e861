"""Marks inside a file that show that storyline wrote it, and that nobody has edited it since."""

from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile, is_zipfile

# A program that saves a workbook again drops the archive's comment.
_ARCHIVE_COMMENT = b"Written by storyline"


def seal_markup(path: Path) -> None:
    """End an XML or HTML file with a comment that holds its digest."""
    comment = _comment(path.read_bytes())
    with path.open("ab") as file:
        file.write(comment)


def is_sealed_markup(path: Path) -> bool:
    content, length = path.read_bytes(), len(_comment(b""))
    return content[-length:] == _comment(content[:-length])


def seal_archive(path: Path) -> None:
    with ZipFile(path, "a") as archive:
        archive.comment = _ARCHIVE_COMMENT


def is_sealed_archive(path: Path) -> bool:
    if not is_zipfile(path):
        return False
    with ZipFile(path) as archive:
        return archive.comment == _ARCHIVE_COMMENT


def _comment(content: bytes) -> bytes:
    return f"<!-- storyline {sha256(content).hexdigest()} -->\n".encode()
