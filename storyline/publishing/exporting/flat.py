"""Writes one table as Parquet or CSV."""

from pathlib import Path

from storyline.database.connection import Database
from storyline.database.sqlfiles import literal, quote
from storyline.publishing.exporting.catalog import Column
from storyline.publishing.exporting.dialects import Dialect
from storyline.publishing.exporting.tables import Table
from storyline.publishing.spreadsheet import GUARDED, UNGUARDED, as_text


def write_parquet(stage: Database, table: Table, path: Path) -> int:
    return _copy(stage, table.query, path, "FORMAT parquet")


def write_csv(stage: Database, table: Table, path: Path, dialect: Dialect | None) -> int:
    """With a dialect, NULL and truth values are written as its server reads them."""
    values = ", ".join(
        f"{_csv_value(each, dialect)} AS {quote(as_text(each.name))}" for each in table.columns
    )
    null = literal(dialect.null if dialect else "")
    options = f"FORMAT csv, HEADER, COMPRESSION none, NULLSTR {null}"
    return _copy(stage, f"SELECT {values} FROM ({table.query})", path, options)


def _csv_value(column: Column, dialect: Dialect | None) -> str:
    value = quote(column.name)
    if column.type == "VARCHAR":
        return f"regexp_replace({value}, {literal(UNGUARDED)}, {literal(GUARDED)}, 'g')"
    return f"{value}::INTEGER" if dialect and column.type == "BOOLEAN" else value


def _copy(stage: Database, query: str, path: Path, options: str) -> int:
    [(rows,)] = stage.execute(f"COPY ({query}) TO {literal(str(path))} ({options})")
    return int(rows)
