"""One topic of an open database, with its settings: what steps and commands work through."""

import json
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple, Self

import duckdb
lazy import polars as pl

from storyline.database.connection import Database
from storyline.database.sqlfiles import Role, quote, sql_files
from storyline.database.topics import chosen_settings
from storyline.pipeline.empty_results import column_list, empty_frame
from storyline.pipeline.plan import Needs, intermediates_of, needs_of, reads_of
from storyline.settings import Settings


@cache
def _needs(name: str) -> Needs:
    return needs_of([name])


class Intermediate(NamedTuple):
    arguments: str
    rows: int


class Topic:
    """Runs SQL files with `$topic` and the settings bound, and their intermediates in place.

    A file is passed over when its `-- idle without:` line shows that it has nothing to do. On few
    photos, planning a query takes longer than running it.

    Use it as a context manager: leaving drops the intermediates.
    """

    def __init__(
        self, database: Database, name: str, changes: Mapping[str, Any] | None = None
    ) -> None:
        self.database = database
        self.name = name
        chosen = {**chosen_settings(database, name), **(changes or {})}
        self.chosen = {key: value for key, value in chosen.items() if value not in (None, "")}
        self.settings = Settings.resolve(self.chosen)
        self.parameters: dict[str, Any] = {"topic": name, **self.settings.model_dump()}
        # A build changes these two after photos were added. See revisited_photos.sql.
        self.parameters |= {"first_load": None, "sees_all": True}
        self._intermediates: dict[str, Intermediate] = {}
        self._may_have_rows: dict[str, bool] = {}
        self._held: dict[str, pl.DataFrame] = {}

    def frame(self, name: str, /, **parameters: Any) -> pl.DataFrame:
        """The topic's rows of a stored table or view, or the result of a query file."""
        if name in self._held:
            return self._held[name]
        if name in self.database.tables:
            is_empty = self._may_have_rows.get(name) is False
        else:
            is_empty = self.is_idle(name, **parameters)
        if is_empty:
            return empty_frame(self.database, name, self.parameters | parameters)
        return self._frame(name, parameters)

    def rows(self, name: str, /, **parameters: Any) -> list[tuple[Any, ...]]:
        """Run a file of queries or statements."""
        if self.is_idle(name, **parameters):
            return []
        rows = self.database.rows(name, **self._prepare(name, parameters))
        if sql_files()[name].role is Role.SCRIPT:
            for table in reads_of(name):
                self._may_have_rows.pop(table, None)
        return rows

    def materialise(self, name: str, /, **parameters: Any) -> int:
        """Put a query's result into a temporary table of its name, unless it is there.

        Returns the number of its rows.
        """
        bound = {**self.parameters, **parameters}
        used = _needs(name).parameters & bound.keys()
        arguments = json.dumps({key: bound[key] for key in used}, sort_keys=True, default=str)
        if name not in self._intermediates or self._intermediates[name].arguments != arguments:
            self._intermediates[name] = Intermediate(arguments, self._create(name, parameters))
        return self._intermediates[name].rows

    def append(self, table: str, frame: pl.DataFrame) -> None:
        """Add rows to a stored table, under this topic."""
        if len(frame):
            self.database.insert(table, frame.with_columns(topic=pl.lit(self.name)))
            self._may_have_rows[table] = True

    def append_query(self, table: str, name: str | None = None, /, **parameters: Any) -> None:
        """Add the rows of a query, by default the table's own, to it. Columns match by name."""
        name = name or table
        if self.is_idle(name, **parameters):
            return
        [(added,)] = self.database.execute(
            f"INSERT INTO {self.database.tables[table].path} BY NAME "
            f"SELECT $topic AS topic, * FROM (\n{sql_files()[name].query}\n)",
            **self._prepare(name, parameters),
        )
        if added:
            self._may_have_rows[table] = True

    def replace(self, table: str, frame: pl.DataFrame) -> None:
        self.clear(table)
        self.append(table, frame)

    def has_rows(self, table: str) -> bool:
        """Rows without a topic count for all."""
        if table not in self._may_have_rows:
            stored = self.database.tables[table]
            ours = "topic = $topic OR topic IS NULL" if "topic" in stored.columns else "TRUE"
            query = f"SELECT 1 FROM {stored.path} WHERE {ours} LIMIT 1"
            self._may_have_rows[table] = bool(self.database.execute(query, topic=self.name))
        return self._may_have_rows[table]

    def hold(self, tables: Iterable[str]) -> None:
        """Keep in memory some small tables that will not change."""
        self._held |= {table: self.frame(table) for table in tables}
        self.forget_reads()

    def note_empty(self, tables: Iterable[str]) -> None:
        self._may_have_rows |= dict.fromkeys(tables, False)

    def is_idle(self, name: str, /, **parameters: Any) -> bool:
        def is_there(guard: str) -> bool:
            if guard.startswith("$"):
                return {**self.parameters, **parameters}.get(guard[1:]) is not None
            if guard in self.database.tables:
                return self.has_rows(guard)
            return self.materialise(guard, **parameters) > 0

        guards = sql_files()[name].guards
        return bool(guards) and not any(map(is_there, guards))

    def clear(self, table: str) -> None:
        if self._may_have_rows.get(table, True):
            path = self.database.tables[table].path
            self.database.execute(f"DELETE FROM {path} WHERE topic = $topic", topic=self.name)
            self.note_empty([table])

    def drop_intermediates(self, keep: Collection[str] = ()) -> None:
        for name in self._intermediates.keys() - keep:
            self.database.execute(f"DROP TABLE IF EXISTS temp.{quote(name)}")
            del self._intermediates[name]

    def forget_reads_of(self, tables: Collection[str]) -> None:
        """Drop the intermediates that were computed from tables that have since changed."""
        self.drop_intermediates(
            keep=[name for name in self._intermediates if _needs(name).tables.isdisjoint(tables)]
        )

    def forget_reads(self) -> None:
        """For when tables have been written other than through this object."""
        self._may_have_rows = {table: len(rows) > 0 for table, rows in self._held.items()}
        self.drop_intermediates()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        # A failed transaction accepts only its rollback, which drops them too.
        with suppress(duckdb.Error):
            self.forget_reads()

    def _frame(self, name: str, parameters: dict[str, Any]) -> pl.DataFrame:
        if name not in self.database.tables and not sql_files()[name].is_definition:
            return self.database.frame(name, **self._prepare(name, parameters))
        path = self.database.tables[name].path if name in self.database.tables else quote(name)
        query = f"SELECT * EXCLUDE (topic) FROM {path} WHERE topic = $topic"
        return self.database.fetch(query, lambda result: result.pl(), topic=self.name)

    def _create(self, name: str, parameters: dict[str, Any]) -> int:
        head = f"CREATE OR REPLACE TEMP TABLE {quote(name)}"
        if not self.is_idle(name, **parameters):
            statement = f"{head} AS\n{sql_files()[name].text}"
            return int(self.database.execute(statement, **self._prepare(name, parameters))[0][0])
        columns = column_list(self.database, name, self.parameters | parameters)
        self.database.execute(f"{head} ({columns})")
        return 0

    def _prepare(self, name: str, parameters: dict[str, Any]) -> dict[str, Any]:
        for read in intermediates_of(name):
            self.materialise(read, **parameters)
        return {**self.parameters, **parameters}
