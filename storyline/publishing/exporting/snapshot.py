"""A DuckDB file of plain tables and macros, for BI tools to hold open."""

from collections.abc import Iterable
from pathlib import Path

from storyline.database.connection import Database
from storyline.database.files import attached
from storyline.database.sqlfiles import literal, quote
from storyline.publishing.exporting.catalog import Relation
from storyline.publishing.exporting.stage import store
from storyline.publishing.exporting.tables import Table


def add_tables(stage: Database, tables: list[Table], staged: list[Relation]) -> dict[str, int]:
    """Turn the stage itself into the snapshot. Returns the number of rows of each table."""
    catalog = quote(stage.execute("SELECT current_database()")[0][0])
    counts = {table.name: store(stage, catalog, table.name, table.query) for table in tables}
    _describe(stage, catalog, [*tables, *staged])
    stage.execute("CHECKPOINT")
    for relation in staged:
        [(counts[relation.name],)] = stage.execute(f"SELECT count(*) FROM {relation.name}")
    return counts


def write_tables(stage: Database, tables: list[Table], path: Path) -> dict[str, int]:
    """A snapshot of these tables alone."""
    with attached(stage, path) as target:
        counts = {table.name: store(stage, target, table.name, table.query) for table in tables}
        _describe(stage, target, tables)
    return counts


def _describe(database: Database, catalog: str, relations: Iterable[Relation]) -> None:
    with database.transaction():
        for relation in relations:
            table = f"{catalog}.main.{quote(relation.name)}"
            comments = {f"TABLE {table}": relation.comment}
            comments |= {f"COLUMN {table}.{quote(c.name)}": c.comment for c in relation.columns}
            for subject, comment in comments.items():
                if comment:
                    database.execute(f"COMMENT ON {subject} IS {literal(comment)}")
