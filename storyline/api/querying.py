from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any, TypeVar

import duckdb

from storyline.api.session import Session
from storyline.database.topics import warn_if_stale
from storyline.errors import StorylineError

if TYPE_CHECKING:
    import polars as pl

Result = TypeVar("Result")


class Querying(Session):
    def sql(self, query: str, /, *, write: bool = False, **parameters: Any) -> pl.DataFrame:
        """Run SQL, with the solver UDFs available. Keywords bind `$name` parameters."""
        return self.stream_sql(query, lambda result: result.pl(), write=write, **parameters)

    def stream_sql(
        self,
        query: str,
        read: Callable[[duckdb.DuckDBPyRelation], Result],
        /,
        *,
        write: bool = False,
        **parameters: Any,
    ) -> Result:
        """As `sql`, but hands the open DuckDB result to `read`, for results too big for a frame."""
        with self._writing() if write else nullcontext(self._reading()) as database:
            if not database.connection.extract_statements(query):
                raise StorylineError("The query is empty.")
            warn_if_stale(database)
            try:
                return database.fetch(query, read, **parameters)
            except duckdb.InvalidInputException as error:
                if "read-only mode" in str(error):
                    raise StorylineError("This statement changes the file. Add --write.") from error
                raise
