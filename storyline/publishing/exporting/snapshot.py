"""A DuckDB file of plain tables and macros, for BI tools to hold open."""

from collections.abc import Iterable
from pathlib import Path

from storyline.database.connection import Database
from storyline.database.files import attached
from storyline.database.sqlfiles import quote
from storyline.publishing.exporting.stage import store
from storyline.publishing.exporting.tables import Table


def add_tables(stage: Database, tables: list[Table], staged: Iterable[str]) -> dict[str, int]:
    """Turn the stage itself into the snapshot. Returns the number of rows of each table."""
    [(name,)] = stage.execute("SELECT current_database()")
    counts = {table.name: store(stage, quote(name), table, table.query) for table in tables}
    stage.execute("CHECKPOINT")
    return counts | {each: stage.execute(f"SELECT count(*) FROM {each}")[0][0] for each in staged}


def write_tables(stage: Database, tables: list[Table], path: Path) -> dict[str, int]:
    """A snapshot of these tables alone."""
    with attached(stage, path) as target:
        return {table.name: store(stage, target, table, table.query) for table in tables}
