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
from storyline.loaders.tables.table import Table, header_score

_WRAPPERS = ("photos", "data", "rows", "records")


def open_tables(
    entry: Entry, known: Collection[str], encoding: str | None, notes: Notes
) -> list[Table]:
    """Of several sheets, those with `known` column names; failing that, the first."""
    tables = _all_tables(entry, known, encoding, notes)
    if not tables:
        raise Refusal("empty", "The file is empty.")
    return [table for table in tables if header_score(table.header, known)[0]] or tables[:1]


def _all_tables(
    entry: Entry, known: Collection[str], encoding: str | None, notes: Notes
) -> list[Table]:
    match entry.kind:
        case Kind.EMPTY:
            return []
        case Kind.PARQUET:
            return [typed.parquet_table(entry)]
        case Kind.WORKBOOK:
            return typed.workbook_tables(entry, known)
        case Kind.SQLITE:
            return typed.sqlite_tables(entry)
        case Kind.JSON:
            return [typed.record_table(lambda: _records(entry, encoding, notes))]
        case Kind.TEXT:
            with entry.open() as file:
                sample = file.read(SAMPLE_BYTES)
            encoding = encoding_of(entry, sample, encoding, notes)
            text = sample.decode(encoding, errors="replace").removeprefix("\ufeff")
            return [yfcc.as_table(entry, text) or delimited_table(entry, text, encoding, known)]
    raise Refusal("unrecognised", "It is in no format that storyline reads.")


def _records(entry: Entry, encoding: str | None, notes: Notes) -> Iterator[tuple[int, Any]]:
    """One object a line, or a list of them, bare or under one key."""
    for line, value in read_values(entry, encoding, notes):
        if isinstance(value, dict):
            lists = (value[key] for key in _WRAPPERS if isinstance(value.get(key), list))
            value = next(lists, value)
        yield from enumerate(value, 1) if isinstance(value, list) else [(line, value)]
