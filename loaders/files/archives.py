"""Reads zip members and compressed streams in place, within the limits on expansion."""

import io
from typing import IO, Any
from zipfile import ZipFile

from storyline.loaders.files.entries import Opener, Place
from storyline.loaders.records import Refusal

MOST_EXPANSION = 300
FREE_BYTES = 64 << 20
MOST_OPEN_ARCHIVES = 32


class Allowance:
    """The bytes that one file on disk may unpack to, over all the layers inside it."""

    def __init__(self, size: int) -> None:
        self._left = max(FREE_BYTES, MOST_EXPANSION * size)

    def spend(self, size: int) -> None:
        self._left -= size
        if self._left < 0:
            raise _too_large()


class Compressed:
    """Opens a gzip or bzip2 stream any number of times, and pays for each byte once."""

    def __init__(self, module: Any, packed: Opener, allowance: Allowance) -> None:
        self._module = module
        self._packed = packed
        self._allowance = allowance
        self._paid = 0

    def open(self) -> IO[bytes]:
        packed = self._packed()
        return io.BufferedReader(_Metered(self, self._module.open(packed), packed))

    def refuse_bomb(self) -> None:
        """Read on for as long as the start expands beyond the limit. Most files stop at once."""
        with self._packed() as packed, self._module.open(packed) as unpacked:
            while unpacked.read(FREE_BYTES // 16):
                if unpacked.tell() <= MOST_EXPANSION * packed.tell():
                    return
                if unpacked.tell() > FREE_BYTES:
                    raise _too_large()

    def reach(self, position: int) -> None:
        self._allowance.spend(max(0, position - self._paid))
        self._paid = max(position, self._paid)


class _Metered(io.RawIOBase):
    def __init__(self, owner: Compressed, unpacked: io.BufferedIOBase, packed: IO[bytes]) -> None:
        self._owner = owner
        self._unpacked = unpacked
        self._packed = packed

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._unpacked.readinto(buffer)
        self._owner.reach(self._unpacked.tell())
        return count

    def close(self) -> None:
        self._unpacked.close()
        self._packed.close()
        super().close()


class Archives:
    """Keeps the latest zip files open: an export may have more than a process can hold."""

    def __init__(self) -> None:
        self._open: dict[str, ZipFile] = {}

    def zip(self, path: str) -> ZipFile:
        if path not in self._open:
            if len(self._open) == MOST_OPEN_ARCHIVES:
                self._open.pop(next(iter(self._open))).close()
            self._open[path] = ZipFile(path)
        return self._open[path]

    def open(self, place: Place) -> IO[bytes]:
        if place.member is None:
            return open(place.path, "rb")  # noqa: PTH123
        try:
            return self.zip(place.path).open(place.member)
        except RuntimeError as error:
            raise Refusal(
                "unreadable", "It is encrypted, or packed by an unknown method.", "Unpack it first."
            ) from error

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1].close()


def _too_large() -> Refusal:
    return Refusal(
        "too_large",
        f"It unpacks to over {FREE_BYTES >> 20} MB and more than the limit of {MOST_EXPANSION} "
        "times its own size.",
        "If you trust it, unpack it first.",
    )
