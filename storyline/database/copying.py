"""Writes a database anew. Nothing else removes deleted rows from a DuckDB file's bytes."""

from graphlib import TopologicalSorter
from pathlib import Path

from storyline.database.connection import Database
from storyline.database.files import attached
from storyline.database.sqlfiles import quote

ForeignKey = tuple[str, list[str], list[str]]
"""The table that it refers to, its own columns, and those of that table."""

_NOT_COPIED = ("_internal", "recent_erasures")


def copy_database(database: Database, path: Path) -> None:
    """Copy everything, users' own tables too, into a new file."""
    [(source,)] = database.execute("SELECT current_database()")
    tables = {(row[0], row[1].lower()): row for row in database.rows("tables_to_copy")}
    parents = {
        key: [(schema, table.lower()) for table, *_ in keys if table.lower() != name.lower()]
        for key, (schema, name, _, keys) in tables.items()
    }
    with attached(database, path) as target:
        # Its own copy of the rows fails on a table that refers to itself.
        database.execute(f"COPY FROM DATABASE {quote(source)} TO {target} (SCHEMA)")
        for key in TopologicalSorter(parents).static_order():
            schema, name, columns, keys = tables[key]
            if key != _NOT_COPIED:
                own_keys = [each for each in keys if each[0].lower() == name.lower()]
                table = f"{quote(schema)}.{quote(name)}"
                _copy_rows(
                    database, f"{quote(source)}.{table}", f"{target}.{table}", columns, own_keys
                )


def _copy_rows(
    database: Database, source: str, target: str, columns: list[str], own_keys: list[ForeignKey]
) -> None:
    insert = f"INSERT INTO {target} ({_listed(columns)}) SELECT {_listed(columns)} FROM {source}"
    if not own_keys:
        database.execute(insert)
        return
    # A row is accepted only once the row that it refers to is there: one generation at a time.
    is_ready = " AND ".join(
        f"({' OR '.join(f'{quote(each)} IS NULL' for each in own)} "
        f"OR ({_listed(own)}) IN (SELECT {_listed(theirs)} FROM {target}))"
        for _, own, theirs in own_keys
    )
    left = f"EXCEPT ALL SELECT {_listed(columns)} FROM {target}"
    while database.execute(f"{insert} WHERE {is_ready} {left}")[0][0]:
        pass
    # Rows that refer to each other are never ready. Let them fail, so that none is lost.
    database.execute(f"{insert} {left}")


def _listed(columns: list[str]) -> str:
    return ", ".join(map(quote, columns))
