"""What a benchmark reports, and how it times things."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from time import perf_counter

import psutil


@dataclass(frozen=True)
class Measurement:
    job: str
    seconds: float
    peer: str | None = None
    peer_seconds: float | None = None
    note: str = ""


def timed[Result](work: Callable[[], Result], repeats: int = 1) -> tuple[float, Result]:
    """The best wall time of some runs, and the last result."""
    times = []
    for _ in range(repeats):
        started = perf_counter()
        result = work()
        times.append(perf_counter() - started)
    return min(times), result


def command(*arguments: object, source: Path | None = None) -> tuple[float, float]:
    """The seconds and peak gigabytes of a storyline command, start-up included.

    `source` is a folder that holds another version of the package.
    """
    line = [sys.executable, "-m", "storyline", *map(str, arguments)]
    started, peak = perf_counter(), 0
    process = Popen(line, cwd=source, stdout=DEVNULL, stderr=PIPE, text=True)
    watched = psutil.Process(process.pid)
    # Sampled, because a child's own record of its peak starts at the size of its parent.
    while True:
        try:
            messages = process.communicate(timeout=0.02)[1]
            break
        except TimeoutExpired:
            peak = max(peak, watched.memory_info().rss)
    if process.returncode:
        raise RuntimeError(messages)
    return perf_counter() - started, peak / 1e9
