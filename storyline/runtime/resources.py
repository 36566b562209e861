"""How much of the machine, or of a cluster, the work may use."""

import os
import sys
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec

import duckdb
lazy from threadpoolctl import threadpool_limits

from storyline.errors import StorylineError
lazy from storyline.runtime.cluster import ClusterExecutor

# What libraries read when they load. Arrow and PyTorch follow OpenMP's.
THREAD_VARIABLES = (
    "MKL_NUM_THREADS",
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "OPENCV_FOR_THREADS_NUM",
    "POLARS_MAX_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)
# How to read and set the thread count of a library that is loaded already.
THREAD_FUNCTIONS = {
    "cv2": ("getNumThreads", "setNumThreads"),
    "pyarrow": ("cpu_count", "set_cpu_count"),
    "torch": ("get_num_threads", "set_num_threads"),
}

LEAST_SQL_MEMORY, MOST_OTHER_MEMORY = 500_000_000, 4_000_000_000


@dataclass(frozen=True)
class Resources:
    threads: int | None = None
    memory_limit: str | None = None
    scheduler: str | None = None
    is_job: bool = False
    """The work is one of several jobs in a process, and leaves the process's limits alone."""

    def __post_init__(self) -> None:
        if self.threads is not None and self.threads < 1:
            raise StorylineError(f"threads must be at least 1, not {self.threads}.")

    @property
    def workers(self) -> int:
        return self.threads or min(_visible_cores(), _allowance(self.memory_limit)[0])

    @property
    def has_spare_core(self) -> bool:
        """For solvers that will run on this machine."""
        return self.workers > 1 and not self.scheduler

    @property
    def sql_memory(self) -> int:
        """DuckDB's bytes of the process's limit. Libraries, solvers and batches need the rest."""
        limit = _allowance(self.memory_limit)[1]
        return max(min(limit, LEAST_SQL_MEMORY), limit // 2, limit - MOST_OTHER_MEMORY)

    def memory_up_to(self, megabytes: int) -> str:
        return f"{min(megabytes << 20, self.sql_memory)}B"

    @contextmanager
    def executor(self) -> Iterator[Executor]:
        """Where solver and image jobs run. Jobs are picklable and release the GIL."""
        pool: Executor
        if not self.scheduler:
            pool = ThreadPoolExecutor(self.workers)
        elif find_spec("distributed"):
            pool = ClusterExecutor(self.scheduler)
        else:
            raise StorylineError(
                "A scheduler needs Dask. In a clone of storyline, run: pip install '.[cluster]'"
            )
        try:
            yield pool
        finally:
            pool.shutdown(cancel_futures=True)

    @contextmanager
    def limiting_libraries(self) -> Iterator[None]:
        """Hold the numerical libraries of this process to `workers`, without importing any."""
        with ExitStack() as undo:
            # Left alone, they take every core that they see.
            if not self.is_job and (self.threads or self.workers < _visible_cores()):
                for name in THREAD_VARIABLES:
                    undo.callback(_set_variable, name, os.environ.get(name))
                    _set_variable(name, str(self.workers))
                for name, (getter, setter) in THREAD_FUNCTIONS.items():
                    if module := sys.modules.get(name):
                        undo.callback(getattr(module, setter), getattr(module, getter)())
                        getattr(module, setter)(self.workers)
                if "numpy" in sys.modules:
                    undo.enter_context(threadpool_limits(self.workers))
            yield


def _visible_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@cache
def _allowance(memory_limit: str | None) -> tuple[int, int]:
    """Threads and bytes. DuckDB's defaults follow the limits of a container or a batch job."""
    try:
        connection = duckdb.connect(config={"memory_limit": memory_limit} if memory_limit else {})
    except duckdb.Error as error:
        raise StorylineError(
            f"Cannot use the memory limit {memory_limit!r}. Give one such as 2GB."
        ) from error
    with connection as default:
        [(threads, memory)] = default.execute(
            "SELECT current_setting('threads'), "
            "parse_formatted_bytes(current_setting('memory_limit'))"
        ).fetchall()
    return threads, memory


def _set_variable(name: str, value: str | None) -> None:
    if value is None:
        os.environ.pop(name, None)
    else:
        os.environ[name] = value
