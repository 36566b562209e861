"""Tables whose cells have types: frames, Parquet, workbooks and SQLite."""

import json
import re
import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import reduce
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import polars as pl
import pyarrow as pa
lazy import fastexcel
lazy from pyarrow.parquet import ParquetFile

from storyline.database.sqlfiles import quote
from storyline.loaders.files.entries import Entry
from storyline.loaders.records import Refusal
from storyline.loaders.tables.table import (
    BATCH_ROWS,
    HEADER_ROWS,
    SAMPLE_ROWS,
    Cells,
    Rows,
    Table,
    find_header,
    frames_of,
)
from storyline.loaders.values.positions import with_shapes_as_text

MOST_SHEET_CELLS = 50_000_000


def frame_table(frame: pl.DataFrame) -> Table:
    return _columnar_table(
        frame.head(SAMPLE_ROWS), lambda names: frame[names].iter_slices(5 * BATCH_ROWS)
    )


def parquet_table(entry: Entry) -> Table:
    def slices(names: list[str] | None, size: int = BATCH_ROWS) -> Iterator[pl.DataFrame]:
        with _refusing("Parquet", pa.ArrowException), ParquetFile(entry.place.path) as file:
            # GeoParquet describes its geometry columns in the file's metadata.
            described = json.loads((file.metadata.metadata or {}).get(b"geo", "{}"))
            systems = {name: each.get("crs") for name, each in described.get("columns", {}).items()}
            for batch in file.iter_batches(size, columns=names):
                yield with_shapes_as_text(batch, systems)
            yield with_shapes_as_text(file.schema_arrow.empty_table(), systems)

    return _columnar_table(next(slices(None, SAMPLE_ROWS)), slices)


def workbook_tables(entry: Entry, named: Collection[str]) -> list[Table]:
    """One table per sheet that has any cell. A hidden one has no columns."""
    _check_sheet_sizes(entry.place.path)
    tables = []
    with _refusing("workbook", fastexcel.FastExcelError), entry.open() as file:
        book = fastexcel.read_excel(file.read())
        for name in book.sheet_names:
            sheet = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            if sheet.height and sheet.visible != "visible":
                tables.append(replace(frame_table(pl.DataFrame()), sheet=name))
            elif sheet.height:
                cells = sheet.to_polars()
                index = find_header(cells.head(HEADER_ROWS).rows(), named)
                body = cells.slice(index + 1)
                table = _columnar_table(
                    body.head(SAMPLE_ROWS), lambda names, b=body: [b[names]], index + 2
                )
                header = [cell or "" for cell in cells.row(index)]
                tables.append(replace(table, header=header, sheet=name))
    return tables


def sqlite_tables(entry: Entry) -> list[Table]:
    path = Path(entry.place.path)
    # Without a journal beside it, nothing is writing to it, and no file need be made to read it.
    is_whole = not any(Path(f"{path}{suffix}").exists() for suffix in ("-wal", "-journal"))
    address = f"{path.as_uri()}?{'immutable=1' if is_whole else 'mode=ro'}"

    @contextmanager
    def connect() -> Iterator[sqlite3.Connection]:
        with _refusing("SQLite", sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as db:
            yield db

    def table(name: str, header: list[str]) -> Table:
        def rows(wanted: Iterable[int], limit: int = -1) -> Iterator[Cells]:
            columns = ", ".join(f"CAST({quote(header[index])} AS TEXT)" for index in wanted)
            with connect() as db:
                if limit > 0:
                    # A column of pictures or vectors is no text, and is not read.
                    db.text_factory = lambda cell: cell[:10_000].decode(errors="replace")
                yield from db.execute(f"SELECT {columns} FROM {quote(name)} LIMIT {limit}")

        sample = list(rows(range(len(header)), SAMPLE_ROWS))
        return Table(
            header,
            lambda wanted, _least: frames_of(enumerate(rows(wanted), 1), wanted),
            sample,
            name,
        )

    with connect() as db:
        names = db.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
        ).fetchall()
        columns = "SELECT name FROM pragma_table_info(?)"
        return [table(name, [c for (c,) in db.execute(columns, [name])]) for (name,) in names]


def _columnar_table(
    head: pl.DataFrame, slices: Callable[..., Iterable[pl.DataFrame]], first_place: int = 1
) -> Table:
    paths, kinds = zip(*_leaves(head.schema), strict=True) if head.width else ((), ())
    header = [".".join(path) for path in paths]
    lists = [index for index, kind in enumerate(kinds) if kind in (pl.List, pl.Array)]

    def as_text(frame: pl.DataFrame, index: int) -> pl.Series:
        top, *inner = paths[index]
        column = reduce(lambda outer, name: outer.struct.field(name), inner, frame[top])
        try:
            return _as_text(column).alias(str(index))
        except pl.exceptions.PolarsError as error:
            detail = f"Column {header[index]!r} holds {column.dtype}, which is not text."
            raise Refusal("unreadable", detail) from error

    def sampled(index: int) -> list[str | None]:
        with suppress(Refusal):
            return as_text(head, index).to_list()
        return [None] * len(head)

    def read(wanted: Sequence[int], _least: int) -> Rows:
        place = first_place
        for frame in slices(list(dict.fromkeys(paths[index][0] for index in wanted))):
            places = pl.int_range(place, place := place + len(frame), eager=True).alias("place")
            yield pl.DataFrame([places, *(as_text(frame, index) for index in wanted)])

    sample = list(zip(*map(sampled, range(len(header))), strict=True))
    return Table(header, read, sample, list_columns=lists)


def _leaves(schema: Mapping[str, Any]) -> Iterator[tuple[tuple[str, ...], pl.DataType]]:
    """The path and type of each column, with those in structs."""
    for name, kind in schema.items():
        if isinstance(kind, pl.Struct):
            yield from (((name, *path), leaf) for path, leaf in _leaves(kind.to_schema()))
        else:
            yield (name,), kind


def _as_text(column: pl.Series) -> pl.Series:
    kind = column.dtype
    if isinstance(kind, pl.List) and kind.inner == pl.Struct:
        return "[" + column.list.eval(pl.element().struct.json_encode()).list.join(",") + "]"
    if kind in (pl.List, pl.Array):
        return column.cast(pl.List(pl.String)).list.join("\n")
    if kind == pl.Binary and column.bin.starts_with(b"\x01").all():
        # Geometry, as a database hands it over.
        return column.bin.encode("hex")
    return column if kind == pl.String else column.cast(pl.String)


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
