"""A database file that is opened when needed, and for writing no longer than needed."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Self

from storyline.database.connection import Database
from storyline.database.files import create_database, open_database
from storyline.database.topics import choose_topic, is_built, topic_names
from storyline.errors import StorylineError
from storyline.pipeline.freshness import warn_if_stale
from storyline.runtime.resources import Resources
lazy from storyline.pipeline.topic import Topic


class Session:
    def __init__(self, path: str | PathLike[str], resources: Resources) -> None:
        self.path = Path(path).expanduser()
        self.resources = resources
        self._reader: Database | None = None

    def close(self) -> None:
        """Release the file. A later call opens it again."""
        if self._reader is not None:
            self._reader.close()
            self._reader = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def _reading(self) -> Database:
        """The read-only connection. It stays the same object until the file is next written."""
        if self._reader is None:
            self._reader = open_database(self.path, self.resources)
        return self._reader

    @contextmanager
    def _writing(self, *, create: bool = False, scheduler: str | None = None) -> Iterator[Database]:
        """A writable connection. A file made here goes again if a failure leaves it empty."""
        self.close()
        is_new = create and not self.path.exists()
        if is_new:
            create_database(self.path, self.resources)
        resources = replace(self.resources, scheduler=scheduler)
        with open_database(self.path, resources, write=True) as database:
            if scheduler:
                # Connect now, so that a stopped scheduler is reported before any work is done.
                _ = database.executor
            try:
                yield database
            except Exception:
                if is_new and not topic_names(database):
                    database.close()
                    self.path.unlink()
                raise

    @staticmethod
    def _built_topic(database: Database, name: str | None) -> Topic:
        """A topic whose results are about to be read; says so if they are stale."""
        name = choose_topic(database, name)
        if not is_built(database, name):
            raise StorylineError(f"Topic {name!r} is not built yet. Run `storyline build`.")
        warn_if_stale(database, name)
        return Topic(database, name)
