from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING

from storyline.api.session import Session

if TYPE_CHECKING:
    import polars as pl

    from storyline.loaders.options import DateOrder, Source


class Loading(Session):
    def load(
        self,
        *sources: Source,
        topic: str | None = None,
        user: str | None = None,
        user_folders: bool = False,
        columns: Mapping[str, str] | None = None,
        dates: DateOrder | None = None,
        encoding: str | None = None,
        codeword: str | None = None,
        keep: Sequence[str] = (),
        include_private: bool = False,
        dry_run: bool = False,
        match: Sequence[str] = (),
        exclude: Sequence[str] = (),
        bbox: str | Sequence[float] | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        whole_streams: bool = False,
    ) -> pl.DataFrame:
        """Add files, folders, archives or Polars frames, and create the database if need be.

        Returns the summary: outcome, reason, count. `columns` maps our names to the table's.
        """
        from storyline.database.files import scratch_database
        from storyline.loaders import LoadOptions, PartialLoad, load_sources

        options = LoadOptions(
            topic=topic,
            user=user,
            user_folders=user_folders,
            columns=columns or {},
            dates=dates,
            encoding=encoding,
            codeword=codeword,
            keep=keep,
            include_private=include_private,
            dry_run=dry_run,
            match=match,
            exclude=exclude,
            bbox=bbox,
            since=since,
            until=until,
            whole_streams=whole_streams,
        )
        leaves_no_file = dry_run and not self.path.exists()
        with (
            scratch_database(self.resources) if leaves_no_file else self._writing(create=True)
        ) as database:
            try:
                return load_sources(database, sources, options)
            except PartialLoad as partial:
                # Raised later, since a new file that holds no topic would go with the error.
                failure = partial
        raise failure
