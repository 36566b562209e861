from collections.abc import Sequence
from datetime import date
from typing import Unpack

lazy import polars as pl

from storyline.api.session import Session
from storyline.database.files import downloads_folder
from storyline.database.topics import choose_topic
lazy from storyline.database.files import scratch_database
lazy from storyline.loaders import LoadOptions, PartialLoad, load_sources
lazy from storyline.loaders.fetching.fetch import FetchOptions, fetch_images
lazy from storyline.loaders.fetching.hosts import Hosts
lazy from storyline.loaders.options import Reading, Source
lazy from storyline.loaders.places import load_places

LEAST_MEGABYTES = 1024
MEGABYTES_PER_THREAD = 192


class Loading(Session):
    def load(
        self,
        *sources: Source,
        topic: str | None = None,
        codeword: str | None = None,
        keep: Sequence[str] = (),
        dry_run: bool = False,
        match: Sequence[str] = (),
        exclude: Sequence[str] = (),
        bbox: str | Sequence[float] | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        whole_streams: bool = False,
        places: bool = False,
        **reading: Unpack[Reading],
    ) -> pl.DataFrame:
        """Add files, folders, archives or data frames, and create the database if need be.

        Returns the summary: outcome, reason, count. `columns` maps our names to the table's.
        With `places`, the sources are lists of your own places, for `topic` or for all topics.
        """
        place_columns = reading.pop("columns", None) if places else None
        options = LoadOptions(
            topic=topic,
            codeword=codeword,
            keep=keep,
            dry_run=dry_run,
            match=match,
            exclude=exclude,
            bbox=bbox,
            since=since,
            until=until,
            whole_streams=whole_streams,
            **reading,
        )
        leaves_no_file = dry_run and not self.path.exists()
        with (
            scratch_database(self.resources) if leaves_no_file else self._writing(create=True)
        ) as database:
            if places:
                return load_places(database, sources, options, place_columns or {})
            if self.resources.memory_limit is None:
                # DuckDB would hold a staged dump in memory up to most of the machine's.
                megabytes = max(LEAST_MEGABYTES, MEGABYTES_PER_THREAD * self.resources.workers)
                database.execute(f"SET memory_limit = '{self.resources.memory_up_to(megabytes)}'")
            try:
                return load_sources(database, sources, options)
            except PartialLoad as partial:
                # Raised later, since a new file that holds no topic would go with the error.
                failure = partial
        raise failure

    def fetch_images(
        self,
        topic: str | None = None,
        *,
        allow_hosts: Sequence[str] = (),
        limit: int | None = None,
        parallel: int = 4,
        rate: float = 10,
        max_megabytes: float = 20,
        retry_dead: bool = False,
    ) -> pl.DataFrame:
        """Download missing pictures, of one topic or of all, into the folder DB.images.

        Returns the counts: outcome, reason, count. `rate` is requests a second.
        """
        hosts = Hosts([allow_hosts] if isinstance(allow_hosts, str) else allow_hosts)
        with self._writing() as database:
            name = None if topic is None else choose_topic(database, topic)
            request = FetchOptions(name, hosts, limit, parallel, rate, max_megabytes, retry_dead)
            return fetch_images(database, downloads_folder(self.path), request)
