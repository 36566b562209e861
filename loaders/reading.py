"""One pass over the sources: hands each file to its format, and the records to the staging."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import chain
from typing import Any

import polars as pl

from storyline.loaders.context import Context
from storyline.loaders.files.damage import refusing_damage
from storyline.loaders.files.documents import listing, mapping, read_values
from storyline.loaders.files.entries import Entry, Kind
from storyline.loaders.files.media import is_video
from storyline.loaders.formats import api, export, sidecars, tables, vist
from storyline.loaders.media_reading import MediaReading
from storyline.loaders.records import Item, Record, Refusal, Rejection
from storyline.loaders.tables.fits import are_numbers
from storyline.loaders.tables.marks import may_have_marks
from storyline.loaders.tables.names import plain_name
from storyline.loaders.tables.opening import open_tables
from storyline.loaders.tables.table import Table
from storyline.loaders.tables.typed import frame_table
from storyline.loaders.values.ids import is_distinctive
from storyline.loaders.writing.staging import Staging
from storyline.runtime.progress import track

_Reader = Callable[[dict[str, Any], Entry, Context], Iterator[Record]]


class Reading:
    def __init__(self, context: Context, staging: Staging) -> None:
        self._context = context
        self._staging = staging
        self._exports = export.Exports(context)
        named = [*context.options.named_columns.values(), *context.options.keep]
        self._named = set(map(plain_name, [*named, *context.extra_names]))
        self._awaited: set[str] = set()

    def frame(self, source: int, name: str, frame: pl.DataFrame) -> None:
        with self._staging.file(source, name) as add:
            add(tables.read(frame_table(frame), None, name, self._context))

    def metadata(self, entry: Entry) -> None:
        if entry.kind is Kind.XMP or self._exports.ignores(entry):
            self._staging.credit(entry.source)
            if entry.kind is not Kind.XMP:
                self._context.notes.pass_over(entry.name)
            return
        found = []
        with self._file(entry) as add:
            if entry.kind not in (Kind.JSON, Kind.XML) or not self._documents(entry, add):
                options, notes = self._context.options, self._context.notes
                found = open_tables(entry, self._named, options.encoding, notes)
        for table in found:
            self._table(table, entry, f"!{table.sheet}" if len(found) > 1 else "")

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

    def _table(self, table: Table, entry: Entry, sheet: str) -> None:
        with self._staging.file(entry.source, entry.name + sheet) as add, refusing_damage():
            add(tables.read(table, entry, entry.file_name + sheet, self._context))
        refusal = self._staging.files[-1].refusal
        if refusal and entry.source in self._context.media.sources and may_have_marks(table):
            # The pictures that it names wait for it: it may mark them as private.
            with suppress(Refusal), refusing_damage():
                self._awaited |= _names_in(table)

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
                is_alone = len(start) == 1 and next(documents, None) is None
                return (is_alone and self._is_sidecar(entry, start[0])) or self._is_unwanted(entry)
            if self._exports.recognises(start[-1]):
                self._staging.credit(entry.source)
            add(self._records(chain(start, documents), entry))
        if "photos" in start[-1]:
            self._staging.pages.add(len(self._staging.files) - 1)
        return True

    def _is_sidecar(self, entry: Entry, document: Any) -> bool:
        """Keep the JSON that is named after a picture, unless it is a record with id and owner."""
        if not isinstance(document, dict):
            return False
        context = self._context
        places = context.media.described_by(entry)
        if not places and entry.source in context.media.sources and _is_takeouts_album(document):
            context.notes.pass_over(entry.name)
            return True
        is_takeouts = "photoTakenTime" in document
        if not is_takeouts and (not places or tables.has_records(document, context.options)):
            return False
        if not places:
            context.notes.add("Sidecars without a picture: {count}, such as {example}.", entry.name)
        context.media.sidecars.update(dict.fromkeys(places, document))
        self._staging.credit(entry.source)
        return True

    def _is_unwanted(self, entry: Entry) -> bool:
        if is_unwanted := self._exports.holds(entry):
            self._context.notes.pass_over(entry.name)
        return is_unwanted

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
        read = next((each.read for each in formats if each.recognises(document)), None)
        return read or (api.read_cache if any(api.replies_in(document)) else None)

    def _media(self) -> set[str]:
        """Returns the ids with a picture."""
        reading = MediaReading(self._context, self._awaited)
        for entry in track(self._context.media.entries, "Reading pictures"):
            if entry.place not in reading.owners or is_video(entry):
                self._staging.credit(entry.source)
            if entry.place in reading.owners:
                with self._file(entry) as add:
                    add(reading.read(entry))
        return set(filter(None, reading.owners.values()))


def _is_takeouts_album(document: dict[str, Any]) -> bool:
    keys = mapping(document.get("albumData", document)).keys()
    return "title" in keys and "photoTakenTime" not in keys and bool(keys & {"access", "geoData"})


def _names_in(table: Table) -> set[str]:
    """The cells that may be a picture's id or its file's name."""
    wanted = [
        index
        for index, name in enumerate(table.header)
        if not are_numbers(values := table.values(index))
        or "id" in name.lower()
        or any(map(is_distinctive, values))
    ]
    names: set[str] = set()
    for rows in table.read(wanted, 1) if wanted else ():
        if not isinstance(rows, Rejection):
            for cells in rows.drop("place"):
                names.update(cells.str.extract(r"([^/\\]{1,255})$").drop_nulls())
    return names
