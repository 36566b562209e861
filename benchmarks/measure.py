"""What a benchmark reports, and how it times things."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from typing import TypeVar

Result = TypeVar("Result")


@dataclass(frozen=True)
class Measurement:
    job: str
    seconds: float
    peer: str | None = None
    peer_seconds: float | None = None
    note: str = ""


def timed(work: Callable[[], Result], repeats: int = 1) -> tuple[float, Result]:
    """The best wall time of some runs, and the last result."""
    times = []
    for _ in range(repeats):
        started = perf_counter()
        result = work()
        times.append(perf_counter() - started)
    return min(times), result
