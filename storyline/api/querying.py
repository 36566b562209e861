from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext
from itertools import compress
from typing import TYPE_CHECKING, Any, TypeVar

import duckdb

from storyline.api.session import Session
from storyline.database.sqlfiles import quote
from storyline.errors import StorylineError
from storyline.pipeline.freshness import warn_if_stale

if TYPE_CHECKING:
    import polars as pl

Result = TypeVar("Result")


class Querying(Session):
    def sql(self, query: str, /, *, write: bool = False, **parameters: Any) -> pl.DataFrame:
        """Run SQL, with the solver UDFs available. Keywords bind `$name` parameters."""
        return self.stream_sql(query, _to_frame, write=write, **parameters)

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


def _to_frame(result: duckdb.DuckDBPyRelation) -> pl.DataFrame:
    """Polars cannot import DuckDB's intervals, so they travel as microseconds."""
    import polars as pl

    is_interval = [kind == "INTERVAL" for kind in result.types]
    if not any(is_interval):
        return result.pl()
    columns = [
        f"epoch_us(#{place})" if interval else f"#{place}"
        for place, interval in enumerate(is_interval, 1)
    ]
    named = (
        f"{column} AS {quote(name)}" for column, name in zip(columns, result.columns, strict=True)
    )
    frame = result.project(", ".join(named)).pl()
    return frame.cast(dict.fromkeys(compress(frame.columns, is_interval), pl.Duration("us")))
