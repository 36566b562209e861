"""Intermediate results of work that spans topics. `Topic` does this for one topic's."""

from typing import Any

from storyline.database.connection import Database
from storyline.database.sqlfiles import sql_files


def materialise(database: Database, *names: str, **parameters: Any) -> None:
    """Put each query's result, in turn, into a temporary table of its name."""
    for name in names:
        statement = f"CREATE OR REPLACE TEMP TABLE {name} AS\n{sql_files()[name].text}"
        database.execute(statement, **parameters)
