"""Runs the files of sql/audits. Each selects the rows that break the rule in its comment."""

import polars as pl

from storyline.database.connection import Database
from storyline.database.sqlfiles import Role, SqlFile, sql_files
from storyline.runtime.progress import track


def run_audits(database: Database) -> pl.DataFrame:
    results = []
    for audit in track(
        [file for file in sql_files().values() if file.role is Role.AUDIT], "Checking"
    ):
        violations, example = _run(database, audit)
        results.append((audit.name, violations, audit.description, example))
    schema = {"audit": pl.String, "violations": pl.Int64, "rule": pl.String, "example": pl.String}
    return pl.DataFrame(results, schema=schema, orient="row")


def _run(database: Database, audit: SqlFile) -> tuple[int, str | None]:
    """How many rows break the rule, and one of them. There may be more than memory holds."""
    query = audit.text.rstrip().removesuffix(";")
    [(count, example)] = database.execute(
        f"SELECT count(*), any_value(offending) FROM (\n{query}\n) AS offending"
    )
    return count, str(example) if count else None
