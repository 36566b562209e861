"""Stand-ins for results that are known to be empty. Their columns are looked up once a process."""

from typing import Any

lazy import polars as pl

from storyline.database.connection import Database
from storyline.database.sqlfiles import quote, sql_files
from storyline.pipeline.plan import intermediates_of

_FRAMES: dict[str, pl.DataFrame] = {}
_COLUMN_LISTS: dict[str, str] = {}


def empty_frame(database: Database, name: str, parameters: dict[str, Any]) -> pl.DataFrame:
    """For a stored table or a query."""
    if name not in _FRAMES:
        stored = database.tables.get(name)
        query = f"SELECT * EXCLUDE (topic) FROM {stored.path}" if stored else _whole_text(name)
        _FRAMES[name] = database.fetch(f"{query} LIMIT 0", lambda rows: rows.pl(), **parameters)
    return _FRAMES[name].clear()


def column_list(database: Database, name: str, parameters: dict[str, Any]) -> str:
    """A query's columns, as CREATE TABLE takes them."""
    if name not in _COLUMN_LISTS:
        columns = database.execute(f"DESCRIBE {_whole_text(name)}", **parameters)
        _COLUMN_LISTS[name] = ", ".join(f"{quote(each)} {kind}" for each, kind, *_ in columns)
    return _COLUMN_LISTS[name]


def _whole_text(name: str) -> str:
    """A query with its intermediates written into it, so that none of them need be computed."""
    parts = ", ".join(f"{quote(each)} AS ({_whole_text(each)})" for each in intermediates_of(name))
    return f"{parts and 'WITH'} {parts} FROM (\n{sql_files()[name].query}\n)"
