"""One pass over the sources: hands each file to its format, and the records to the staging."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain
from typing import Any

import polars as pl

from storyline.loaders.context import Context
from storyline.loaders.files.damage import refusing_damage
from storyline.loaders.files.documents import listing, read_values
from storyline.loaders.files.entries import Entry, Kind
from storyline.loaders.files.media import candidate_ids, is_picture, is_video
from storyline.loaders.formats import api, export, sidecars, tables, vist, yfcc
from storyline.loaders.records import Item, Picture, Record, Refusal, Rejection
from storyline.loaders.tables.columns import KNOWN_NAMES
from storyline.loaders.tables.opening import open_tables
from storyline.loaders.tables.table import plain_name
from storyline.loaders.tables.typed import frame_table
from storyline.loaders.writing.staging import Staging
from storyline.runtime.progress import track

SHORTEST_FLICKR_ID = 6
"""A picture named like a shorter id is no more likely than not a photo of an earlier load."""

_Reader = Callable[[dict[str, Any], Entry, Context], Iterator[Record]]


class Reading:
    def __init__(self, context: Context, staging: Staging) -> None:
        self._context = context
        self._staging = staging
        self._exports = export.Exports(context)
        named = [*context.options.named_columns.values(), *context.options.keep]
        self._known = KNOWN_NAMES | set(map(plain_name, [*named, *context.extra_names]))

    def frame(self, source: int, name: str, frame: pl.DataFrame) -> None:
        with self._staging.file(source, name) as add:
            add(tables.read(frame_table(frame), None, name, self._context))

    def metadata(self, entry: Entry) -> None:
        if entry.kind is Kind.XMP or self._exports.ignores(entry):
            self._staging.credit(entry.source)
            return
        with self._file(entry) as add:
            if entry.kind in (Kind.JSON, Kind.XML) and self._documents(entry, add):
                return
            options, notes = self._context.options, self._context.notes
            found = open_tables(entry, self._known, options.encoding, notes)
            for table in found:
                items = (
                    yfcc.read(table, self._context)
                    if yfcc.recognises(table)
                    else tables.read(table, entry, entry.file_name, self._context)
                )
                add(items, table.sheet if len(found) > 1 else None)

    def finish(self, entries: Sequence[Entry]) -> None:
        """What needs all of the metadata first: the exports' owners, and the media files."""
        for entry, record in self._exports.finish():
            with self._file(entry) as add:
                add([record])
        with self._staging.file(-1, "") as add:
            add(self._exports.aliases())
        self._staging.flush()
        pictured = self._media() if self._context.media.entries else set()
        self._staging.flush()

        notes = self._context.notes
        for name in export.missing_parts(entry.name for entry in entries):
            notes.add("Missing parts of the export: {count}, such as {example}.", name)
        if self._context.media.entries:
            without = self._exports.photo_ids - pictured
            notes.add("Photos of the export with no picture file: {count}.", count=len(without))

    @contextmanager
    def _file(self, entry: Entry) -> Iterator[Callable[..., None]]:
        with self._staging.file(entry.source, entry.name) as add, refusing_damage():
            yield add

    def _documents(self, entry: Entry, add: Callable[..., None]) -> bool:
        """Read a file of JSON or XML documents. False if it is rather a table of records."""
        options, notes = self._context.options, self._context.notes
        with closing(read_values(entry, options.encoding, notes)) as values:
            documents = (each for _, value in values for each in listing(value))
            start = []
            for document in documents:
                start.append(document)
                if not isinstance(document, Rejection):
                    break
            if not start or not self._reader_of(start[-1]):
                return self._exports.holds(entry)
            if self._exports.recognises(start[-1]):
                self._staging.credit(entry.source)
            add(self._records(chain(start, documents), entry))
        if "photos" in start[-1]:
            self._staging.pages.add(len(self._staging.files) - 1)
        return True

    def _records(self, documents: Iterable[Any], entry: Entry) -> Iterator[Item]:
        for document in documents:
            if isinstance(document, Rejection):
                yield document
            elif read := self._reader_of(document):
                yield from read(document, entry, self._context)
            else:
                yield Rejection("unrecognised", "One of its records is in no known format.")

    def _reader_of(self, document: Any) -> _Reader | None:
        formats: tuple[Any, ...] = (sidecars, api, vist, self._exports)
        if not isinstance(document, dict):
            return None
        return next((each.read for each in formats if each.recognises(document)), None)

    def _media(self) -> set[str]:
        """Attach each file to its photo, or load it as a photo. Returns the ids with a picture."""
        media = self._context.media
        left = [entry for entry in media.entries if entry.place not in media.claimed]
        known = media.described_ids | self._stored_ids(left)
        owners = {
            entry.place: next((each for each in candidate_ids(entry) if each in known), None)
            for entry in left
        }
        # Where most pictures of a folder have metadata, the others are strays, not a user's own.
        balance: dict[str, int] = {}
        for entry in filter(is_picture, media.entries):
            folder = entry.name.removesuffix(entry.file_name)
            balance[folder] = balance.get(folder, 0) + (1 if owners.get(entry.place, True) else -1)
        # So are those beside a table that cannot be read yet, which may well describe them.
        waiting = {
            file.source
            for file in self._staging.files
            if file.refusal and file.refusal.reason in ("unknown_columns", "ambiguous_dates")
        }
        for entry in track(media.entries, "Reading pictures"):
            with self._file(entry) as add:
                if entry.place not in owners:
                    self._staging.credit(entry.source)
                    continue
                is_stray = balance.get(entry.name.removesuffix(entry.file_name), -1) >= 0
                add(
                    self._media_file(
                        entry, owners[entry.place], is_stray or entry.source in waiting
                    )
                )
        return {photo_id for photo_id in owners.values() if photo_id}

    def _media_file(self, entry: Entry, photo_id: str | None, is_stray: bool) -> Iterator[Item]:
        context = self._context
        if is_video(entry):
            self._staging.credit(entry.source)
            if photo_id not in context.media.described_ids:
                yield Rejection("video", photo_id=photo_id)
        elif photo_id and entry.kind is Kind.IMAGE:
            yield Picture(photo_id, *context.media.claim(entry.place))
        elif photo_id:
            context.notes.add(
                "Pictures that cannot be decoded: {count}, such as {example}.", entry.name
            )
        elif is_stray or export.MEDIA_PART.search(entry.name):
            likeliest = next(filter(str.isdigit, candidate_ids(entry)), None)
            detail = "No metadata describes this picture. Load it together with its metadata."
            yield Rejection("no_metadata", detail, likeliest)
        elif entry.kind is Kind.IMAGE:
            from storyline.loaders.formats import pictures

            yield from pictures.read(entry, context)
        else:
            raise Refusal("unreadable", "The picture cannot be decoded.")

    def _stored_ids(self, entries: Sequence[Entry]) -> set[str]:
        ids = {
            each
            for entry in entries
            for each in candidate_ids(entry)
            if each.isdigit() and len(each) >= SHORTEST_FLICKR_ID
        }
        if not ids:
            return set()
        database = self._context.database
        with database.registered(asked_photos=pl.DataFrame({"photo_id": list(ids)})):
            return {photo_id for (photo_id,) in database.rows("stored_among")}
