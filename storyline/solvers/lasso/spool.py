"""Batches of arrays that are read many times, in bounded memory."""

import mmap
import pickle
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from tempfile import TemporaryFile
from typing import IO, Any

HELD_BYTES = 100 << 20


class Spool[Batch](ExitStack):
    """Holds the first batches. The others lie in a nameless file, and are mapped one at a time."""

    def __init__(self) -> None:
        super().__init__()
        self._readers: list[Callable[[], Batch]] = []
        self._bytes = 0
        self._file: IO[bytes] | None = None

    def append(self, batch: Batch) -> None:
        arrays: list[pickle.PickleBuffer] = []
        frame = pickle.dumps(batch, protocol=5, buffer_callback=arrays.append)
        self._bytes += sum(each.raw().nbytes for each in arrays)
        if self._bytes <= HELD_BYTES:
            self._readers.append(lambda: batch)
            return
        file = self._file = self._file or self.enter_context(TemporaryFile())  # noqa: SIM115
        start, extents = file.tell(), []
        for each in arrays:
            extents.append((file.tell() - start, file.write(each.raw())))
            file.write(bytes(-file.tell() % mmap.ALLOCATIONGRANULARITY))
        file.flush()
        self._readers.append(partial(_mapped, file, start, file.tell() - start, frame, extents))

    def __iter__(self) -> Iterator[Batch]:
        return (read() for read in self._readers)


def _mapped(
    file: IO[bytes], start: int, size: int, frame: bytes, extents: list[tuple[int, int]]
) -> Any:
    memory = memoryview(mmap.mmap(file.fileno(), size, access=mmap.ACCESS_COPY, offset=start))
    return pickle.loads(frame, buffers=[memory[at : at + length] for at, length in extents])
