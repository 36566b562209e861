"""Runs jobs on a Dask cluster, and fails them when it can no longer finish them.

Dask reruns the jobs of a lost worker by itself, but it waits for ever for a first worker, or
for a scheduler that has gone quiet.
"""

import logging
from collections.abc import Callable
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import ExitStack, suppress
from functools import partial
from threading import Event, Thread
from time import monotonic
from typing import Any

import dask
from distributed import Client, KilledWorker

from storyline.errors import StorylineError
from storyline.runtime.progress import log
from storyline.runtime.sources import source_digest

# Seconds to wait for a connection, for an answer from a busy scheduler, and for a worker.
CONNECT_SECONDS, ANSWER_SECONDS, WORKER_SECONDS = 5.0, 60.0, 120.0
POLL_SECONDS = 0.5


class ClusterExecutor(Executor):
    def __init__(self, address: str) -> None:
        self._address = address
        self._pending: set[Future[Any]] = set()
        self._failure: StorylineError | None = None
        self._is_closing = Event()
        with ExitStack() as opened:
            # Jobs carry their data, by design. Each failure is reported once, by us.
            opened.enter_context(
                dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"})
            )
            dask_log = logging.getLogger("distributed")
            opened.callback(dask_log.setLevel, dask_log.level)
            dask_log.setLevel(logging.CRITICAL)
            self._client = self._connect()
            opened.callback(self._disconnect)
            self._check_release()
            self._dask = self._client.get_executor(pure=False)
            self._opened = opened.pop_all()
        Thread(target=self._watch, daemon=True).start()

    def submit(self, job: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        self._pending.add(future)
        future.add_done_callback(self._pending.discard)
        if self._failure or self._client.status != "running":
            raise self._failure or self._lost()
        # As one callable, or Dask would search the arguments for tasks and keys.
        remote = self._dask.submit(partial(job, *args, **kwargs))
        remote.add_done_callback(partial(self._relay, future))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Disconnect. The scheduler then drops the jobs that remain."""
        self._is_closing.set()
        self._opened.close()

    def _disconnect(self) -> None:
        with suppress(OSError):
            self._client.close(timeout=CONNECT_SECONDS)

    def _connect(self) -> Client:
        try:
            return Client(self._address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise StorylineError(
                f"No Dask scheduler answers at {self._address}. Start one, check the address "
                "(tcp://HOST:PORT), or leave out --scheduler."
            ) from error

    def _check_release(self) -> None:
        """Jobs travel by name, so other code there would silently give other results."""
        refusal = StorylineError(
            f"The scheduler or a worker at {self._address} does not run this release of "
            "storyline. Install the same one on every machine, and restart them."
        )
        try:
            scheduler = self._client.run_on_scheduler(source_digest)
            releases = {scheduler, *self._client.run(source_digest).values()}
        except (ImportError, AttributeError) as error:
            raise refusal from error
        if releases != {source_digest()}:
            raise refusal

    def _relay(self, future: Future[Any], remote: Future[Any]) -> None:
        error = self._lost() if remote.cancelled() else remote.exception()
        if isinstance(error, KilledWorker):
            error = StorylineError(
                "A job ended every worker that ran it. Give the workers more memory, or see "
                "their logs."
            )
        with suppress(InvalidStateError):
            if error:
                future.set_exception(error)
            else:
                future.set_result(remote.result())

    def _watch(self) -> None:
        idle_since = None
        while not self._failure and not self._is_closing.wait(POLL_SECONDS):
            try:
                has_workers = bool(self._client.nthreads(callback_timeout=ANSWER_SECONDS))
            except Exception:  # Dask raises many kinds while its connection goes down.
                self._failure = self._lost()
                break
            if has_workers or not self._pending:
                idle_since = None
            elif idle_since is None:
                idle_since = monotonic()
                log.info("Waiting for a worker to join %s.", self._address)
            elif monotonic() - idle_since > WORKER_SECONDS:
                self._failure = StorylineError(
                    f"The scheduler at {self._address} has no workers. Start some with "
                    f"`dask worker {self._address}`, and build again."
                )
        for future in self._pending.copy():
            with suppress(InvalidStateError):
                future.set_exception(self._failure or self._lost())

    def _lost(self) -> StorylineError:
        return StorylineError(
            f"The scheduler at {self._address} stopped answering. Start it and build again; "
            "finished topics and features are kept."
        )
