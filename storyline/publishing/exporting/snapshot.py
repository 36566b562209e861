"""A DuckDB file of plain tables and macros, for BI tools to hold open."""

import shutil
from collections.abc import Iterable
from pathlib import Path

import duckdb

from storyline.database.connection import Database
from storyline.database.files import blank_database
from storyline.database.sqlfiles import literal, quote
from storyline.publishing.exporting.stage import attached, store
from storyline.publishing.exporting.tables import Table
from storyline.runtime.resources import Resources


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


def seal_snapshot(path: Path) -> None:
    """Record what the file holds, so that a later export notices what someone has added."""
    with blank_database(Resources()) as database:
        database.execute(f"ATTACH {literal(str(path))} AS snapshot")
        database.run("seal_snapshot")
        [(digest,)] = database.rows("snapshot_contents")
        database.execute("INSERT INTO snapshot._export.seal VALUES ($digest)", digest=digest)
        database.execute("CHECKPOINT snapshot")


def is_our_snapshot(path: Path, work: Path) -> bool:
    # A log holds someone's changes, and DuckDB would replay it on the new file.
    if path.with_name(f"{path.name}.wal").exists():
        return False
    try:
        return _is_sealed(path)
    except duckdb.Error:
        pass
    # A dashboard may hold the file locked.
    copy = Path(shutil.copyfile(path, work / "earlier.duckdb"))
    try:
        return _is_sealed(copy)
    except duckdb.Error:
        return False
    finally:
        copy.unlink()


def _is_sealed(path: Path) -> bool:
    with blank_database(Resources()) as database:
        database.execute(f"ATTACH {literal(str(path))} AS snapshot (READ_ONLY, TYPE duckdb)")
        if not database.execute("FROM duckdb_schemas() WHERE schema_name = '_export'"):
            return False
        return database.execute("FROM snapshot._export.seal") == database.rows("snapshot_contents")
