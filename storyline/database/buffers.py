"""Each open database has the memory limit to itself, so one that waits must give its share up."""

from contextlib import suppress

import duckdb

from storyline.database.connection import Database


def release_buffers(database: Database) -> None:
    """DuckDB keeps the blocks that it has read until a lower limit makes it drop them."""
    with suppress(duckdb.OutOfMemoryException):
        database.execute("SET memory_limit = '16MB'")
    database.execute("SET memory_limit = $allowed", allowed=f"{database.resources.sql_memory}B")
