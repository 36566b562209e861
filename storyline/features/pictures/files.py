"""Reads picture files, loose or inside zip archives."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from stat import S_ISREG
from zipfile import BadZipFile, ZipFile

MOST_BYTES = 200_000_000

# RuntimeError: an encrypted member, or an unknown compression. ValueError: a NUL in the path.
_FAILURES = (OSError, BadZipFile, EOFError, RuntimeError, ValueError, zlib.error)


class UnusableImage(Exception):
    """Its message says why the picture is set aside."""


@dataclass(frozen=True)
class PictureFile:
    stamp: str
    """Changes when the file or its rotation does."""

    size: int
    _read: Callable[[], bytes]

    @property
    def is_within_limit(self) -> bool:
        return self.size <= MOST_BYTES

    def read(self) -> bytes:
        if not self.is_within_limit:
            raise UnusableImage(f"the file is larger than {MOST_BYTES // 10**6} MB")
        try:
            return self._read()
        except _FAILURES as error:
            raise _unreadable(error) from error


class PictureFiles:
    """Keeps the latest archive open, so ask for the files in the order of their paths."""

    def __init__(self) -> None:
        self._archive = lru_cache(maxsize=1)(ZipFile)

    def find(self, path: str, member: str | None = None, rotation: int = 0) -> PictureFile:
        turn = f":{rotation}" if rotation else ""
        try:
            status = Path(path).stat()
            if not S_ISREG(status.st_mode):
                raise UnusableImage("not a file")
            if member is None:
                stamp = zlib.crc32(f"{path} {status.st_mtime_ns}".encode(errors="replace"))
                return PictureFile(
                    f"{status.st_size}:{stamp}{turn}", status.st_size, Path(path).read_bytes
                )
            archive = self._archive(path)
            entry = archive.getinfo(member)
        except (KeyError, FileNotFoundError) as error:
            raise UnusableImage("the file is missing") from error
        except _FAILURES as error:
            raise _unreadable(error) from error
        stamp = entry.CRC
        return PictureFile(
            f"{entry.file_size}:{stamp}{turn}", entry.file_size, lambda: archive.read(entry)
        )


def _unreadable(error: Exception) -> UnusableImage:
    return UnusableImage(f"cannot be read: {getattr(error, 'strerror', None) or error}")
