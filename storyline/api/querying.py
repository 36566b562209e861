from collections.abc import Callable
from contextlib import nullcontext
from itertools import compress
from typing import Any

import duckdb
lazy import polars as pl

from storyline.api.session import Session
from storyline.database.sqlfiles import quote
from storyline.errors import StorylineError, first_paragraph
from storyline.pipeline.freshness import warn_if_stale


class Querying(Session):
    def sql(self, query: str, /, *, write: bool = False, **parameters: Any) -> pl.DataFrame:
        """Run SQL, with the solver UDFs available.

        A keyword binds the parameter `$name`, or, if its value is a frame, the table `name`.
        """
        return self.stream_sql(query, _to_frame, write=write, **parameters)

    def stream_sql[Result](
        self,
        query: str,
        read: Callable[[duckdb.DuckDBPyRelation], Result],
        /,
        *,
        write: bool = False,
        **parameters: Any,
    ) -> Result:
        """As `sql`, but hands the open DuckDB result to `read`, for results too big for a frame."""
        frames = {name: value for name, value in parameters.items() if hasattr(value, "columns")}
        with self._writing() if write else nullcontext(self._reading()) as database:
            warn_if_stale(database)
            try:
                if not database.connection.extract_statements(query):
                    raise StorylineError("The query is empty.")
                with database.registered(**frames):
                    return database.fetch(query, read, **parameters)
            except duckdb.Error as error:
                if "read-only mode" in str(error):
                    raise StorylineError("This statement changes the file. Add --write.") from error
                raise StorylineError(first_paragraph(error)) from error


def _to_frame(result: duckdb.DuckDBPyRelation) -> pl.DataFrame:
    """Polars cannot import DuckDB's intervals, so they travel as microseconds."""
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
