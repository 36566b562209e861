"""Runs the files of sql/audits. Each selects the rows that break the rule in its comment."""

import polars as pl

from storyline.database.connection import Database
from storyline.database.sqlfiles import Role, sql_files
from storyline.runtime.progress import track


def run_audits(database: Database) -> pl.DataFrame:
    results = []
    for audit in track(
        [file for file in sql_files().values() if file.role is Role.AUDIT], "Checking"
    ):
        offending = database.frame(audit.name)
        example = None if offending.is_empty() else str(offending.row(0, named=True))
        results.append((audit.name, len(offending), audit.description, example))
    schema = {"audit": pl.String, "violations": pl.Int64, "rule": pl.String, "example": pl.String}
    return pl.DataFrame(results, schema=schema, orient="row")
