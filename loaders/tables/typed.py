"""Tables whose cells have types: frames, Parquet, workbooks, SQLite and JSON records."""

import re
import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import polars as pl
import pyarrow as pa

from storyline.database.sqlfiles import quote
from storyline.loaders.files.documents import text_of
from storyline.loaders.files.entries import Entry
from storyline.loaders.records import Refusal, Rejection
from storyline.loaders.tables.table import (
    BATCH_ROWS,
    HEADER_ROWS,
    Rows,
    Table,
    find_header,
    frames_of,
)

MOST_SHEET_CELLS = 50_000_000


def frame_table(frame: pl.DataFrame) -> Table:
    return _columnar_table(frame.schema, lambda names: frame[names].iter_slices(5 * BATCH_ROWS))


def parquet_table(entry: Entry) -> Table:
    from pyarrow.parquet import ParquetFile

    def slices(names: list[str]) -> Iterator[pl.DataFrame]:
        with _refusing("Parquet", pa.ArrowException), ParquetFile(entry.place.path) as file:
            yield from map(pl.DataFrame, file.iter_batches(BATCH_ROWS, columns=names))

    with _refusing("Parquet", pa.ArrowException), ParquetFile(entry.place.path) as file:
        return _columnar_table(pl.DataFrame(file.schema_arrow.empty_table()).schema, slices)


def workbook_tables(entry: Entry, known: Collection[str]) -> list[Table]:
    """One table per visible sheet that has any cell."""
    import fastexcel

    _check_sheet_sizes(entry.place.path)
    tables = []
    with _refusing("workbook", fastexcel.FastExcelError), entry.open() as file:
        book = fastexcel.read_excel(file.read())
        for name in book.sheet_names:
            sheet = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            if sheet.visible == "visible" and sheet.height:
                cells = sheet.to_polars()
                index = find_header(cells.head(HEADER_ROWS).rows(), known)
                body = cells.slice(index + 1)
                table = _columnar_table(body.schema, lambda names, b=body: [b[names]], index + 2)
                tables.append(Table([cell or "" for cell in cells.row(index)], table.read, name))
    return tables


def sqlite_tables(entry: Entry) -> list[Table]:
    @contextmanager
    def connect() -> Iterator[sqlite3.Connection]:
        address = f"{Path(entry.place.path).as_uri()}?immutable=1"
        with _refusing("SQLite", sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as db:
            yield db

    def table(name: str, header: list[str]) -> Table:
        def read(wanted: Sequence[int], _least: int) -> Rows:
            columns = ", ".join(f"CAST({quote(header[index])} AS TEXT)" for index in wanted)
            with connect() as db:
                rows = db.execute(f"SELECT {columns} FROM {quote(name)}")
                yield from frames_of(enumerate(rows, 1), wanted)

        return Table(header, read, name)

    with connect() as db:
        names = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        columns = "SELECT name FROM pragma_table_info(?)"
        return [table(name, [c for (c,) in db.execute(columns, [name])]) for (name,) in names]


def record_table(records: Callable[[], Iterable[tuple[int, Any]]]) -> Table:
    """Numbered JSON objects, whose keys are the columns."""
    has_lists: dict[str, bool] = {}
    for _, record in records():
        for key, value in record.items() if isinstance(record, dict) else ():
            has_lists[key] = has_lists.get(key) or isinstance(value, list)
    keys = list(has_lists)

    def row(place: int, record: Any, wanted: Sequence[int]) -> Any:
        if isinstance(record, dict):
            return place, [text_of(record.get(keys[index])) for index in wanted]
        if isinstance(record, Rejection):
            return record
        return Rejection("malformed_row", "It is not a JSON object.", place=place)

    return Table(
        [text_of(key) or "" for key in keys],
        lambda wanted, _least: frames_of((row(*each, wanted) for each in records()), wanted),
        list_columns=[index for index, key in enumerate(keys) if has_lists[key]],
    )


def _columnar_table(
    schema: pl.Schema, slices: Callable[..., Iterable[pl.DataFrame]], first_place: int = 1
) -> Table:
    header = schema.names()
    lists = [index for index, kind in enumerate(schema.dtypes()) if kind in (pl.List, pl.Array)]

    def as_text(frame: pl.DataFrame, index: int) -> pl.Series:
        column = frame[header[index]].alias(str(index))
        try:
            if index in lists:
                return column.cast(pl.List(pl.String)).list.join("\n")
            return column if column.dtype == pl.String else column.cast(pl.String)
        except pl.exceptions.PolarsError as error:
            detail = f"Column {header[index]!r} holds {column.dtype}, which is not text."
            raise Refusal("unreadable", detail) from error

    def read(wanted: Sequence[int], _least: int) -> Rows:
        place = first_place
        for frame in slices([header[index] for index in wanted]):
            places = pl.int_range(place, place := place + len(frame), eager=True).alias("place")
            yield pl.DataFrame([places, *(as_text(frame, index) for index in wanted)])

    return Table(header, read, list_columns=lists)


def _check_sheet_sizes(path: str) -> None:
    """The reader lays out every cell up to the last one, filled or not."""
    with ZipFile(path) as book:
        for name in filter(re.compile(r"xl/worksheets/[^/]+\.xml").fullmatch, book.namelist()):
            with book.open(name) as sheet:
                found = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', sheet.read(4096))
            letters, rows = found.groups() if found else (b"", b"0")
            columns = sum((code - 64) * 26**power for power, code in enumerate(letters[::-1]))
            if columns * int(rows) > MOST_SHEET_CELLS:
                detail = f"A sheet spans more than the limit of {MOST_SHEET_CELLS:,} cells."
                raise Refusal("too_large", detail, "Save the table as CSV.")


@contextmanager
def _refusing(kind: str, failure: type[Exception]) -> Iterator[None]:
    try:
        yield
    except (failure, pl.exceptions.PanicException) as error:
        raise Refusal("unreadable", f"The {kind} file is damaged or cut short.") from error
