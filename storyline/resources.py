"""How much of the machine, or of a cluster, the work may use."""

import os
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass(frozen=True)
class Resources:
    threads: int | None = None
    memory_limit: str | None = None
    scheduler: str | None = None

    @property
    def workers(self) -> int:
        return self.threads or os.cpu_count() or 1

    @contextmanager
    def executor(self) -> Iterator[Executor]:
        """Where solver and image jobs run. Jobs are picklable and release the GIL."""
        pool = ThreadPoolExecutor(self.workers)
        try:
            yield pool
        finally:
            pool.shutdown(cancel_futures=True)
