"""Collects the records of a load in temporary tables, a batch at a time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import polars as pl
import pyarrow as pa

from storyline.database.sqlfiles import sql_files
from storyline.loaders.context import Context
from storyline.loaders.files.documents import text_of
from storyline.loaders.records import (
    EXTRA,
    AlbumEntry,
    Alias,
    Batch,
    Detail,
    Item,
    Link,
    Membership,
    Photo,
    Picture,
    PlainPicture,
    Record,
    Refusal,
    Rejection,
)
from storyline.loaders.values.cleaning import clean, gather_extras

BUFFERED_RECORDS = 20_000
FLICKR_EXTRAS = ("rotation", "pools")
"""Kept from Flickr's own records without being asked for."""

_TABLES: dict[type[Record], str] = {
    AlbumEntry: "staged_albums",
    Picture: "staged_pictures",
    PlainPicture: "staged_plain",
    Link: "staged_links",
    Membership: "staged_memberships",
    Alias: "staged_aliases",
    Rejection: "staged_rejections",
}
_BATCH_COLUMNS = frozenset([*Photo._fields, "place", "taken_raw", "has_rounded_id"])
_COUNTED = (Photo, Picture, Link, Membership, AlbumEntry)


@dataclass
class File:
    source: int
    name: str
    refusal: Refusal | None = None


class Staging:
    def __init__(self, context: Context, filters: Mapping[str, Any]) -> None:
        self.context = context
        self.files: list[File] = []
        self.extra_names = list(dict.fromkeys([*context.extra_names, *FLICKR_EXTRAS]))
        self.columns: dict[type[Record], set[str]] = {}
        """The shapes that were staged, each with the columns that held a value."""

        self.photos_read: Counter[int] = Counter()
        """By file, before any filter."""

        self.pages: set[int] = set()
        """The files that hold a page of a search."""

        self.parameters = {
            "is_second_pass": False,
            **filters,
            "topic": context.options.topic,
            "user": context.options.user,
            "include_private": context.options.include_private,
            "full_detail": int(Detail.FULL),
        }
        self._buffers: dict[type[Record], list[tuple[Any, ...]]] = defaultdict(list)
        self._yields: Counter[int] = Counter()
        self._credited: set[int] = set()

    @property
    def fruitful_sources(self) -> set[int]:
        return self._credited | {self.files[number].source for number in +self._yields}

    def credit(self, source: int) -> None:
        """Count a source as used, though it yields no record itself."""
        self._credited.add(source)

    @contextmanager
    def file(self, source: int, name: str) -> Iterator[Callable[..., None]]:
        """Yields the function that adds a file's items. A refusal takes them all out again."""
        first = len(self.files)
        self.files.append(File(source, name))

        try:
            yield lambda items: self._add(items, first)
        except Refusal as refusal:
            self._discard(first)
            self.files[first].refusal = refusal
            self._add([Rejection(refusal.reason, refusal.detail)], first)

    def flush(self) -> None:
        while self._buffers:
            shape, records = self._buffers.popitem()
            fields = [name for name in shape._fields if name != "extras"]
            fields += [EXTRA + name for name in self.extra_names if shape is Photo]
            numbers = {"position", "place", *["detail"] * (shape is Photo)}
            schema = {name: pl.Int64 if name in numbers else pl.String for name in fields}
            rows = pl.DataFrame(records, schema={"file": pl.Int32, **schema}, orient="row")
            self._stage(Batch(shape, rows), is_streamed=False)

    def _add(self, items: Iterable[Item], file: int) -> None:
        for item in items:
            shape, count = (
                (item.shape, len(item.rows)) if isinstance(item, Batch) else (type(item), 1)
            )
            self._yields[file] += count * (shape in _COUNTED)
            self.photos_read[file] += count * (shape is Photo)
            if isinstance(item, Batch):
                rows = item.rows.with_columns(file=pl.lit(file, pl.Int32))
                self._stage(Batch(shape, rows), is_streamed=True)
            elif not isinstance(item, Alias) or (all(item) and item.alias != item.user_id):
                values = (*item[:-1], *self._extras(item)) if isinstance(item, Photo) else item
                self._buffers[shape].append((file, *values))
                if len(self._buffers[shape]) >= BUFFERED_RECORDS:
                    self.flush()

    def _extras(self, photo: Photo) -> Iterator[str | None]:
        for name in self.extra_names:
            value = text_of(photo.extras.get(name))
            if value is not None:
                self.context.found_names.add(name)
            yield None if (name, value) == ("rotation", "0") else value

    def _stage(self, batch: Batch, *, is_streamed: bool) -> None:
        if batch.rows.is_empty():
            return
        rows = clean(batch, self.context.notes)
        if batch.shape is Photo:
            rows = gather_extras(rows, self.extra_names)
            if "photo_id" in rows.columns:
                self.context.media.notice(rows["photo_id"])
        self.columns.setdefault(batch.shape, set()).update(rows.columns)
        table = rows.to_arrow(compat_level=pl.CompatLevel.newest())
        if batch.shape is Photo:
            for name in sorted(_BATCH_COLUMNS.difference(rows.columns)):
                table = table.append_column(name, pa.nulls(len(rows)))
        database = self.context.database
        with database.registered(batch=table):
            if batch.shape is Photo:
                self._stage_photos(is_streamed=is_streamed)
            else:
                database.execute(f"INSERT INTO {_TABLES[batch.shape]} BY NAME FROM batch")

    def _stage_photos(self, *, is_streamed: bool) -> None:
        database, records = self.context.database, sql_files()["photo_records"].text
        if self.context.options.has_filters:
            database.execute(f"CREATE TEMP TABLE batch_records AS\n{records}", **self.parameters)
            database.run("stage_matches", **self.parameters, is_streamed=is_streamed)
        else:
            database.execute(f"INSERT INTO staged_photos BY NAME\n{records}", **self.parameters)

    def _discard(self, first: int) -> None:
        """Take out what the latest file has added."""
        if self._yields[first]:
            self.flush()
            self.context.database.run("unstage_files", first=first)
        self._yields[first] = self.photos_read[first] = 0
