"""Fetches the pictures that a database lacks, and commits them in batches."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import httpx
import polars as pl

from storyline.database.connection import Database
from storyline.database.topics import mark_changed
from storyline.errors import StorylineError
from storyline.loaders import PartialLoad
from storyline.loaders.fetching.download import POSTPONED, Downloader, Outcome, Pace
from storyline.loaders.fetching.hosts import Hosts
from storyline.runtime.progress import log, progress_bar

BATCH_PHOTOS = 200
TIMEOUT_SECONDS = 30
_HEADERS = {"User-Agent": "storyline", "Accept-Encoding": "identity"}


@dataclass(frozen=True)
class FetchOptions:
    topic: str | None
    hosts: Hosts
    limit: int | None
    parallel: int
    rate: float
    max_megabytes: float
    retry_dead: bool

    def __post_init__(self) -> None:
        if not (self.parallel >= 1 and self.rate > 0 and self.max_megabytes > 0):
            raise StorylineError("--parallel, --rate and --max-megabytes must be above 0.")


Request = FetchOptions


def fetch_images(database: Database, folder: Path, options: FetchOptions) -> pl.DataFrame:
    """Returns the counts: outcome, reason, count. A failed run raises them in `PartialLoad`."""
    counts: Counter[Outcome] = Counter()
    wanted: list[tuple[str, str, str]] = []
    for photo_id, url, path, is_dead in database.rows(
        "photos_to_fetch", topic=options.topic, folder=str(folder)
    ):
        if path and Path(path).exists():
            continue
        if is_dead and not options.retry_dead:
            counts[Outcome("skipped", "dead before")] += 1
        elif options.hosts.admit(url) is None:
            counts[Outcome("skipped", "host not allowed")] += 1
        elif options.limit is not None and len(wanted) >= options.limit:
            counts[POSTPONED] += 1
        else:
            wanted.append((photo_id, url, str(_target(folder, photo_id, url))))
    pace = Pace(options.rate)
    counts += _download(database, wanted, options, pace)
    if counts[Outcome("skipped", "host not allowed")]:
        log.warning("Only Flickr's image hosts are contacted. --allow-host HOST adds another.")
    rows = sorted((each.state, each.reason, count) for each, count in counts.items())
    schema = {"outcome": pl.String, "reason": pl.String, "count": pl.Int64}
    summary = pl.DataFrame(rows or [("fetched", None, 0)], schema, orient="row")
    if pace.why_stopped:
        message = f"Stopped, since {pace.why_stopped}. Run it again later to go on."
        raise PartialLoad(message, summary)
    if {"failed", "fetched"} & set(summary["outcome"]) == {"failed"}:
        raise PartialLoad("No download has succeeded. Check the network, or try later.", summary)
    return summary


def _download(
    database: Database, wanted: list[tuple[str, str, str]], options: FetchOptions, pace: Pace
) -> Counter[Outcome]:
    counts: Counter[Outcome] = Counter()
    with (
        _client() as client,
        ThreadPoolExecutor(options.parallel) as pool,
        progress_bar("Fetching", len(wanted)) as advance,
    ):
        downloader = Downloader(client, options.hosts, pace, int(options.max_megabytes * 2**20))

        def fetch(photo: tuple[str, str, str]) -> Outcome:
            # An interrupted run may have saved the file and not yet recorded it.
            target = Path(photo[2])
            outcome = Outcome("fetched") if target.exists() else downloader.fetch(photo[1], target)
            advance(1)
            return outcome

        try:
            for start in range(0, len(wanted), BATCH_PHOTOS):
                if pace.stopped.is_set():
                    counts[POSTPONED] += len(wanted) - start
                    break
                batch = wanted[start : start + BATCH_PHOTOS]
                outcomes = list(pool.map(fetch, batch))
                _record(database, batch, outcomes)
                counts.update(outcomes)
        finally:
            pace.stop()
    return counts


def _client() -> httpx.Client:
    try:
        return httpx.Client(headers=_HEADERS, timeout=TIMEOUT_SECONDS)
    except (ValueError, httpx.InvalidURL) as error:
        # Not the error's own text, which could show the proxy's password.
        raise StorylineError(
            "Cannot use the proxy that ALL_PROXY, HTTPS_PROXY, HTTP_PROXY and NO_PROXY describe. "
            "Give it as http://HOST:PORT or socks5://HOST:PORT."
        ) from error


def _record(database: Database, batch: list[tuple[str, str, str]], outcomes: list[Outcome]) -> None:
    rows = [
        (*photo, each.state, each.reason)
        for photo, each in zip(batch, outcomes, strict=True)
        if each != POSTPONED
    ]
    schema = dict.fromkeys(["photo_id", "url", "path", "state", "reason"], pl.String)
    frame = pl.DataFrame(rows, schema, orient="row")
    with database.transaction(), database.registered(downloads=frame):
        topics = [topic for (topic,) in database.rows("record_downloads")]
        mark_changed(database, ["photo_files"], topics)


def _target(folder: Path, photo_id: str, url: str) -> Path:
    """Named by a hash, since an id may hold anything."""
    name = sha256(photo_id.encode()).hexdigest()[:24]
    suffix = re.search(r"\.(png|gif|webp)$", url)
    return folder / name[:2] / f"{name}{suffix[0] if suffix else '.jpg'}"
