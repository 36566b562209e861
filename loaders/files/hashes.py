"""The hashes by which a picture file is known again."""

from hashlib import file_digest, sha256
from typing import IO

_START_OF_IMAGE, _START_OF_SCAN, _END_OF_IMAGE = b"\xff\xd8", b"\xff\xda", b"\xff\xd9"
_DIGITS = 20
_HASHED_SCAN_BYTES = 1 << 20


def file_hash(file: IO[bytes]) -> str:
    return file_digest(file, "sha256").hexdigest()[:_DIGITS]  # type: ignore[call-overload]


def scan_hash(file: IO[bytes]) -> str | None:
    """Of a JPEG's coded pixels, which follow the segments that hold its metadata."""
    file.seek(0)
    if file.read(2) != _START_OF_IMAGE:
        return None
    while (marker := file.read(2)).startswith(b"\xff"):
        if marker == _START_OF_SCAN:
            scan = file.read(_HASHED_SCAN_BYTES).partition(_END_OF_IMAGE)[0]
            return sha256(scan).hexdigest()[:_DIGITS]
        file.read(max(0, int.from_bytes(file.read(2)) - 2))
    return None
