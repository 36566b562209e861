"""Fetches one picture at a time, at a pace that all the threads share."""

import threading
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from pathlib import Path

import httpx
from socksio import SOCKSError

from storyline.loaders.fetching.hosts import Hosts
from storyline.loaders.files.entries import HEAD_BYTES, Kind, kind_of

ATTEMPTS = 4
FIRST_PAUSE = 1.0
MOST_PAUSE = 300.0
MOST_REDIRECTS = 5
MOST_SECONDS = 120.0
MOST_FAILURES_IN_A_ROW = 20


@dataclass(frozen=True)
class Outcome:
    """`state` is fetched, dead (not tried again), failed or skipped."""

    state: str
    reason: str | None = None


POSTPONED = Outcome("skipped", "left for the next run")


class Pace:
    def __init__(self, per_second: float) -> None:
        self.stopped = threading.Event()
        self.why_stopped: str | None = None
        self._interval = 1 / per_second
        self._next = 0.0
        self._lock = threading.Lock()

    def wait(self) -> bool:
        """Wait for a turn. False once the run is stopped."""
        while not self.stopped.is_set():
            with self._lock:
                left = self._next - time.monotonic()
                if left <= 0:
                    self._next = time.monotonic() + self._interval
                    return True
            self.stopped.wait(left)
        return False

    def hold(self, seconds: float) -> None:
        """Keep every thread back."""
        if seconds > MOST_PAUSE:
            self.stop(f"the server asks for a pause of {seconds / 60:,.0f} minutes")
        with self._lock:
            self._next = max(self._next, time.monotonic() + min(seconds, MOST_PAUSE))

    def stop(self, why: str | None = None) -> None:
        self.why_stopped = self.why_stopped or why
        self.stopped.set()


class _Transient(Exception):
    """A failure that may pass."""


class Downloader:
    def __init__(self, client: httpx.Client, hosts: Hosts, pace: Pace, most_bytes: int) -> None:
        self._client = client
        self._hosts = hosts
        self._pace = pace
        self._most_bytes = most_bytes
        self._failures = 0

    def fetch(self, address: str, target: Path) -> Outcome:
        """`target` appears whole or not at all."""
        outcome = self._retry(address, target)
        if outcome.state == "failed":
            self._failures += 1
        elif outcome.state != "skipped":
            self._failures = 0
        if self._failures >= MOST_FAILURES_IN_A_ROW:
            self._pace.stop(f"{self._failures} downloads in a row have failed ({outcome.reason})")
        return outcome

    def _retry(self, address: str, target: Path) -> Outcome:
        for attempt in range(ATTEMPTS):
            pause = FIRST_PAUSE * 2**attempt
            try:
                return self._follow(address, target, pause)
            except (_Transient, httpx.HTTPError, SOCKSError) as error:
                reason = str(error) if isinstance(error, _Transient) else type(error).__name__
                if attempt + 1 < ATTEMPTS:
                    self._pace.stopped.wait(pause)
        return Outcome("failed", reason)

    def _follow(self, address: str, target: Path, pause: float) -> Outcome:
        for _ in range(MOST_REDIRECTS + 1):
            # Flickr sends a deleted photo's address on to a picture that says so.
            if "photo_unavailable" in address:
                return Outcome("dead", "unavailable")
            if (url := self._hosts.admit(address)) is None:
                return Outcome("skipped", "host not allowed")
            if not self._pace.wait():
                return POSTPONED
            with self._client.stream("GET", url) as response:
                if response.next_request is None:
                    return self._answer(response, target, pause)
                address = str(response.next_request.url)
        return Outcome("dead", "too many redirects")

    def _answer(self, response: httpx.Response, target: Path, pause: float) -> Outcome:
        status = response.status_code
        if status == 200:
            return self._save(response, target)
        if status in (404, 410):
            return Outcome("dead", f"HTTP {status}")
        if status in (429, 503):
            self._pace.hold(_retry_after(response) or pause)
        if status in (408, 429) or status >= 500:
            raise _Transient(f"HTTP {status}")
        return Outcome("failed", f"HTTP {status}")

    def _save(self, response: httpx.Response, target: Path) -> Outcome:
        body, deadline = bytearray(), time.monotonic() + MOST_SECONDS
        # Raw bytes: a compressed body could unpack to any size.
        for chunk in response.iter_raw():
            body += chunk
            if len(body) > self._most_bytes:
                return Outcome("dead", "over the size limit")
            if time.monotonic() > deadline:
                raise _Transient("too slow")
        if kind_of(bytes(body[:HEAD_BYTES])) is not Kind.IMAGE:
            # A login or error page, perhaps from a proxy, says nothing about the link.
            return Outcome("failed", "not a picture")
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_suffix(".partial")
        draft.write_bytes(body)
        draft.replace(target)
        return Outcome("fetched")


def _retry_after(response: httpx.Response) -> float | None:
    """The header holds seconds or a date."""
    given = response.headers.get("Retry-After", "").strip()
    try:
        if given.isdigit():
            return float(given)
        return (
            parsedate_to_datetime(given).replace(tzinfo=UTC) - datetime.now(UTC)
        ).total_seconds()
    except ValueError:
        return None
