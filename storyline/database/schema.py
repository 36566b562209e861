"""The numbered migrations in schema/, and the tables that they make."""

from dataclasses import dataclass
from functools import cache

import duckdb

from storyline.database.sqlfiles import quote, sql_files
from storyline.runtime.sources import PACKAGE, remembered


@dataclass(frozen=True)
class StoredTable:
    schema: str
    name: str
    columns: list[str]

    @property
    def path(self) -> str:
        return f"{quote(self.schema)}.{quote(self.name)}"


@cache
def migrations() -> dict[int, str]:
    return {
        int(path.stem.partition("_")[0]): path.read_text(encoding="utf-8")
        for path in sorted((PACKAGE / "schema").glob("*.sql"))
    }


@cache
def stored_tables() -> dict[str, StoredTable]:
    """By name, from the catalogue of an empty database: a user's file has their own tables too."""
    rows = _catalogue("".join(migrations().values()))
    return {name: StoredTable(schema, name, columns) for schema, name, columns in rows}


@remembered
def _catalogue(script: str) -> list[tuple[str, str, list[str]]]:
    with duckdb.connect(config={"threads": 1}) as empty:
        return empty.execute(script).execute(sql_files()["stored_tables"].text).fetchall()
