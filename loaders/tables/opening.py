"""The tables in a file of any kind."""

from collections.abc import Collection, Iterator
from typing import Any

from storyline.loaders.files.documents import read_values
from storyline.loaders.files.entries import Entry, Kind
from storyline.loaders.files.text import SAMPLE_BYTES, encoding_of
from storyline.loaders.formats import yfcc
from storyline.loaders.notes import Notes
from storyline.loaders.records import Refusal
from storyline.loaders.tables import typed
from storyline.loaders.tables.delimited import delimited_table
from storyline.loaders.tables.layers import layer_tables
from storyline.loaders.tables.layouts import records_in
from storyline.loaders.tables.nested import record_table
from storyline.loaders.tables.table import Table, header_score


def open_tables(
    entry: Entry, named: Collection[str], encoding: str | None, notes: Notes
) -> list[Table]:
    """Of several sheets, those with known or `named` columns; failing that, the first."""
    tables = _all_tables(entry, named, encoding, notes)
    if not tables:
        raise Refusal("empty", "The file is empty.")
    chosen = [table for table in tables if header_score(table.header, named)[0]]
    chosen = chosen or [max(tables, key=lambda table: bool(table.header))]
    for table in tables:
        if table not in chosen:
            notes.pass_over(f"{entry.name}!{table.sheet}")
    return chosen


def _all_tables(
    entry: Entry, named: Collection[str], encoding: str | None, notes: Notes
) -> list[Table]:
    match entry.kind:
        case Kind.EMPTY:
            return []
        case Kind.PARQUET:
            return [typed.parquet_table(entry)]
        case Kind.WORKBOOK:
            return typed.workbook_tables(entry, named)
        case Kind.SQLITE:
            return typed.sqlite_tables(entry)
        case Kind.GEOPACKAGE | Kind.SHAPEFILE:
            return layer_tables(entry)
        case Kind.JSON | Kind.XML:
            return [record_table(lambda: _records(entry, encoding, notes))]
        case Kind.TEXT:
            with entry.open() as file:
                sample = file.read(SAMPLE_BYTES)
            encoding = encoding_of(entry, sample, encoding, notes)
            text = sample.decode(encoding, errors="replace").removeprefix("\ufeff")
            return [yfcc.as_table(entry, text) or delimited_table(entry, text, encoding, named)]
    raise Refusal("unrecognised", "It is in no format that storyline reads.")


def _records(entry: Entry, encoding: str | None, notes: Notes) -> Iterator[tuple[int, Any]]:
    """Numbered by their line if each has one, else in turn."""
    for line, value in read_values(entry, encoding, notes):
        for number, record in enumerate(records_in(value), 1):
            yield line if record is value else number, record
