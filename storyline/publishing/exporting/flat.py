"""Writes one table as Parquet or CSV, and the CREATE TABLE statements that match."""

from pathlib import Path
from urllib.parse import quote as percent_encoded

import sqlglot
from sqlglot.dialects.dialect import Dialects

from storyline.database.connection import Database
from storyline.database.sqlfiles import literal, quote
from storyline.errors import unknown
from storyline.publishing.exporting.tables import Table
from storyline.publishing.spreadsheet import FORMULA_START, as_text


def file_name(table: Table, suffix: str) -> str:
    """A user's own table may have any name."""
    return f"{percent_encoded(table.name, safe=' ')}.{suffix}"


def write_parquet(stage: Database, table: Table, path: Path) -> int:
    return _copy(stage, table.query, path, "FORMAT parquet")


def write_csv(stage: Database, table: Table, path: Path) -> int:
    values = ", ".join(
        f"{_as_text(quote(each.name)) if each.type == 'VARCHAR' else quote(each.name)} "
        f"AS {quote(as_text(each.name))}"
        for each in table.columns
    )
    options = "FORMAT csv, HEADER, COMPRESSION none"
    return _copy(stage, f"SELECT {values} FROM ({table.query})", path, options)


def check_dialect(dialect: str) -> None:
    known = [each.value for each in Dialects if each.value]
    if dialect not in known:
        raise unknown("SQL dialect", dialect, known)


def create_statements(tables: list[Table], dialect: str) -> str:
    statements = []
    for table in tables:
        columns = ", ".join(f"{quote(each.name)} {each.type}" for each in table.columns)
        create = sqlglot.parse_one(f"CREATE TABLE {quote(table.name)} ({columns})", read="duckdb")
        statements.append(f"{create.sql(dialect, pretty=True)};\n")
    return "\n".join(statements)


def _as_text(column: str) -> str:
    return f"if(regexp_matches({column}, {literal(FORMULA_START)}), '''' || {column}, {column})"


def _copy(stage: Database, query: str, path: Path, options: str) -> int:
    [(rows,)] = stage.execute(f"COPY ({query}) TO {literal(str(path))} ({options})")
    return int(rows)
